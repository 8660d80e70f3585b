"""Records: replaying, branches, comments, checking, and saving."""

from pathlib import Path

import pytest

import tablebook as tb
from tests.rules.engine.games import TOY, contents, played, truth
from tests.rules.toy import PUBLIC, Toy


def short_game(rules=TOY):
    game = tb.new_game(rules, 2, seed=1, dice=[2, 5, 3])
    for choice in "keep", "no", "no", "keep", "yes", "no":
        game.play(choice)
    return game


def test_steps_count_choices():
    record = short_game().record()
    assert len(record) == 6
    assert record.view(0)["scores"] == {"A": 2, "B": 0}
    assert record.view(6)["scores"] == {"A": 5, "B": 6}
    for step in -1, 7, "1", 1.5, True:
        with pytest.raises(tb.TablebookError, match="steps 0 to 6"):
            record.view(step)


def test_a_spectator_does_not_stop_at_sealed_answers():
    assert short_game().record().stops() == [0, 1, 3, 4, 6]


def test_a_record_opens_without_running_the_rules():
    class Gone(Toy):
        set_up = take_turn = box = None

    game = played(99)
    assert contents(tb.load(game.save("a.jsonl"), game=Gone())) == contents(game.record())


def test_an_unknown_game_replays_but_is_not_played_on():
    game = played(99)
    record = tb.load(game.save("a.jsonl"))
    assert (record.game, record.result) == ("toy", game.result)
    assert str(record.events()[0]) == "drew: seat A"
    for use in record.check, record.branch:
        with pytest.raises(tb.TablebookError, match="can only be replayed"):
            use()
    with pytest.raises(tb.TablebookError, match="not of 'toy'"):
        tb.load(played(1, "dragon").save("b.jsonl"), game=TOY)


def test_check_finds_the_first_step_that_other_options_change():
    record = short_game().record()
    assert record.check() is None
    assert record.check({"turns": 9}) is None
    assert record.check({"bonus": 3}).step == 6
    assert "scores.B was 6, but now it is 8" in str(record.check({"bonus": 3}))
    assert record.check({"turns": 1}).step == 3
    with pytest.raises(tb.BadOption, match="Did you mean 'bonus'"):
        record.check({"bonsu": 3})


def test_changed_rules_are_reported_and_stop_a_branch():
    class Silent(Toy):
        def vote(self, table, seat):
            yield from ()

    record = tb.load(short_game().save("a.jsonl"), game=Silent())
    assert record.check().step == 1
    assert record.branch(0).question.kind == "order"
    with pytest.raises(tb.TablebookError, match="Step 1"):
        record.branch(3)


def test_what_was_undone_is_kept_as_a_branch():
    game = short_game()
    game.undo()
    game.play("yes")
    record = tb.load(game.save("a.jsonl"))
    (undone,) = record.branches
    assert (record.choices[-1], undone.choices[-1]) == ("yes", "no")
    assert record.parts_from(undone) == 5
    game.undo()
    assert len(tb.load(game.save("a.jsonl"))) == 5


def test_a_branch_leaves_the_record_whole_until_it_is_added():
    record = short_game().record()
    before = contents(record)
    branch = record.branch(3)
    branch.play("bin")
    assert contents(record) == before
    record.add_branch(branch)
    record.add_branch(branch)
    again = tb.load(record.save("a.jsonl"), game=TOY)
    assert contents(again)[0] == before[0]
    assert [line.choices for line in again.branches] == [["keep", "no", "no", "bin"]]
    assert truth(again.branches[0].branch()) == truth(branch)


@pytest.mark.parametrize("other", [{"seed": 2}, {"seed": 1, "options": {"bonus": 2}}])
def test_another_game_is_not_a_branch(other):
    with pytest.raises(tb.TablebookError, match="did not branch"):
        played(3).record().add_branch(played(3, **other))


@pytest.mark.parametrize(
    "text", ["好棋 🐉", 'a\nb\r\u2028\x85"\\', "\ud83d", "\0", "x" * 10_000], ids=range(5)
)
def test_comments_come_back_as_written(text):
    record = short_game().record()
    record.comment(4, text, author=text[:9])
    record.comment(0, "First.")
    found = tb.load(record.save("a.jsonl")).comments
    assert [(c.step, c.text, c.author) for c in found] == [(0, "First.", ""), (4, text, text[:9])]


@pytest.mark.parametrize("text", [" ", None, "x" * 10_001], ids=range(3))
def test_bad_comments(text):
    with pytest.raises(tb.TablebookError, match="comment"):
        short_game().record().comment(0, text)


def test_the_log_as_a_frame():
    record = short_game().record()
    steps = record.to_frame()
    assert list(steps.seat) == ["B", "A", "B", "A", "A", "B"]
    assert list(steps.turn) == [1, 1, 1, 2, 2, 2]
    assert list(steps.choice) == record.choices
    assert list(record.to_frame("event").event).count("rolled") == 3
    with pytest.raises(tb.TablebookError, match="Did you mean 'event'"):
        record.to_frame("events")


def test_a_position_is_saved():
    position = {"turn": "B", "seats": {"A": {"hand": ("hermit",)}, "B": {"life": 2}}}
    record = tb.load(played(9, "dragon", position=position).save("a.jsonl"))
    assert record.view(0, "A")["seats"]["A"]["hand"] == ["hermit"]
    assert record.check() is None


def test_a_game_with_number_keys_and_tuples_still_opens():
    class Loose(Toy):
        public_parts = PUBLIC | {"odd": lambda t: {2: (t.turn_number,), 10: None}}

    odd = tb.load(short_game(Loose()).save("a.jsonl")).view(6)["odd"]
    assert list(odd.values()) == [[3], None]


def test_a_game_that_is_not_data_is_refused_when_saved():
    class Odd(Toy):
        public_parts = PUBLIC | {"odd": lambda t: object()}

    with pytest.raises(tb.TablebookError, match="cannot be saved"):
        short_game(Odd()).save("a.jsonl")


def test_a_failed_save_leaves_the_old_file_and_no_litter(monkeypatch, tmp_path):
    old = played(1).save("a.jsonl").read_bytes()

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", disk_full)
    with pytest.raises(tb.TablebookError, match=r"a\.jsonl cannot be written \(the disk is full"):
        played(9).save("a.jsonl")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [old]


@pytest.mark.parametrize("path", [".", "", None, "a\0b"])
def test_a_bad_place_to_save(path):
    with pytest.raises(tb.TablebookError):
        played(1).save(path)


def test_what_would_not_open_is_not_saved():
    old = played(1).save("a.jsonl").read_bytes()
    with pytest.raises(tb.TablebookError, match=r"not written.*limit_mb"):
        played(99).save("a.jsonl", limit_mb=0.005)
    assert Path("a.jsonl").read_bytes() == old
