from pathlib import Path

import pytest

import tablebook as tb
from tablebook_rules.engine.records import kept_file
from tablebook_rules.engine.records.kept_file import KeptFile
from tablebook_rules.engine.records.record import file_content
from tablebook_rules.engine.records.recorder import written


def keep(file, game):
    file.write(file_content(written(game)), append=True)


def play_on(game, steps):
    for _ in range(steps):
        game.play(game.question.choices[0])
    return game


def played(steps):
    return play_on(tb.new_game("dragon", 2, seed=1), steps)


def test_a_game_is_only_appended_to_even_after_undo():
    game, file, before, inodes = played(0), KeptFile(Path("saves/a.jsonl")), b"", set()
    for act in 3 * [lambda: play_on(game, 2), game.undo, game.undo, game.redo, lambda: None]:
        act()
        keep(file, game)
        assert file.path.read_bytes().startswith(before)
        before = file.path.read_bytes()
        inodes.add(file.path.stat().st_ino)
        assert before == game.save("b.jsonl").read_bytes()
        assert tb.load(file.path).branch().view(tb.REFEREE).to_dict() == (
            game.view(tb.REFEREE).to_dict()
        )
    assert len(inodes) == 1


@pytest.mark.parametrize("upset", [Path.unlink, lambda path: path.write_text("{")])
def test_a_lost_or_cut_file_is_written_again(upset):
    game, file = played(2), KeptFile(Path("a.jsonl"))
    keep(file, game)
    upset(file.path)
    keep(file, play_on(game, 1))
    assert len(tb.load("a.jsonl")) == 3


def test_bots_that_join_later_are_noted():
    game, file = played(2), KeptFile(Path("a.jsonl"))
    keep(file, game)
    game.run("random")
    keep(file, game)
    assert tb.load("a.jsonl").bots == {"A": "random", "B": "random"}


def test_it_stops_at_the_limit_with_a_file_that_opens(monkeypatch):
    game, file = played(1), KeptFile(Path("a.jsonl"))
    keep(file, game)
    limit = (file.path.stat().st_size + 10) / 2**20
    monkeypatch.setattr(kept_file, "LIMIT_MB", limit)
    with pytest.raises(tb.TablebookError, match="not written"):
        keep(file, play_on(game, 5))
    assert len(tb.load("a.jsonl", limit_mb=limit)) == 1


@pytest.mark.parametrize("theirs", [b"mind", b"mine and theirs", b"x"])
def test_a_file_that_somebody_changed_is_left_alone(theirs):
    file = KeptFile(Path("a.txt"))
    file.write(b"mine")
    Path("a.txt").write_bytes(theirs)
    file.write(b"mine, later")
    file.write(b"mine, at last")
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {
        "a.txt": theirs,
        "a-2.txt": b"mine, at last",
    }


def test_a_stranger_s_file_is_left_alone_though_ours_begins_alike():
    Path("a.txt").write_bytes(b"roll 3")
    file = KeptFile(Path("a.txt"))
    file.write(b"roll 3 4")
    assert (file.path.name, Path("a.txt").read_bytes()) == ("a-2.txt", b"roll 3")
