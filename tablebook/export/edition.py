"""What a game supplies in order to be printed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tablebook_rules.engine.core.seats import REFEREE
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import sentences
from tablebook_widgets.drawing import Scene
from tablebook_widgets.learn.examples.catalogue import examples_of
from tablebook_widgets.learn.examples.walkthrough import Walkthrough

from .sheets import Card, Piece

State = Mapping[str, Any]


@dataclass(frozen=True)
class Edition:
    """The functions take the game's kit, and some the most players. Words are translated later."""

    credit: str
    # The five cards that are fanned out on the rulebook.
    cover: Sequence[str]
    # What the game is, in words that no option or variant makes untrue.
    premise: str
    # How it goes: phrases, each with the rules that it states. It is left out if one is rewritten.
    outline: Mapping[str, Sequence[str]]
    # By rule: how to win. A rewritten rule is given in its own words instead.
    goal: Mapping[str, str]
    # By rule: the crib's phrase, whose fields are options.
    crib: Mapping[str, str]
    # How to do with paper what the screen does by itself.
    tips: Sequence[str]
    cards: Callable[[Any, int], list[Card]]
    pieces: Callable[[Any, int], list[Piece]]
    # By rule: a picture under the original rules, whose caption tells its story.
    figures: Callable[[Any], Mapping[str, Scene]]
    # A wide picture for the foot of the crib.
    chart: Callable[[Any], Scene | None]
    # What a variant may make untrue: the rules that the chart states; and for a line of the crib,
    # the other rules that it states, with a line that leaves them out, or "" for the rule's text.
    charted: Sequence[str] = ()
    crib_also: Mapping[str, tuple[Sequence[str], str]] = field(default_factory=dict)
    # By rule or card: what a designer's own cards add to the crib.
    crib_notes: Callable[[Any], Mapping[str, str]] = lambda _kit: {}


class Played(NamedTuple):
    before: State
    after: State
    story: str


def played(game: str, name: str) -> Played:
    """One of the notebooks' live examples, played to its end."""
    example = examples_of(game)[name]
    assert isinstance(example, Walkthrough)
    table = example.start()
    before = table.view(REFEREE).to_dict()
    for choice, _remark in example.script:
        table.play(choice)
    remarks = [*(remark for _choice, remark in example.script), example.closing]
    story = sentences(*map(_, remarks))
    return Played(before, table.view(REFEREE).to_dict(), story)
