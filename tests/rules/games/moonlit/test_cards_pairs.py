"""The skills that reach into other cards: the Stepmother, Ji Gong and the Talisman."""

import pytest

from tests.rules.games.moonlit.scenes import (
    DEAD,
    HIT,
    MISS,
    WIN,
    asked,
    can,
    hand,
    hp,
    life,
    meet,
    next_turn,
    outcome,
    play,
    scene,
    seat,
    stats,
    subjects,
    who,
)


def copying(character, *dice, b=None, down="", **given):
    """B, on e5, has picked up the Dagger that the Stepmother dropped. It is her turn, on e4."""
    a = who("stepmother", down=f"dagger {down}")
    given.setdefault("C", {"character": "mulan" if character != "mulan" else "alice"})
    game = scene(6, 6, *dice, A=a, B=who(character) | (b or {}), **given)
    play(game, "drop dagger down, move, to e4, heading south, end")
    play(game, "move, to e5, heading south, pickup 1")
    assert seat(game, "A")["copied"] == character
    return next_turn(game)


def beneath(card):
    return {"tokens": {"e4": "encounter"}, "encounter_deck": [card]}


def test_stepmother_copies_no_stats_from_mulan():
    game = copying("mulan")
    assert (stats(game, "A"), can(game, "skill")) == ((2, 4, 5), False)


def test_stepmother_copies_alice():
    game = play(copying("alice", C=DEAD), "skill, target C")
    assert hp(game, "AC") == [1, 4]


def test_stepmother_copies_snow_white_and_strikes_with_her_own_attack():
    game = copying("snow-white", *HIT, C=who("mulan", square="a1"))
    assert hp(play(game, "skill, target C"), "C") == [6]


def test_stepmother_copies_the_ugly_duckling_for_one_blow():
    game = copying("ugly-duckling", *HIT, 5, *HIT, b=who(up="pistol"))
    for _ in range(2):
        play(next_turn(game, "B"), "use pistol, aim south")
    assert hp(game, "A") == [3]


def test_stepmother_copies_pinocchio_for_any_death_but_an_attack():
    game = copying(
        "pinocchio", options={"encounters.spring-trap.price": 9}, **beneath("spring-trap")
    )
    assert life(play(game, "trigger, yes, no"), "A") == (4, 4)
    game = play(copying("pinocchio", *HIT, b={"attack": 9}), "end, attack A")
    assert not seat(game, "A")["alive"]


def test_stepmother_copies_the_mermaid_for_any_death_but_an_attack():
    options = {"encounters.spring-trap.price": 9}
    game = play(copying("mermaid", 1, options=options, **beneath("spring-trap")), "trigger, yes")
    assert hp(game, "AB") == [0, 3]
    game = play(copying("mermaid", *HIT, b={"attack": 9}), "end, attack A")
    assert seat(game, "B")["conditions"] == {}


def test_stepmother_copies_ji_gong_and_each_is_asked_once():
    game = play(copying("ji-gong", 1, **beneath("pit-trap")), "trigger")
    assert asked(game) == ("A", "challenge")
    assert asked(play(game, "no")) == ("B", "challenge")
    assert asked(play(game, "no")) == ("A", "turn")


def test_stepmother_copies_red_riding_hood_and_is_asked_whichever_card_was_picked():
    hands = set()
    for seed in range(10):
        b = who("stepmother", down="dagger")
        given = {"tokens": {"i9": "chest"}, "item_deck": ["pistol"], "seed": seed}
        game = scene(6, 6, *WIN, A=who("red-riding-hood", down="shotgun"), B=b, turn="B", **given)
        play(game, "drop dagger down, move, to e7, heading north")
        play(next_turn(game), "move, to e6, heading north, pickup 1, no")
        play(next_turn(game, "C"), "trigger, yes, swap shotgun")
        assert asked(game) == ("B", "duel")
        hands.update(hand(game, "C"))
    assert hands == {"pistol", "shotgun"}


def test_stepmother_loses_the_copy_to_a_miss():
    game = play(copying("alice", *MISS, b=who(up="pistol")), "end, use pistol, aim south")
    assert (hp(game, "A"), seat(game, "A")["copied"]) == ([5], None)


def test_stepmother_keeps_the_latest_copy_and_only_for_her_own_drops():
    c, lying = who("mulan", square="d4"), {"d4": [{"card": "pistol"}]}
    game = copying("alice", 6, 6, down="shotgun", C=c, ground=lying)
    next_turn(play(game, "drop shotgun up, move, to e3, heading south"), "C")
    assert seat(play(game, "pickup 1"), "A")["copied"] == "alice"
    assert seat(play(game, "move, to e4, heading east, pickup 1"), "A")["copied"] == "mulan"


def shot(*dice, a=None, c=None, **given):
    """A has fired the Pistol at B, with Ji Gong looking on."""
    game = scene(*dice, A=who(up="pistol", **a or {}), C=who("ji-gong", **c or {}), **given)
    return play(game, "use pistol, aim north")


@pytest.mark.parametrize(
    ("dice", "answers", "left"),
    [
        ((), "no", [2, 6]),
        ((1, 6), "yes, challenge 1 A 4", [2, 5]),
        ((*WIN, 1), "yes, challenge 1 A 4, no", [2, 5]),
        ((*WIN, 1), "yes, challenge 1 A 4, yes", [4, 5]),
        ((*WIN, 5), "yes, challenge 2 B 3, yes", [4, 5]),
    ],
)
def test_ji_gong_pays_duels_and_may_replace_one_die_once(dice, answers, left):
    game = play(shot(4, 3, *dice), answers)
    assert (hp(game, "BC"), asked(game)) == (left, ("A", "turn"))


def test_ji_gong_needs_more_hp_than_his_price():
    assert asked(shot(4, 3, c={"hp": 1})) == ("A", "turn")
    options = {"characters.ji-gong.price": 3}
    assert asked(shot(4, 3, c={"hp": 3}, options=options)) == ("A", "turn")
    assert hp(play(shot(4, 3, 1, 6, options=options), "yes, challenge 1 A 4"), "C") == [3]


def test_ji_gong_replaces_the_die_that_the_police_kept():
    game = play(shot(5, 6, 3, *WIN, 2, a={"identity": "police"}), "yes, challenge 1 A 6, yes")
    assert hp(game, "B") == [4]


def test_ji_gong_undoes_the_swans_escape():
    game = play(shot(*HIT, 6, *WIN, 4, B=who("ugly-duckling")), "no, yes, yes")
    assert hp(game, "BC") == [2, 5]


@pytest.mark.parametrize(
    ("duel", "answers", "free"), [((2, 3, 6), "yes, yes", True), ((3, 3), "yes", False)]
)
def test_ji_gong_against_himself_needs_a_higher_second_die(duel, answers, free):
    game = play(meet("pit-trap", 1, *duel, A=who("ji-gong")), answers)
    assert (asked(game), can(game, "move")) == (("A", "turn"), free)


def test_ji_gong_is_asked_about_aim_and_dodge_but_not_moves_races_or_votes():
    c = who("ji-gong")
    game = play(scene(3, 1, A=who(up="sniper-rifle"), C=c), "use sniper-rifle, aim north")
    assert [asked(game), asked(play(game, "no"))] == [("C", "challenge")] * 2
    assert asked(play(scene(C=c), "move")) == ("A", "destination")
    assert asked(play(scene(*MISS, *MISS, *WIN, C=c), "attack B, no, no")) == ("A", "fight")
    game = scene(1, 6, 6, A=who(up="pandoras-book"), C=c)
    assert asked(play(game, "use pandoras-book, yes, no, no")) == ("A", "turn")


def enthralled(*dice, c=None, up="talisman", **given):
    game = scene(*dice, A=who(up=up, **given.pop("a", {})), C=DEAD | (c or {}), **given)
    return play(game, "use talisman, target C")


def test_talisman_thrall_has_full_hp_and_its_own_turn_played_by_the_master():
    game = next_turn(enthralled(), "C")
    assert (hp(game, "C"), game.question.seat, game.question.actor) == ([4], "A", "C")


def test_talisman_thrall_counts_as_the_master_for_victory():
    assert outcome(play(enthralled(*HIT), "attack B")) == (["A", "C"], "last_standing")


def test_talisman_holds_one_living_thrall_and_then_works_again():
    game = enthralled(*HIT, c={"square": "d5"}, D=who("mermaid", hp=0, square="a1"))
    assert not can(next_turn(game), "use talisman")
    assert subjects(play(game, "attack C, use talisman")) == {"C", "D"}


def test_talisman_thrall_stays_yours_when_the_card_moves():
    game = enthralled(D=who("mermaid", hp=0, square="a1"))
    play(game, "trade B, offer talisman, request nothing, yes, end")
    assert not can(game, "use talisman")
    assert asked(play(game, "end")) == ("A", "turn")


@pytest.mark.parametrize("thrall", ["snow-white", "pinocchio"])
def test_talisman_thrall_falls_with_its_master(thrall):
    game = enthralled(*HIT, a={"hp": 1}, c={"character": thrall})
    assert outcome(play(game, "end, attack A")) == (["B"], "last_standing")


def test_talisman_thrall_outlasts_pinocchios_fall():
    game = play(enthralled(*HIT, a={"character": "pinocchio", "hp": 1}), "end, attack A, no")
    assert seat(game, "C")["master"] == "A"


def test_talisman_thrall_revives_nobody_as_alice_or_with_a_talisman():
    given = {"B": who("snow-white"), "D": who("mermaid", hp=0, square="a1")}
    game = enthralled(c={"character": "alice"}, ground={"i9": [{"card": "talisman"}]}, **given)
    play(next_turn(game, "C"), "pickup 1")
    assert (can(game, "skill"), can(game, "use talisman")) == (False, False)


def test_alice_frees_a_dead_thrall():
    game = play(enthralled(*HIT, c={"square": "d5"}), "attack C, end, skill, target C, end")
    assert asked(game) == ("C", "turn")


def test_talisman_thrall_is_never_the_first_mutant():
    mutants = set()
    for seed in range(12):
        game = enthralled(6, 6, 6, 5, 1, up="talisman pandoras-book", seed=seed)
        play(game, "use pandoras-book, yes, yes, yes")
        mutants |= {name for name in "ABC" if "mutant" in seat(game, name)["conditions"]}
    assert mutants == {"A", "B"}
