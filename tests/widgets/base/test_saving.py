"""No panel loses work, or writes over somebody else's."""

import asyncio
import json
from pathlib import Path
from random import Random

import ipywidgets as widgets
import pytest

import tablebook as tb
from tablebook_widgets.base import file_menu
from tests.kuhn import Kuhn
from tests.widgets.screen import bot_game, enter, labelled, make_a_move, notice, pick, press, text

OTHERS = dict.fromkeys("BCD", "heuristic")
SAVE_AS, COMMENT = "Name for the saved game", "Comment on this step"
BRING_BACK = "Bring back unsaved comments and branches"


def play(table, moves, seed=1):
    rng = Random(seed)
    for _ in range(moves):
        make_a_move(table, rng)
    return table


def new_table(moves=3, **settings):
    return play(tb.Table(tb.new_game("dragon", 4, seed=3), OTHERS, **settings), moves)


def comment(replay, words):
    press(replay, "Comments")
    enter(replay, COMMENT, words)
    return replay


def comments_in(path):
    return [each.text for each in tb.load(path).comments]


def listed(panel):
    (menu,) = labelled(panel, widgets.Dropdown, "Saved games")
    return {Path(path).name: label for label, path in menu.options[1:]}


def test_two_tables_on_one_autosave_each_keep_their_game():
    first = new_table()
    path = first.autosave_path
    second = play(tb.Table(path), 8, seed=2)
    play(first, 1)
    assert path.name in notice(first)
    assert first.autosave_path.name in notice(first)
    assert second.autosave_path == path
    for table in (first, second):
        assert tb.load(table.autosave_path).choices == table.game.record().choices


def test_comments_saved_into_a_live_autosave_stay():
    table = new_table()
    path = table.autosave_path
    press(comment(tb.Replay(path), "Bold"), "Save")
    play(table, 1)
    assert comments_in(path) == ["Bold"]
    assert len(tb.load(table.autosave_path)) == table.game.steps


@pytest.mark.parametrize("opening", [str, tb.load])
def test_save_updates_the_file_that_was_opened(opening):
    bot_game("dragon", 20).save("night.jsonl")
    for words in ("One", "Two"):
        press(comment(tb.Replay(opening("night.jsonl")), words), "Save")
    table = tb.Table(opening("night.jsonl"), OTHERS, autosave=False)
    press(play(table, 2), "Save")
    assert [path.name for path in Path().rglob("night*")] == ["night.jsonl"]
    assert comments_in("night.jsonl") == ["One", "Two"]
    assert len(tb.load("night.jsonl")) == table.game.steps


def test_the_second_of_two_replays_saves_beside_the_first_and_says_so():
    path = bot_game("dragon", 20).save("night.jsonl")
    first, second = tb.Replay(path), tb.Replay(path)
    press(comment(first, "Mine"), "Save")
    press(comment(second, "Yours"), "Save")
    assert notice(second) == (
        "Saved as night-2.jsonl. night.jsonl holds other work, and was left as it is."
    )
    assert (comments_in(path), comments_in("night-2.jsonl")) == (["Mine"], ["Yours"])


def test_save_takes_a_comment_that_was_typed_but_not_added():
    replay = tb.Replay(bot_game("dragon", 5).save("night.jsonl"))
    replay._comment.value = "Nearly lost"
    press(replay, "Save")
    assert comments_in("night.jsonl") == ["Nearly lost"]


def test_a_rerun_cell_offers_unsaved_comments_and_branches_until_they_are_saved():
    path = bot_game("dragon", 30).save("night.jsonl")
    first = comment(tb.Replay(path, step=10, viewer="A"), "One")
    press(first, "Play from here")
    line = play(first._table, 6).game.record().choices
    first.close()
    comment(tb.Replay(path), "Two")
    third = tb.Replay(path)
    assert third.record.comments == []
    press(third, BRING_BACK, "Save")
    saved = tb.load(path)
    assert [(each.step, each.text) for each in saved.comments] == [(0, "Two"), (10, "One")]
    assert len(saved) == 30
    assert line in [branch.choices for branch in saved.branches]
    assert not labelled(tb.Replay(path), widgets.Button, BRING_BACK)
    assert not labelled(tb.Replay(bot_game("dragon", 29)), widgets.Button, BRING_BACK)


def test_save_at_a_what_if_table_keeps_the_real_game_as_the_main_line():
    real = bot_game("dragon", 40).record()
    replay = tb.Replay(real.save("night.jsonl"), step=10, viewer="A")
    press(replay, "Play from here")
    table = play(replay._table, 6)
    press(table, "Save")
    assert "night.jsonl" in notice(table)
    saved = tb.load("night.jsonl")
    assert saved.choices == real.choices
    assert table.game.record().choices in [branch.choices for branch in saved.branches]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Friday 12/26", "Friday 12-26"),
        ("Who won?", "Who won-"),
        ("19:30", "19-30"),
        ("CON", "CON_"),
        ("../up", "-up"),
        ("._hidden", "_hidden"),
        (" 周五 夜.jsonl ", "周五 夜"),
    ],
)
def test_any_name_makes_one_file_that_windows_would_take(typed, name):
    enter(new_table(autosave=False), SAVE_AS, typed)
    assert [path for path in Path().rglob("*") if path.is_file()] == [
        Path("saved-games", f"{name}.jsonl")
    ]


def test_names_that_come_to_the_same_file_do_not_replace_each_other():
    table = new_table(autosave=False)
    enter(table, SAVE_AS, "a/b")
    steps = table.game.steps
    enter(play(table, 1), SAVE_AS, "a:b")
    assert len(tb.load("saved-games/a-b.jsonl")) == steps
    assert len(tb.load("saved-games/a-b-2.jsonl")) == table.game.steps


def test_the_list_tells_games_apart_and_leaves_out_what_does_not_belong():
    over = tb.new_game("dragon", 3, seed=1)
    over.run()
    record = over.record()
    record.comment(0, "Hm")
    record.save("saved-games/over.jsonl")
    turn = over.view()["turn_number"]
    while over.view()["turn_number"] > 2:
        over.undo()
    over.save("saved-games/undone.jsonl")
    tb.new_game("moonlit", 2).save("saved-games/other.jsonl")
    Path("saved-games/._over.jsonl").write_bytes(b"\0\5\x16\7")
    Path("saved-games/broken.jsonl").write_text("eggs")
    labels = listed(tb.Lobby("dragon"))
    assert set(labels) == {"over.jsonl", "undone.jsonl", "broken.jsonl"}
    assert f"3 players · ended on turn {turn} · comments: 1 · Dragon" in labels["over.jsonl"]
    assert "3 players · turn 2 · Dragon" in labels["undone.jsonl"]
    assert "2 players · setting up · Strange Tales" in listed(tb.Replay())["other.jsonl"]


def test_the_list_follows_the_disk(monkeypatch):
    async def watch():
        lobby = tb.Lobby("dragon")
        bot_game("dragon", 5).save("saved-games/late.jsonl")
        while "late.jsonl" not in listed(lobby):
            await asyncio.sleep(0.01)
        Path("saved-games/late.jsonl").unlink()
        while listed(lobby):
            await asyncio.sleep(0.01)

    monkeypatch.setattr(file_menu, "_LOOK_AGAIN", 0.01)
    asyncio.run(asyncio.wait_for(watch(), 30))


def test_the_lobby_resumes_a_game_of_one_s_own():
    path = tb.new_game(Kuhn(), seed=1).save("saved-games/kuhn.jsonl")
    lobby = tb.Lobby(Kuhn())
    pick(lobby, "Saved games", str(path))
    press(lobby, "Resume")
    assert lobby.table.game.seed == 1


def test_a_resumed_table_keeps_its_settings():
    table = new_table()
    press(table, "Players")
    pick(table, "Bots' pace", 0.2)
    table._players._offers["A"].value = "own turn"
    again = tb.Table(table.autosave_path)
    assert (again._players._paces.value, again._players._offers["A"].value) == (0.2, "own turn")
    assert tb.Table(table.autosave_path, pace=1.5)._players._paces.value == 1.5


@pytest.mark.parametrize("damaged", [7, {"pace": -1}, {"offers": {"A": "maybe"}}])
def test_damaged_settings_give_way_to_the_usual_ones(damaged):
    path = new_table().autosave_path
    header, rest = path.read_text().split("\n", 1)
    path.write_text(json.dumps(json.loads(header) | {"table": damaged}) + "\n" + rest)
    table = tb.Table(path)
    assert (table._players._paces.value, table._players._offers["A"].value) == (0.7, "always")
    assert "Your move" in text(table)
