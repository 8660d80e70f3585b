"""The Replay's page of what a seat can work out about the cards that it has not seen."""

from tablebook_rules.engine.game import Game
from tablebook_rules.engine.knowledge import DEALS, deductions
from tablebook_rules.engine.language import _

from .pages import render

_LISTED = 6


def deductions_page(game: Game, viewer: str) -> str:
    words, groups = game.view(viewer).words, []
    for zone, chances in deductions(game, viewer).items():
        rows = [(words.name(face), f"{chance:.0%}") for face, chance in chances.items()]
        more = _("Less likely cards: {count} more.").format(count=len(rows) - _LISTED)
        groups.append((words.zone(zone), rows[:_LISTED], more if rows[_LISTED:] else ""))
    note = _("How often each card is among the unseen ones, in {deals} deals that fit this view.")
    note = note.format(deals=DEALS) if groups else _("Nothing is hidden now.")
    return render("deductions", groups=groups, note=note)
