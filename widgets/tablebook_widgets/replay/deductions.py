"""The Replay's page of what a seat can work out about the cards that it has not seen."""

from tablebook_rules.engine.core.seats import REFEREE
from tablebook_rules.engine.play.game import Game
from tablebook_rules.engine.records.knowledge import DEALS, deductions
from tablebook_rules.engine.records.record import Record, words_of
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import N_, _
from tablebook_widgets.base.frame import set_choices, show
from tablebook_widgets.base.markup import render
from tablebook_widgets.table.stage import Stage, viewer_choices

from .rewinder import Rewinder

_TAB = N_("Deductions")
_LISTED = 6


class DeductionsTab:
    """The referee, who has nothing to work out, chooses whose deductions to see."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._rewinder: Rewinder | None = None
        self._seats = stage.ui.menu(N_("As seen by"), lambda _seat: None)
        self._page = stage.ui.html("tb-fill")
        stage.add_tab(_TAB, self._seats, self._page)

    def draw(self, record: Record, step: int, viewer: str) -> None:
        seat = self._seats.value if self._seats.value in record.seats else record.seats[0]
        set_choices(self._seats, viewer_choices(record.seats, words_of(record)), seat)
        show(self._seats, viewer == REFEREE)
        page = ""
        if self._stage.open_tab == _TAB:
            try:
                page = _page(self._game_at(record, step), seat if viewer == REFEREE else viewer)
            except TablebookError as error:
                page = render("hint", text=str(error))
        self._page.value = page

    def _game_at(self, record: Record, step: int) -> Game:
        if self._rewinder is None or self._rewinder.record is not record:
            self._rewinder = Rewinder(record)
        return self._rewinder.at(step)


def _page(game: Game, viewer: str) -> str:
    words, groups = game.view(viewer).words, []
    for zone, chances in deductions(game, viewer).items():
        rows = [(words.name(face), f"{chance:.0%}") for face, chance in chances.items()]
        more = _("Less likely cards: {count} more.").format(count=len(rows) - _LISTED)
        groups.append((words.zone(zone), rows[:_LISTED], more if rows[_LISTED:] else ""))
    note = _("How often each card is among the unseen ones, in {deals} deals that fit this view.")
    note = note.format(deals=DEALS) if groups else _("Nothing is hidden now.")
    return render("deductions", groups=groups, note=note)
