"""The Editor's tab that has bots play on from the position, to see who wins from here."""

import asyncio
from functools import partial
from math import inf
from time import monotonic

from markupsafe import Markup

from tablebook_rules.engine.core.seats import REFEREE, SPECTATOR
from tablebook_rules.engine.play.game import Game, history_of
from tablebook_rules.engine.text.language import N_, _
from tablebook_widgets.base.frame import set_choices
from tablebook_widgets.base.markup import render, seat_badge
from tablebook_widgets.drawing.palette import seat_colour
from tablebook_widgets.table.stage import Stage

from .study.playing import study_size
from .who_wins import Tally

_TAB = N_("Who wins?")
_SIZES = (50, 200, 1000)
# Seconds of play between looks at the bars, and at whatever has been clicked meanwhile.
_SPELL = 0.3
_PROGRESS = Markup('<progress value="{}" max="{}"></progress>')
_ROW = Markup(
    '<div class="tb-chance">{badge}<span class="tb-track">'
    '<span class="tb-rate" style="width:{rate:.1%};background:{colour}"></span>'
    '<span class="tb-interval" style="left:{low:.1%};width:{span:.1%}"></span></span>'
    '<b>{rate:.0%}</b> <span class="tb-hint">{low:.0%}–{high:.0%}</span></div>'
)


class ChancesTab:
    def __init__(self, stage: Stage, game: Game) -> None:
        self._ui, self._game = stage.ui, game
        self._tally: Tally | None = None
        self._tallied: object = None
        self._games_left = 0
        self._hidden = self._ui.menu(N_("Hidden cards"), lambda _viewer: None, "tb-grow")
        self._size = self._ui.menu(N_("Games"), None)
        self._chances = self._ui.html()
        self._ask = self._ui.button("", self._ask_or_stop, "tb-main")
        stage.add_tab(_TAB, self._ui.bar(self._hidden), self._size, self._ask, self._chances)

    def _asking(self) -> object:
        """What a tally is about. It is shown, and added to, only while this stays the same."""
        return history_of(self._game).head, self._hidden.value

    def _ask_or_stop(self) -> None:
        if self._games_left:
            self._games_left = 0
            return
        self._tally, self._tallied = Tally(self._game, self._hidden.value), self._asking()
        self._games_left = study_size(self._size.value)
        self._play_a_spell(self._tally)

    def _play_a_spell(self, tally: Tally) -> None:
        if tally is not self._tally:
            return
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:  # Outside a kernel nobody is watching.
            loop = None
        # If a bot fails, no more games are due.
        left, self._games_left = self._games_left, 0
        until = monotonic() + _SPELL if loop else inf
        while left and monotonic() < until:
            tally.play_one()
            left -= 1
        self._games_left = left
        if loop and left:
            loop.call_later(
                0.02, partial(self._ui.safely, keep_notice=True), self._play_a_spell, tally
            )

    def draw(self) -> None:
        unseen = _("As {seat} knows them")
        ways = [(_("Kept"), REFEREE), (_("Dealt again"), SPECTATOR)]
        ways += [(unseen.format(seat=seat), seat) for seat in self._game.seats]
        set_choices(self._hidden, ways, self._hidden.value or REFEREE)
        set_choices(self._size, [(str(size), size) for size in _SIZES], self._size.value or 200)
        if self._tallied != self._asking():
            self._tally, self._games_left = None, 0
        self._ask.description = _("Stop the bots") if self._games_left else _("Who wins from here?")
        if self._tally and self._tally.played:
            self._chances.value = _bars(self._tally, self._games_left)
        else:
            text = _("Bots play on from this position many times, each time with fresh dice.")
            self._chances.value = render("hint", text=text)


def _bars(tally: Tally, games_left: int) -> str:
    rows = "".join(
        _ROW.format(
            badge=seat_badge(str(seat)),
            colour=seat_colour(str(seat)),
            span=row["high"] - row["low"],
            **{key: row[key] for key in ("rate", "low", "high")},
        )
        for seat, row in tally.table().iterrows()
    )
    if tally.shared:
        note = _("Shared wins: {shared}. Each counts for every winner, so the total can pass 100%.")
        rows += render("hint", text=note.format(shared=tally.shared))
    if games_left:
        total = tally.played + games_left
        note = _("{n} of {total} bot games played…").format(n=tally.played, total=total)
        return str(_PROGRESS.format(tally.played, total)) + render("hint", text=note) + rows
    note = _("Wins in {n} bot games, with 95% intervals. Unfinished games: {unfinished}.")
    return rows + render("hint", text=note.format(n=tally.played, unfinished=tally.unfinished))
