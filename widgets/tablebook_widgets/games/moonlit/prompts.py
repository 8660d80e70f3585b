"""What the question alone does not say: what is left of the turn, and who plays a thrall."""

from tablebook_rules.engine.play.views import LiveView, View, run_behind
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.engine.text.prose import listed
from tablebook_rules.games.moonlit.rules.state import Table
from tablebook_rules.games.moonlit.rules.view_parts import parts_of
from tablebook_rules.games.moonlit.text.phrases import phrases

_MOVES = N_("{count|1=1 move|*=# moves}")
_ACTIONS = N_("{count|1=1 action|*=# actions}")
# By whether the pawn has no move left, and no action.
_MAY_STILL = {
    (False, False): N_("{actor} may still move and act."),
    (True, False): N_("{actor} may still act, but not move."),
    (False, True): N_("{actor} may still move, but not act."),
    (True, True): N_("{actor} has no move or action left."),
}


def prompt(view: View, heading: str, text: str) -> tuple[str, str]:
    question, words = view["question"], view.words
    seat, actor = question["seat"], question["actor"]
    # A designer may have worded this question afresh.
    if question["kind"] == "turn" and text == _usual(words).prompt(question):
        text = _what_is_left(view)
    seats = parts_of(view)["seats"]
    if actor not in seats or seats[actor]["master"] != seat:
        return heading, text
    if view.viewer == seat:
        heading = _("Play your thrall, {actor}")
    elif view.viewer == actor:
        heading = _("{seat} plays your pawn")
        text = _("You are {seat}'s thrall, so {seat} chooses for you.").format(seat=seat)
    else:
        heading = _("{seat} plays thrall {actor}")
    return heading.format(seat=seat, actor=actor), text


def _usual(words: Words) -> Words:
    return Words(phrases(()), {}, variant=words.variant)


def _what_is_left(view: View) -> str:
    """Views hold no counts. Only the seat asked is told them, as they may rest on its secrets."""
    question, spent = view["question"], parts_of(view)["spent"]
    if not (isinstance(view, LiveView) and view.viewer == question["seat"]):
        return _(_MAY_STILL[spent["moved"], spent["acted"]]).format(actor=question["actor"])
    table = run_behind(view).table
    assert isinstance(table, Table)
    moves = table.moves_left if "move" in question["choices"] else 0
    counts = {_MOVES: moves, _ACTIONS: table.actions_left}
    left = listed(view.words.fill(_(what), {"count": n}) for what, n in counts.items() if n)
    if not left:
        return _("No move or action is left: only free things.")
    return _("Left this turn: {left}, and free things.").format(left=left)
