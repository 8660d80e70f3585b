"""What a game adds to reports and to comparisons: its pack's `report` part."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from tablebook_rules.packs import part_of

from .evidence import Evidence
from .parts import Section


@dataclass(frozen=True)
class Share:
    """The hits for each trial of one of the observer's facts, or the share `of_games` with any."""

    title: str
    fact: str
    of_games: bool = False


@dataclass(frozen=True)
class CloserLook:
    """Its words are translated later."""

    # Each gives None if the study has nothing for it.
    sections: Sequence[Callable[[Evidence], Section | None]] = ()
    # What it means to be in the lead.
    lead: str = ""
    # A heading for each kind of question.
    questions: Mapping[str, str] = field(default_factory=dict)
    # More measures for `compare` and `sweep`, by name.
    shares: Mapping[str, Share] = field(default_factory=dict)
    # What it means to have had a card.
    held: str = ""


def closer_look_at(game: str) -> CloserLook:
    return part_of(game, "report") or CloserLook()
