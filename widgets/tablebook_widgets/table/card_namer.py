"""The Scribe's way to name a drawn card, in a game whose rules never ask what it was."""

from collections.abc import Callable

from tablebook_rules.engine.core.seats import REFEREE
from tablebook_rules.engine.play.game import Game, table_of
from tablebook_rules.engine.real_table.transcript import is_dealt_by_seed
from tablebook_rules.engine.text.language import N_, _
from tablebook_widgets.base.frame import Frame, set_choices, show
from tablebook_widgets.base.markup import render
from tablebook_widgets.plain.contents import titled


class CardNamer:
    def __init__(self, ui: Frame, write: Callable[[str], None]) -> None:
        self._zone, self._face = ui.menu(N_("Where"), None), ui.menu(N_("Which"), None)
        self._hint = ui.html()
        name = ui.button(
            N_("Name the card"), lambda: write(f"note {self._zone.value} {self._face.value}")
        )
        self.widget = ui.column(self._hint, ui.bar(self._zone, self._face, name))

    def draw(self, game: Game) -> None:
        table, words = table_of(game), game.view(REFEREE).words
        zones = [name for name, zone in table.zones.items() if zone.seen_by]
        zones.sort(key=lambda name: table.zones[name].owner is None)
        faces = list(table.kit.box.counts)
        show(self.widget, bool(zones and faces and game.question) and is_dealt_by_seed(game))
        text = _("The cards shown are guesses until you name them. Name each as it is drawn.")
        self._hint.value = render("hint", text=text)
        for menu, ids, word in (self._zone, zones, words.zone), (self._face, faces, words.name):
            chosen = menu.value if menu.value in ids else next(iter(ids), None)
            set_choices(menu, [(titled(word(each)), each) for each in ids], chosen)
