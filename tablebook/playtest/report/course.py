"""How games go: their length, endings, deaths, leads, choices and decks."""

from collections.abc import Iterator, Mapping

import numpy as np

from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.phrases import Words

from ..results import stats
from . import charts
from .charts import figure
from .evidence import Evidence
from .parts import (
    CHART_WIDTH,
    Listing,
    Row,
    Section,
    charted,
    estimates,
    quoted,
    ranked,
    shares_of_games,
    span,
    value_of,
)

_CUT_SHORT = {"unfinished": N_("Unfinished"), "crashed": N_("Crashed")}
_MOST_LISTED = 200


def sections(evidence: Evidence, questions: Mapping[str, str]) -> Iterator[Section | None]:
    yield _length(evidence)
    yield _endings(evidence)
    yield _cut_short(evidence)
    yield _deaths(evidence)
    yield _leads(evidence)
    yield _choices(evidence, questions)
    yield _decks(evidence)


def _length(evidence: Evidence) -> Section:
    turns = evidence.games["turns"].sort_values(kind="stable")
    places = {
        "shortest": (_("The shortest game"), 0),
        "middle": (_("A typical game"), (len(turns) - 1) // 2),
        "longest": (_("The longest game"), -1),
    }
    rows = [
        Row(key, label, link=evidence.link(turns.index[at]), cells=[f"{turns.iloc[at]:,}"])
        for key, (label, at) in places.items()
    ]
    low, middle, high = np.quantile(turns, [0.05, 0.5, 0.95], method="inverted_cdf")
    sentence = _(
        "A typical game lasts {middle} turns, and at least nine in ten last from {low} to {high}."
    ).format(middle=f"{middle:,}", low=f"{low:,}", high=f"{high:,}")
    picture = charts.histogram(
        turns,
        middle,
        x_label=_("Turns"),
        y_label=_("Games"),
        reference_label=_("A typical game"),
        width=CHART_WIDTH,
    )
    note = _("A turn is one player's turn. A game that was cut short counts as far as it went.")
    table = Listing(["", _("Turns")], rows)
    return Section("length", _("Game length"), [sentence], [picture], [table], [note])


def _endings(evidence: Evidence) -> Section:
    def name(ending: str) -> str:
        if ending in _CUT_SHORT:
            return _(_CUT_SHORT[ending])
        return evidence.words.fill("{ending:ending}", {"ending": ending}).rstrip(".。")

    endings = evidence.games["ending"]
    kinds = sorted({*map(str, endings.unique()), "unfinished"})
    rows = ranked(evidence.share(kind, name(kind), endings == kind) for kind in kinds)
    table = shares_of_games(_("Ending"), rows)
    sentence = _("{share} of these games ended this way: “{ending}”.")
    sentence = sentence.format(share=figure(value_of(rows[0])), ending=rows[0].label)
    return charted("endings", _("Endings"), sentence, table)


def _cut_short(evidence: Evidence) -> Section | None:
    games = evidence.games[evidence.games["ending"].isin(list(_CUT_SHORT))]
    if games.empty:
        return None
    crashed = games["ending"] == "crashed"
    rows = []
    for game in [*games.index[crashed][:_MOST_LISTED], *games.index[~crashed][:_MOST_LISTED]]:
        link = evidence.link(game)
        label = _("Game {game} · seed {seed}").format(game=link.game, seed=link.seed)
        cause = str(games["error"].loc[game]) if crashed.loc[game] else _("Unfinished")
        rows.append(Row(str(game), label, link=link, cells=[cause]))
    sentence = _(
        "Games that reached the length limit: {unfinished}. Games that crashed: {crashed}. "
        "They are counted in this report, as games that nobody won."
    ).format(unfinished=f"{(~crashed).sum():,}", crashed=f"{crashed.sum():,}")
    table = Listing(["", _("What happened")], rows)
    table.fold(_("Show all {count} games"))
    note = _("The first {count} are listed. All of them are in study.games.")
    note = note.format(count=len(rows)) if len(rows) < len(games) else ""
    return Section("cut-short", _("Games cut short"), [sentence], [], [table], [note], notable=True)


def _deaths(evidence: Evidence) -> Section | None:
    facts = evidence.facts("death")
    if facts.empty:
        return None
    deaths = evidence.per_game(facts, "hits")
    rows = ranked(
        Row(
            str(cause),
            evidence.name(str(cause)),
            stats.rate(evidence.per_game(group, "hits")[deaths > 0], deaths[deaths > 0]),
            evidence.example(group),
        )
        for cause, group in facts.groupby("key", observed=True)
    )
    table = estimates(_("Cause"), _("Share of deaths"), _("Deaths"), rows)
    sentence = _("Deaths average {mean} a game. The leading causes here: {names}.")
    sentence = sentence.format(mean=f"{deaths.mean():.1f}", names=quoted(rows[:3]))
    return charted("deaths", _("Causes of death"), sentence, table)


def _leads(evidence: Evidence) -> Section | None:
    changes, comebacks = evidence.games["lead_changes"], evidence.games["comeback"]
    if not (changes.any() or comebacks.any()):
        return None
    changed = evidence.share("change", _("The lead changes hands"), changes > 0)
    changed.link = evidence.example(evidence.facts("lead")) if changes.any() else None
    comeback = evidence.share("comeback", _("A comeback"), comebacks)
    sentence = _(
        "The lead changes {mean} times a game on average. "
        "In {share} of games, a winner was once alone in last place."
    ).format(mean=f"{changes.mean():.1f}", share=figure(value_of(comeback)))
    picture = charts.histogram(
        changes, x_label=_("Lead changes"), y_label=_("Games"), width=CHART_WIDTH
    )
    table = shares_of_games("", [changed, comeback])
    return Section("leads", _("Lead changes and comebacks"), [sentence], [picture], [table])


def question_name(kind: str, words: Words, questions: Mapping[str, str]) -> str:
    if kind in questions:
        return _(questions[kind])
    name = words.name(kind).replace("_", " ")
    return name[:1].upper() + name[1:]


def _choices(evidence: Evidence, questions: Mapping[str, str]) -> Section | None:
    rows = evidence.rates("choice", lambda kind: question_name(kind, evidence.words, questions))
    seats = evidence.study.seats
    if not rows or not seats["questions"].any():
        return None
    real, asked = evidence.per_game(seats, "real_choices"), evidence.per_game(seats, "questions")
    overall = stats.rate(real, asked)
    sentence = _(
        "{share} of the questions put to a player have more than one legal answer "
        "(95% interval {span}, n = {n}). That is {mean} real choices for each player in a game."
    ).format(
        share=figure(overall.value),
        span=span(overall),
        n=f"{int(asked.sum()):,}",
        mean=f"{seats['real_choices'].mean():.1f}",
    )
    table = estimates(_("Question"), _("Real choice"), _("Times asked"), ranked(rows)[::-1])
    table.fold(_("Show all {count} questions"))
    note = _("The questions that most often have only one answer come first.")
    return charted("choices", _("Real choices"), sentence, table, note)


def _decks(evidence: Evidence) -> Section | None:
    rows = ranked(evidence.frequencies("dry", evidence.words.zone))
    if not rows:
        return None
    table = shares_of_games(_("Deck"), rows)
    sentence = _("How often a deck runs out at least once in a game: {names}.")
    sentence = sentence.format(names=quoted(rows))
    if [row.key for row in rows] == ["deck"]:
        sentence = _("The deck runs out at least once in {share} of games.")
        sentence = sentence.format(share=figure(value_of(rows[0])))
    return charted("decks", _("Decks running dry"), sentence, table)
