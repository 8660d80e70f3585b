"""The view's types tell the truth, so that what mypy allows is really there."""

from random import Random
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import pytest

import tablebook as tb
from tablebook_rules.engine.play.game import table_of
from tablebook_rules.games.moonlit.bot import HeuristicBot
from tablebook_rules.games.moonlit.rules.view_parts import MoonlitView, Printed


def fits(value, kind):
    origin, inner = get_origin(kind), get_args(kind)
    if is_typeddict(kind):
        hints = get_type_hints(kind)
        # A card may have numbers that only its own rule reads.
        others = int if kind is Printed else None
        return kind.__required_keys__ <= value.keys() and all(
            fits(part, hints.get(key, others)) for key, part in value.items()
        )
    if origin in (Union, UnionType):
        return type(None) in inner if value is None else fits(value, inner[0])
    if origin is Literal:
        return value in inner
    if origin is list:
        return type(value) is list and all(fits(each, inner[0]) for each in value)
    if origin is dict:
        return all(fits(key, inner[0]) and fits(each, inner[1]) for key, each in value.items())
    return kind is Any or type(value) is kind or (kind is float and type(value) is int)


@pytest.mark.parametrize("dice", [None, "typed"])
def test_every_view_of_a_bot_game_is_as_typed(dice):
    options = {"board_size": 8, "max_rounds": 6}
    game, rng = tb.new_game("moonlit", players=3, seed=2, options=options, dice=dice), Random(0)
    while True:
        for viewer in "A", "spectator":
            assert fits(game.view(viewer).to_dict(), MoonlitView)
        if not (question := game.question):
            break
        if question.seat == "referee":
            game.play(rng.choice(question.choices))
        else:
            game.play(HeuristicBot().choose(game.view(question.seat), rng))


def test_a_view_with_a_part_missing_or_unknown_does_not_fit():
    view = tb.new_game("moonlit", players=2, seed=1).view("A").to_dict()
    assert not fits(view | {"weather": "rain"}, MoonlitView)
    del view["seats"]["A"]["hp"]
    assert not fits(view, MoonlitView)


def test_a_seat_shows_the_attack_and_speed_that_the_rules_use():
    options = {"items.rage-potion.copies": 12}
    game, rng = tb.new_game("moonlit", players=4, seed=3, options=options, record=False), Random(0)
    changed = set()
    while game.question and game.view()["round"] < 12:
        table = table_of(game)
        for seat, shown in game.view()["seats"].items():
            player = table.players[seat]
            changed |= {change.stat for change in player.changes} - {"hp"}
            for stat in "attack", "speed":
                assert shown[stat] == table.stat(player, stat)
        if "use rage-potion" in game.question.choices:
            game.play("use rage-potion")
        else:
            game.play(HeuristicBot().choose(game.view(game.question.seat), rng))
    assert changed == {"attack", "speed"}
