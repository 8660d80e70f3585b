"""Dice with any number of sides, or named faces."""

import json
from collections import Counter

import pytest

import tablebook as tb
from tablebook.engine import Ask, Rules
from tablebook_rules.engine.play.game import table_of

SKY = ["Full Sun", "moon", "moon"]


class Roller(Rules):
    id, players = "roller", 2

    def __init__(self, count=1):
        self.count = count

    def take_turn(self, table):
        table.rolled = [(yield from table.roll("A", sides=20))]
        table.rolled += yield from table.roll_dice(self.count, "A", faces=SKY)
        table.rolled.append((yield from table.roll("A")))
        table.announce("", "rolled", dice=table.rolled)
        yield Ask("A", "go", ["again"])


def test_seeded_faces_come_up_as_often_as_they_are_printed():
    rolled = Counter(table_of(tb.new_game(Roller(3000), seed=1)).rolled[1:-1])
    assert 900 < rolled["Full Sun"] < 1100
    firsts = {table_of(tb.new_game(Roller(), seed=n, record=False)).rolled[0] for n in range(200)}
    assert firsts == set(range(1, 21))


@pytest.mark.parametrize(("dice", "version"), [([17, "moon", 2], 2), ([3], 1), (None, 1)])
def test_dice_are_saved_and_checked(tmp_path, dice, version):
    game = tb.new_game(Roller(), seed=4, dice=dice)
    assert table_of(game).rolled[: len(dice or ())] == (dice or [])
    game.play("again")
    game.save(path := tmp_path / "game.jsonl")
    assert json.loads(path.read_text("utf-8").split("\n")[0])["version"] == version
    assert tb.load(path, game=Roller()).check() is None


def test_dice_are_typed_in():
    game = tb.enter(Roller(), "roll 19 Full-Sun 6").game
    assert table_of(game).rolled == [19, "Full Sun", 6]
    game = tb.enter(Roller(), "19").game
    assert game.question.choices == ("die full-sun", "die moon")


@pytest.mark.parametrize(
    ("dice", "cause"),
    [([21], "1 to 20, not 21"), ([1, "star"], "'moon', not 'star'"), ([1, "moon", 7], "1 to 6")],
)
def test_a_scripted_face_must_be_on_its_die(dice, cause):
    with pytest.raises(tb.BadOption, match=cause):
        tb.new_game(Roller(), dice=dice)
