"""Two sets of rules, played on the same seeds, or two studies that were played before."""

from collections.abc import Callable
from math import nan
from os import PathLike
from pathlib import Path
from threading import Event
from typing import Any

import numpy as np
import pandas as pd

from tablebook_rules.bots import Bots, bot_title
from tablebook_rules.engine.play.rules import Bot, Rules
from tablebook_rules.engine.records.files import write_whole
from tablebook_rules.engine.text.errors import TablebookError, unknown
from tablebook_rules.engine.text.language import N_, _, speaking
from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.engine.text.prose import listed
from tablebook_rules.library import OwnCards
from tablebook_rules.packs import PACKS

from ..report.charts import Point, figure
from ..report.document import whole_page
from ..report.opinion import SecondOpinion
from ..report.parts import Listing, Section
from ..results.results import background_of, own_measures
from ..study import interrupts
from ..study.playing import Progress
from ..study.second_opinion import other_players, second_opinion
from ..study.study import Study, load_study
from . import display, measures
from .claims import ChangeClaims
from .pairs import Pair, PairOpener
from .rule_changes import rule_changes, subjects
from .series import Common, Series
from .sides import Side, read_side

COLUMNS = ["measure", "key", "games", "a", "b", "difference", "low", "high", "verdict"]
_REAL = ["higher", "lower"]


class Comparison(display.Answer):
    """The studies `a` and `b`, and a `table` of their differences: b less a.

    A row's verdict is "higher" or "lower" if luck cannot explain it, and otherwise "noise".
    The games are `paired` if the two studies have one seed.
    """

    def __init__(self, a: Study, b: Study) -> None:
        self.a, self.b, self.paired = a, b, a.seed == b.seed
        self._sides = before, after = background_of(a), background_of(b)
        stopped, failure = a.interrupted or b.interrupted, before.failure or after.failure
        super().__init__(Common(after.words, {}, stopped, failure), [a, b])
        self._figures = measures.figures(a), measures.figures(b)
        self._changed = self._figures_of_changes()
        rows = measures.judged(measures.contrast(*self._figures, self.paired))
        if alone := self._one_sided():
            rows = pd.DataFrame([*display.records(rows), *alone])
        self._rows, self.table = rows, rows[COLUMNS]

    def _figures_of_changes(self) -> list[tuple[str, str]]:
        """For each thing that was changed, its win rate, or else how often it came into play."""
        known, found = dict.fromkeys([*self._figures[0], *self._figures[1]]), []
        for key in subjects(*self._sides) if len(self.a) and len(self.b) else ():
            if wins := [f for f in known if f[1] == key and f[0].startswith(measures.WINS)]:
                found += wins
                continue
            counts = [measures.in_play(study, key) for study in (self.a, self.b)]
            if key in self._words_for(key).rules or any(each["sum"].any() for each in counts):
                found.append((measures.IN_PLAY, key))
                for figures, each in zip(self._figures, counts, strict=True):
                    figures[found[-1]] = each
        # A variant's own measure has nothing to be set against, and must still be shown.
        alone = own_measures(self.a).keys() ^ own_measures(self.b).keys()
        return found + [each for each in known if each[0] in alone]

    def _one_sided(self) -> list[dict[str, Any]]:
        """A new character has a win rate, and nothing to set it against."""
        rows = []
        for measure, key in self._changed:
            has = {
                s: f[measure, key]
                for s, f in zip("ab", self._figures, strict=True)
                if (measure, key) in f
            }
            if len(has) == 1:
                ((side, games),) = has.items()
                row = {
                    "measure": measure,
                    "key": key,
                    "games": len(games),
                    "verdict": f"only {side}",
                }
                value = measures.estimate(measure, games).value
                rows.append(dict.fromkeys(COLUMNS, nan) | row | {side: value})
        return rows

    @property
    def changes(self) -> pd.DataFrame:
        """What differs between the two sets of rules: a row a `rule`, with `a` and `b` in words."""
        return pd.DataFrame(rule_changes(*self._sides), columns=["rule", "heading", "a", "b"])

    def replay(self, measure: str = "turns", key: str = "", language: str | None = None) -> Pair:
        """Two games with one seed that show a row of `table`, at the step where they part."""
        if not self.paired:
            raise TablebookError(_("These studies have different seeds, so no games are paired."))
        rows = self._rows[self._rows["measure"] == measure]
        if rows.empty:
            raise TablebookError(
                unknown(N_("measure"), measure, dict.fromkeys(self._rows["measure"]))
            )
        if key and key not in set(rows["key"]):
            raise TablebookError(unknown(N_("key"), key, filter(None, rows["key"])))
        return self._pair(int((rows[rows["key"] == key] if key else rows).index[0]), language)

    def second_opinion(
        self,
        bot: str | Bot | None = None,
        games: int | None = None,
        jobs: int = -1,
        *,
        progress: Progress = True,
        stop: Event | None = None,
    ) -> SecondOpinion:
        """Whether the largest real differences hold when another kind of `bot` plays."""
        sides = [self.a, self.b]
        claims = ChangeClaims(sides, self._real(), self._label, lambda *s: Comparison(*s)._rows)
        return second_opinion(claims, bot, games, jobs, progress, stop)

    def _real(self) -> pd.DataFrame:
        """The largest changes for their size come first: the surest are often tiny."""
        rows = self._rows
        sizes = rows["difference"].abs() / (rows["a"].abs() + rows["b"].abs())
        real = rows.assign(size=sizes)[rows["verdict"].isin(_REAL)]
        return real.sort_values("size", ascending=False, kind="stable")

    def _opener(self, page: Callable[[], str] = str, language: str | None = None) -> PairOpener:
        opener, kinds = PairOpener(self._pair, page, language), other_players([self.a, self.b])
        if kinds and len(self._real()):
            opener.offer_opinion(self.second_opinion, kinds)
        return opener

    def _pair(self, place: int, language: str | None) -> Pair:
        game = self._example(display.records(self._rows)[place])
        return Pair(game, self.a.record(game), self.b.record(game), language)

    def _example(self, row: dict[str, Any]) -> int:
        """The first pair that moved as the row did; failing that, the nearest thing to it."""
        a, b = (study.games.set_index("game")["digest"] for study in (self.a, self.b))
        games, name = a.index.intersection(b.index), (row["measure"], row["key"])
        sides = [figures[name].loc[games] for figures in self._figures if name in figures]
        values = [side["sum"] / side["count"] for side in sides]
        change = values[-1] - values[0]
        wishes = (
            change * row["difference"] > 0,
            change.abs() > 0,
            change.notna(),
            a[games] != b[games],
        )
        return int(games[int(np.argmax(sum(wish * 2**n for n, wish in enumerate(wishes[::-1]))))])

    def save(self, path: str | PathLike[str], language: str | None = None) -> Path:
        """Write the comparison as one HTML file, which needs no network and runs no script."""
        with speaking(language):
            return write_whole(path, file_of(self))

    def _ipython_display_(self) -> None:
        """The page is an output apart from its panel, so that it shows without a kernel too."""
        from IPython.display import display as show

        show({"text/plain": repr(self), "text/html": self._repr_html_()}, raw=True)
        if len(self._rows if self.paired else self._real()):
            show(self._opener())

    def _words_for(self, key: str) -> Words:
        before, after = self._sides[0].words, self._words
        return before if key in before.rules and key not in after.rules else after

    def _label(self, row: dict[str, Any]) -> str:
        return measures.label(row["measure"], row["key"], self._words_for(row["key"]))

    def _variant(self) -> list[tuple[str, str]]:
        return []  # Each side names its own.

    def _seeds(self) -> str:
        return str(self.a.seed) if self.paired else f"{self.a.seed} / {self.b.seed}"

    def _bots(self) -> list[str]:
        return list(dict.fromkeys([*self.a.bots, *self.b.bots]))

    def _side(self, study: Study) -> str:
        """Its rules in brief, and whatever else sets it apart from the other."""
        side, one = background_of(study), _("{name}: {value}")
        parts = [side.words.name(card) for card in side.own_cards]
        parts += [
            one.format(
                name=display.short(name, side.words) if name in side.described else name,
                value=side.words.setting(value),
            )
            for name, value in study.options.items()
        ]
        credit = side.variant.about.credit if side.variant else ""
        parts = [*filter(None, [credit, listed(parts)])] or [_("The usual rules")]
        if self.a.players != self.b.players:
            parts.append(one.format(name=_("Players"), value=study.players))
        if self.a.bots != self.b.bots:
            parts.append(one.format(name=_("Bots"), value=listed(map(bot_title, study.bots))))
        if side.plan.position and self._sides[0].plan.position != self._sides[1].plan.position:
            parts.append(_("From its own starting position"))
        return " · ".join(parts)

    def _went_alike(self) -> bool:
        a, b = (study.games.set_index("game")["digest"] for study in (self.a, self.b))
        shared = a.index.intersection(b.index)
        return bool((a[shared] == b[shared]).all())

    def _page(self) -> Section:
        page = Section("comparison", _("Two sets of rules"))
        page.terms = [(_("Before (a)"), self._side(self.a)), (_("After (b)"), self._side(self.b))]
        if changes := rule_changes(*self._sides):
            head = [_("Rule"), _("Before (a)"), _("After (b)")]
            page.opening = [Listing(head, prose=True, title=_("What differs in the rules"))]
            for change in changes:
                page.opening[0].add(*change[1:])
        if self._rows.empty:
            page.sentences = [_("No game was played under both sets of rules.")]
            return page
        rows, real = self._rows, self._real()
        counts = {"real": len(real), "all": len(rows), "games": f"{rows['games'].iloc[0]:,}"}
        if real.empty:
            lead = _(
                "In {games} pairs of games, none of the {all} measures moved by more than luck "
                "explains. A change small enough to lie inside the intervals could still be there."
            )
        else:
            lead = _(
                "In {games} pairs of games, {real} of the {all} measures moved by more than luck "
                "explains. The rest is noise."
            )
        if real.empty and rule_changes(*self._sides) and self._went_alike():
            lead = _(
                "All {games} pairs of games went exactly the same way. Either the change never "
                "came into play, or the bots take no notice of it. People might."
            )
        if not self.paired:
            lead = _(
                "The studies have different seeds, so their {a:,} and {b:,} games are not paired, "
                "and a small change is harder to see. Measures that moved by more than luck "
                "explains: {real} of {all}."
            )
        page.sentences = [lead.format(a=len(self.a), b=len(self.b), **counts)]
        page.findings = [
            display.moved(row, self._words_for(row["key"])) for row in display.records(real)[:4]
        ]
        names = zip(rows["measure"], rows["key"], strict=True)
        changed = pd.Series([name in self._changed for name in names])
        if changed.any():
            page.opening.append(self._listing(rows[changed]))
            page.opening[-1].title = _("The figures for what was changed")
        # Rows about single characters and the like are many, so they come forward only if real.
        detail = rows["key"].ne("") & ~rows["measure"].isin(["wins_by_seat", *own_measures(self.b)])
        detail &= rows["verdict"] == "noise"
        detail &= ~changed
        page.pictures = self._charts(rows[~detail].dropna(subset="difference"))
        page.tables = [self._listing(rows[~detail & ~changed])]
        if detail.any():
            page.tables.append(
                self._listing(rows[detail], _("The other measures, all of them noise"))
            )
        page.notes = [
            _(
                "Differences between shares are in percentage points. A verdict allows for the "
                "number of rows, so it can be noise even where the interval misses zero."
            )
        ]
        if rows["measure"].eq(measures.IN_PLAY).any():
            note = _("A rule is in play each time that the log cites it, so a silent one counts 0.")
            page.notes.append(note)
        return page

    def _charts(self, rows: pd.DataFrame) -> list[str]:
        shares = [row for row in display.records(rows) if measures.is_share(row["measure"])]
        points = [
            Point(
                self._label(row),
                100 * row["difference"],
                100 * row["low"],
                100 * row["high"],
                marked=row["verdict"] != "noise",
            )
            for row in shares
        ]
        return [display.differences(points, _("Change, in percentage points"), places=1)]

    def _listing(self, rows: pd.DataFrame, fold: str = "") -> Listing:
        head = [_("Measure"), _("Before (a)"), _("After (b)"), _("Difference")]
        listing = Listing([*head, _("95% interval"), _("Verdict")], folded=fold)
        for place, row in zip(rows.index, display.records(rows), strict=True):
            listing.add(
                self._label(row),
                *self._cells(row),
                display.verdict(row["verdict"]),
                marked=row["verdict"] in _REAL,
                opens=str(place) if self.paired else "",
            )
        return listing

    def _cells(self, row: dict[str, Any]) -> list[str]:
        share, name = measures.is_share(row["measure"]), (row["measure"], row["key"])
        if pd.isna(row["difference"]):
            sides = [
                measures.estimate(name[0], f[name]) if name in f else None for f in self._figures
            ]
            return [*(display.estimate(*e[1:4], share, e.n) if e else "–" for e in sides), "–", "–"]
        return [
            figure(row["a"], share),
            figure(row["b"], share),
            display.gap(row["difference"], share),
            display.span(display.gap(row["low"], share), display.gap(row["high"], share)),
        ]


def file_of(comparison: Comparison) -> bytes:
    title = f"{comparison._words.title or comparison.b.game} · {_('Two sets of rules')}"
    return whole_page(title, comparison._repr_html_()).encode(errors="replace")


def panel_of(comparison: Comparison, language: str) -> PairOpener:
    return comparison._opener(comparison._repr_html_, language)


def _is_study(given: object) -> bool:
    is_file = isinstance(given, str | PathLike) and not str(given).lower().endswith(".toml")
    return isinstance(given, Study) or (is_file and given not in PACKS)


def _of_studies(given: list[Any]) -> Comparison:
    if len(given) != 2 or not all(map(_is_study, given)):
        text = _('A study is compared with one other study: tb.compare("a.study", "b.study").')
        raise TablebookError(text)
    a, b = (each if isinstance(each, Study) else load_study(each) for each in given)
    if a.game != b.game:
        text = _("Both sides must be rules of {ours}, and one is of {theirs}.")
        raise TablebookError(text.format(ours=a.game, theirs=b.game))
    return Comparison(a, b)


@interrupts.guarded()
def compare(
    game: str | Rules[Any] | Study | PathLike[str],
    a: Side | Study = None,
    b: Side | Study = None,
    players: int | None = None,
    games: int = 1000,
    bots: Bots = None,
    seed: int | None = 1,
    jobs: int = -1,
    *,
    precision: float | None = None,
    cards: OwnCards = None,
    progress: Progress = True,
    stop: Event | None = None,
) -> Comparison:
    """Play the same seeds under the rules `a` and under `b`, and say which differences are real.

    A side is options, house rules, a variant, own cards, or a list of these.
    `compare(study_a, study_b)` takes two studies, or their files, and plays nothing.
    In place of `games`, `precision=0.02` plays enough to know each seat's change within 2 points.
    """
    sides = [side for side in (a, b) if side is not None]
    is_game = isinstance(game, Rules | type) or (
        isinstance(game, str) and not (_is_study(game) and any(map(_is_study, sides)))
    )
    if not is_game or any(isinstance(side, Study) for side in sides):
        return _of_studies(sides if is_game else [game, *sides])
    rules: Any = game
    series = Series(rules, players, games, bots, seed, jobs, progress, stop, cards)
    plans = [series.plan_under(*read_side(side, rules, cards)) for side in (a, b)]
    if precision is not None:
        series.aim_at(precision, plans)
    return Comparison(*series.play_all(plans))
