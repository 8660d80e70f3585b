"""The Editor: a table with the referee's tools, which can also ask who wins from here."""

import pandas as pd
from markupsafe import Markup

from tablebook_rules.engine.language import N_, _
from tablebook_rules.engine.seats import REFEREE, SPECTATOR
from tablebook_widgets.drawing.palette import seat_colour
from tablebook_widgets.editor import EditingTable
from tablebook_widgets.pages import render, seat_badge
from tablebook_widgets.panel import set_choices

from .simulation import study_size
from .who_wins import who_wins

_TAB = N_("Who wins?")
_SIZES = (50, 200, 1000)
_ROW = Markup(
    '<div class="tb-chance" style="display:flex;align-items:center;gap:6px;margin:5px 0">{badge}'
    '<span style="flex:1;position:relative;height:14px;border-radius:3px;background:var(--wash)">'
    '<span style="position:absolute;inset:0 auto 0 0;border-radius:3px;opacity:.75;'
    'width:{rate:.1%};background:{colour}"></span>'
    '<span style="position:absolute;top:6px;height:2px;left:{low:.1%};width:{span:.1%};'
    'background:var(--ink)"></span></span>'
    '<b style="width:3.2em;text-align:right">{rate:.0%}</b> '
    '<span class="tb-hint" style="width:6em">{low:.0%}–{high:.0%}</span></div>'
)


class Editor(EditingTable):
    """Edit a position as the referee, play on from it, or ask who wins from there.

    It opens a game, a record or a saved file, at `step` if given; or a game's id, for a new game
    of so many `players`. `bots` take their seats when play goes on. Its game is `.game`.
    """

    def _build_settings(self) -> None:
        super()._build_settings()
        self._answer: tuple[object, pd.DataFrame] | None = None
        self._hidden = self._menu(N_("Hidden cards"), lambda _viewer: None, "tb-grow")
        self._size = self._menu(N_("Games"), None)
        self._chances = self._html()
        ask = self._button(N_("Who wins from here?"), self._ask, "tb-choice")
        self._add_tab(_TAB, self._bar(self._hidden), self._bar(self._size, ask), self._chances)

    def _asking(self) -> object:
        """What an answer is about. It is shown only while this stays the same."""
        return self._sitting.history.head, self._hidden.value

    def _ask(self) -> None:
        self._chances.value = render("hint", text=_("The bots are playing…"))
        chances = who_wins(self.game, study_size(self._size.value), viewer=self._hidden.value)
        self._answer = self._asking(), chances

    def _draw(self) -> None:
        super()._draw()
        unseen = _("Dealt again, but for what {seat} knows")
        ways = [(_("Kept"), REFEREE), (_("Dealt again"), SPECTATOR)]
        ways += [(unseen.format(seat=seat), seat) for seat in self.game.seats]
        set_choices(self._hidden, ways, self._hidden.value or REFEREE)
        set_choices(self._size, [(str(size), size) for size in _SIZES], self._size.value or 200)
        if self._answer and self._answer[0] == self._asking():
            self._chances.value = _bars(self._answer[1])
        else:
            text = _("Bots play on from this position many times, each time with fresh dice.")
            self._chances.value = render("hint", text=text)


def _bars(chances: pd.DataFrame) -> str:
    rows = [
        _ROW.format(
            badge=seat_badge(str(seat)),
            colour=seat_colour(str(seat)),
            span=row["high"] - row["low"],
            **{key: row[key] for key in ("rate", "low", "high")},
        )
        for seat, row in chances.iterrows()
    ]
    note = _("Wins in {n} bot games, with 95% intervals. Unfinished games: {unfinished}.")
    counts = {key: chances[key].iloc[0] for key in ("n", "unfinished")}
    return "".join(rows) + render("hint", text=note.format(**counts))
