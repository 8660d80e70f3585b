"""Samples: the unseen cards dealt again, true to all that the viewer knows."""

from collections import Counter
from random import Random

import pytest

import tablebook as tb
from tests.rules.games.dragon.scenes import (
    attack,
    battle,
    deploy,
    duel,
    hand,
    play,
    second_battle,
    side,
    vote,
)


def samples(game, viewer, count=30):
    dealt = [game.sample(viewer, seed) for seed in range(count)]
    assert all(sample.view(viewer).to_dict() == game.view(viewer).to_dict() for sample in dealt)
    return dealt


def every_card(game):
    view = game.view(tb.REFEREE)
    cards = view["deck"] + view["discard"]
    cards += [card for player in view["seats"].values() for card in player["hand"]]
    for army in view["battle"]["sides"].values() if view["battle"] else ():
        cards += army["hidden"] + army["fresh"] + army["wounded"] + army["hunters"]
        cards += filter(None, [army["duelling"]])
    return Counter(cards)


def test_unseen_hands_and_troops_vary():
    dealt = samples(battle("mage-1 mage-2", "mage-3"), "B")
    assert len({tuple(side(sample, "attacker")["hidden"]) for sample in dealt}) > 20
    assert len({tuple(hand(sample, "A")) for sample in dealt}) > 10


@pytest.mark.parametrize("deployment", ["sealed", "attacker_first"])
def test_troops_keep_to_the_terrain_ban(deployment):
    army = "mage-1 mage-2 mage-3"
    game = deploy(vote(attack(army, "mage-4", to=3, options={"deployment": deployment})), army)
    dealt = [deploy(sample, "mage-4") for sample in samples(game, "B")]
    dealt += samples(deploy(game, "mage-4"), "B")
    troops = {card for sample in dealt for card in side(sample, "attacker")["hidden"]}
    assert len(troops) > 10
    assert not [card for card in troops if card.startswith("infantry")]


def test_a_huge_army_keeps_to_the_ban_too():
    kinds = ("spearman", "cavalry", "mage")
    army = " ".join([f"{kind}-{n}" for kind in kinds for n in range(1, 8)] * 2)
    army += " red-dragon green-dragon white-dragon" * 8
    game = battle(army, "mage-9", to=3, A={"prestige": 66})
    for sample in samples(game, "B", 3):
        assert "infantry" not in str(side(sample, "attacker")["hidden"])
        assert every_card(sample) == every_card(game)


def test_a_remembered_card_may_be_in_hand_or_face_down_and_nowhere_else():
    places = Counter()
    for sample in samples(second_battle("mage-10 mage-9"), "B"):
        face_down = "infantry-1" in side(sample, "attacker")["hidden"]
        assert face_down or "infantry-1" in hand(sample, "A")
        places[face_down] += 1
    assert len(places) == 2


def test_a_card_sent_home_by_a_hermit_stays_in_hand():
    game = duel(second_battle("infantry-1 mage-9 mage-10"), "mage-10", "hermit")
    assert all("mage-10" in hand(sample, "A") for sample in samples(game, "B"))


def test_a_gift_stays_where_it_went():
    game = play(duel(battle("mage-9 mage-10", "mage-1"), "mage-9", "mage-1"), "gift C")
    assert all(hand(sample, "C") == ["mage-9"] for sample in samples(game, "B"))


def test_reshuffled_cards_never_turn_up_in_an_older_hand():
    dragons = ["green-dragon", "red-dragon", "white-dragon"]
    seats = {"A": {"hand": []}, "B": {"hand": ["hermit"] * 4}, "C": {"hand": []}}
    options = {"troop_copies": 0, "dragon_copies": 1, "hand": 0}
    game = tb.new_game(
        "dragon", position={"discard": dragons, "seats": seats}, options=options, seed=1
    )
    dealt = samples(game, "C")
    assert all(hand(sample, "B") == ["hermit"] * 4 for sample in dealt)
    assert sorted({hand(sample, "A")[0] for sample in dealt}) == dragons


def test_your_own_sealed_vote_is_kept_and_others_vary():
    game = play(attack(C={"prestige": 1}), "vote attacker, vote defender")
    votes = [
        play(sample, "vote attacker").view()["battle"]["votes"] for sample in samples(game, "B")
    ]
    assert {cast["B"]["side"] for cast in votes} == {"defender"}
    assert {cast["A"]["side"] for cast in votes} == {"attacker", "defender"}


def test_the_size_of_a_sealed_army_varies():
    game = deploy(vote(attack("mage-1 mage-2", "mage-3")), "mage-1")
    dealt = [deploy(sample, "mage-3") for sample in samples(game, "B")]
    assert len({len(side(sample, "attacker")["hidden"]) for sample in dealt}) > 2


@pytest.mark.parametrize("deployment", ["sealed", "attacker_first"])
@pytest.mark.parametrize("seed", range(3))
def test_samples_keep_the_view_and_the_cards_all_game(seed, deployment):
    # A small deck and much prestige, for big battles, many Hermits and many reshuffles.
    options = {"highest_value": 2, "dragon_copies": 2, "hermits": 8, "prestige": 4}
    options |= {"deployment": deployment, "max_turns": 25}
    game, rng = (
        tb.new_game("dragon", players=3, seed=seed, options=options, record=False),
        Random(seed),
    )
    cards = every_card(game)
    while game.question:
        if game.question.kind != "reroll":
            viewer = rng.choice([*game.seats, tb.SPECTATOR])
            sample = game.sample(viewer, seed)
            assert sample.view(viewer).to_dict() == game.view(viewer).to_dict()
            assert every_card(sample) == cards
        bold = [choice for choice in game.question.choices if choice not in ("reroll", "pass")]
        game.play(rng.choice(bold or ["pass"]))
