"""The characters' stats, and the skills that act on their own."""

import pytest

import tablebook as tb
from tests.rules.games.moonlit.scenes import (
    DEAD,
    HIT,
    WIN,
    asked,
    can,
    ground,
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

STATS = {
    "red-riding-hood": (3, 5, 5),
    "pinocchio": (2, 4, 4),
    "ugly-duckling": (2, 7, 4),
    "alice": (2, 4, 4),
    "snow-white": (1, 5, 4),
    "mermaid": (2, 4, 4),
    "mulan": (8, 6, 8),
    "stepmother": (2, 4, 5),
    "ji-gong": (3, 5, 6),
}


@pytest.mark.parametrize(("character", "printed"), STATS.items())
def test_stats_are_as_printed_and_are_options(character, printed):
    seats = {"A": who(character), "B": {"character": None}, "C": None}
    assert stats(scene(**seats), "A") == printed
    options = {"characters": {character: {"attack": 11, "speed": 12, "hp": 13}}}
    assert stats(scene(options=options, **seats), "A") == (11, 12, 13)


@pytest.mark.parametrize("blank", ["match-girl", "cinderella"])
def test_match_girl_and_cinderella_are_blank_and_stay_out(blank):
    with pytest.raises(tb.TablebookError, match="blank"):
        scene(A=who(blank))
    assert subjects(tb.new_game("moonlit", players=2, options={"draft": "free"})) == set(STATS)


def test_mulan_has_no_skill():
    assert not can(scene(C=DEAD), "skill")


def lady(*dice, down="dagger", **given):
    """A has just drawn the Pistol, far from the Crimson Lady."""
    c = who("red-riding-hood", down=down)
    game = scene(*dice, C=c, tokens={"e5": "chest"}, item_deck=["pistol"], **given)
    return play(game, "trigger")


@pytest.mark.parametrize(
    ("dice", "answers", "seen"),
    [((), "no", None), ((2, 3), "yes", None), ((3, 3, 4, 3), "yes, no", "pistol")],
)
def test_red_riding_hood_looks_only_if_she_wins_the_duel(dice, answers, seen):
    game = lady(*dice)
    assert asked(game) == ("C", "duel")
    play(game, answers)
    assert (hand(game, "A", "C"), asked(game)) == ([seen], ("A", "turn"))


def test_red_riding_hood_swaps_by_chance_and_that_is_no_new_gain():
    games = [play(lady(*WIN, seed=seed), "yes, swap dagger") for seed in range(12)]
    assert {(*hand(game, "A"), *hand(game, "C")) for game in games} == {
        ("pistol", "dagger"),
        ("dagger", "pistol"),
    }
    assert {asked(game) for game in games} == {("A", "turn")}


def test_red_riding_hood_turns_both_cards_down():
    lying = {"e5": [{"card": "pistol", "face": "up"}]}
    game = scene(*WIN, C=who("red-riding-hood", up="dagger"), ground=lying)
    play(game, "pickup 1, yes, swap dagger")
    assert [seat(game, name, "B")["items"] for name in "AC"] == [
        [{"card": None, "face": "down"}]
    ] * 2


def test_red_riding_hood_with_empty_hands_only_looks():
    assert list(play(lady(*WIN, down=""), "yes").question.choices) == ["no"]


def test_red_riding_hood_duels_over_a_trade_but_not_her_own_gain_or_a_mine():
    game = scene(A=who("red-riding-hood", down="dagger"), tokens={"e5": "chest"})
    assert asked(play(game, "trigger")) == ("A", "turn")
    assert asked(play(game, "trade B, offer dagger, request nothing, yes")) == ("A", "duel")
    game = scene(C=who("red-riding-hood"), ground={"e5": [{"card": "landmine"}]})
    assert asked(play(game, "pickup 1")) == ("A", "turn")


def test_pinocchio_drops_all_revives_in_place_and_never_retakes():
    game = play(scene(*HIT, B=who("pinocchio", down="dagger pistol")), "attack B, yes")
    assert (life(game, "B"), seat(game, "B")["square"]) == ((4, 4), "e6")
    assert (ground(game, "e6"), asked(game)) == (["dagger", "pistol"], ("A", "turn"))
    assert not can(next_turn(game, "B"), "pickup 1")
    assert not can(next_turn(game, "B"), "pickup 2")


def test_pinocchio_cannot_be_traded_what_he_gave_up():
    game = play(scene(*HIT, 1, 1, B=who("pinocchio", down="dagger")), "attack B, yes, end")
    next_turn(play(game, "move, to e7, heading north"))
    play(game, "move, to e6, heading north, pickup 1")
    assert (hand(game, "A"), can(game, "trade B")) == (["dagger"], False)


@pytest.mark.parametrize(("options", "left"), [({}, 3), ({"characters.pinocchio.loss": 3}, 1)])
def test_pinocchio_keeps_his_items_for_max_hp(options, left):
    game = play(scene(*HIT, B=who("pinocchio", down="dagger"), options=options), "attack B, no")
    assert (life(game, "B"), hand(game, "B")) == ((left, left), ["dagger"])


def test_pinocchio_with_empty_hands_cannot_drop_and_stays_dead_at_max_hp_0():
    game = scene(*HIT * 4, B=who("pinocchio"))
    for left in 3, 2, 1, 0:
        assert list(play(game, "attack B").question.choices) == ["no"]
        assert life(play(game, "no"), "B") == (left, left)
        next_turn(game)
    assert not seat(game, "B")["alive"]


@pytest.mark.parametrize(
    ("die", "options", "left"),
    [(4, {}, 2), (5, {}, 4), (2, {"characters.ugly-duckling.roll": 2}, 4)],
)
def test_ugly_duckling_may_ignore_damage(die, options, left):
    game = scene(*HIT, die, A=who(up="pistol"), B=who("ugly-duckling"), options=options)
    assert hp(play(game, "use pistol, aim north"), "B") == [left]


def test_ugly_duckling_ignores_a_mine_but_not_a_cost():
    game = scene(
        6, 6, A=who("ugly-duckling", up="rage-potion"), ground={"e5": [{"card": "landmine"}]}
    )
    assert hp(play(game, "pickup 1"), "A") == [4]
    assert hp(play(game, "use rage-potion"), "A") == [3]


@pytest.mark.parametrize(("options", "left"), [({}, 1), ({"characters.alice.left": 3}, 3)])
def test_alice_revives_at_any_range_and_the_revived_play_for_themselves(options, left):
    lying = {"i9": [{"card": "dagger"}]}
    game = play(scene(C=DEAD, turn="B", options=options, ground=lying), "skill, target C")
    assert (hp(game, "BC"), seat(game, "C")["square"], hand(game, "C")) == ([left, 4], "i9", [])
    assert asked(play(game, "end")) == ("C", "turn")


def test_alice_needs_a_corpse_and_hp_and_works_once_a_turn():
    assert not can(scene(turn="B"), "skill")
    assert not can(scene(B={"hp": 1}, C=DEAD, turn="B"), "skill")
    game = scene(B=who(up="life-potion"), C=DEAD, D=who("mermaid", hp=0, square="a1"), turn="B")
    assert not can(play(game, "skill, target C, use life-potion"), "skill")
    assert can(next_turn(game, "B"), "skill")


def test_alice_revives_beside_a_corpse_that_is_stood_on():
    game = play(scene(C={"hp": 0, "square": "e6"}, turn="B"), "skill, target C")
    assert seat(game, "C")["square"] in ("d6", "f6", "e7")


@pytest.mark.parametrize(
    ("square", "tokens", "options", "reached"),
    [
        ("a8", {}, {}, True),
        ("a9", {}, {}, False),
        ("a6", {"a3": "tree"}, {}, True),
        ("a7", {"a3": "tree"}, {}, False),
        ("a9", {}, {"characters.snow-white.reach": 8}, True),
    ],
)
def test_snow_white_reaches_along_a_path(square, tokens, options, reached):
    seats = {"A": {"square": square}, "C": {"square": "a1"}}
    assert can(scene(turn="C", tokens=tokens, options=options, **seats), "skill") == reached


def test_snow_white_strikes_once_with_no_counter_for_her_action():
    game = play(scene(3, 3, *HIT, turn="C", tokens={"i8": "tree"}), "skill, target B")
    assert (hp(game, "BC"), asked(game)) == ([3, 4], ("C", "turn"))
    assert not can(game, "chop i8")


def test_snow_white_adjacent_is_an_ordinary_melee():
    game = play(scene(*HIT, *HIT, *WIN, C={"square": "e7"}, turn="C"), "skill, target B")
    assert (hp(game, "BC"), asked(game)) == ([3, 2], ("C", "fight"))


def cursed(game):
    return "".join(name for name in game.seats if "cursed" in seat(game, name)["conditions"])


@pytest.mark.parametrize(
    ("die", "tokens", "victims"),
    [(1, {}, "A"), (2, {}, "AC"), (3, {"e4": "stone"}, "A"), (4, {"e4": "stone"}, "AC")],
)
def test_mermaid_curses_round_her_killer(die, tokens, victims):
    game = scene(*HIT, die, B=who("mermaid"), C={"square": "e3"}, tokens=tokens)
    assert cursed(play(game, "attack B")) == victims


def test_mermaid_with_no_source_curses_round_herself():
    assert cursed(meet("spike-trap", 1, 1, A=who("mermaid", hp=1))) == "B"


@pytest.mark.parametrize(("options", "loss"), [({}, 1), ({"characters.mermaid.loss": 3}, 3)])
def test_mermaid_curse_bites_each_turn_until_the_corpse_is_attacked(options, loss):
    game = scene(*HIT, 2, B=who("mermaid"), C={"square": "e4"}, options=options)
    assert hp(play(game, "attack B"), "AC") == [8, 4]
    assert not can(play(game, "end"), "attack corpse B")
    assert hp(play(game, "end, attack corpse B"), "AC") == [8 - loss, 4 - loss]
    assert not can(game, "attack C")
    assert hp(next_turn(game), "AC") == [8 - loss, 4 - loss]


def test_mermaid_revived_lifts_her_curse():
    game = play(scene(*HIT, 1, B=who("mermaid"), C=who("alice")), "attack B, end")
    assert cursed(game) == "A"
    assert cursed(play(game, "skill, target B")) == ""


def test_mermaid_curse_on_the_last_two_kills_them_in_turn_order():
    game = scene(*HIT, 2, A={"hp": 1}, B=who("mermaid"), C={"square": "e3", "hp": 1})
    assert outcome(play(game, "attack B, end")) == (["A"], "last_standing")
