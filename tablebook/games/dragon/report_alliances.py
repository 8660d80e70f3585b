"""The report's sections on alliances, for a study with pacts."""

from collections.abc import Callable
from typing import Any

from tablebook.playtest.report.charts import figure
from tablebook.playtest.report.evidence import ENOUGH_GAMES, Evidence, mark
from tablebook.playtest.report.parts import Row, Section, charted, dots, estimates, span, value_of
from tablebook.playtest.results import stats
from tablebook.playtest.results.results import background_of, by_seat
from tablebook_rules.bots import bot_title
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import listed, sentences
from tablebook_rules.games.dragon.options import Points


class _Players:
    """Some of a study's seats, game by game. `shown_by` is the fact that has an example."""

    def __init__(self, evidence: Evidence, chosen: Any, shown_by: str = "") -> None:
        self._evidence, self._shown_by = evidence, shown_by
        self.seats = evidence.study.seats[chosen]
        self.games = self.seats["game"].nunique()

    def totals(self, column: str) -> tuple[Any, Any]:
        return self._evidence.per_game(self.seats, column), self._evidence.per_game(self.seats)

    def row(self, key: str, label: str, estimate: stats.Estimate) -> Row:
        facts = self._evidence.facts(self._shown_by).astype({"key": str})
        theirs = facts.merge(self.seats, left_on=["game", "key"], right_on=["game", "seat"])
        link = self._evidence.example(theirs) or self._evidence.link(self.seats["game"].iloc[0])
        return Row(key, label, estimate, link)

    def wins(self, key: str, label: str) -> list[Row]:
        return [self.row(key, label, stats.rate(*self.totals("won")))] if self.games else []


def _gap(a: _Players, b: _Players) -> stats.Estimate | None:
    """How much more often b wins than a, if there are games enough to say."""
    if min(a.games, b.games) < ENOUGH_GAMES:
        return None
    return stats.difference(*a.totals("won"), *b.totals("won"))


def _verdict(gap: stats.Estimate | None, more: str, less: str, unclear: str) -> str:
    if gap is None:
        return _("There are too few games of each kind to compare.")
    claim = more if gap.low > 0 else less if gap.high < 0 else unclear
    gap_text = _("The gap in win rate is {gap} ({span}).")
    return sentences(claim, gap_text.format(gap=figure(gap.value), span=span(gap)))


def _worth(evidence: Evidence) -> Section | None:
    made, title = evidence.study.seats["pacts_made"], _("Alliances: what pacts are worth")
    if not made.any():
        text = _("Pacts were allowed, but none was made. Seat two or more negotiators to see some.")
        return Section("alliances", title, [text])
    allied, alone = _Players(evidence, made > 0, "pacts_made"), _Players(evidence, made == 0)
    rows = [*allied.wins("allied", _("Made a pact")), *alone.wins("alone", _("Made none"))]
    gap = _gap(alone, allied)
    verdict = _verdict(
        gap,
        _("Players who make a pact win more often than those who make none."),
        _("Players who make a pact win less often than those who make none."),
        _("Making a pact shows no clear gain or loss."),
    )
    count = _("A game has {count} pacts on average.")
    count = count.format(count=f"{made.sum() / 2 / len(evidence.games):.1f}")
    note = _(
        "The two groups may differ in their seats and bots too, and those who live longer have "
        "more time to deal. To measure the pacts alone, compare the same bots with pacts on and "
        "off."
    )
    table = estimates(_("Players"), _("Wins"), _("Times played"), rows)
    chart = dots(table, evidence.study.fair_share)
    is_clear = gap is not None and (gap.low > 0 or gap.high < 0)
    return Section(
        "alliances", title, [sentences(verdict, count)], [chart], [table], [note], notable=is_clear
    )


def _betrayers(evidence: Evidence) -> Section | None:
    study = evidence.study
    tested, rows = by_seat(study, "pacts_broken", "trials"), []
    for bot in dict.fromkeys(study.seats["bot"][tested > 0]):
        chosen = (study.seats["bot"] == bot) & (tested > 0)
        players = _Players(evidence, chosen, "pacts_broken")
        trials = evidence.per_game(players.seats.assign(tested=tested[chosen]), "tested")
        broken = stats.rate(players.totals("pacts_broken")[0], trials)
        rows.append(players.row(bot, bot_title(bot) or _("Human"), broken))
    if not rows:
        return None
    sentence = _("Of {count} promises that were put to the test, {share} were broken.").format(
        count=f"{tested.sum():,}", share=figure(study.seats["pacts_broken"].sum() / tested.sum())
    )
    note = _("A promise that lapsed before it could be kept or broken is left out.")
    table = estimates(_("Players"), _("Promises broken"), _("Promises"), rows)
    return charted("betrayers", _("Alliances: who betrays"), sentence, table, note)


def _betrayal(evidence: Evidence) -> Section | None:
    seats = evidence.study.seats
    broke, wronged = seats["pacts_broken"] > 0, by_seat(evidence.study, "betrayed") > 0
    if not broke.any():
        return None
    traitors = _Players(evidence, broke, "pacts_broken")
    faithful = _Players(evidence, ~broke & (seats["pacts_made"] > 0), "pacts_made")
    rows = [
        *traitors.wins("broke", _("Broke a pact")),
        *faithful.wins("kept", _("Kept every pact")),
        *_Players(evidence, wronged, "betrayed").wins("betrayed", _("Was betrayed")),
    ]
    verdict = _verdict(
        _gap(faithful, traitors),
        _("Players who break a pact win more often than those who keep theirs."),
        _("Players who break a pact win less often than those who keep theirs."),
        _("Breaking a pact shows no clear gain or loss."),
    )
    note = _(
        "This flatters betrayal, since it is the strong and the long-lived who get the chance. "
        "The fair test is the win rate by bot, with a treacherous negotiator among loyal ones."
    )
    table = estimates(_("Players"), _("Wins"), _("Times played"), rows)
    chart, title = dots(table, evidence.study.fair_share), _("Alliances: whether betrayal pays")
    return Section("betrayal", title, [verdict], [chart], [table], [note])


def _kingmakers(evidence: Evidence) -> Section | None:
    rows = evidence.rates("dead_decide", lambda _key: _("The dead decide the winner"))
    if not rows or evidence.study.players < 3:
        return None
    sentence = _(
        "{share} of finished games end in a battle in which the winner had more votes only "
        "thanks to the dead."
    ).format(share=figure(value_of(rows[0])))
    note = _("More votes allow a larger army. The winner might have won without them, or later.")
    table = estimates("", _("Share of games"), _("Games"), rows)
    return charted("kingmakers", _("Alliances: the dead as kingmakers"), sentence, table, note)


def _dying_early(evidence: Evidence) -> Section | None:
    study = evidence.study
    points = {
        place: background_of(study).changes.get(f"points.{place}", usual)
        for place, usual in Points().model_dump().items()
    }
    sure, rows, chances = points["others"], [], []
    is_finished = study.seats["game"].map(evidence.games["winners"] != "")
    for measure, label in (
        ("first_of_three", _("Most life of the last three")),
        ("last_of_three", _("Least life of the last three")),
        ("brink", _("Down to 1 life, of three or more")),
    ):
        players = _Players(evidence, is_finished & (by_seat(study, measure) > 0), measure)
        if players.games:
            scored, seats = players.totals("points")
            rows.append(players.row(measure, label, stats.mean(scored, seats)))
            gain = stats.mean(scored - sure * seats, seats)
            chances.append(gain.p if players.games >= ENOUGH_GAMES and gain.value < 0 else 1)
    if not rows:
        return None
    worse = [f"“{row.label}”" for row in mark(rows, chances)]
    score = _(
        "The winner scores {winner:g}, the last to die {runner_up:g}, and anyone who dies earlier "
        "a sure {others:g}."
    ).format(**points)
    verdict = _("Nobody here clearly scores less than that by fighting on.")
    if worse:
        verdict = _("For points, these players would do better to die at once: {players}.")
    note = _("Bots play to win, and never die on purpose. These are the points that they ended on.")
    table = estimates(_("Players"), _("Mean points"), _("Times played"), rows)
    table.percent = False
    claims = [sentences(score, verdict.format(players=listed(worse)))]
    title, chart = _("Alliances: is it wise to die early?"), dots(table, sure)
    return Section("dying-early", title, claims, [chart], [table], [note], notable=bool(worse))


def _with_pacts(
    write: Callable[[Evidence], Section | None],
) -> Callable[[Evidence], Section | None]:
    return lambda evidence: write(evidence) if "pacts_made" in evidence.study.seats else None


SECTIONS = tuple(map(_with_pacts, (_worth, _betrayers, _betrayal, _kingmakers, _dying_early)))
