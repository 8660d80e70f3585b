"""D19–D21: the penalty, the gift and the hunt."""

import pytest

from tests.rules.games.dragon.scenes import (
    DRAWN,
    asked,
    battle,
    chips,
    choices,
    discards,
    duel,
    hand,
    play,
    side,
)


def won(**given):
    """A has won, with Mages 9 and 10 wounded and a fresh Mage 7. B has a wounded Mage 8."""
    game = battle("mage-9 mage-10 mage-1 mage-7", "mage-2 mage-3 mage-8", **given)
    return duel(duel(duel(game, "mage-9", "mage-2"), "mage-10", "mage-3"), "mage-1", "mage-8")


def test_d19_a_beaten_defender_loses_life_and_a_beaten_attacker_prestige():
    assert [chips(battle("mage-1", ""), name) for name in "AB"] == [(5, 5), (4, 5)]
    assert [chips(battle("", "mage-1"), name) for name in "AB"] == [(5, 4), (5, 5)]


def test_d19_the_penalties_are_options():
    assert chips(battle("mage-1", "", options={"defender_penalty": 3}), "B") == (2, 5)
    assert chips(battle("", "mage-1", options={"attacker_penalty": 2}), "A") == (5, 3)


def test_d19_the_losers_wounded_are_discarded_or_go_to_hand():
    game = won()
    assert (hand(game, "B"), discards(game)) == ([], ["mage-1", "mage-2", "mage-3", "mage-8"])
    assert hand(won(options={"loser_wounded": "hand"}), "B") == ["mage-8"]


def test_d19_a_dead_loser_keeps_no_wounded():
    game = won(B={"life": 1}, options={"loser_wounded": "hand"})
    assert hand(game, "B") == []
    assert "mage-8" in discards(game)


def test_d19_death_comes_before_the_gift_and_the_gift_before_the_hunt():
    game = won(B={"life": 1})
    assert choices(game) == ["discard wounded", "gift C"]
    assert asked(play(game, "gift C")) == ("A", "hunt")


def test_d19_the_game_ends_before_any_gift_or_hunt():
    game = won(B={"life": 1}, C={"life": 0})
    assert (game.question, game.result.winners) == (None, ["A"])


def test_d20_all_the_wounded_go_to_one_player_for_one_life():
    game = won()
    assert choices(game) == ["discard wounded", "gift B", "gift C"]
    game.play("gift B")
    assert (hand(game, "B"), chips(game, "A")) == (["mage-10", "mage-9"], (6, 5))
    assert asked(game) == ("A", "hunt")


def test_d20_discarding_earns_nothing():
    game = play(won(), "discard wounded")
    assert chips(game, "A") == (5, 5)
    assert {"mage-9", "mage-10"} <= set(discards(game))


def test_d20_there_is_no_gift_without_wounded():
    assert asked(battle("mage-1", "")) == ("A", "hunt")


def test_d20_the_reward_is_an_option():
    assert chips(play(won(options={"gift_life": 3}), "gift C"), "A") == (8, 5)


def test_d21_the_whole_line_is_chosen_before_a_card_is_turned():
    game = battle("mage-1 infantry-1", "", deck=["red-dragon", "cavalry-1"])
    size = len(game.view()["deck"])
    game.play("hunt mage-1")
    assert (choices(game), len(game.view()["deck"])) == (["hunt infantry-1"], size)
    assert side(game, "attacker", "C")["hunters"] == ["mage-1"]
    game.play("hunt infantry-1")
    assert hand(game, "A") == ["infantry-1", "mage-1", "red-dragon", DRAWN]
    assert discards(game) == ["cavalry-1"]
    assert chips(game, "A") == (5, 5)


@pytest.mark.parametrize(
    ("hunter", "prey", "options", "caught"),
    [
        ("infantry-1", "spearman-10", {}, True),
        ("infantry-1", "cavalry-1", {}, False),
        ("mage-2", "mage-1", {}, True),
        ("mage-2", "mage-2", {}, False),
        ("red-dragon", "green-dragon", {}, True),
        ("hermit", "mage-1", {}, False),
        ("red-dragon", "hermit", {}, False),
        ("infantry-1", "spearman-10", {"hunt": "type"}, True),
        ("mage-2", "mage-1", {"hunt": "type"}, False),
        ("red-dragon", "green-dragon", {"hunt": "type"}, False),
        ("hermit", "mage-1", {"hermit_hunts": True}, True),
        ("hermit", "mage-1", {"hermit_hunts": True, "hunt": "type"}, True),
        ("hermit", "hermit", {"hermit_hunts": True}, False),
    ],
)
def test_d21_what_a_hunter_captures(hunter, prey, options, caught):
    game = play(battle(hunter, "", deck=[prey], options=options), f"hunt {hunter}")
    assert hand(game, "A") == sorted([hunter, DRAWN] + [prey] * caught)
    assert discards(game) == [prey] * (not caught)
    assert (chips(game, "A"), asked(game)) == ((5, 5), ("B", "reroll"))


def test_d21_bans_do_not_apply():
    game = play(battle("cavalry-1", "", to=3, deck=["infantry-1"]), "hunt cavalry-1")
    assert "infantry-1" in hand(game, "A")


def test_d21_a_miss_is_discarded_in_time_to_be_turned_up_again():
    game = battle(
        "red-dragon white-dragon",
        "",
        C={"hand": ["green-dragon"]},
        B={"hand": ["white-dragon", "green-dragon"]},
        position={"deck": ["red-dragon"]},
        options={"troop_copies": 0, "dragon_copies": 2, "hermits": 0, "draw": 0, "hand": 0},
    )
    play(game, "hunt red-dragon, hunt white-dragon")
    assert hand(game, "A") == ["red-dragon", "red-dragon", "white-dragon"]


def test_d21_with_no_cards_left_the_hunters_go_home():
    game = battle(
        "hermit",
        "",
        position={"deck": []},
        options={"troop_copies": 0, "dragon_copies": 0, "hermits": 1, "hand": 0},
    )
    assert hand(play(game, "hunt hermit"), "A") == ["hermit"]
