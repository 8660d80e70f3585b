"""Positions, edits and real tables in games that bring no code for them."""

import pickle
from collections import Counter

import pytest

import tablebook as tb
from tests.own_game import Market, Walk


def market(players=None, **position):
    return tb.new_game(Market(), players, seed=1, position=position)


def zones(game):
    return game.view(tb.REFEREE)["zones"]


@pytest.mark.parametrize("seed", range(12))
def test_a_position_changes_the_usual_set_up_and_keeps_every_card(seed):
    position = {
        "seats": {"B": {"coins": 7}},
        "numbers": {"bank": 2},
        "zones": {"hand A": ["jade", "silk"]},
        "top": {"deck": ["silk", "fish"]},
    }
    game = tb.new_game(Market(), seed=seed, position=position)
    view, laid = game.view("A"), zones(game)
    assert (view["seats"], view["numbers"]) == ({"A": {"coins": 0}, "B": {"coins": 7}}, {"bank": 2})
    assert view["zones"]["hand A"] == ["Jade", "silk"]
    assert view["zones"]["hand B"] == [None]
    assert laid["deck"][-2:] == ["fish", "silk"]
    assert Counter(c for z in laid.values() for c in z) == {"fish": 5, "silk": 3, "Jade": 1}


def test_a_position_says_whose_turn_it_is_and_may_name_a_later_seat():
    assert market(3, turn="C").question.seat == "C"
    assert market(seats={"C": {"coins": 1}}).seats == ("A", "B", "C")


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"seats": {"A": {"coin": 1}}}, "coins"),
        ({"seats": {"A": {"coins": "many"}}}, "not a number"),
        ({"seats": {"A": {"bank": 1}}}, "belongs to the table"),
        ({"numbers": {"coins": 1}}, "Say whose"),
        ({"zones": {"hnd A": []}}, "no zone"),
        ({"zones": {"A": ["Jade"], "B": ["Jade"]}}, "has only 1"),
        ({"pieces": {"pawn": "a1"}}, "no piece"),
        ({"zone": {}}, "zones"),
    ],
)
def test_a_bad_position_names_its_cause(position, cause):
    with pytest.raises(tb.BadPosition, match=cause):
        market(**position)


def test_edits_change_the_waiting_choices_and_survive_a_file(tmp_path):
    game = market(zones={"A": ["fish"], "B": ["fish"]})
    game.play("pass")
    for edit in "give b jade", "take hand B fish", "coins B 4", "set bank 0", "top silk":
        game.edit(edit)
    assert game.question.choices == ("sell Jade", "draw", "pass")
    assert zones(game)["deck"][-1] == "silk"
    assert [event.kind for event in game.events()].count("turn") == 2
    assert game.view("A")["zones"]["hand B"] == [None]
    assert game.copy().question == pickle.loads(pickle.dumps(game)).question == game.question
    assert len(game.view("B").events("turn")) == 2
    assert tb.who_wins(game, 4, deal_again=True)["n"].tolist() == [4, 4]
    game.play("sell Jade")
    assert game.result.winners == ["B"]
    record = tb.load(game.save(tmp_path / "game.jsonl"), game=Market())
    assert record.check() is None
    assert record.branch(len(record)).result.winners == ["B"]
    game.undo()
    game.undo()
    assert game.view()["seats"]["B"] == {"coins": 4}


def test_edits_in_many_turns_replay():
    game = market()
    for coins in range(30):
        game.edit(f"bank {coins}")
        game.play("pass")
    assert game.copy().view()["numbers"] == {"bank": 29}


def test_a_moved_piece_keeps_its_roll_and_gets_new_choices():
    game = tb.new_game(Walk(), seed=1, dice=[1], position={"pieces": {"A-pawn": "b2"}})
    assert set(game.question.choices) >= {"go b1", "go a2"}
    game.edit("piece a-pawn D4")
    assert set(game.question.choices) - {"go d4"} == {"go c4", "go d3"}
    game.edit("turn B")
    assert game.question.seat == "B"


@pytest.mark.parametrize("edit", ["", "give A", "give A gold", "coins Z 1", "coins A nan", "turn"])
def test_a_bad_edit_changes_nothing(edit):
    game = market()
    with pytest.raises(tb.BadPosition):
        game.edit(edit)
    assert game.steps == 0


def test_notes_name_cards_as_they_are_drawn_or_played():
    notes = "A: card silk\nA: draw\nA: card jade\nB: sell silk\nA: sell jade\nB: pass\nA: sell silk"
    entered = tb.enter(Market(), notes, 2)
    assert entered.fault is None
    assert entered.game.view()["seats"] == {"A": {"coins": 9}, "B": {"coins": 3}}
    assert Counter(c for z in zones(entered.game).values() for c in z)["silk"] == 3
    assert tb.enter(Market(), "A: card jade\nB: card jade", 2).fault.line == 2


def test_a_variant_of_an_own_game_is_edited_too():
    class Subsidy(Market):
        def set_up(self, table):
            super().set_up(table)
            table.bank = 50

    game = tb.new_game(Subsidy(), seed=1, position={"zones": {"A": [], "B": []}})
    game.edit("give A silk")
    assert game.question.choices[0] == "sell silk"
    assert game.view()["numbers"] == {"bank": 50}
