"""Studies with pacts, held against the logs of their own games."""

import pandas as pd
import pytest

import tablebook as tb
from tablebook.playtest.report.document import write_up
from tests.tablebook.playtest.test_study import SAMPLES

PACTS = {"pacts": True}
BOTS = ["treacherous", "trusting", tb.Negotiator(0.5), "heuristic"]


@pytest.fixture(scope="module")
def study():
    return tb.simulate("dragon", 4, 10, BOTS, options=PACTS, jobs=1, progress=False)


def logs_of(study):
    """Each game played again from its seed, with its bots seated by name."""
    games = [tb.new_game("dragon", 4, seed=seed, options=PACTS) for seed in study.games.seed]
    for game, (_number, bots) in zip(games, study.seats.groupby("game").bot, strict=True):
        game.run(list(bots))
    return [game.events(tb.REFEREE) for game in games]


def test_seats_count_the_pacts_in_the_log(study):
    logs = logs_of(study)
    for row in study.seats.itertuples():
        made = [e.data for e in logs[row.game] if e.kind == "pact_accepted"]
        broken = [e.data["seat"] for e in logs[row.game] if e.kind == "promise_broken"]
        assert row.pacts_made == sum(row.seat in (pact["seat"], pact["to"]) for pact in made)
        assert row.pacts_broken == broken.count(row.seat)
    assert study.seats.pacts_broken.any()
    assert study.traits == []


def test_the_dead_decide_when_the_last_vote_was_theirs():
    study = tb.simulate("dragon", 4, 12, "negotiator", options=PACTS, jobs=1, progress=False)
    logs, decided = logs_of(study), 0
    for log, winner in zip(logs, study.games.winners, strict=True):
        last_turn = log[max(place for place, e in enumerate(log) if e.kind == "turn") :]
        votes = [e.data for e in last_turn if e.kind == "voted"]
        attacked = any(e.kind == "attacked" and e.data["seat"] == winner for e in last_turn)
        signs = {"attacker": 1, "defender": -1} if attacked else {"attacker": -1, "defender": 1}
        lead = sum(signs[v["side"]] * v["weight"] for v in votes)
        unaided = sum(signs[v["side"]] * v["weight"] for v in votes if not v["dead"])
        decided += lead > 0 >= unaided
    assert study.rates("dead_decide").rate["winner"] == decided / len(logs) > 0


def test_a_saved_study_has_the_same_seats_games_and_report(study, tmp_path):
    loaded = tb.load_study(study.save(tmp_path / "pacts.zip"))
    pd.testing.assert_frame_equal(loaded.seats, study.seats)
    assert loaded.record(2).choices == study.record(2).choices
    sections = write_up(loaded).sections
    assert {"alliances", "betrayers", "betrayal", "kingmakers", "dying-early"} <= set(sections)
    rates = {row.key: row.estimate.value for row in sections["betrayers"].tables[0].rows}
    assert rates["trusting"] == 0 < rates["treacherous"]
    assert "too few games" in sections["betrayal"].sentences[0]


def test_with_pacts_off_a_study_says_so_and_counts_none():
    study = tb.simulate("dragon", 3, 2, "negotiator", jobs=1, progress=False)
    document = write_up(study)
    assert "Pacts are off" in repr(study)
    assert "Pacts are off" in document.warnings[0]
    assert "pacts_made" not in study.seats
    assert "alliances" not in document.sections


def test_the_report_says_when_nobody_dealt():
    study = tb.simulate("dragon", 3, 2, options=PACTS, jobs=1, progress=False)
    assert "none was made" in write_up(study).sections["alliances"].sentences[0]


def test_the_frozen_study_with_pacts_opens_whole_and_its_games_replay():
    opened = tb.load_study(SAMPLES / "dragon-v2-pacts.study")
    assert (len(opened), opened.options) == (3, PACTS)
    assert opened.bots == ["treacherous", "trusting", "negotiator:0.5:1.0", "heuristic"]
    for number, seats in opened.seats.groupby("game"):
        kinds = [event.kind for event in opened.record(number).branch().events(tb.REFEREE)]
        assert seats["pacts_made"].sum() == 2 * kinds.count("pact_accepted") > 0
    assert "who betrays" in write_up(opened).html()
