"""D12–D18: from the attack to the end of the battle."""

import pytest

from tests.rules.games.dragon.scenes import (
    DRAWN,
    accept,
    asked,
    askers,
    attack,
    battle,
    chips,
    choices,
    deploy,
    discards,
    duel,
    hand,
    one_duel,
    play,
    scene,
    side,
    vote,
)

DEAD = {"life": 0, "prestige": 1}


def limits(game):
    return side(game, "attacker")["limit"], side(game, "defender")["limit"]


def test_d12_one_other_player_in_range_may_be_named():
    game = scene(to=3, A={"life": 1}, B={"location": 3}, C={"location": 5}, D={"location": 2})
    assert choices(game) == ["attack B", "attack D", "pass"]


def test_d12_an_attack_cannot_be_called_off():
    assert attack().why_not("pass") is not None


def test_d13_all_with_prestige_vote_in_seat_order_from_the_attacker():
    rich = {"prestige": 1, "location": 2}
    game = play(accept(scene(A=rich, C=rich, D=rich, position={"turn": "C"})), "attack A")
    assert askers(game, "vote", "vote attacker") == "CDA"


def test_d13_votes_weigh_prestige_and_spend_nothing():
    game = attack(A={"prestige": 2}, B={"prestige": 3}, C={"prestige": 4})
    assert choices(game) == ["vote attacker", "vote defender"]
    play(game, "vote attacker, vote defender, vote attacker")
    assert limits(game) == (6, 3)
    assert [chips(game, name)[1] for name in "ABC"] == [2, 3, 4]


def test_d13_you_may_vote_against_yourself():
    assert limits(play(attack(A={"prestige": 2}), "vote defender, vote attacker")) == (5, 2)


def test_d14_votes_limit_the_army():
    game = vote(attack("mage-1 mage-1 mage-2", A={"prestige": 2}))
    assert choices(game) == ["deploy mage-1", "deploy mage-2", f"deploy {DRAWN}", "done"]
    game.play("deploy mage-2")
    assert choices(game) == ["deploy mage-1", f"deploy {DRAWN}", "done"]
    game.play("deploy mage-1")
    assert (asked(game), choices(game)) == (("A", "deploy"), ["done"])


def test_d14_both_are_asked_even_with_no_votes():
    game = attack("mage-1", "mage-2", A={"prestige": 0}, B={"prestige": 0})
    assert choices(game) == ["done"]
    game.play("done")
    assert (asked(game), choices(game)) == (("B", "deploy"), ["done"])


def test_d14_only_your_own_location_bans():
    game = vote(attack("infantry-1 cavalry-1", "infantry-2 cavalry-2", to=3, B={"location": 5}))
    assert choices(game) == ["deploy cavalry-1", f"deploy {DRAWN}", "done"]
    game.play("done")
    assert choices(game) == ["deploy infantry-2", "done"]


@pytest.mark.parametrize("deployment", ["sealed", "attacker_first"])
def test_d14_cards_stay_in_hand_until_both_are_done(deployment):
    game = deploy(vote(attack("mage-1", "mage-2", options={"deployment": deployment})), "mage-1")
    game.play("deploy mage-2")
    assert (hand(game, "A"), hand(game, "B")) == (["mage-1", DRAWN], ["mage-2"])
    game.play("done")
    assert (hand(game, "A"), hand(game, "B")) == ([DRAWN], [])
    assert side(game, "attacker", "C")["hidden"] == [None]
    assert side(game, "defender", "C")["fresh"] == ["mage-2"]


def test_d15_the_attacker_leads_and_the_defender_must_answer():
    game = battle("mage-9 mage-9 mage-8", "mage-1 mage-2")
    assert (asked(game), choices(game)) == (("A", "lead"), ["lead mage-8", "lead mage-9"])
    game.play("lead mage-8")
    assert (asked(game), choices(game)) == (("B", "answer"), ["answer mage-1", "answer mage-2"])
    assert side(game, "attacker", "C")["duelling"] == "mage-8"


@pytest.mark.parametrize("card", ["mage-9", "hermit"])
def test_d15_the_winner_sits_out_and_the_attacker_leads_again(card):
    assert choices(one_duel(card, "mage-7")) == ["lead cavalry-9"]
    assert choices(play(one_duel("mage-7", card), "lead cavalry-9")) == ["answer cavalry-8"]


@pytest.mark.parametrize(
    ("lead", "answer", "options", "earned"),
    [
        ("red-dragon", "infantry-9", {}, (1, 0)),
        ("infantry-9", "red-dragon", {}, (0, 1)),
        ("red-dragon", "mage-9", {}, (0, 3)),
        ("red-dragon", "green-dragon", {}, (4, 0)),
        ("red-dragon", "red-dragon", {}, (3, 3)),
        ("hermit", "red-dragon", {}, (0, 0)),
        ("infantry-9", "mage-9", {}, (0, 0)),
        ("red-dragon", "red-dragon", {"mutual_dragon_kill": False}, (0, 0)),
        ("red-dragon", "green-dragon", {"dragon_win_prestige": 2}, (5, 0)),
        ("red-dragon", "green-dragon", {"dragon_kill_prestige": 7}, (8, 0)),
    ],
)
def test_d16_dragon_prestige_is_paid_at_once(lead, answer, options, earned):
    game = one_duel(lead, answer, options=options)
    assert (chips(game, "A")[1] - 5, chips(game, "B")[1] - 5) == earned
    assert limits(game) == (5, 5)


@pytest.mark.parametrize(
    ("value", "die", "recovers"),
    [(1, 1, True), (4, 3, False), (4, 4, True), (6, 5, False), (6, 6, True)],
)
def test_d17_a_die_of_at_least_its_value_makes_the_winner_fresh(value, die, recovers):
    card = f"infantry-{value}"
    game = one_duel(card, "mage-9", dice=[die])
    assert game.question.rule == "D17"
    assert (f"lead {card}" in accept(game).question.choices) == recovers


@pytest.mark.parametrize("card", ["infantry-7", "red-dragon", "hermit"])
def test_d17_other_winners_do_not_roll(card):
    assert asked(one_duel(card, "spearman-1")) == ("A", "lead")


def test_d17_the_highest_value_is_an_option():
    assert asked(one_duel("mage-4", "mage-1", options={"recovery_value": 3})) == ("A", "lead")
    assert asked(one_duel("mage-3", "mage-1", options={"recovery_value": 3})) == ("A", "reroll")


@pytest.mark.parametrize(("who", "seats"), [("anyone", "BCA"), ("dead", "C"), ("nobody", "")])
def test_d17_rerolls_are_offered_from_the_owner(who, seats):
    game = one_duel("mage-1", "mage-4", C=DEAD, options={"recovery_reroll": who})
    assert askers(game, "reroll", "accept") == seats


def test_d17_a_reroll_costs_prestige_and_replaces_the_die():
    game = accept(play(one_duel("mage-4", "mage-1", dice=[6, 3]), "accept, reroll"))
    assert (side(game, "attacker")["wounded"], chips(game, "B")) == (["mage-4"], (5, 4))


def test_d18_fresh_troops_beat_any_number_of_wounded():
    game = battle("mage-9 mage-10", "mage-1 mage-2 mage-3")
    duel(duel(game, "mage-9", "mage-1"), "mage-10", "mage-2")
    assert (asked(game), chips(game, "A")) == (("B", "hunt"), (5, 4))


def test_d18_with_no_fresh_troops_the_wounded_fight_on():
    game = battle("mage-9 mage-1", "mage-2 mage-8")
    duel(duel(game, "mage-9", "mage-2"), "mage-1", "mage-8")
    assert choices(game) == ["lead mage-9"]
    duel(game, "mage-9", "mage-8")
    assert (asked(game), chips(game, "B")) == (("A", "hunt"), (4, 5))


def test_d18_something_beats_nothing_before_any_duel():
    assert asked(battle("mage-1", "")) == ("A", "hunt")
    assert asked(battle("", "mage-1")) == ("B", "hunt")


def test_d18_a_draw_has_no_penalty_gift_or_hunt():
    for game in battle(), duel(battle("mage-1", "mage-1"), "mage-1", "mage-1"):
        assert asked(game) == ("B", "reroll")
        assert chips(game, "A") == chips(game, "B") == (5, 5)
    assert discards(game) == ["mage-1", "mage-1"]


def test_d18_a_lone_wounded_troop_gets_up_and_wins():
    game = duel(battle("mage-9", "mage-1"), "mage-9", "mage-1")
    assert (choices(game), chips(game, "B")) == (["hunt mage-9"], (4, 5))
