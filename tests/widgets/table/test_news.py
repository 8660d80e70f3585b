"""The summary of what has happened, and prompts that say what is left."""

from random import Random

import pytest
from ipywidgets import Button

import tablebook as tb
from tablebook.moonlit import Moonlit
from tests.kuhn import Kuhn
from tests.rules.games.moonlit.scenes import DEAD, HIT, MISS, scene, up
from tests.widgets.screen import (
    TO_VOTE,
    enter,
    labelled,
    make_a_move,
    notice,
    press,
    take_screen,
    text,
)

TYPE = "Or type a move, then Enter"


def news(table):
    return text(table._summary)


def prompt(table):
    return text(table._stage._prompt)


def play(table, *choices):
    for choice in choices:
        if table._screen.curtain:
            take_screen(table)
        enter(table, TYPE, choice)
        assert not notice(table)


def rout():
    """A, with a Dragon, is about to attack B, who has no troops. C looks on."""
    seats = {
        "A": {"prestige": 2, "hand": ["red-dragon"]},
        "B": {"prestige": 2, "location": 4, "hand": []},
        "C": {"prestige": 1, "location": 9, "hand": []},
    }
    position = {"ring": list(range(2, 13)), "deck": ["infantry-1"] * 2, "seats": seats}
    return tb.new_game("dragon", seed=1, position=position, dice=[1, 2, 4, 5])


def fight_it_out(table):
    wanted = ("attack B", "vote attacker", "deploy red-dragon", "accept", "done", "discard wounded")
    while table.game.view()["turn"] == "A":
        choices = table.game.question.choices
        play(table, next((choice for choice in wanted if choice in choices), choices[0]))


def test_each_human_hears_of_a_battle_in_their_own_terms():
    table = tb.Table(rout(), autosave=False)
    fight_it_out(table)
    assert news(table).startswith("Since B last chose A attacked B, and won.")
    take_screen(table)
    assert "A attacked you, and won." in news(table)
    assert "You, in all: Life −1 (now 4)" in news(table)
    play(table, "accept")
    assert "You" not in news(table)
    take_screen(table)
    assert table.viewer == "C"
    assert "A attacked B, and won." in news(table)
    assert "Life: B −1." in news(table)


def test_a_choice_clears_only_that_seat_s_news_and_undo_brings_it_back():
    table = tb.Table(rout(), autosave=False)
    fight_it_out(table)
    take_screen(table)
    seat, before = table.viewer, news(table)
    assert "and won" in before
    play(table, "accept")
    table.viewer = seat
    assert "and won" not in news(table)
    table.viewer = "C"
    assert "and won" in news(table)
    press(table, "Undo")
    table.viewer = seat
    assert news(table) == before


@pytest.mark.parametrize("name", ["dragon", "moonlit"])
def test_a_resumed_game_has_the_same_news_though_answers_were_automatic(name, tmp_path):
    bots, path = dict.fromkeys("BCD", "heuristic"), tmp_path / "game.jsonl"
    table, rng = (
        tb.Table(tb.new_game(name, 4, seed=3), bots, auto_pass=True, autosave=path),
        Random(1),
    )
    heard = set()
    for move in range(12):
        make_a_move(table, rng)
        heard.add(news(table))
        if move % 3 == 2:
            assert news(tb.Table(path, autosave=False)) == news(table)
    assert len(heard) > 2


def test_an_automatic_answer_is_not_a_choice():
    game = rout()
    for choice in TO_VOTE[:2]:
        game.play(choice)
    table = tb.Table(game, viewer=tb.REFEREE, auto_pass=True, autosave=False)
    fight_it_out(table)
    assert table.game.question.kind != "reroll"
    table.viewer = "C"
    assert "A attacked B, and won." in news(table)


def test_a_card_drawn_is_news_only_to_whoever_saw_it():
    table = tb.Table(tb.new_game("dragon", 3, seed=7), autosave=False, viewer=tb.REFEREE)
    rng = Random(0)
    while not (drawn := [e for e in table.game.events(tb.REFEREE) if e.kind == "drew"]):
        make_a_move(table, rng)
    for seat in "ABC":
        table.viewer = seat
        card = table.game.view().words.name(drawn[0].data["card"])
        assert (card in news(table)) == (seat == drawn[0].data["seat"])


def test_a_melee_is_one_line_and_a_death_another():
    table = tb.Table(scene(*HIT), viewer="A", autosave=False)
    play(table, "attack B")
    assert "You attacked B, and won. B died." in news(table)
    chinese = tb.Table(table.game, viewer="B", autosave=False, language="zh")
    assert "A 攻击了你，并获胜。" in news(chinese)


def test_another_game_gets_its_own_log_lines():
    table = tb.Table(tb.new_game(Kuhn(), seed=1), {"B": "random"}, autosave=False)
    while table.game.question:
        make_a_move(table, Random(0))
    assert str(table.game.events("A")[-1]) in news(table)


class Busy(Moonlit):
    def actions(self, table, player):
        """In your turn you have one move and two actions."""
        return 2


def test_the_prompt_counts_what_is_left_of_a_turn():
    trees = {"d5": "tree", "f5": "tree", "j1": "chest"}
    seats = {
        "A": {"character": "mulan", "square": "e5"},
        "B": {"character": "alice", "square": "j9"},
    }
    seats = {seat: given | {"identity": "magician"} for seat, given in seats.items()}
    game = tb.new_game(Busy(), seed=1, position={"size": 10, "tokens": trees, "seats": seats})
    table = tb.Table(game, viewer="A", skip_forced=False, autosave=False)
    assert "Left this turn: 1 move, 2 actions," in prompt(table)
    play(table, "chop d5")
    assert "Left this turn: 1 move, 1 action," in prompt(table)
    play(table, "chop f5")
    assert "Left this turn: 1 move, and" in prompt(table)
    play(table, "move", "to e6")
    assert "No move or action is left" in prompt(table)
    assert "A has no move or action left" in prompt(tb.Replay(game, step=game.steps))


def test_a_thrall_and_its_master_are_both_told():
    table = tb.Table(scene(A={"items": up("talisman")}, B=DEAD), viewer="A", autosave=False)
    play(table, "use talisman")
    if table.game.question.kind == "target":
        play(table, "target B")
    assert "B is back as your thrall" in news(table)
    play(table, "end")
    assert "Play your thrall, B" in prompt(table)
    table.viewer = "B"
    assert "You are back as A's thrall" in news(table)
    assert "A plays your pawn You are A's thrall" in prompt(table)


def test_a_shot_that_misses_is_news_to_the_shooter():
    table = tb.Table(scene(*MISS, A={"items": up("pistol")}), viewer="A", autosave=False)
    play(table, "use pistol", "aim north")
    assert "You missed B." in news(table)


def test_a_winner_is_told_so():
    table = tb.Table(tb.new_game(Kuhn(), seed=1), {"B": "random"}, autosave=False)
    while table.game.question:
        make_a_move(table, Random(0))
    for seat in "AB":
        table.viewer = seat
        assert ("you win" in prompt(table)) == (seat in table.game.result.winners)


def test_whoever_sits_out_a_round_hears_the_latest_and_may_skip_ahead():
    game = tb.new_game("moonlit", 4, seed=2)
    table = tb.Table(game, dict.fromkeys("BCD", "heuristic"), autosave=False)
    press(table, "Set up for me", "Pause")
    game.edit("hp A 0")
    table.refresh()
    assert not labelled(table, Button, "Skip ahead")
    press(table, *["Step a turn"] * 6)
    told = [event for event, is_new in table._screen.newest_events() if is_new]
    assert sum(event.kind == "turn" for event in told) == 5
    press(table, "Skip ahead")
    assert game.question is None or game.question.seat == "A"
