"""A game in a folder, from `tablebook new` to every command."""

import re
import runpy
from pathlib import Path

import nbformat
import pytest
from typer.testing import CliRunner

import tablebook as tb
from tablebook._demo import page
from tablebook.cli import app
from tablebook.export.sheets import board_parts, piece_sheets
from tablebook_rules.packs import PACKS
from tablebook_widgets.drawing import Scene
from tests.own_game import Market
from tests.widgets.screen import press


@pytest.fixture(autouse=True)
def _forget_games():
    before = dict(PACKS)
    yield
    PACKS.clear()
    PACKS.update(before)


def run(*words, code=0):
    result = CliRunner().invoke(app, words, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


@pytest.fixture
def folder():
    run("new", "my-game")
    return Path("my-game")


@pytest.mark.parametrize(
    ("name", "language", "game", "title"),
    [("追星 2", "zh", "追星-2", "追星 2"), ("dragon", "en", "my-dragon", "Dragon")],
)
def test_a_new_folder_plays_and_teaches(name, language, game, title):
    run("new", name, "--language", language)
    rules = tb.load_game(name)
    assert (rules.id, rules.kit().words.title) == (game, title)
    assert tb.new_game(game, 3, seed=1).run().ending == "points"
    runpy.run_path(f"{name}/test_game.py")["test_the_lessons_can_be_solved"]()
    for notebook in "play", "demo":
        nbformat.validate(nbformat.read(f"{name}/{notebook}.ipynb", 4))
    lines = Path(name, "binder/requirements.txt").read_text("utf-8").splitlines()
    assert all(line.startswith(("#", "git+https://")) for line in lines)


def test_its_own_test_passes(folder):
    runpy.run_path(folder / "test_game.py")["test_games_end_and_keep_their_secrets"]()
    assert sum(tb.load_game(folder).kit().box.counts.values()) == 6 + 10 + 8 + 3


def test_nothing_is_written_over_or_beside_work():
    Path("mine").mkdir()
    Path("mine/README.md").write_text("my notes")
    assert "README.md is there already" in run("new", "mine", code=1)
    assert [path.read_text() for path in Path("mine").iterdir()] == ["my notes"]
    assert "cannot name a game" in run("new", "what?", code=1)


def test_loading_again_reads_the_sheet_and_the_files_beside_it_afresh(folder):
    (folder / "sizes.py").write_text("MOST = 3")
    code = (folder / "game.py").read_text().replace("range(2, 5)", "range(2, MOST + 1)")
    (folder / "game.py").write_text(f"from sizes import MOST\n{code}")
    assert tb.load_game(folder).players == range(2, 4)
    (folder / "sizes.py").write_text("MOST = 2  # only two")
    sheet = folder / "cards.csv"
    sheet.write_bytes(sheet.read_bytes().replace(b"Fly,3", b"Fly,12"))
    rules = tb.load_game(folder)
    assert (rules.players, rules.kit().box.counts["fly"]) == (range(2, 3), 12)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("x = 1\ny = 1 / 0", "game.py:2 could not be run"),
        ("x = 1", "defines no game"),
        (None, "There is no"),
    ],
)
def test_a_broken_folder_is_named(code, cause):
    Path("broken").mkdir()
    if code:
        Path("broken/game.py").write_text(code)
    assert cause in run("simulate", "broken", code=1)


def test_a_file_with_no_bot_and_three_seats_at_most_is_simulated():
    Path("market.py").write_text("from tests.own_game import Market")
    run("simulate", "market.py", "--games", "4", "--jobs", "1", "--csv", "out")
    assert len(Path("out/seats.csv").read_text("utf-8").splitlines()) == 1 + 4 * 3


def test_check_and_journal_run_only_the_code_that_is_named(folder):
    game = tb.new_game(tb.load_game(folder), seed=2)
    game.run()
    game.save(folder / "one.jsonl")
    del PACKS["my-game"]
    assert "was not run" in run("check", "my-game", code=2)
    assert "my-game" not in PACKS
    assert "one.jsonl: same" in run("check", "my-game/game.py")
    run("journal", "my-game", "--game", "my-game", "--csv", "out")
    assert "one.jsonl" in Path("out/games.csv").read_text("utf-8")


def test_the_print_out_has_every_card_and_piece(folder):
    run("export", "my-game", "--players", "3")
    book, cards = (
        Path(f"export/my-game-{n}.html").read_text("utf-8") for n in ("rulebook", "cards")
    )
    contents = dict(re.findall(r"<li>(.+?) <b>×(\d+)", book))
    cardboard = {"Board": "1", "Star": "1", "Pawn": "3", "Score slips": "3"}
    assert contents == {"Creep": "6", "Walk": "10", "Run": "8", "Fly": "3"} | cardboard
    assert "designer" not in book
    assert cards.count('<section class="sheet">') == 2 * 27 // 9


def test_a_game_with_no_map_or_title_prints():
    names = [path.name for path in tb.export_game(Market())]
    assert names == [f"market-{name}.html" for name in ("rulebook", "crib", "cards", "pieces")]


@pytest.mark.parametrize(("wide", "high", "sheets"), [(189, 264, 1), (260, 100, 1), (300, 300, 4)])
def test_a_large_board_takes_a_sheet_for_each_part(wide, high, sheets):
    assert len(piece_sheets(board_parts(Scene(wide, high), 1), (210, 297))) == sheets


@pytest.mark.parametrize(
    "door", ["Learn to play", "Play against bots", "Watch a replay", "Look up a rule"]
)
def test_the_demo_shows_the_game_alone(folder, door):
    demo = page("my-game")
    assert list(demo._games) == ["my-game"]
    assert "catch a star" in demo._pitch.value
    press(demo, door)
    assert len(demo._opened) == 1
    demo.close()


def test_the_lobby_resumes_with_the_rules_that_it_was_given(folder):
    rules = tb.load_game(folder)
    game = tb.new_game(rules, seed=1)
    game.play(game.question.choices[0])
    tb.load_game(folder)
    lobby = tb.Lobby(rules)
    lobby._opener._path.value = str(game.save("half.jsonl"))
    press(lobby, "Resume")
    assert lobby.table.game.question.choices == game.question.choices
    lobby.close()
