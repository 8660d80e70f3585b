"""Combat: M13 to M19."""

from fractions import Fraction
from itertools import product

import pytest

from tests.rules.games.moonlit.scenes import (
    STURDY,
    asked,
    choices,
    down,
    happened,
    hps,
    offered,
    play,
    seat,
    stage,
    table,
    up,
)

DICE = list(product(range(1, 7), repeat=2))
HIT, MISS = [6, 1], [1, 6]
SNIPER = {"items": up("sniper-rifle")}


def odds(game, choice, then=None, target="B"):
    (plan,) = [plan for plan in table(game, "plans", "A")[choice] if plan["then"] == then]
    return Fraction(*plan["targets"][target]["hit"]), plan["targets"][target]["damage"]


def test_m13_an_attack_check_hits_21_times_in_36():
    hits = [d for d in DICE if hps(play(stage(d, B=STURDY), "attack B"))[1] == 22]
    assert hits == [(mine, theirs) for mine, theirs in DICE if mine >= theirs]
    assert len(hits) == 21
    assert odds(stage(B=STURDY), "attack B") == (Fraction(21, 36), 8)


@pytest.mark.parametrize(
    ("dice", "left"), [(HIT + HIT, [6, 22]), (MISS + HIT, [6, 30]), (HIT + MISS, [8, 22])]
)
def test_m14_the_target_strikes_back_with_a_check_of_their_own(dice, left):
    assert hps(play(stage(dice, B=STURDY), "attack B"))[:2] == left


def test_m14_the_dead_do_not_strike_back():
    game = play(stage(HIT + HIT, B={"square": "c4"}), "attack B")
    assert (hps(game), asked(game)) == ([8, 0, 4], ("A", "turn"))


@pytest.mark.parametrize(
    ("race", "faster"), [([3, 4], "A"), ([3, 6], "B"), ([3, 5, 1, 6], "B"), ([1, 3, 6, 1], "A")]
)
def test_m14_die_plus_speed_picks_who_decides_and_ties_roll_again(race, faster):
    game = play(stage(MISS + MISS + race, B=STURDY), "attack B")
    assert (asked(game), choices(game)) == ((faster, "fight"), ["continue", "stop"])
    assert asked(play(game, "stop")) == ("A", "turn")
    assert not offered(game, "attack")


def test_m14_the_attacker_leads_every_exchange():
    game = stage(MISS + MISS + [1, 6] + HIT + MISS, B=STURDY)
    assert hps(play(game, "attack B, continue")) == [8, 22, 4]


@pytest.mark.parametrize(
    ("dice", "left"), [([4, 3], [8, 22]), ([3, 4], [6, 30]), ([3, 3], [6, 22])]
)
def test_m14_opposed_the_higher_deals_damage_and_a_tie_hurts_both(dice, left):
    game = play(stage([*dice, 1, 6], {"melee": "opposed"}, B=STURDY), "attack B")
    assert (hps(game)[:2], asked(game)) == (left, ("B", "fight"))


@pytest.mark.parametrize("melee", ["exchange", "opposed"])
def test_m14_the_trapped_deal_no_damage(melee):
    trap = {"tokens": {"c4": "encounter", "j1": "chest"}, "encounter_deck": ["pit-trap"]}
    game = stage([1, *MISS, *HIT], {"melee": melee}, B=STURDY, turn="B", **trap)
    assert hps(play(game, "trigger, end, end, attack B")) == [8, 30, 4]
    assert asked(game) == ("A", "fight")


def test_m14_a_death_ends_the_melee_even_if_it_is_escaped():
    game = play(stage(HIT + HIT, B={"character": "pinocchio", "square": "c4"}), "attack B")
    while game.question.kind != "turn":
        game.play("no")
    assert hps(game) == [8, 3, 4]
    assert not happened(game, "raced")


@pytest.mark.parametrize(("options", "limit"), [({}, 50), ({"max_exchanges": 2}, 2)])
def test_m14_the_last_allowed_exchange_has_no_speed_contest(options, limit):
    game = play(stage((MISS + MISS + HIT) * limit, options, B=STURDY), "attack B")
    for _ in range(limit - 1):
        game.play("continue")
    assert asked(game) == ("A", "turn")
    assert (len(happened(game, "struck")), len(happened(game, "raced"))) == (2 * limit, limit - 1)


def test_m14_allies_may_be_attacked_but_not_diagonally():
    ally = {"identity": "villager", "revealed": True}
    game = stage(A=ally, B=ally | STURDY, C={"square": "d4"})
    assert offered(game, "attack") == {"B"}


def test_m15_a_shot_has_the_cards_damage_and_no_counter_or_backstab():
    shooter = {"items": up("pistol", "dagger"), "identity": "werewolf", "revealed": True}
    game = stage([2, 2, *HIT], A=shooter, B=STURDY | {"heading": "north"})
    assert hps(play(game, "use pistol, aim north")) == [11, 28, 4]
    assert asked(game) == ("A", "turn")


@pytest.mark.parametrize(
    ("between", "left"),
    [
        ({"tokens": {"c4": "tree"}}, [4, 4]),
        ({"tokens": {"c4": "stone"}}, [4, 4]),
        ({"tokens": {"c4": "chest"}}, [2, 4]),
        ({"C": {"square": "c4"}}, [4, 2]),
        ({"C": {"square": "c4", "hp": 0}}, [2, 0]),
    ],
)
def test_m15_obstacles_and_living_pawns_block(between, left):
    game = stage(HIT + HIT, A={"items": up("pistol")}, B={"square": "c6"}, **between)
    assert hps(play(game, "use pistol, aim north"))[1:] == left


@pytest.mark.parametrize(("stones", "left"), [(["c4", "d3"], 25), (["d4"], 30)])
def test_m15_a_diagonal_tests_only_the_squares_on_it(stones, left):
    tokens = dict.fromkeys(stones, "stone")
    game = stage([3, 1], A=SNIPER, B=STURDY | {"square": "e5"}, tokens=tokens)
    assert hps(play(game, "use sniper-rifle, aim northeast"))[1] == left


@pytest.mark.parametrize(
    ("heading", "damage"), [("north", 54), ("south", 9), ("east", 9), (None, 9)]
)
def test_m16_a_werewolf_mulan_with_a_dagger_backstabs_for_54(heading, damage):
    wolf = {"identity": "werewolf", "revealed": True, "items": up("dagger")}
    game = stage(HIT + MISS + HIT + HIT, A=wolf, B=STURDY | {"max_hp": 99, "heading": heading})
    assert odds(game, "attack B") == (Fraction(21, 36), damage)
    assert hps(play(game, "attack B"))[1] == 99 - damage
    assert hps(play(game, "continue"))[1] == 99 - damage - 9


def test_m16_a_missed_first_blow_spends_the_backstab():
    game = stage(
        MISS + MISS + HIT + HIT, A={"items": up("dagger")}, B=STURDY | {"heading": "north"}
    )
    assert hps(play(game, "attack B, continue"))[1] == 22


def test_m16_a_counter_is_no_backstab_and_a_bare_backstab_is_ordinary():
    target = STURDY | {"heading": "north", "items": up("dagger")}
    game = stage(HIT + HIT, A={"heading": "south"}, B=target)
    assert hps(play(game, "attack B")) == [6, 22, 4]


def test_m17_an_aimed_shot_lands_2_times_in_9():
    games = {dice: stage(dice, A=SNIPER, B=STURDY | {"square": "c10"}) for dice in DICE}
    assert len(offered(play(games[1, 1].copy(), "use sniper-rifle"), "aim")) == 8
    assert odds(games[1, 1], "use sniper-rifle", "aim north") == (Fraction(2, 9), 5)
    hits = [
        d for d, game in games.items() if hps(play(game, "use sniper-rifle, aim north"))[1] < 30
    ]
    assert hits == list(product((3, 4), (1, 2, 3, 4)))


@pytest.mark.parametrize(("die", "left"), [(1, [0, 4]), (2, [0, 4]), (5, [4, 0]), (6, [4, 0])])
def test_m17_a_shot_veers_45_degrees_and_may_hit_someone_else(die, left):
    game = stage([die, 1], A=SNIPER, B={"square": "a5"}, C={"square": "j10"})
    assert hps(play(game, "use sniper-rifle, aim north"))[1:] == left


def test_m17_a_dodge_ends_the_shot():
    game = stage([3, 5, 1], A=SNIPER, B={"square": "c5"}, C={"square": "c7"})
    assert hps(play(game, "use sniper-rifle, aim north")) == [8, 4, 4]


def test_m17_the_dodge_roll_is_an_option():
    game = stage([3, 5], {"dodge_roll": 6}, A=SNIPER, B=STURDY)
    assert odds(game, "use sniper-rifle", "aim north") == (Fraction(5, 18), 5)
    assert hps(play(game, "use sniper-rifle, aim north"))[1] == 25


def test_m18_a_radius_ignores_obstacles():
    tokens = {"a1": "encounter", "a2": "stone", "b1": "tree"}
    game = stage([2], A={"square": "a1"}, tokens=tokens, encounter_deck=["spring-trap"])
    assert offered(play(game, "trigger, yes"), "to") == {"a1", "a3", "b2", "c1"}


@pytest.mark.parametrize(("tokens", "reached"), [({}, True), ({"j5": "tree"}, False)])
def test_m18_a_path_can_be_blocked(tokens, reached):
    game = stage(B={"square": "j3"}, turn="C", tokens=tokens)
    assert ("skill" in choices(game)) == reached


@pytest.mark.parametrize(("dice", "won"), [([4, 3], True), ([3, 4], False), ([2, 2, 6, 5], True)])
def test_m18_the_higher_die_wins_a_duel_and_ties_repeat(dice, won):
    game = stage(dice, B={"character": "red-riding-hood"}, ground={"c3": down("pistol")})
    assert seat(play(game, "pickup 1, yes"), "A", "B")["items"] == down("pistol" if won else None)


@pytest.mark.parametrize(("dice", "won"), [([3, 4], True), ([4, 3], False), ([3, 3], False)])
def test_m18_against_yourself_the_second_die_must_be_higher(dice, won):
    trap = {"tokens": {"c3": "encounter"}, "encounter_deck": ["pit-trap"]}
    game = play(stage([1, *dice], A={"character": "ji-gong"}, **trap), "trigger")
    game.play(next(choice for choice in game.question.choices if choice != "no"))
    assert happened(game, "duel_decided") == [{"seat": "A", "won": won}]


@pytest.mark.parametrize(
    ("sides", "dice", "carried"),
    [
        ("yes no no", [6, 2, 3], True),
        ("yes yes no", [2, 3, 6], False),
        ("yes no no", [5, 2, 3], True),
        ("no yes yes", [5, 2, 3], False),
    ],
)
def test_m18_the_larger_sum_carries_a_vote_and_the_proposers_side_a_tie(sides, dice, carried):
    game = play(stage([*dice, 1, 5], A={"items": up("pandoras-book")}), "use pandoras-book")
    for voter, side in zip("ABC", sides.split(), strict=True):
        assert asked(game) == (voter, "vote")
        game.play(side)
    assert table(game, "scenario") == ("heat" if carried else None)


def test_m19_the_dead_leave_a_corpse_their_items_and_their_secret():
    items = up("pistol") + down("dagger")
    game = play(stage(HIT, B={"square": "c4", "items": items}), "attack B")
    dead = seat(game, "B", "A")
    assert [dead[key] for key in ("alive", "square", "identity", "items")] == [
        False,
        "c4",
        None,
        [],
    ]
    assert table(game, "ground", "A") == {"c4": up("pistol") + down(None)}
    assert asked(play(game, "move, to c4, heading north, end")) == ("C", "turn")


def test_m19_the_dice_come_first_then_damage_drops_and_the_vampire():
    vampire = {"identity": "vampire", "revealed": True, "hp": 1}
    swan = {"character": "ugly-duckling", "square": "c4", "items": up("dagger")}
    game = play(stage([*HIT, 1], A=vampire, B=swan, C=None), "attack B")
    order = ["struck", "rolled", "damaged", "died", "dropped", "healed", "ended"]
    assert [event.kind for event in game.events() if event.kind in order] == order


def test_m19_hp_loss_is_not_damage():
    swan = {"character": "ugly-duckling", "items": up("rage-potion")}
    assert hps(play(stage([6], A=swan), "use rage-potion, boost speed"))[0] == 3


@pytest.mark.parametrize(
    ("corpse", "tokens", "square"),
    [("e5", {}, "e5"), ("c3", {}, "b3"), ("c3", {"b3": "tree"}, "c2")],
)
def test_m19_the_revived_stand_on_the_nearest_free_square_with_no_items(corpse, tokens, square):
    ground = {corpse: up("pistol")}
    game = stage(C={"square": corpse, "hp": 0}, turn="B", tokens=tokens, ground=ground)
    back = seat(play(game, "skill, target C"), "C")
    assert (back["square"], back["hp"], back["items"]) == (square, 4, [])
    assert table(game, "ground") == ground
