"""D5–D7: one card against one."""

import pytest

from tests.rules.games.dragon.scenes import DRAWN, battle, discards, duel, hand, one_duel, side

KINDS = ("infantry", "spearman", "cavalry", "mage")
BOX = {f"{kind}-{value}": 2 for kind in KINDS for value in range(1, 11)}
BOX |= {"red-dragon": 8, "green-dragon": 8, "white-dragon": 8, "hermit": 4}


def winner(lead, answer):
    view = duel(battle(lead, answer), lead, answer).view()
    return (view["battle"] or view["last_battle"])["duels"][0]["winner"]


def check_kill(stronger, weaker):
    for lead, answer, role in (stronger, weaker, "attacker"), (weaker, stronger, "defender"):
        game = one_duel(lead, answer)
        assert side(game, role)["wounded"] == [stronger]
        assert discards(game) == [weaker]


@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [
        ("infantry-1", "spearman-10"),
        ("spearman-1", "cavalry-10"),
        ("cavalry-1", "infantry-10"),
        ("mage-1", "red-dragon"),
        ("mage-1", "green-dragon"),
        ("mage-1", "white-dragon"),
        ("red-dragon", "infantry-10"),
        ("green-dragon", "spearman-10"),
        ("white-dragon", "cavalry-10"),
        ("infantry-1", "mage-10"),
        ("spearman-1", "mage-10"),
        ("cavalry-1", "mage-10"),
    ],
)
def test_d5_type_decides_whatever_the_values(stronger, weaker):
    check_kill(stronger, weaker)


@pytest.mark.parametrize(
    ("stronger", "weaker"),
    [
        ("infantry-10", "infantry-9"),
        ("spearman-2", "spearman-1"),
        ("cavalry-10", "cavalry-2"),
        ("mage-7", "mage-6"),
        ("red-dragon", "green-dragon"),
        ("green-dragon", "white-dragon"),
        ("white-dragon", "red-dragon"),
    ],
)
def test_d6_value_or_colour_decides_within_a_type(stronger, weaker):
    check_kill(stronger, weaker)


@pytest.mark.parametrize("card", ["mage-3", "green-dragon"])
def test_d6_identical_cards_both_die(card):
    game = one_duel(card, card)
    assert discards(game) == [card, card]
    assert side(game, "attacker")["wounded"] == side(game, "defender")["wounded"] == []


@pytest.mark.parametrize("card", ["infantry-10", "mage-1", "red-dragon"])
def test_d7_a_hermit_sends_any_card_home(card):
    game = one_duel("hermit", card)
    assert (side(game, "attacker")["wounded"], hand(game, "B")) == (["hermit"], [card])
    assert discards(game) == []
    game = one_duel(card, "hermit")
    assert (side(game, "defender")["wounded"], hand(game, "A")) == (["hermit"], [card, DRAWN])


def test_d7_two_hermits_both_go_home():
    game = one_duel("hermit", "hermit")
    assert (hand(game, "A"), hand(game, "B")) == (["hermit", DRAWN], ["hermit"])
    assert side(game, "attacker")["wounded"] == side(game, "defender")["wounded"] == []


@pytest.mark.parametrize(
    ("card", "wins"),
    [("infantry-1", 40), ("infantry-10", 58), ("red-dragon", 68), ("hermit", 104)],
)
def test_known_values(card, wins):
    others = BOX | {card: BOX[card] - 1}
    assert sum(n for other, n in others.items() if winner(card, other) == "attacker") == wins
