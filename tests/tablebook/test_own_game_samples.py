"""A designer's own game, as format 2 of saved games and of studies keeps it."""

import tablebook as tb
from tablebook.playtest.report.document import write_up
from tests.tablebook.playtest.test_study import SAMPLES
from tests.tablebook.samples.sun_race import SunRace


def test_the_frozen_game_replays_without_its_code_and_checks_with_it():
    record = tb.load(path := SAMPLES / "sun-race-v2.jsonl")
    assert [str(event) for event in record.events() if event.kind == "went"] == [
        "A rolls a sun, and goes to 3.",
        "B rolls a moon, and goes to 2.",
        "A rolls a moon, and goes to 4.",
    ]
    end = record.view(len(record))
    assert {piece["owner"]: piece["at"] for piece in end["pieces"].values()} == {"A": "4", "B": "2"}
    assert end["map"]["labels"] == {"4": "Home"}
    assert tb.load(path, game=SunRace()).check() is None


def test_the_frozen_study_keeps_its_measure_and_its_games_replay():
    study = tb.load_study(path := SAMPLES / "sun-race-v2.study")
    assert len(study) == 4
    # Each turn is one roll.
    assert list(study.games["rolls"]) == list(study.games["turns"])
    assert "Rolls of the die" in write_up(study).html()
    assert len(tb.load_study(path, game=SunRace()).record(3)) == study.games["rolls"][3]
