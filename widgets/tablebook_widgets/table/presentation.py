"""How each game is put on a screen: its board, and what the widgets need to know of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from tablebook_rules.engine.core.questions import Choices
from tablebook_rules.engine.play.views import View
from tablebook_rules.packs import part_of
from tablebook_widgets.drawing import Board, to_img
from tablebook_widgets.plain import PlainBoard

from .news import Digest
from .settings import Shortcuts


@dataclass(frozen=True)
class Presentation(Shortcuts):
    board: Board
    # The id of the rule that says how to win.
    aim: str = ""
    # Kinds of question that come in runs, through which the page being browsed should stay put.
    runs: tuple[str, ...] = ()
    # How the choices begin that are seldom wanted, and so go in a menu and not on buttons.
    seldom: tuple[str, ...] = ()
    # By kind of question, the choices that keep their places even while they cannot be made.
    verbs: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # At a shared screen, given a spectator's view and a question's choices: those that may be made
    # with everyone looking, or none if it needs the curtain. What it returns must rest only on
    # what all can see. It is not asked under a variant, or with a designer's own cards.
    open_choices: Callable[[View, Choices], Choices] = lambda view, choices: ()
    # By kind and rule, the questions whose choices never change. They are open even then.
    always_open: Mapping[tuple[str, str], Choices] = field(default_factory=dict)
    # Likewise the sealed votes, which a table may settle by a show of hands.
    hands: Mapping[tuple[str, str], Choices] = field(default_factory=dict)
    # How the choices begin whose refusals tell of nothing secret.
    open_refusals: tuple[str, ...] = ()
    # A replay charts these keys of each seat, and can jump to events of these kinds.
    tracks: Mapping[str, str] = field(default_factory=dict)
    jumps: Mapping[str, str] = field(default_factory=dict)
    # What a Table's summary tells of. The numbers that it adds up are among the `tracks`.
    digest: Digest = field(default_factory=Digest)
    # Rewords the heading and text of an open question, with what else the view holds.
    prompt: Callable[[View, str, str], tuple[str, str]] = lambda view, heading, text: (
        heading,
        text,
    )


def presentation_for(game: str) -> Presentation:
    return part_of(game, "presentation") or Presentation(PlainBoard())


def picture(view: View) -> dict[str, Any]:
    """A view as a notebook shows it, with or without a kernel."""
    scene = presentation_for(view["game"]).board.draw(view)
    return {"text/html": to_img(scene), "text/plain": repr(view)}
