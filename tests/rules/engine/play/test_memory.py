"""`view.events()`, held against the events that a recorded game keeps as it goes."""

import pickle
from random import Random

import pytest

import tablebook as tb


def played(game, steps, seed=0):
    rng = Random(seed)
    for _step in range(steps):
        if game.question:
            game.play(rng.choice(game.question.choices))
    return game


@pytest.mark.parametrize("name", ["dragon", "moonlit"])
def test_a_game_with_no_record_recalls_what_each_viewer_saw(name):
    kept, bare = (tb.new_game(name, 6, seed=3, record=record) for record in (True, False))
    for stretch in range(6):
        for game in kept, bare:
            played(game, 80, stretch)
        for viewer in "A", "B", "spectator", "referee":
            assert bare.view(viewer).events() == kept.events(viewer)
    assert kept.steps > 250  # past a snapshot
    turns = [event for event in kept.events("A") if event.kind == "turn"]
    assert pickle.loads(pickle.dumps(bare)).view("A").events("turn") == turns


def test_another_seats_hand_is_not_among_them():
    dealt = tb.new_game("dragon", 3, seed=1, record=False).view("B").events("dealt")
    assert ["cards" in event.data for event in dealt] == [False, True, False]


def test_they_follow_undo_edits_and_a_resumed_game(tmp_path):
    game = played(tb.new_game("dragon", 4, seed=2), 60)
    old, then = game.view("A"), game.events("A")
    assert game.view("A").events() == then
    for _step in range(20):
        game.undo()
    game.edit("life A 9")
    played(game, 30, seed=1)
    assert game.view("A").events() == game.events("A") != then
    assert old.events() == then
    record = tb.load(game.save(tmp_path / "game.jsonl"))
    assert record.branch(len(record)).view("A").events() == game.events("A")
    with pytest.raises(tb.TablebookError, match="saved view"):
        record.view(3, "A").events()


def test_a_sample_recalls_only_what_its_viewer_saw():
    game = played(tb.new_game("dragon", 3, seed=1), 30)
    assert "cards" in game.view("B").events("dealt")[1].data
    sample = game.view("A").sample(0)
    assert sample.view("A").events() == sample.view("referee").events() == game.events("A")
    assert "cards" not in sample.view("B").events("dealt")[1].data
