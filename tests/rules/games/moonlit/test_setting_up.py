"""Set-up: M1 to M6."""

from collections import Counter

import pytest

import tablebook as tb
from tests.rules.games.moonlit.scenes import (
    asked,
    choices,
    happened,
    offered,
    play,
    seat,
    stage,
    table,
)

WRITTEN = {"red-riding-hood", "pinocchio", "ugly-duckling", "alice", "snow-white", "mermaid"}
WRITTEN |= {"mulan", "stepmother", "ji-gong"}


def until(kind, players=3, options=None, dice=(), seed=1):
    game = tb.new_game("moonlit", players=players, seed=seed, options=options, dice=list(dice))
    return skip_to(game, kind)


def skip_to(game, kind):
    while game.question.kind != kind:
        game.play(game.question.choices[0])
    return game


def tokens(game):
    counts = Counter(table(game, "tokens").values())
    return [counts[token] for token in ("stone", "tree", "chest", "encounter")]


@pytest.mark.parametrize(
    ("players", "size"), [(2, 10), (3, 10), (4, 12), (5, 12), (6, 14), (8, 14)]
)
def test_m1_the_board_grows_with_the_players(players, size):
    assert table(until("character", players), "size") == size


def test_m1_board_size_overrides_the_player_count():
    assert table(until("character", 8, {"board_size": 12}), "size") == 12


def test_m1_a1_is_bottom_left_and_north_is_up():
    game = play(stage(A={"square": "a1", "speed": 1}), "move")
    assert offered(game, "to") == {"a1", "a2", "b1"}
    assert choices(play(game, "to a2")) == ["heading north"]


def test_m2_the_free_draft_offers_every_written_character_not_yet_taken():
    game = until("character", options={"draft": "free"})
    assert offered(game, "character") == WRITTEN
    assert offered(play(game, "character mulan"), "character") == WRITTEN - {"mulan"}
    assert asked(game) == ("B", "character")
    mulan = seat(game, "A", tb.SPECTATOR)
    assert [mulan[key] for key in ("character", "attack", "speed", "hp")] == ["mulan", 8, 6, 8]


@pytest.mark.parametrize(
    ("options", "counts"), [({}, [3] * 7 + [2]), ({"draft_size": 5}, [5] * 5 + [4, 3, 2])]
)
def test_m2_draw_some_and_keep_one_and_the_rest_go_back(options, counts):
    game = until("character", 8, options)
    for count in counts:
        assert len(offered(game, "character") & WRITTEN) == count
        game.play(game.question.choices[0])


def test_m2_the_random_draft_asks_nothing_and_repeats_nobody():
    games = [tb.new_game("moonlit", 8, seed=seed, options={"draft": "random"}) for seed in range(5)]
    casts = [tuple(each["character"] for each in table(g, "seats").values()) for g in games]
    assert {game.question.kind for game in games} == {"start"}
    assert [len(set(cast) & WRITTEN) for cast in casts] == [8] * 5
    assert len(set(casts)) == 5


def test_m3_scatter_then_choose_squares_in_seat_order_then_scatter_twice_as_many():
    game = until("start")
    assert tokens(game) == [3, 6, 3, 3]
    for name, free in ("A", 85), ("B", 84), ("C", 83):
        assert asked(game) == (name, "start")
        assert len(offered(game, "start") - set(table(game, "tokens"))) == free
        game.play(game.question.choices[0])
    assert tokens(game) == [9, 18, 9, 9]


def test_m3_the_token_counts_are_options():
    options = {"tokens.stone": 0, "tokens.tree": 1, "tokens.chest": 2, "tokens.encounter": 3}
    assert tokens(until("identity", 2, options | {"second_scatter": 1})) == [0, 4, 8, 12]


def test_m3_no_token_is_under_a_pawn_and_stones_never_cut_the_board():
    options, redone = {"board_size": 5, "tokens.tree": 0}, 0
    for seed in range(25):
        game = until("identity", 2, options, seed=seed)
        laid, redone = table(game, "tokens"), redone + len(happened(game, "scatter_redone"))
        assert tokens(game) == [6, 0, 6, 6]
        assert not {each["square"] for each in table(game, "seats").values()} & set(laid)
        squares = {(x, y): f"{'abcde'[x]}{y + 1}" for x in range(5) for y in range(5)}
        unreached = {place for place, name in squares.items() if laid.get(name) != "stone"}
        edge = [unreached.pop()]
        for x, y in edge:
            edge += (near := unreached & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)})
            unreached -= near
        assert not unreached
    assert redone


def test_m4_the_highest_die_goes_first_ties_roll_again_and_the_order_holds():
    game, turns = until("turn", dice=[4, 6, 4, 2, 2, 1, 5]), []
    for _ in range(6):
        turns.append(f"{game.question.seat}{table(game, 'round')}")
        game.play("end")
    assert turns == ["B1", "C1", "A1", "B2", "C2", "A2"]


def test_m5_the_picks_may_repeat_and_are_shuffled_and_dealt_back():
    dealt = set()
    for seed in range(20):
        game = play(until("identity", seed=seed), "identity noble, identity noble, identity police")
        dealt.add(tuple(each["identity"][0] for each in table(game, "seats").values()))
        assert game.question.kind == "turn"
    assert dealt == {("p", "n", "n"), ("n", "p", "n"), ("n", "n", "p")}


def test_m5_a_pick_is_sealed():
    games = [play(until("identity"), f"identity {pick}") for pick in ("noble", "police")]
    assert len(offered(games[0], "identity")) == 6
    for viewer in "B", "C", tb.SPECTATOR:
        assert games[0].view(viewer).to_dict() == games[1].view(viewer).to_dict()


def test_m5_with_two_picks_each_is_dealt_two_and_keeps_one():
    game = until("identity", 2, {"identity_picks": 2})
    play(game, "identity noble, identity police, identity vampire, identity magician")
    dealt = []
    for name in "AB":
        assert asked(game) == (name, "keep")
        dealt += sorted(offered(game, "keep"))
        assert seat(play(game, f"keep {dealt[-1]}"), name)["identity"] == dealt[-1]
    assert sorted(dealt) == ["magician", "noble", "police", "vampire"]
    assert seat(game, "A", "B")["identity"] is None


@pytest.mark.parametrize(
    ("options", "number", "allowed"),
    [
        ({}, 1, False),
        ({}, 2, True),
        ({"hidden_rounds": 0}, 1, True),
        ({"hidden_rounds": 2}, 2, False),
    ],
)
def test_m5_you_may_reveal_after_the_first_round(options, number, allowed):
    assert ("reveal" in choices(stage(options=options, round=number))) == allowed


def test_m5_revealing_is_free_and_for_good_and_brings_the_bonuses():
    game = stage(A={"identity": "werewolf", "hp": 5}, B={"square": "c4"})
    stats = ("attack", "speed", "hp", "max_hp")
    assert [seat(game, "A")[stat] for stat in stats] == [8, 6, 5, 8]
    assert [seat(play(game.copy(), "reveal"), "A")[stat] for stat in stats] == [9, 8, 8, 11]
    assert choices(play(game, "reveal")) == ["attack B", "end", "move"]
    assert seat(game, "A", "B")["identity"] == "werewolf"


@pytest.mark.parametrize(("before", "after"), [(8, 7), (7, 7), (3, 3)])
def test_m5_a_fall_in_max_hp_only_caps_hp(before, after):
    game = play(stage(A={"identity": "vampire", "hp": before}), "reveal")
    assert seat(game, "A")["hp"] == after


def test_m5_at_max_hp_0_you_die_and_cannot_be_revived():
    game = play(stage(A={"identity": "vampire", "max_hp": 1}), "reveal")
    assert not seat(game, "A")["alive"]
    assert asked(game) == ("B", "turn")
    assert "skill" not in choices(game)


def test_m6_two_of_each_card_but_one_book_and_no_starting_items():
    game = until("turn")
    items = Counter(table(game, "item_deck"))
    assert items.pop("pandoras-book") == 1
    assert list(items.values()) == [2] * 11
    assert list(Counter(table(game, "encounter_deck")).values()) == [2] * 6
    assert [each["items"] for each in table(game, "seats").values()] == [[], [], []]


def test_m6_a_shuffled_card_loses_its_history():
    puppet = {"character": "pinocchio", "square": "c4", "items": [{"card": "dagger"}]}
    tokens = {"c3": "encounter", "b4": "chest", "j1": "chest"}
    hoard = {"items": [{"card": None}] * 22}
    deck = ["treasure-collector"]
    game = stage([6, 1], B=puppet, C=hoard, tokens=tokens, encounter_deck=deck)
    # The Puppet gives up the Dagger for good and steps aside. It is the only card to shuffle.
    play(game, "attack B, yes, end, move, to b5, heading north, end, end")
    play(game, "move, to c4, heading north, pickup 1, end, end, end")
    play(game, "move, to c3, heading south, trigger, yes, give dagger, done, end, end, end")
    play(game, "move, to b4, heading north, trigger, end, trade A, offer nothing")
    assert choices(game) == ["request A#1"]


def test_m6_there_is_no_hand_limit_and_an_empty_deck_gives_nothing():
    game = stage(A={"items": [{"card": None}] * 22}, tokens={"c3": "chest", "c4": "chest"})
    assert len(seat(play(game, "trigger"), "A")["items"]) == 23
    assert len(seat(play(game, "move, to c4, heading north, trigger"), "A")["items"]) == 23
    assert table(game, "tokens") == {}


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_m6_an_encounter_goes_under_its_deck(answer):
    game = stage(tokens={"c3": "encounter"}, encounter_deck=["witchs-feast", "pit-trap"])
    deck = table(play(game, f"trigger, {answer}"), "encounter_deck")
    assert (deck[0], deck[-1], len(deck)) == ("pit-trap", "witchs-feast", 12)
