"""Two games with one seed, under two sets of rules, at the step where they part."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib.resources import files
from typing import Any

import ipywidgets as widgets

from tablebook_rules.engine.core.seats import REFEREE
from tablebook_rules.engine.records.record import Record, lines_of
from tablebook_rules.engine.text.language import N_, _, speaking
from tablebook_widgets.base.frame import Frame, set_look, show, show_only
from tablebook_widgets.base.markup import templates
from tablebook_widgets.base.panel import Panel
from tablebook_widgets.replay.replay import Replay

from ..report.opinion_bar import OpinionBar
from ..report.watching import close_replay, listening, warnings_told

SIDES = (N_("Before (a)"), N_("After (b)"))
_MOST_LINES = 4


def _parting(a: Record, b: Record) -> int | None:
    """The first step with another choice or another log, if there is one."""
    told = ([(line.get("choice"), line["events"]) for line in lines_of(each)] for each in (a, b))
    for step, (one, other) in enumerate(zip(*told, strict=False)):
        if one != other:
            return step
    return None if len(a) == len(b) else min(len(a), len(b))


class Pair(Panel):
    """The Replays `a` and `b` of the game numbered `game`. They part at `step`, or it is None."""

    def __init__(self, game: int, a: Record, b: Record, language: str | None = None) -> None:
        super().__init__(language)
        self.game, self.step, self._records = game, _parting(a, b), (a, b)
        step = len(a) if self.step is None else self.step
        self.a, self.b = (
            self._nest(Replay(each, step=step, viewer=REFEREE, language=language))
            for each in (a, b)
        )
        self._ui.add_style("pairs.css", files(__package__))
        self._caption, self._side = self._ui.html(), 1
        self._tabs = [
            self._ui.button(label, partial(setattr, self, "_side", side))
            for side, label in enumerate(SIDES)
        ]
        self.children = [self._caption, self._ui.bar(*self._tabs), self.a, self.b, self._ui.style]
        self.refresh()

    def _draw(self) -> None:
        heading = _("Game {game}, seed {seed}. The two games part at step {step}.")
        if self.step is None:
            heading = _("Game {game}, seed {seed}. The two games go the same way to the end.")
        heading = heading.format(game=self.game, seed=self._records[0].seed, step=self.step)
        page = templates(__package__, ".").get_template("pairs.html")
        self._caption.value = page.render(heading=heading, sides=self._what_happens())
        for side, tab in enumerate(self._tabs):
            set_look(tab, "tb-main", side == self._side)
        show_only([self.a, self.b], self.b if self._side else self.a)

    def _what_happens(self) -> list[tuple[str, list[str]]]:
        """Each game's log, from its first line that the other lacks."""
        if (step := self.step) is None:
            return []
        logs = []
        for record in self._records:
            line, words = lines_of(record)[step], record.view(step, REFEREE).words
            chose = _("{seat} chooses: {choice}")
            log = (
                [chose.format(seat=line["seat"], choice=words.choice(line["choice"]))]
                if step
                else []
            )
            logs.append(log + [str(event) for event in record.events(REFEREE, step)])
        same = next((n for n, (x, y) in enumerate(zip(*logs, strict=False)) if x != y), None)
        first = min(map(len, logs)) if same is None else same
        return [
            (_(title), log[first : first + _MOST_LINES] or [_("Nothing more in this step.")])
            for title, log in zip(SIDES, logs, strict=True)
        ]


class PairOpener(Panel):
    """Opens the pair for a clicked row: of its own `page`, or else of the output above it."""

    def __init__(
        self,
        pair_for: Callable[[int, str], Pair],
        page: Callable[[], str] = str,
        language: str | None = None,
    ) -> None:
        super().__init__(language)
        self._pair_for, self._html, self._ui.on_language = pair_for, page, self._write_up
        self._pair: Pair | None = None
        self._is_watching = False
        self._opinion: OpinionBar | None = None
        self._ui.add_style("pairs.css", files(__package__))
        back = self._ui.button(N_("‹ Back to the comparison"), self._go_back, "tbr-back")
        self._top, self._page = self._ui.bar(back), self._ui.html()
        self._watching = self._ui.column().add_class("tbr-watching")
        self._wanted = self._ui.control(widgets.Text(), "", self._open)
        hidden = listening(self, self._ui, self._wanted)
        self.add_class("tbr-pairs")
        self.children = [self._watching, self._page, *hidden, self._ui.style]
        self._write_up()
        self.refresh()

    def offer_opinion(self, ask: Callable[..., Any], kinds: Sequence[str]) -> None:
        self._opinion = self._nest(OpinionBar(ask, kinds, self._ui.language))
        self.children = [self._opinion, *self.children]
        self.refresh()

    def _write_up(self) -> None:
        with speaking(self._ui.language):
            self._page.value = self._html()

    def _open(self, wanted: str) -> None:
        self._close_pair(self._ui)
        # Set first, so that a pair that cannot be opened says why where the reader is looking.
        self._is_watching = True
        self._draw()
        with warnings_told(self._ui):
            row = int(wanted.partition(":")[0])
            self._pair = self._nest(self._pair_for(row, self._ui.language))

    def _go_back(self) -> None:
        self._is_watching = False

    def _close_pair(self, teller: Frame) -> None:
        if (pair := self._pair) is not None:
            self._pair = None
            close_replay(pair.a, teller)
            close_replay(pair.b, teller)
            pair.close()

    def _draw(self) -> None:
        self._watching.children = [self._top, self._ui.notice_box, *filter(None, [self._pair])]
        show(self._watching, self._is_watching)
        for part in filter(None, [self._opinion, self._page]):
            show(part, not self._is_watching)
        set_look(self, "tbr-idle", not (self._is_watching or self._page.value or self._opinion))

    def __repr__(self) -> str:
        return _("Run this cell to watch the games behind each row.")


def close_opener(opener: PairOpener, teller: Frame) -> None:
    opener._close_pair(teller)
    opener.close()
