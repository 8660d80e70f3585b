"""A view has the shape that its type declares, so what mypy passes can be read."""

from collections.abc import Sequence
from random import Random
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import tablebook as tb
from tablebook_rules.games.dragon.rules.view_parts import DragonView


def fits(value, kind):
    origin, parts = get_origin(kind), get_args(kind)
    if is_typeddict(kind):
        keys = get_type_hints(kind)
        same_keys = isinstance(value, dict) and value.keys() == keys.keys()
        return same_keys and all(fits(value[key], keys[key]) for key in keys)
    if origin in (Union, UnionType):
        return any(fits(value, part) for part in parts)
    if origin is Literal:
        return value in parts
    if origin in (list, Sequence):
        return isinstance(value, list) and all(fits(each, parts[0]) for each in value)
    if origin is dict:
        return isinstance(value, dict) and all(
            fits(key, parts[0]) and fits(each, parts[1]) for key, each in value.items()
        )
    return kind is Any or isinstance(value, (int, float) if kind is float else kind)


def test_every_view_of_a_game_fits_its_type():
    game, rng = (
        tb.new_game("dragon", players=3, seed=2, options={"prestige": 3, "life": 2}),
        Random(0),
    )
    kinds = set()
    while question := game.question:
        kinds.add(question.kind)
        game.play("accept" if question.kind == "reroll" else rng.choice(question.choices))
        assert fits(game.view("A").to_dict(), DragonView)
    assert {"vote", "deploy", "lead", "answer", "hunt"} <= kinds
