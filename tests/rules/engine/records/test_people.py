"""What people leave in a game: names, the date, talk, flags, ratings and times."""

import copy
import json
import pickle
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest

import tablebook as tb
from tablebook_rules.engine.play.game import (
    moment_of,
    name_seat,
    note_time,
    notes_count,
    ratings_of,
)
from tablebook_rules.engine.records.record import content_of
from tests.widgets.screen import TO_DEPLOY, skirmish

SAMPLE = Path(__file__).parent / "samples/dragon-v2-people.jsonl"
TALK = [(0, "A", None, "Good luck"), (2, "A", "B", "Back me"), (2, "C", None, "快点")]


def play(game, steps):
    for _ in range(steps):
        game.play(game.question.choices[0])


def evening():
    short = tb.HouseRules("dragon", {"life": 4}, "Short game")
    game = tb.new_game("dragon", 3, seed=7, options=short, names={"A": "Mei", "C": "小林"})
    game.say("A", "Good luck")
    play(game, 1)
    note_time(game, 4.5)
    play(game, 1)
    game.say("A", "Back me", to="B")
    game.say("C", "快点")
    game.flag("B", "confusing")
    play(game, 1)
    note_time(game, 12)
    game.rate("B", 2)
    game.rate("B", 4, "Better at the end")
    return game


def heard(source, viewer):
    return [(said.step, said.seat, said.to, said.text) for said in source.talk(viewer)]


def check_whole(record):
    assert record.names == {"A": "Mei", "C": "小林"}
    assert record.rules_name == "Short game"
    assert record.started_at.utcoffset() is not None
    assert heard(record, tb.REFEREE) == heard(record, "A") == heard(record, "B") == TALK
    assert heard(record, "C") == heard(record, tb.SPECTATOR) == [TALK[0], TALK[2]]
    assert [(f.step, f.seat, f.kind) for f in record.flags] == [(2, "B", "confusing")]
    assert {s: (r.stars, r.note) for s, r in record.ratings.items()} == {
        "B": (4, "Better at the end")
    }
    assert record.seconds == [4.5, None, 12]


@pytest.mark.parametrize(
    "way",
    [
        copy.deepcopy,
        lambda game: pickle.loads(pickle.dumps(game)),
        lambda game: tb.load(game.save("night.jsonl")).branch(),
        lambda game: pickle.loads(pickle.dumps(game.record().branch())),
    ],
)
def test_all_of_it_lasts(way):
    game = evening()
    later = way(game)
    assert heard(later, "B") == TALK
    assert (later.names, ratings_of(later)["B"].stars) == (game.names, 4)
    check_whole(tb.load(later.save("later.jsonl")))
    assert later.record().started_at == game.record().started_at
    assert abs(datetime.now(UTC) - game.record().started_at) < timedelta(minutes=5)
    later.say("B", "Only in the copy")
    assert heard(game, "B") == TALK


def test_the_frozen_sample_opens_whole():
    check_whole(record := tb.load(SAMPLE))
    assert record.check() is None
    assert tb.HouseRules.of(record).name == tb.HouseRules.of(record.branch()).name == "Short game"


def test_an_old_file_has_none_of_it_and_gains_no_date():
    record = tb.load(SAMPLE.with_name("dragon-v1.jsonl"))
    assert (record.names, record.started_at, record.rules_name) == ({}, None, "")
    assert record.seconds == [None] * len(record)
    assert record.branch().record().started_at is None


def test_undo_loses_nothing_and_redo_puts_it_back():
    game = evening()
    game.undo()
    game.undo()
    assert [step for step, *_ in heard(game, "B")] == [0, 1, 1]
    record = tb.load(game.save("night.jsonl"))
    assert heard(record, "B") == heard(record.branch(), "B") == heard(game, "B")
    assert (record.flags[0].step, record.ratings["B"].stars, record.seconds) == (1, 4, [4.5])
    game.redo()
    game.redo()
    check_whole(game.record())


def test_a_branch_brings_its_talk_once():
    record = evening().record()
    other = record.branch(1)
    other.say("B", "Again")
    other.say("B", "Again")
    play(other, 3)
    other.flag("A", "fun")
    other.undo()
    for _ in range(2):
        record.add_branch(other)
    assert heard(record, "B") == [*TALK, *[(1, "B", None, "Again")] * 2]
    assert [flag.kind for flag in record.flags] == ["confusing", "fun"]


def test_a_file_only_grows_and_is_version_1_until_it_has_a_note():
    game = tb.new_game("dragon", 3, seed=7, names={"A": "Mei"})
    assert json.loads(content_of(game.record()).splitlines()[0])["version"] == 1
    game.say("A", "Hello")
    before = content_of(game.record())
    assert json.loads(before.splitlines()[0])["version"] == 2
    for change in (lambda: play(game, 1), lambda: note_time(game, 2), game.undo):
        change()
        game.rate("A", 3)
        after = content_of(game.record())
        assert after.startswith(before)
        before = after


def test_a_seats_copy_has_only_its_own():
    whole = evening().record()
    b, c = (tb.load(whole.seen_by(seat).save(f"{seat}.jsonl")) for seat in "BC")
    assert (len(b.talk("B")), len(b.flags), list(b.ratings)) == (3, 1, ["B"])
    assert (len(c.talk("C")), c.flags, c.ratings) == (2, [], {})
    assert (c.names, c.started_at, c.rules_name) == (whole.names, whole.started_at, "Short game")
    assert b"Back me" not in content_of(c)
    assert set(whole.seen_by(tb.SPECTATOR).seconds) == {None}
    assert whole.seen_by(whole.view(0).question.seat).seconds[0] == 4.5


def test_a_seats_copy_tells_nothing_of_sealed_choices_or_whispers():
    def copy_for_b(*deployed):
        game = skirmish(*TO_DEPLOY, ours=("red-dragon", "hermit"))
        for choice in deployed:
            game.play(choice)
            note_time(game, 3)
            game.flag("A", "slow")
        game.say("A", "Nearly there")
        game.play("done")
        return content_of(game.record().seen_by("B"))

    assert copy_for_b() == copy_for_b("deploy hermit")
    quiet = tb.new_game("dragon", 3, seed=7)
    whispered = quiet.copy()
    whispered.say("A", "Psst", to="B")
    assert content_of(quiet.record().seen_by("C")) == content_of(whispered.record().seen_by("C"))


def test_samples_and_unrecorded_games_carry_none():
    sample = evening().sample("C", 1)
    assert (sample.names, sample.talk(tb.REFEREE), ratings_of(sample)) == ({}, [], {})
    with pytest.raises(tb.TablebookError, match="record=False"):
        tb.new_game("dragon", record=False).say("A", "Hello")


def test_only_a_game_with_people_in_it_is_dated():
    game = tb.new_game("dragon", 3, seed=7, options={"max_turns": 1})
    assert game.record().started_at
    game.run("random")
    assert game.record().started_at is None
    name_seat(game, "A", "Mei")
    assert game.record().started_at


def test_the_count_moves_with_all_but_times_and_repeats():
    game = evening()
    count = notes_count(game)
    note_time(game, 1)
    game.flag("A", "fun")
    game.flag("A", "fun")
    name_seat(game, "A", "")
    assert (notes_count(game) - count, game.record().names) == (2, {"C": "小林"})


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda game: game.say("Z", "Hi"), "seat"),
        (lambda game: game.say("A", "Hi", to=["B"]), "seat"),
        (lambda game: game.say("A", "Hi", to="A"), "another seat"),
        (lambda game: game.say("A", " \x00\n"), "1 to 500"),
        (lambda game: game.say("A", "x" * 501), "1 to 500"),
        (lambda game: game.flag("A", "dull"), "dull"),
        (lambda game: game.rate("A", 6), "1 to 5"),
        (lambda game: game.rate("A", True), "1 to 5"),
        (lambda game: game.rate("A", 3, None), "note"),
        (lambda game: name_seat(game, "A", "x" * 25), "24"),
        (lambda game: note_time(game, float("nan")), "seconds"),
        (lambda game: tb.new_game("dragon", names=["Mei"]), "dict by seat"),
        (lambda game: tb.enter("dragon", "", started_at="Friday"), "date"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(slip, cause):
    game = evening()
    with pytest.raises(tb.TablebookError, match=cause):
        slip(game)
    check_whole(game.record())


def test_any_text_is_read_back():
    game = tb.new_game("dragon", 2, seed=1, names={"A": "M\ud800e\u202ei\n"})
    noise = "".join(chr(0x2200 + n) + chr(0xE000 + n) + chr(0xC0 + n % 60) for n in range(160))
    for _ in range(100):
        game.say("A", noise)
    game.say("B", "one\u2028two\x1b\x00 👩‍👧")
    record = tb.load(game.save("night.jsonl"))
    assert record.names == {"A": "M e i"}
    assert [said.text for said in record.talk()] == [noise] * 100 + ["one two 👩‍👧"]


def test_one_seat_cannot_fill_the_file():
    game = tb.new_game("dragon", 2, seed=1)
    for _ in range(1000):
        game.say("A", "Again")
    with pytest.raises(tb.TablebookError, match="1,000"):
        game.record().branch().say("A", "Again")
    game.say("B", "Enough")
    game.rate("A", 5)


def test_an_edited_note_is_checked():
    Path("bad.jsonl").write_bytes(SAMPLE.read_bytes().replace(b'"stars":4', b'"stars":9'))
    with pytest.raises(tb.BadFile, match="1 to 5 stars"):
        tb.load("bad.jsonl")


def test_a_real_game_has_names_and_a_date():
    game = tb.enter("dragon", "", 3, names={"B": "Li"}, started_at=date(2026, 3, 14)).game
    record = tb.load(game.save("real.jsonl"))
    assert (record.names, record.started_at.date()) == ({"B": "Li"}, date(2026, 3, 14))


@pytest.mark.parametrize("title", ["dragon", "moonlit"])
def test_a_moment_has_one_name_for_everyone(title):
    game, seen = tb.new_game(title, 4, seed=3), set()
    while game.question and game.steps < 150:
        [moment] = {moment_of(game.view(who)) for who in (*game.seats, tb.SPECTATOR, tb.REFEREE)}
        seen.add(moment)
        play(game, 1)
    assert len(seen) > 5
    assert moment_of(skirmish(*TO_DEPLOY).view("B")) == "Turn 1: A · Deploy"


def test_the_frame_has_times_talk_flags_and_comments():
    record = evening().record()
    record.comment(3, "Too early?", "Mei")
    frame = record.to_frame()
    assert list(frame.seconds.fillna(-1)) == [4.5, -1, 12]
    assert list(frame.talk) == ["A: Good luck", "A → B: Back me\nC: 快点", ""]
    assert list(frame.flagged) == ["", "B: confusing", ""]
    assert list(frame.comments) == ["", "", "Mei: Too early?"]
