"""Neutral pieces that a scenario places."""

from random import Random

import pytest

import tablebook as tb
from tablebook.moonlit import Moonlit, Neutral, Scenario, flood, place_neutral

from .blanks import Hunt, Wolf, begun, wolf_at
from .scenes import HIT, MISS, can, happened, hero, log, next_turn, play, seat, table, who


def wolf(game):
    return table(game, "neutrals")["wolf"]


def bringing(piece, near="d5"):
    def begin(self, table):
        place_neutral(table, piece.id, self.id, near=near)

    return hero(Scenario, slot=(2, 1), brings=[piece], begin=begin)


def test_it_blocks_its_square():
    game = play(begun(Hunt, 6), "move")
    assert not can(game, "to d5")
    with pytest.raises(tb.IllegalChoice, match="Wolf is standing on d5"):
        game.play("to d5")


def test_it_strikes_back_and_fights_on_when_faster():
    # Mulan's 1 + 6 against its 6 + 2.
    game = play(begun(Hunt, *MISS, *HIT, 1, 6, *HIT, *MISS, 6, 1), "attack wolf")
    assert (seat(game, "A")["hp"], wolf(game)["hp"]) == (8 - 3, 10 - 8)
    assert game.question.kind == "fight"


def test_the_scenario_hears_who_killed_it():
    game = play(begun(Hunt, *HIT, options={"neutrals.wolf.hp": 1}), "attack wolf")
    assert table(game, "notes") == {"killer": "A"}
    assert table(game, "neutrals") == {}
    assert "Wolf falls at d5, slain by A." in log(game)


@pytest.mark.parametrize(
    ("held", "choices", "dice", "damage"),
    [
        (who(up="pistol"), ["use pistol", "aim west"], HIT, 2),
        (who(up="shotgun"), ["use shotgun", "aim west"], HIT, 2),
        (who(up="sniper-rifle"), ["use sniper-rifle", "aim west"], (3, 1), 5),
        (who(up="fishing-rod"), ["use fishing-rod", "aim west"], (3, 1, *HIT, *MISS, 6, 1), 8),
        (who("snow-white"), ["skill", "target wolf"], HIT, 1),
    ],
)
def test_every_weapon_reaches_it_and_shows_its_odds(held, choices, dice, damage):
    game = begun(wolf_at("c5"), *dice, A=held, C=who("mermaid"))
    assert any("wolf" in plan["targets"] for plan in table(game, "plans")[choices[0]])
    assert wolf(play(game, ", ".join(choices)))["hp"] == 10 - damage


def test_after_each_round_it_goes_for_the_nearest_player_round_obstacles():
    game = begun(wolf_at("e1"), *MISS, *MISS, 1, 6, tokens={"e2": "stone", "d1": "tree"})
    assert (wolf(next_turn(game))["square"], wolf(game)["heading"]) == ("f2", "north")
    assert wolf(next_turn(game))["square"] in ("f4", "e3")
    next_turn(game)
    assert happened(game, "attacked") == [{"seat": "wolf", "target": "A"}]


def test_a_peaceful_piece_stays_put_and_bots_leave_it_alone():
    class Deer(Neutral):
        hostile = False
        attack = 0

    game = begun(bringing(Deer), options={"max_rounds": 5})
    game.run("heuristic")
    deer = table(game, "neutrals")["deer"]
    assert (deer["square"], deer["hp"]) == ("d5", 4)


def test_a_flood_kills_it():
    class Deluge(wolf_at("a1")):
        def round_ends(self, table):
            yield from flood(table, [piece.square for piece in table.neutrals()], "water", self.id)

    assert happened(next_turn(begun(Deluge)), "neutral_slain")[0]["killer"] is None


@pytest.mark.parametrize(("hp", "attack", "wanted"), [(10, 3, "attack wolf"), (99, 9, "move")])
def test_a_bot_fights_only_what_its_team_can_beat(hp, attack, wanted):
    options = {"neutrals.wolf.hp": hp, "neutrals.wolf.attack": attack}
    game = begun(Hunt, A=who(identity="noble"), options=options)
    bot = Moonlit().heuristic_bot()
    assert bot.choose(game.view("A"), Random(1)) == wanted


def test_the_referee_edits_it_and_undo_and_samples_keep_it():
    game = begun(Hunt)
    game.edit("pawn wolf b2")
    game.edit("hp wolf 4")
    assert (wolf(game.sample("A"))["square"], wolf(game)["hp"]) == ("b2", 4)
    with pytest.raises(tb.IllegalChoice, match="Wolf is not next to you"):
        game.play("attack wolf")
    game.edit("hp wolf 0")
    assert game.result.winners == ["A", "B", "C"]
    game.undo()
    assert wolf(game)["hp"] == 4


def test_it_is_in_a_saved_game_without_the_code(tmp_path):
    begun(Hunt).save(tmp_path / "hunt.jsonl")
    record = tb.load(tmp_path / "hunt.jsonl")
    view = record.view(0, "A")
    assert view["neutrals"]["wolf"]["hp"] == 10
    assert "blocks its square" in view.words.rule("wolf").text


@pytest.mark.parametrize("dice", [None, "typed"])
def test_a_bot_game_runs_to_its_end_under_a_variant(dice):
    class Rich(Moonlit):
        player_numbers = {"gold": 1}

        def attack_damage(self, table, striker, target):
            return super().attack_damage(table, striker, target) + striker.gold

    options = {"first_scenario": "hunt", "board_size": 8}
    game = tb.new_game(Rich(), players=3, seed=3, cards=[Hunt], options=options, dice=dice)
    bot, rng = Moonlit().heuristic_bot(), Random(0)
    while question := game.question:
        is_chance = question.seat == "referee"
        game.play(
            rng.choice(question.choices) if is_chance else bot.choose(game.view(question.seat), rng)
        )
    assert game.result.ending in ("team", "defeat")
    assert {"neutrals", "player_numbers"} <= set(game.view("A"))


def test_mistakes_are_named():
    class Lazy(Wolf):
        def act(self, table, me):
            super().act(table, me)

    with pytest.raises(tb.TablebookError, match="Write `yield from`"):
        next_turn(begun(bringing(Lazy)))

    class Forgetful(Hunt):
        brings = []

    with pytest.raises(tb.TablebookError, match="listed in its card's `brings`"):
        begun(Forgetful)
