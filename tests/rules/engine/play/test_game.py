"""Playing a game through the public API."""

import json
import subprocess
import sys

import numpy as np
import pytest

import tablebook as tb
from tablebook_rules.engine.play.run import TAPE_LENGTH
from tests.rules.engine.games import TOY, play_on, played, truth
from tests.rules.toy import Toy


def test_playing_and_saving_load_nothing_heavy():
    code = """
import sys, tablebook as tb
game = tb.new_game("dragon", seed=1); game.run("random"); tb.load(game.save("a.jsonl"))
heavy = "pandas", "numpy", "matplotlib", "ipywidgets", "tablebook_widgets"
print([name for name in heavy if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"game": "dargon"}, "Did you mean 'dragon'"),
        ({"players": 9}, "2 to 8 players"),
        ({"players": True}, "2 to 8 players"),
        ({"seed": -1}, "seed"),
        ({"seed": "7"}, "seed"),
        ({"seed": 10**5000}, "seed is too long"),
        ({"dice": [7]}, "1 to 6"),
        ({"dice": 3}, "list of numbers"),
        ({"options": {"lief": 3}}, "Did you mean 'life'"),
        ({"options": {"life": 0}}, "from 1 to 99"),
        ({"options": {"life": "3"}}, "whole number"),
        ({"options": {"hunt": "net"}}, "'duel', 'type'"),
        ({"options": ["life"]}, "must be a dict"),
        ({"options": {"locations": 3}}, "no option 'locations'"),
        ({"position": [1]}, "must be a dict"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_start_names_the_cause(wrong, cause):
    with pytest.raises(tb.TablebookError, match=cause):
        tb.new_game(**{"game": "dragon"} | wrong)


def test_numbers_from_numpy_are_numbers():
    numpy = tb.new_game(TOY, np.int64(3), seed=np.int64(2), options={"turns": 2.0})
    assert truth(numpy) == truth(tb.new_game(TOY, 3, seed=2, options={"turns": 2}))


def test_a_fresh_seed_is_recorded():
    game = tb.new_game(TOY)
    assert game.seed != tb.new_game(TOY).seed
    assert truth(tb.new_game(TOY, seed=game.record().seed)) == truth(game)


def test_scripted_dice_come_first_and_the_result_follows():
    game = tb.new_game(TOY, 2, options={"turns": 2}, dice=[2, 5])
    assert (game.question.seat, game.question.actor) == ("B", "A")
    for choice in "keep", "yes", "yes", "keep", "no", "no":
        assert game.result is None
        game.play(choice)
    assert game.question is None
    assert (game.result.winners, game.result.points) == (["B"], {"A": 2 + 2, "B": 5})
    assert game.why_not("keep").rule == "T5"


def test_typed_dice_are_asked_of_the_referee_and_saved():
    game = tb.new_game(TOY, dice="typed")
    assert (game.question.seat, game.question.actor) == (tb.REFEREE, "A")
    assert game.why_not("die 7").rule == "T2"
    assert game.run("random") is None
    game.play("die 4")
    assert game.view()["scores"]["A"] == 4
    record = tb.load(play_on(game, 99).save("a.jsonl"), game=TOY)
    assert record.check() is None
    assert record.branch(0).question.kind == "die"


def test_a_typed_game_of_dragon_lays_its_ring_by_hand():
    game = tb.new_game("dragon", dice="typed")
    for number in range(12, 2, -1):
        game.play(f"pick {number}")
    assert game.view()["ring"] == list(range(12, 1, -1))
    assert play_on(game, 40).record().check() is None


def test_choices_are_read_as_people_type_them():
    game = tb.new_game(TOY)
    game.play("  ＫＥＥＰ ")
    assert game.record().choices == ["keep"]


@pytest.mark.parametrize("record", [True, False])
@pytest.mark.parametrize("choice", ["yes", "", None, 3, ["keep"]])
def test_an_illegal_choice_changes_nothing(choice, record):
    game = tb.new_game(TOY, record=record)
    before = truth(game)
    with pytest.raises(tb.IllegalChoice, match="keep, bin") as caught:
        game.play(choice)
    assert caught.value.rule == "T3"
    assert truth(game) == before


@pytest.mark.parametrize("record", [True, False])
@pytest.mark.parametrize("error", [ValueError, KeyboardInterrupt])
def test_a_rule_that_raises_leaves_the_game_as_it_was(record, error):
    class Faulty(Toy):
        def throw_away(self, table, seat):
            table.scores[seat] += 100 + table.chance.die()
            raise error

    game, sound = (tb.new_game(rules, seed=3, record=record) for rules in (Faulty(), TOY))
    view = game.view(tb.REFEREE)
    with pytest.raises(error):
        game.play("bin")
    assert truth(game) == view.to_dict() == truth(sound)
    for choice in "keep", "yes", "no":
        game.play(choice)
        sound.play(choice)
    assert truth(game) == truth(game.copy()) == truth(sound)


@pytest.mark.parametrize("record", [True, False])
def test_a_view_first_read_later_shows_its_own_moment(record):
    game = tb.new_game("dragon", seed=2, record=record, options={"life": 30})
    kept = []
    for _ in range(TAPE_LENGTH // 5):
        kept.append((game.view("B"), game.view("B").to_dict(), game.sample("B", 1)))
        play_on(game, 11)
    if record:
        game.undo()
    for lazy, then, sample in kept:
        assert truth(lazy.sample(1)) == truth(sample)
        assert json.loads(json.dumps(lazy.to_dict())) == then


def test_what_a_caller_is_given_is_theirs_to_change():
    game = played(3, "dragon")
    before = truth(game), [str(event) for event in game.events("A")]
    game.view("A").to_dict()["ring"].clear()
    game.events("A")[0].data["ring"].clear()
    game.options["points"].clear()
    assert (truth(game), [str(event) for event in game.events("A")]) == before


def test_secrets_reach_their_audience_alone():
    game = tb.new_game(TOY, 2)
    card = truth(game)["hands"]["A"][0]
    first = {who: game.events(who)[0].data for who in ("A", "B", tb.SPECTATOR, tb.REFEREE)}
    assert first["A"] == first[tb.REFEREE] == {"seat": "A", "card": card}
    assert first["B"] == first[tb.SPECTATOR] == {"seat": "A"}
    assert game.view("A").question.choices == ()
    with pytest.raises(tb.TablebookError, match="no seat or viewer 'C'"):
        game.view("C")


def test_undo_and_redo_have_ends():
    game = tb.new_game(TOY)
    with pytest.raises(tb.TablebookError, match="nothing to undo"):
        game.undo()
    game.play("keep")
    game.undo()
    game.play("bin")
    with pytest.raises(tb.TablebookError, match="nothing to redo"):
        game.redo()


def test_without_a_record_events_stream_and_nothing_is_kept():
    heard = []
    game = played(99, record=False, listener=heard.append)
    assert [event.seen_by(tb.REFEREE) for event in heard] == played(99).events(tb.REFEREE)
    for use in game.undo, game.events, game.record:
        with pytest.raises(tb.TablebookError, match="record=False"):
            use()


def test_a_sample_makes_up_other_votes_but_keeps_ones_own():
    game = tb.new_game(TOY, 3)
    for choice in "keep", "yes", "yes":
        game.play(choice)
    votes = [truth(game.sample("A", seed))["question"]["sealed"] for seed in range(20)]
    assert {(v["A"][0], v["B"][0]) for v in votes} == {("yes", "yes"), ("yes", "no")}
    assert all(truth(game.sample(tb.REFEREE, seed)) == truth(game) for seed in range(20))


def test_a_sample_drops_scripted_dice_and_cannot_be_saved():
    game = tb.new_game(TOY, dice=[6] * 9)
    samples = [play_on(game.sample("A", seed), 99) for seed in range(3)]
    assert len({e.data["die"] for s in samples for e in s.events() if e.kind == "rolled"}) > 1
    with pytest.raises(tb.TablebookError, match="cannot be saved"):
        samples[0].save("a.jsonl")


def test_bots_are_seated_by_name_object_or_seat():
    class First:
        def choose(self, view, rng):
            assert view.viewer == view.question.seat
            return view.question.choices[0]

    game = tb.new_game(TOY, 2)
    assert game.run({"B": First()}) is None
    assert game.question.seat == "A"
    assert game.run(["random", First()]).ending == "scored"
    assert game.record().bots == {"A": "random", "B": "First"}


@pytest.mark.parametrize(
    ("bots", "cause"),
    [
        ("randum", "Did you mean 'random'"),
        ("heuristic", "no heuristic bot"),
        ({"Z": "random"}, "no seat 'Z'"),
        (["random"], "2 seats"),
        (object(), "choose"),
    ],
)
def test_bad_bots(bots, cause):
    with pytest.raises(tb.TablebookError, match=cause):
        tb.new_game(TOY, 2).run(bots)
