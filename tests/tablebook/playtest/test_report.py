"""The report's figures, sentences and links, read back from its HTML."""

import re
from base64 import b64decode
from collections import Counter
from copy import copy
from functools import cache
from html import escape, unescape
from threading import Event
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

import tablebook as tb
from tablebook.games.dragon import report as dragon
from tablebook.games.moonlit import report as moonlit
from tablebook.playtest.report import charts
from tablebook.playtest.report.evidence import Evidence
from tablebook.playtest.report.parts import short_span
from tablebook.playtest.report.winning import sections
from tablebook.playtest.results.results import background_of
from tablebook.playtest.results.stats import Estimate
from tablebook_rules.library import find_rules
from tests.tablebook.coins import Coins

MARKUP = "<script>alert(1)</script> $x^$"


class Named:
    name = MARKUP

    def choose(self, view, rng):
        return view.question.choices[0]


def simulate(game, players, games, **more):
    return tb.simulate(game, players, games, jobs=1, progress=False, **more)


@cache
def studied(game):
    sizes = {"dragon": 12, "moonlit": 5}
    study = simulate(game, 4, sizes[game]) if game in sizes else simulate(Coins(), 3, 600)
    return study, study.report()


@cache
def record_of(game, number):
    return studied(game)[0].record(number)


def static(report):
    return report._repr_mimebundle_()["text/html"]


def section(html, key):
    return re.search(f'<section data-section="{key}">(.*?)</section>', html, re.S)[1]


def texts(html):
    return [unescape(text.strip()) for text in re.split("<[^>]*>", html) if text.strip()]


def rows(report, key):
    """The words in each row of a table, or each cell of a grid."""
    found = re.findall(
        r'<(t[rd]) data-key="(.*?)".*?>(.*?)</\1>', section(static(report), key), re.S
    )
    return {name: texts(inside) for _tag, name, inside in found}


def links(game, key):
    """Each key, with the record and step that a click on it opens."""
    html = section(studied(game)[1]._page.value, key)
    found = re.findall(r'data-key="([^"]*)"[^>]*?(?:><button[^>]*?)? data-open="(\d+):(\d+)"', html)
    assert found
    return [(name, record_of(game, int(number)), int(step)) for name, number, step in found]


def happened(record, step, kind):
    return [event.data for event in record.events(tb.REFEREE, step) if event.kind == kind]


def test_seat_rates_and_intervals_match_a_count_of_the_winners():
    study, report = studied("coins")
    for seat in "ABC":
        wins = sum(seat in winners for winners in study.games["winners"])
        low, high = binomtest(wins, 600).proportion_ci(method="wilson")
        expected = [f"{wins / 600:.1%}", f"{low:.1%} – {high:.1%}", "600"]
        assert rows(report, "won-seat")[seat][-4:-1] == expected
        assert rows(report, "points-seat")[seat][-4] == f"{6 * wins / 600:.2f}"


def test_real_differences_are_claimed_and_a_fair_seat_is_not():
    # A wins a third of games, which is the fair share; B a half, and C a sixth.
    sentence = texts(section(static(studied("coins")[1]), "won-seat"))[1]
    assert re.search(r"above the fair share of \S+: Seat B \(\S+\)\. ", sentence)
    assert re.search(r"below the fair share of \S+: Seat C \(\S+\)\. ", sentence)
    assert "Seat A" not in sentence


def test_many_equal_characters_seldom_get_a_claim(monkeypatch):
    monkeypatch.setattr(charts, "intervals", lambda *arguments, **options: "")
    study, rng, claims = copy(studied("coins")[0]), np.random.default_rng(1), 0
    for _trial in range(20):
        study.seats = study.seats.assign(team=rng.integers(20, size=1800), points=0)
        claims += list(sections(Evidence(study)))[-1].notable
    # Judged row by row, about 13 of these 20 reports would blame somebody.
    assert claims <= 3


def test_unfinished_and_crashed_games_are_counted_and_listed_with_their_seeds():
    with pytest.warns(UserWarning, match="crash"):
        study = simulate(Coins(), 3, 40, options={"crash_on": 4})
    report, endings = study.report(), Counter(study.games["ending"])
    listed = rows(report, "cut-short")
    assert len(listed) == endings["crashed"] + endings["unfinished"]
    for game in study.games[study.games["ending"] != "thrown"].itertuples():
        label, cause, _place = listed[str(game.game)]
        assert label == f"Game {game.game} · seed {game.seed}"
        assert ("the die broke" if game.ending == "crashed" else "Unfinished") in cause
    assert rows(report, "endings")["crashed"][1] == f"{endings['crashed'] / 40:.1%}"
    assert "Crash on this roll (4)" in texts(static(report))


def test_a_game_of_ones_own_has_only_the_sections_that_it_has_data_for():
    html = static(studied("coins")[1])
    assert re.findall('data-section="(.*?)"', html) == [
        *("won-seat", "points-seat", "won-team", "points-team"),
        *("length", "endings", "cut-short", "choices", "rule"),
    ]
    assert "Every bot here plays at random" in html


def test_dragon_figures_match_the_facts():
    study, report = studied("dragon")
    hits, trials, games = Counter(), Counter(), Counter()
    for fact in study.facts.itertuples():
        hits[fact.measure, fact.key] += fact.hits
        trials[fact.measure, fact.key] += fact.trials
        games[fact.measure, fact.key] += fact.hits > 0
    armies = {
        key: [f"{hits[measure, key] / n:.0%}", f"n {n}"]
        for (measure, key), n in trials.items()
        if measure == "armies"
    }
    assert {key: words[::2] for key, words in rows(report, "armies").items()} == armies
    swing = hits["dead_swing", "vote"] / trials["dead_swing", "vote"]
    assert rows(report, "dead-votes")["vote"][1] == f"{swing:.1%}"
    # Three of four players die in each game.
    assert rows(report, "deaths")["D19"][1:4:2] == [f"{hits['death', 'D19'] / 36:.1%}", "36"]
    shares = {f"D{n}": f"{games['rule', f'D{n}'] / 12:.1%}" for n in range(1, 24)}
    assert {key: words[1] for key, words in rows(report, "rule").items()} == shares
    html = static(report)
    assert all(words in html for words in ("do not negotiate", "modelling choice", "heuristic"))
    assert "plays at random" not in html
    assert "too few games" in section(html, "won-seat")


def test_a_matchup_is_the_rows_wins_in_games_with_the_column():
    study, report = studied("moonlit")
    wins, met = Counter(), Counter()
    for _game, seats in study.seats.groupby("game"):
        for seat in seats.itertuples():
            for other in set(seats["character"]) - {seat.character}:
                met[f"{seat.character} {other}"] += 1
                wins[f"{seat.character} {other}"] += seat.won
    expected = {pair: [f"{wins[pair] / n:.0%}", f"n {n}"] for pair, n in met.items()}
    assert {key: words[::2] for key, words in rows(report, "matchups").items()} == expected


def test_cards_that_never_fire_are_named_and_have_no_example():
    study, report = studied("moonlit")
    fired = set(study.facts.query("measure == 'card'")["key"])
    never = {key: words for key, words in rows(report, "card").items() if key not in fired}
    assert set(never) == set(background_of(study).coverable["card"]) - fired != set()
    sentence = texts(section(static(report), "card"))[1]
    for name, share, _interval, _n, example in never.values():
        assert (share, example, name in sentence) == ("0.0%", "–", True)


def test_each_dragon_link_shows_its_thing():
    for seat, record, step in links("dragon", "won-seat"):
        assert step == len(record)
        assert seat in record.result.winners or not any(
            seat in winners for winners in studied("dragon")[0].games["winners"]
        )
    for rule, record, step in links("dragon", "rule"):
        events = record.events(tb.REFEREE, step)
        kind = {"D1": "ring_laid", "D3": "attacked"}.get(rule)
        assert any(event.rule == rule or event.kind == kind for event in events), rule
    for cause, record, step in links("dragon", "deaths"):
        assert cause in [data["cause"] for data in happened(record, step, "died")]
    for kind, record, step in links("dragon", "choices"):
        assert record.view(step, tb.REFEREE)["question"]["kind"] == kind
    for sizes, record, step in links("dragon", "armies"):
        assert happened(record, step, "battle_won") or happened(record, step, "battle_drawn")
        shown = next(filter(None, (happened(record, s, "showed") for s in range(step, 0, -1))))
        assert str(min(len(shown[-1]["cards"]), 5)) == sizes[-1]
    for _key, record, step in links("dragon", "dead-votes"):
        assert happened(record, step, "tallied")
        assert any(not seat["life"] for seat in record.view(step)["seats"].values())


def test_each_moonlit_link_shows_its_thing():
    report = studied("moonlit")[1]
    shown = rows(report, "matchups")
    for pair, record, step in links("moonlit", "matchups"):
        seats = record.view(step, tb.REFEREE)["seats"]
        cast = {facts["character"]: seat for seat, facts in seats.items()}
        one, other = pair.split()
        assert other in cast
        assert (cast[one] in record.result.winners) == (shown[pair][0] != "0%")
    for card, record, step in links("moonlit", "scenarios"):
        assert card in [data["card"] for data in happened(record, step, "scenario_began")]


def test_opening_a_game_closes_the_last_and_keeps_its_comments(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    study, report = studied("dragon")
    report._wanted.value = "3:1"
    first = report._replay
    assert (first.record.seed, first.step) == (study.games["seed"][3], 1)
    first.record.comment(1, "A lucky roll")
    report._wanted.value = "4:0"
    assert first.comm is None
    assert report._replay.record.seed == study.games["seed"][4]
    (kept,) = tmp_path.rglob("*.jsonl")
    assert "A lucky roll" in kept.read_text()
    report._wanted.value = "600:0"
    assert "no game 600" in report._ui.notice_box.value
    assert report._watching.layout.display is None


def test_markup_in_a_bots_name_stays_text_in_a_file_with_no_script_or_network(tmp_path):
    report = simulate(Coins(), 3, 6, bots=[Named(), "random"]).report()
    page = report.save(tmp_path / "report.html").read_text("utf-8")
    assert rows(report, "won-bot")[escape(MARKUP)][0] == MARKUP
    assert not re.search("<script|<button|<link|https?:|url\\(", page)
    assert "<script" not in report._page.value
    svg = b64decode(re.search('base64,(.*?)"', section(page, "won-bot"))[1])
    assert MARKUP in ElementTree.fromstring(svg).itertext()


@pytest.mark.parametrize("game", ["dragon", "moonlit"])
def test_a_study_of_one_game_or_none(game):
    html = static(simulate(game, 4, 1).report("zh"))
    assert "对局太少" in html
    assert not re.search(r"\b(nan|inf)\b", " ".join(texts(html)))
    stop = Event()
    stop.set()
    html = static(simulate(game, 4, 5, stop=stop).report())
    assert "has no games" in html
    assert "<section" not in html


@pytest.mark.parametrize(("game", "own"), [("dragon", dragon), ("moonlit", moonlit)])
def test_every_question_has_a_name(game, own):
    # "pick M3" and its like are put to a real table's referee, and never in a study.
    asked = {kind for kind in find_rules(game).phrases.prompts if not kind.startswith("pick ")}
    assert asked <= set(own.REPORT.questions)


def test_a_study_opened_without_its_rules_still_names_its_house_rules(tmp_path):
    saved = simulate(Coins(), 3, 2, options={"crash_on": 0}).save(tmp_path / "coins.study")
    assert "crash_on (0)" in static(tb.load_study(saved).report())


def test_the_stored_report_is_the_same_each_time():
    study, report = studied("coins")
    with mpl.rc_context({"font.size": 30, "axes.grid": True}):
        assert static(study.report()) == static(report)


@pytest.mark.parametrize(
    "draw",
    [
        charts.intervals,
        lambda points: charts.heat(pd.DataFrame(points).set_index("name")),
        lambda points: charts.lines({"": points}),
    ],
)
def test_charts_keep_labels_as_text(draw):
    labels = ["$x^$ <b>", "花木兰"]
    points = [charts.Point(labels[0], 0.2, 0.1, 0.3), charts.Point(labels[1], np.nan, 0.1, 0.3)]
    assert set(labels) <= set(ElementTree.fromstring(draw(points)).itertext())


@pytest.mark.parametrize(
    ("low", "high", "words"),
    [(0.996, 1, "99–100%"), (-1e-17, 0.004, "0–1%"), (0.29, 0.57, "29–57%")],
)
def test_a_grid_s_interval_is_rounded_outward(low, high, words):
    assert short_span(Estimate(900, low, low, high)) == words
