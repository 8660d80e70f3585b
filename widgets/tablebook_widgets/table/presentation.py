"""How each game is put on a screen: its board, and what the widgets need to know of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from tablebook_rules.engine.play.views import View
from tablebook_rules.packs import part_of
from tablebook_widgets.drawing import Board, to_img
from tablebook_widgets.plain import PlainBoard


@dataclass(frozen=True)
class Presentation:
    board: Board
    # Prompts that recur, by kind, with the choice that lets each pass; and what to call them.
    passes: Mapping[str, str] = field(default_factory=dict)
    passes_label: str = ""
    # Questions that have a sensible answer, by kind; and what to call giving it.
    usual: Mapping[str, Callable[[View], str]] = field(default_factory=dict)
    usual_label: str = ""
    # Kinds of question that come in runs, through which the page being browsed should stay put.
    runs: tuple[str, ...] = ()
    # How the choices begin that are seldom wanted, and so go in a menu and not on buttons.
    seldom: tuple[str, ...] = ()
    # By kind of question, the choices that keep their places even while they cannot be made.
    verbs: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # Given a spectator's view of a question that has one choice: can everyone tell that it has?
    openly_forced: Callable[[View], bool] = lambda view: False
    # A replay charts these keys of each seat, and can jump to events of these kinds.
    tracks: Mapping[str, str] = field(default_factory=dict)
    jumps: Mapping[str, str] = field(default_factory=dict)


def presentation_for(game: str) -> Presentation:
    return part_of(game, "presentation") or Presentation(PlainBoard())


def picture(view: View) -> dict[str, Any]:
    """A view as a notebook shows it, with or without a kernel."""
    scene = presentation_for(view["game"]).board.draw(view)
    return {"text/html": to_img(scene), "text/plain": repr(view)}
