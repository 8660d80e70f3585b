"""What a player at a shared screen may choose with everyone looking."""

from tablebook_rules.engine.core.questions import Choices
from tablebook_rules.engine.play.views import LiveView, View, run_behind
from tablebook_rules.games.moonlit.rules.state import Table
from tablebook_rules.games.moonlit.rules.turn import can_use

ALWAYS_OPEN: dict[tuple[str, str], Choices] = {
    ("challenge", "ji-gong"): ("yes", "no"),
    ("duel", "red-riding-hood"): ("yes", "no"),
    ("vote", "M18"): ("yes", "no"),
    ("fight", "M14"): ("continue", "stop"),
}
OPEN_REFUSALS = (
    *("move", "to ", "start ", "attack ", "chop ", "aim ", "target "),
    *("trigger", "skill", "reveal", "trade "),
)
_ON_THE_BOARD = {
    *("character", "start", "destination", "heading", "aim", "target", "boost", "look"),
    *("encounter", "destroy", "drop_all", "which_die", "request", "trade"),
}


def open_choices(view: View, choices: Choices) -> Choices:
    question = view["question"]
    if question["kind"] in _ON_THE_BOARD:
        return choices
    assert isinstance(view, LiveView)
    table = run_behind(view).table
    assert isinstance(table, Table)
    player = table.pawn(question["actor"])
    shown = [card for card in player.items if card.up]
    if question["kind"] in ("give", "offer"):
        return choices if len(shown) == len(player.items) else ()
    if question["kind"] != "turn":
        return ()
    # Card by card, since a face-down twin may be ready when the face-up one is not.
    with_items = {f"use {card.face}" for card in shown if can_use(table, player, card)}
    with_items |= {f"drop {card.face} {way}" for card in shown for way in ("up", "down")}
    return tuple(c for c in choices if c in with_items or not c.startswith(("use ", "drop ")))
