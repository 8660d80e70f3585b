"""Strange Tales of the Moonlit Night on a screen."""

from tablebook_rules.engine.core.questions import subject
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.language import N_
from tablebook_rules.games.moonlit.rules.grid import COMPASS, grid_of
from tablebook_rules.games.moonlit.rules.view_parts import parts_of, pawns_in
from tablebook_widgets.table.presentation import Presentation

from .bar import VERBS
from .board import MoonlitBoard
from .news import DIGEST
from .open_choices import ALWAYS_OPEN, OPEN_REFUSALS, open_choices
from .prompts import prompt

_FROM_OPEN_FACTS = ("character", "start", "destination", "heading", "target", "drop_all", "request")


def _openly_forced(view: View, _seat: str) -> bool:
    question = view.question
    assert question
    if question.kind in ("turn", "give", "swap", "offer"):
        return all(item["card"] for item in parts_of(view)["seats"][question.actor]["items"])
    return question.kind in _FROM_OPEN_FACTS


def _facing_danger(view: View) -> str:
    """The heading that turns the pawn's back away from the nearest other pawn."""
    question, parts = view.question, parts_of(view)
    assert question
    grid, seats = grid_of(parts["size"]), pawns_in(parts)
    here = seats[question.actor]["square"] or ""
    others = [at for s in seats.values() if s["alive"] and (at := s["square"]) and at != here]
    nearest = min(others, key=lambda square: grid.distance(here, square), default=here)
    (x, y), (their_x, their_y) = grid.places[here], grid.places[nearest]

    def towards(choice: str) -> int:
        east, north = COMPASS[subject(choice)]
        return east * (their_x - x) + north * (their_y - y)

    return max(question.choices, key=towards)


PRESENTATION = Presentation(
    MoonlitBoard(),
    aim="M20",
    passes={"challenge": "no", "duel": "no"},
    passes_label=N_("Offer duels"),
    usual={"heading": _facing_danger},
    usual_label=N_("Choose my heading for me"),
    seldom=("drop ",),
    verbs={"turn": tuple(VERBS)},
    openly_forced=_openly_forced,
    open_choices=open_choices,
    always_open=ALWAYS_OPEN,
    open_refusals=OPEN_REFUSALS,
    tracks={"hp": N_("HP"), "attack": N_("Attack")},
    jumps={"attacked": N_("Next melee"), "died": N_("Next death")},
    digest=DIGEST,
    prompt=prompt,
)
