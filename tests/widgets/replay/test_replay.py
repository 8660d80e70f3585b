from pathlib import Path
from random import Random

import pytest

import tablebook as tb
from tablebook_widgets.table.presentation import presentation_for
from tests.games import GAMES
from tests.widgets.screen import (
    TO_DEPLOY,
    bot_game,
    button,
    enter,
    html,
    live_widgets,
    make_a_move,
    notice,
    pick,
    press,
    sent,
    skirmish,
    text,
    upload,
)

PATH, COMMENT = "Path of a saved game", "Comment on this step"


@pytest.fixture(params=GAMES)
def record(request):
    return bot_game(request.param).record()


def test_buttons_and_slider_seek(record):
    replay = tb.Replay(record, viewer=tb.REFEREE)
    assert button(replay, "‹ Step").disabled
    press(replay, "Step ›", "Step ›", "‹ Step")
    assert replay.step == 1
    press(replay, "Turn ››")
    turns = [record.view(replay.step + back)["turn_number"] for back in (-1, 0)]
    assert turns[1] == turns[0] + 1
    replay._seeker.slider.value = 40
    assert replay.step == 40
    board = presentation_for(record.game).board
    assert replay._stage.board.scene == board.draw(record.view(40, tb.REFEREE))
    press(replay, "End")
    assert replay.step == replay._seeker.slider.value == len(record)
    with pytest.raises(tb.TablebookError, match="no step"):
        replay.step = len(record) + 1


@pytest.mark.parametrize("name", GAMES)
def test_jumps_visit_each_event_of_their_kind(name):
    game = tb.new_game(name, 3, seed=5)
    game.run()
    record = game.record()
    replay = tb.Replay(record)
    for kind, label in presentation_for(name).jumps.items():
        replay.step, visited = 0, []
        while not button(replay, label).disabled:
            press(replay, label)
            visited.append(replay.step)
        steps = range(1, len(record) + 1)
        assert visited == [n for n in steps if kind in [e.kind for e in record.events(step=n)]]
        assert visited


def test_the_chart_seeks(record):
    replay = tb.Replay(record, viewer=tb.REFEREE)
    spots = replay._graph.surface.scene.spots
    replay._graph.surface.click(*spots[-1].centre)
    assert replay.step == len(record)
    replay._graph.surface.click(*spots[0].centre)
    assert replay.step == 0


def test_comments_stay_text_belong_to_their_step_and_are_saved(record):
    words = "<img src=x onerror=alert(1)> & **so** {on}"
    replay = tb.Replay(record, step=5, viewer=tb.REFEREE)
    press(replay, "Comments")
    enter(replay, COMMENT, words)
    assert words in text(replay)
    assert "<img" not in html(replay)
    enter(replay, "Name for the saved game", "noted")
    again = tb.Replay("saved-games/noted.jsonl", step=5, viewer=tb.REFEREE)
    assert notice(again) == words
    again.step = 6
    assert notice(again) == ""


def test_play_from_here_leaves_the_original_whole(record):
    path = record.save("original.jsonl")
    original = path.read_bytes()
    replay, rng = tb.Replay(path, step=20, viewer=tb.REFEREE), Random(1)
    press(replay, "Play from here")
    for _ in range(8):
        make_a_move(replay._table, rng)
    line = replay._table.game.record().choices
    assert line[:20] == record.choices[:20]
    press(replay, "‹ Back to the replay")
    assert path.read_bytes() == original
    press(replay, "Save")
    # Past the header, whose version rises with the times of the new choices.
    assert original.partition(b"\n")[2] in path.read_bytes()
    saved = tb.load(path)
    assert saved.choices == record.choices
    assert line in [branch.choices for branch in saved.branches]
    pick(replay, "Line of play", len(saved.branches))
    assert replay.record.choices == line


def test_files_open_by_path_and_by_upload(record):
    path = record.save("a game.jsonl")
    typed, uploaded = tb.Replay(), tb.Replay()
    enter(typed, PATH, '"a game.jsonl"')
    upload(uploaded, path.name, path.read_bytes())
    assert typed.record.choices == uploaded.record.choices == record.choices


def test_opening_another_file_keeps_unsaved_comments(record):
    other = record.save("other.jsonl")
    replay = tb.Replay(record)
    press(replay, "Comments")
    enter(replay, COMMENT, "A bold start")
    enter(replay, PATH, str(other))
    (kept,) = Path("saved-games").iterdir()
    assert [comment.text for comment in tb.load(kept).comments] == ["A bold start"]
    assert replay.record.comments == []


@pytest.mark.parametrize("content", [b"", b"eggs\n", b"\xff\xfe\x00", b'{"a": 1}\n', b"[]\n"])
def test_a_bad_file_is_named_and_the_open_game_stays(record, content):
    replay = tb.Replay(record, step=7, viewer=tb.REFEREE)
    upload(replay, "<b>sent.jsonl", content)
    assert "<b>sent.jsonl" in notice(replay)
    Path("bad.jsonl").write_bytes(content)
    for name in ("bad.jsonl", "missing.jsonl"):
        enter(replay, PATH, name)
        assert name in notice(replay)
    assert replay.step == 7


@pytest.mark.parametrize("viewer", ["A", "B", "C", tb.SPECTATOR])
def test_a_replay_hides_hands_and_how_many_cards_were_sealed(viewer):
    def frames(hand, *deployed):
        replay = tb.Replay(skirmish(*TO_DEPLOY, *deployed, "done", ours=hand), viewer=viewer)
        seen = [sent(replay)]
        while not button(replay, "Step ›").disabled:
            press(replay, "Step ›")
            seen.append(sent(replay))
        return seen

    one = frames(["hermit", "mage-1"])
    other = frames(["mage-2", "mage-3"], "deploy mage-2", "deploy mage-3")
    assert (one == other) == (viewer != "A")


def test_no_widget_leaks(record):
    before = live_widgets()
    replay = tb.Replay(record)
    built = live_widgets()
    press(replay, *["Step ›"] * 30, "Play from here", "‹ Back to the replay")
    pick(replay, "View", "B")
    assert live_widgets() <= built
    press(replay, "Play from here")
    replay.close()
    assert live_widgets() <= before
