"""A piece of a view is what the whole part holds there, so it can tell a bot nothing more."""

from random import Random

import pytest

import tablebook as tb
from tablebook_rules.engine.play.views import outline_of, piece_of

PARTS = {"dragon": ("seats", "battle"), "moonlit": ("seats", "spent", "plans")}


@pytest.mark.parametrize("name", PARTS)
def test_every_piece_agrees_with_its_part(name):
    game, rng, compared = tb.new_game(name, players=3, seed=5, record=False), Random(5), set()
    for _step in range(400):
        if game.question is None:
            break
        viewer = rng.choice(game.seats)
        whole, late = game.view(viewer).to_dict(), game.view(viewer)
        for part in PARTS[name]:
            for key, value in (whole[part] or {}).items():
                assert piece_of(game.view(viewer), part, key) == value
                compared.add(part)
        game.play(rng.choice(game.question.choices))
    assert piece_of(late, "seats", viewer) == whole["seats"][viewer]
    assert compared == set(PARTS[name])


def test_an_outline_lacks_only_the_items_of_others():
    game, rng = tb.new_game("moonlit", players=3, seed=5, record=False), Random(5)
    for _step in range(100):
        seats = game.view("A")["seats"]
        for seat, outline in outline_of(game.view("A"), "seats").items():
            assert outline == {k: v for k, v in seats[seat].items() if seat == "A" or k != "items"}
        game.play(rng.choice(game.question.choices))
