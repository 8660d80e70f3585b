"""The six identities."""

import pytest

from tests.rules.games.moonlit.scenes import (
    HIT,
    MISS,
    WIN,
    asked,
    can,
    deck,
    ground,
    hand,
    hp,
    next_turn,
    play,
    scene,
    stats,
    subjects,
    who,
)

BONUSES = {
    "magician": (0, 0, 0),
    "werewolf": (1, 2, 3),
    "vampire": (0, 0, -1),
    "villager": (1, 1, 1),
    "police": (2, 0, 0),
    "noble": (0, 0, 3),
}
CHEST = {"tokens": {"e5": "chest"}, "item_deck": ["pistol", "dagger", "talisman", "shotgun"]}


@pytest.mark.parametrize(("identity", "bonus"), BONUSES.items())
def test_bonuses_come_with_the_reveal(identity, bonus):
    game = scene(A={"identity": identity})
    assert stats(game, "A") == (8, 6, 8)
    game.play("reveal")
    assert stats(game, "A") == (8 + bonus[0], 6 + bonus[1], 8 + bonus[2])
    assert hp(game, "A") == [8 + bonus[2]]


@pytest.mark.parametrize("identity", BONUSES)
def test_bonuses_are_options(identity):
    options = {"identities": {identity: {"attack": -3, "speed": 4, "hp": 5}}}
    assert stats(scene(A=who(identity=identity), options=options), "A") == (5, 10, 13)


def test_magician_keeps_one_of_three_and_the_rest_go_under():
    game = play(scene(A=who(identity="magician"), **CHEST), "trigger")
    assert subjects(game) == {"pistol", "dagger", "talisman"}
    assert game.view("B")["drawn"] == [None] * 3
    game.play("keep dagger")
    assert hand(game, "A") == ["dagger"]
    assert (deck(game)[0], set(deck(game)[-2:])) == ("shotgun", {"pistol", "talisman"})


def test_magician_chooses_among_encounters_too():
    top = ["pit-trap", "greedy-vault", "spike-trap"]
    game = scene(A=who(identity="magician"), tokens={"e5": "encounter"}, encounter_deck=top)
    assert subjects(play(game, "trigger")) == set(top)
    assert asked(play(game, "keep greedy-vault")) == ("A", "encounter")


def test_magician_unrevealed_draws_the_top_card():
    assert hand(play(scene(**CHEST), "trigger"), "A") == ["pistol"]


def test_magician_draws_is_an_option():
    game = scene(A=who(identity="magician"), options={"identities.magician.draws": 2}, **CHEST)
    assert subjects(play(game, "trigger")) == {"pistol", "dagger"}


@pytest.mark.parametrize(
    ("up", "heading", "options", "damage"),
    [
        ("", "north", {}, 18),
        ("dagger", "north", {}, 54),
        ("dagger", "east", {}, 9),
        ("dagger", "north", {"identities.werewolf.factor": 3}, 81),
    ],
)
def test_werewolf_multiplies_a_backstab(up, heading, options, damage):
    b = {"max_hp": 100, "heading": heading}
    game = scene(*HIT, *MISS, *WIN, A=who(identity="werewolf", up=up), B=b, options=options)
    assert hp(play(game, "attack B"), "B") == [100 - damage]


@pytest.mark.parametrize(("turn", "dice"), [("A", (*MISS, *HIT, *WIN)), ("B", (*HIT, *MISS, 1, 6))])
def test_vampire_heals_after_the_whole_melee_on_either_side(turn, dice):
    game = scene(*dice, A=who(identity="vampire"), turn=turn)
    game.play("attack B" if turn == "A" else "attack A")
    assert hp(game, "A") == [5]
    assert hp(play(game, "stop"), "A") == [7]


def test_vampire_does_not_heal_after_a_shot_or_a_death():
    game = scene(*HIT, A=who(up="pistol"), B=who(identity="vampire"))
    assert hp(play(game, "use pistol, aim north"), "B") == [1]
    assert hp(play(scene(*HIT, B=who(identity="vampire")), "attack B"), "B") == [0]


def test_villager_shows_revealed_villagers_once_a_turn_each():
    friend, d = who(identity="villager"), who("pinocchio", "villager", square="a1")
    game = scene(A=friend, B={"identity": "villager"}, C=friend, D=d)
    assert [can(game, f"show {name}") for name in "ABCD"] == [False, False, True, True]
    game.play("show C")
    assert [can(game, f"show {name}") for name in "CD"] == [False, True]
    assert can(next_turn(game), "show C")
    assert not can(scene(A={"identity": "villager"}, C=friend), "show C")


def test_villager_trades_with_a_neighbour_as_anyone_may():
    game = scene(A=who(identity="villager", down="dagger"), B=who(identity="villager"))
    play(game, "trade B, offer dagger, request nothing, yes")
    assert hand(game, "B") == ["dagger"]


def test_police_keeps_the_higher_die_in_checks_on_either_side_and_in_the_race():
    # 5 hits 5; 4 misses 5; and 6 + speed 4 beats 3 + speed 6.
    a, b = who("alice", "police"), who("mulan")
    game = play(scene(1, 5, 5, 4, 5, 2, 1, 6, 3, A=a, B=b), "attack B")
    assert (hp(game, "AB"), asked(game)) == ([4, 4], ("A", "fight"))


def test_police_dice_is_an_option_and_a_move_takes_one_die():
    a = who(identity="police", up="pistol")
    game = scene(1, 1, 6, 6, A=a, options={"identities.police.dice": 3})
    assert hp(play(game, "use pistol, aim north"), "B") == [2]
    game = play(scene(1, 6, A=who(identity="police", up="talisman")), "move")
    assert (can(game, "to e1"), can(game, "to d1")) == (True, False)


@pytest.mark.parametrize(
    ("dice", "options", "drawn"),
    [
        ((3, 3), {}, []),
        ((4, 1), {}, ["pistol"]),
        ((1, 4), {}, ["pistol"]),
        ((6, 6), {}, ["pistol"]),
        ((5, 5), {"identities.noble.roll": 6}, []),
        ((1, 1, 4), {"identities.noble.dice": 3}, ["pistol"]),
        ((6, 6), {"noble_rolls_per_turn": 0}, []),
    ],
)
def test_noble_draws_one_card_on_a_drop(dice, options, drawn):
    game = scene(
        *dice, A=who(identity="noble", down="dagger"), item_deck=["pistol"], options=options
    )
    assert hand(play(game, "drop dagger down"), "A") == drawn


@pytest.mark.parametrize(("options", "drops"), [({}, 2), ({"noble_rolls_per_turn": 3}, 4)])
def test_noble_dropping_again_and_again_runs_dry(options, drops):
    game = scene(*[6] * 20, A=who(identity="noble", down="dagger"), options=options)
    while cards := hand(game, "A"):
        game.play(f"drop {cards[0]} down")
    assert len(ground(game, "e5")) == drops


def test_noble_rolls_again_next_turn_but_not_at_death():
    game = scene(1, 1, 6, 6, A=who(identity="noble", down="dagger dagger"), item_deck=["pistol"])
    play(next_turn(play(game, "drop dagger up")), "drop dagger up")
    assert hand(game, "A") == ["pistol"]
    game = scene(*HIT, 6, 6, B=who(identity="noble", down="dagger"), item_deck=["pistol"])
    assert deck(play(game, "attack B"))[0] == "pistol"


@pytest.mark.parametrize(
    ("dropper", "picker", "allowed"),
    [(True, True, False), (True, False, True), (False, True, True)],
)
def test_noble_ban_needs_both_revealed(dropper, picker, allowed):
    a = who(down="dagger") | {"identity": "noble", "revealed": dropper}
    game = scene(*[1] * 5, A=a, B={"identity": "noble", "revealed": picker})
    play(game, "drop dagger up, move, to e4, heading south" + ("" if dropper else ", reveal"))
    play(game, "end, move, to e5, heading south")
    assert can(game, "pickup 1") == allowed
