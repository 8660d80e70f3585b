"""A folder of saved games, as evenings really leave it. A script stands in for the people."""

import re
import shutil
from html import unescape
from pathlib import Path
from random import Random
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pytest
from openpyxl import load_workbook
from typer.testing import CliRunner

import tablebook as tb
from tablebook.cli.commands import app
from tablebook.dragon import Dragon
from tablebook.playtest.journal.contrast import gap
from tablebook_rules.engine.play.game import note_time
from tests.tablebook.coins import Coins

TESTS = Path(__file__).parents[2]


def play(game, steps=10_000, seconds=2):
    rng = Random(1)
    while game.question and game.steps < steps:
        game.play(rng.choice(game.question.choices))
        note_time(game, seconds)
    return game


def short_game(seed=1, rules="dragon", **more):
    return tb.new_game(rules, 2, seed=seed, options={"life": 1}, **more)


def shown(report):
    return report._repr_mimebundle_()["text/html"]


def words(report, key):
    part = re.search(f'<section data-section="{key}.*?</section>', shown(report), re.DOTALL)[0]
    return " ".join(unescape(re.sub("<[^>]*>", " ", part)).split())


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evening")
    game = play(short_game(names={"A": "=cmd()", "B": "<b>李明"}), 3)
    game.save(folder / "第一晚.jsonl")
    game.flag("B", "confusing")
    play(play(game, 4, seconds=125)).rate("A", 4, "<i>Tense</i>")
    game.save(folder / "autosave.jsonl")
    game.record().seen_by("B").save(folder / "b.jsonl")
    (folder / ".autosave.links").write_text("{}")
    (folder / "junk.jsonl").write_bytes(b"\x89PNG\x00\xff")
    (folder / "photo.png").write_bytes(b"\x89PNG\x00\xff")
    journal = tb.Journal(folder)
    return folder, game, journal, journal.report(bot_games=5)


@pytest.mark.parametrize("game", ["dragon", "moonlit"])
def test_a_study_s_games_once_saved_give_the_study_s_tables(game, tmp_path):
    study = tb.simulate(game, 3, 2, jobs=1, progress=False)
    for number in range(2):
        study.record(number).save(tmp_path / f"{number}.jsonl")
    journal = tb.Journal(tmp_path)
    for ours, theirs in (journal.games, study.games), (journal.seats, study.seats):
        assert ours[theirs.columns].to_dict("records") == theirs.to_dict("records")
    assert set(journal.games.played_by) == {"bots"}
    assert not journal.seats.human.any()


def test_one_game_in_three_files_counts_once_and_junk_is_listed(evening):
    _folder, game, journal, report = evening
    assert journal.games[["file", "steps", "played_by"]].values.tolist() == [
        ["autosave.jsonl", game.steps, "people"]
    ]
    assert list(journal.seats.name) == ["=cmd()", "<b>李明"]
    assert journal.seats.seconds.sum() == 125 + 2 * (game.steps - 1)
    assert list(journal.unreadable.file) == ["junk.jsonl"]
    assert "junk.jsonl" in words(report, "unreadable")
    assert "junk.jsonl" in repr(journal)
    assert "第一晚.jsonl The same game as autosave.jsonl" in words(report, "remarks")


def test_two_ways_on_from_one_position_are_two_games_but_an_undone_one_is_not(tmp_path):
    game = tb.new_game("dragon", 3, seed=1)
    while len(game.question.choices) < 2:
        game.play(game.question.choices[0])
    other, (first, second, *_rest) = game.copy(), game.question.choices
    other.play(second)
    other.save(tmp_path / "other.jsonl")
    game.play(first)
    game.save(tmp_path / "first.jsonl")
    assert len(tb.Journal(tmp_path)) == 2
    game.undo()
    game.play(second)
    game.save(tmp_path / "autosave.jsonl")
    assert list(tb.Journal(tmp_path).games.file) == ["autosave.jsonl"]


def test_a_seat_s_copy_that_goes_further_than_the_whole_file_is_the_game(tmp_path):
    game = play(short_game(), 3)
    game.save(tmp_path / "early.jsonl")
    play(game).record().seen_by("A").save(tmp_path / "a.jsonl")
    assert tb.Journal(tmp_path).games[["file", "over"]].values.tolist() == [["a.jsonl", True]]


def test_the_report_tells_of_flags_notes_and_pauses_and_keeps_them_text(evening):
    *_rest, journal, report = evening
    assert "Confusing" in words(report, "flags")
    assert "<b>李明" in words(report, "flags")
    assert "★★★★☆ <i>Tense</i>" in words(report, "ratings")
    assert "2 min 5 s" in words(report, "slowest")
    assert "One game proves little." in shown(report)
    for page in shown(report), journal._repr_html_():
        assert "<b>李明" not in page
        assert "<i>" not in page


def test_a_flag_opens_its_moment_in_the_notebook_and_from_the_saved_page(evening, tmp_path):
    report = evening[-1]
    wanted = re.search(r'data-key="Confusing" data-open="(.*?)"', report._page.value)[1]
    report._wanted.value = f"{wanted}:1"
    assert (report._replay.step, report._replay.viewer) == (3, tb.REFEREE)
    page = report.save(tmp_path / "night #1.html").read_text("utf-8")
    file, step = re.search(r'data-key="Confusing".*?href="(.*?)#(.*?)"', page, re.DOTALL).groups()
    assert step == "step=3"
    assert (tmp_path / unquote(file)).is_file()


def test_names_stay_text_in_spreadsheets(evening, tmp_path):
    journal = evening[2]
    seats = pd.read_csv(journal.to_csv(tmp_path)[1])
    assert list(seats.name) == ["'=cmd()", "<b>李明"]
    cells = load_workbook(journal.to_excel(tmp_path / "a.xlsx"))["seats"][2]
    assert [cell.data_type for cell in cells if cell.value == "=cmd()"] == ["s"]


def test_five_games_prove_little_and_a_player_is_one_however_spelt(tmp_path):
    wins = 0
    for seed in range(5):
        game = play(tb.new_game(Coins(), seed=seed, names={"B": "Mei" if seed % 2 else "mei"}))
        game.save(tmp_path / f"{seed}.jsonl")
        wins += "B" in game.result.winners
    report = tb.Journal(tmp_path, game=Coins()).report(bot_games=20)
    assert "5 games prove little." in shown(report)
    assert f"mei coins 5 {wins} / 5" in words(report, "players")
    assert "too few games" in words(report, "people-and-bots")
    without_code = tb.Journal(tmp_path)
    assert without_code.seats.query("seat == 'B'").won.sum() == wins
    assert "only the logs" in words(without_code.report(), "people-and-bots")


def test_a_seat_that_went_to_a_bot_is_whose_who_played_most_of_it(tmp_path):
    length = play(tb.new_game("dragon", 2, seed=1)).steps
    for name, steps in ("early", 2), ("late", length - 1):
        game = play(tb.new_game("dragon", 2, seed=1), steps)
        game.run("random" if name == "early" else {"A": "random", "B": "random"})
        game.save(tmp_path / name / "game.jsonl")
        journal = tb.Journal(tmp_path / name)
        assert list(journal.games.played_by) == ["mixed"]
        assert list(journal.seats.human) == [name == "late"] * 2


def test_a_variant_is_a_version_and_is_read_in_full_only_with_its_code(tmp_path):
    class Near(Dragon):
        author = "A test"

        def in_range(self, table, player, other):
            """Everyone is in range."""
            return True

    play(short_game()).save(tmp_path / "a.jsonl")
    play(short_game(rules=Near())).save(tmp_path / "b.jsonl")
    games = tb.Journal(tmp_path, game=[Near(), Coins()]).games
    assert list(games.rules) == ["", "Near"]
    assert list(games.version) == [0, 1]
    assert games.lead_changes.notna().all()
    # Under a name that no other test gives a class, since a journal would find that one.
    sample = (TESTS / "rules/engine/records/samples/dragon-v2.jsonl").read_bytes()
    (tmp_path / "c.jsonl").write_bytes(sample.replace(b"BloodyDefeats", b"NotAtHand"))
    assert list(tb.Journal(tmp_path / "c.jsonl").games.lead_changes.isna()) == [True]


def test_released_files_real_tables_copies_and_cut_off_files_are_read(tmp_path):
    shutil.copytree(TESTS / "released/saved", tmp_path / "old")
    game = play(short_game(seed=2**200))
    (tmp_path / "cut").write_bytes(game.save(tmp_path / "cut").read_bytes()[:-9])
    play(short_game(seed=5, rules="dragon")).record().seen_by("A").save(tmp_path / "a.jsonl")
    journal = tb.Journal(tmp_path)
    games = journal.games.set_index("file")
    assert len(games) == 6
    assert journal.unreadable.empty
    assert games.seed["cut"] == str(2**200)
    assert not games.over["old/dragon-real.jsonl"]
    copy = journal.seats[journal.seats.game == games.game["a.jsonl"]]
    assert list(copy.questions.isna()) == [False, True]
    assert journal.replay(games.game["a.jsonl"]).viewer == "A"


@pytest.mark.parametrize("name", ["", "missing"])
def test_no_games_make_an_empty_journal_that_says_so(name, tmp_path):
    journal = tb.Journal(tmp_path / name)
    assert journal.games.empty
    assert {"name", "human"} <= set(journal.seats)
    assert ("There is no folder" if name else "no saved games") in shown(journal.report())
    assert journal.to_excel(tmp_path / "a.xlsx").is_file()
    with pytest.raises(tb.TablebookError, match="no game 0"):
        journal.record(0)


@pytest.mark.parametrize("is_share", [True, False])
def test_intervals_from_five_games_hold_the_true_difference_nineteen_times_in_twenty(is_share):
    rng = np.random.default_rng(1)

    def side(games):
        sums = rng.random(games) < 0.2 if is_share else rng.gamma(3, 8, games)
        return sums.astype(float), np.ones(games)

    found = [gap(side(5), side(200), is_share).difference for _trial in range(600)]
    assert np.mean([each.low <= 0 <= each.high for each in found]) > 0.925


def test_a_large_gap_is_real_in_thirty_games_but_unproven_in_five():
    bots = np.tile([10.0, 20.0], 100), np.ones(200)
    few, many = (gap((np.full(n, 40.0), np.ones(n)), bots, False).difference for n in (5, 30))
    assert few.value == many.value == 25
    assert few.high - few.low > 5
    assert few.p == 1
    assert many.p < 0.001


def test_the_command_sums_up_and_writes_its_files(evening, tmp_path):
    run = CliRunner().invoke
    done = run(app, ["journal", str(evening[0]), "--csv", str(tmp_path), "--language", "zh"])
    assert done.exit_code == 0
    assert "真人对局：1" in done.output
    assert "junk.jsonl" in done.output
    assert list(pd.read_csv(tmp_path / "flags.csv").step) == [3]
    assert run(app, ["journal", str(tmp_path / "missing")]).exit_code == 1
