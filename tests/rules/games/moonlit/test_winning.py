"""Winning: M20 to M22."""

import pytest

from tests.rules.games.moonlit.scenes import asked, choices, outcome, play, seat, stage, table, up

HIT = [6, 1]
VICTIM = {"square": "c4"}
VILLAGER = {"identity": "villager", "revealed": True}


def revealed(game):
    return "".join(name for name, each in table(game, "seats").items() if each["revealed"])


@pytest.mark.parametrize(("options", "points"), [({}, 1), ({"winner_points": 3}, 3)])
def test_m20_the_last_one_alive_wins_even_unrevealed(options, points):
    game = play(stage(HIT, options, B=VICTIM, C=None), "attack B")
    assert outcome(game) == (["A"], "last_standing")
    assert dict(game.result.points) == {"A": points, "B": 0}


def test_m20_the_living_must_all_be_revealed_and_alike():
    game = play(stage(HIT, A={"identity": "villager"}, B=VICTIM, C=VILLAGER), "attack B")
    assert outcome(game) is None
    assert outcome(play(game, "reveal")) == (["A", "C"], "last_standing")


def test_m20_different_identities_fight_on():
    game = stage(HIT, A=VILLAGER, B=VICTIM, C={"revealed": True})
    assert outcome(play(game, "attack B")) is None


@pytest.mark.parametrize(
    ("mine", "theirs", "winners"),
    [(True, True, ["A", "C"]), (True, False, ["A"]), (False, True, ["A"])],
)
def test_m20_the_dead_share_the_win_only_if_both_were_revealed(mine, theirs, winners):
    fallen = {"identity": "villager", "revealed": theirs, "hp": 0}
    game = stage(HIT, A={"revealed": mine}, B=VICTIM, C=fallen)
    assert outcome(play(game, "attack B")) == (winners, "last_standing")


def test_m20_a_master_and_thrall_are_one_side():
    game = stage(HIT, A={"items": up("talisman")}, B=VICTIM, C={"hp": 0, "revealed": True})
    assert outcome(play(game, "use talisman, target C")) is None
    assert outcome(play(game, "attack B")) == (["A", "C"], "last_standing")


def test_m20_nobody_left_is_a_draw():
    game = play(stage([3, 3], {"melee": "opposed"}, A={"hp": 2}, B=VICTIM, C=None), "attack B")
    assert outcome(game) == ([], "draw")
    assert not any(game.result.points.values())


@pytest.mark.parametrize(("options", "last"), [({}, 100), ({"max_rounds": 3}, 3)])
def test_m20_the_game_stops_after_the_last_round(options, last):
    game = play(stage(options=options, round=last - 1), "end, end, end, end, end")
    assert outcome(game) is None
    assert outcome(play(game, "end")) == ([], "unfinished")


def test_m21_the_last_token_makes_the_living_reveal_even_in_round_1():
    tokens = {"c3": "chest", "c4": "encounter", "a1": "tree"}
    game = stage(C={"hp": 0}, tokens=tokens, encounter_deck=["witchs-feast"], round=1)
    assert revealed(play(game, "trigger, move, to c4, heading north, trigger")) == ""
    assert revealed(play(game, "no")) == "AB"


def test_m21_someone_revived_later_reveals_at_once():
    game = play(stage(C={"hp": 0}, tokens={"c3": "chest"}), "trigger, end, skill, target C")
    assert revealed(game) == "ABC"
    assert seat(game, "C")["hp"] == 7


def test_m21_tokens_destroyed_by_lava_count():
    game = stage(C={"square": "b5"}, tokens={"a1": "chest"}, scenario="eruption")
    assert revealed(play(game, "end, end")) == ""
    assert revealed(play(game, "end")) == "ABC"


def test_m21_attacks_are_legal_before_it():
    assert "attack B" in choices(stage(B=VICTIM, tokens={"a1": "chest"}, round=1))


def test_m22_a_goal_replaces_the_usual_victory():
    game = stage(A=VILLAGER, B=VILLAGER | {"square": "a5"}, C=None, scenario="tsunami")
    assert asked(game) == ("A", "turn")
    assert outcome(play(game, "end, end")) == (["A"], "scenario")


def test_m22_a_scenario_without_a_goal_leaves_it():
    game = stage(B=VILLAGER, C=None, scenario="heat")
    assert outcome(play(game, "reveal")) == (["A", "B"], "last_standing")


def test_m22_simultaneous_last_deaths_are_a_draw():
    game = stage(A={"square": "a1"}, B={"square": "a5"}, scenario="tsunami")
    assert outcome(play(game, "end, end, end")) == ([], "draw")


def test_m22_the_round_limit_still_applies():
    game = stage(round=100, scenario="tsunami")
    assert outcome(play(game, "end, end, end")) == ([], "unfinished")


def test_m22_the_mutant_is_any_of_the_living_and_announced():
    games = [stage(seed=seed, C={"hp": 0}, scenario="rabies") for seed in range(12)]
    seen = {tuple(each["max_hp"] for each in table(g, "seats", "C").values()) for g in games}
    assert seen == {(16, 4, 4), (8, 8, 4)}
