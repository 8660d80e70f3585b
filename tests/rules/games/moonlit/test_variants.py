"""Variants of Moonlit, and scenarios that replace steps."""

import pickle
from random import Random

import pytest

import tablebook as tb
from tablebook.moonlit import Moonlit, Scenario, draw_item, heal, lose_hp
from tablebook_rules.engine.core.steps import NOTHING
from tablebook_rules.engine.text.rulebook import parts_of_rules
from tablebook_rules.games.moonlit.definition import RULES
from tablebook_rules.games.moonlit.rules.every_step import STEPS
from tests.rules.games.moonlit.scenes import (
    HIT,
    MISS,
    can,
    hero,
    hps,
    next_turn,
    offered,
    refused,
    table,
    who,
)


class Busy(Moonlit):
    def actions(self, table, player):
        """In your turn you have one move and two actions."""
        return 2


class SlowHands(Moonlit):
    def may_pick_up(self, table, player, card):
        """You cannot pick up a card that was dropped in this round."""
        return card.dropped_in_round != table.round


class Praying(Moonlit):
    player_numbers = {"faith": 0}
    buttons = {"pray": "Pray"}
    goal = 2

    def choices(self, table, player):
        return [*super().choices(table, player), "pray"]

    def costs_action(self, table, player, choice):
        """Praying costs the action too."""
        return choice == "pray" or super().costs_action(table, player, choice)

    def perform(self, table, player, choice):
        if choice == "pray":
            player.faith += 1
        else:
            yield from super().perform(table, player, choice)

    def winners(self, table):
        """The first to have {goal} faith wins."""
        return [p for p in table.living() if p.faith >= self.goal] or super().winners(table)


class Frenzy(Scenario):
    """Everyone has {more} more action, and nobody trades."""

    slot, more, trade = (2, 1), 1, None

    def actions(self, table, player):
        return super().actions(table, player) + self.more


SMALL = {"board_size": 6, "second_scatter": 1, "max_rounds": 5}
ACTING = {name for name, step in STEPS.items() if step.gives is NOTHING}
TREES = {"d5": "tree", "f5": "tree", "e4": "tree", "j1": "chest"}


def play(game, *choices):
    for choice in choices:
        game.play(choice)
    return game


def variant(**steps):
    return type("Changed", (Moonlit,), steps)()


def start(rules, *dice, a=None, b=None, cards=(), **given):
    """A stands just south of B, among three trees."""
    seats = {
        "A": {"character": "mulan", "identity": "magician", "square": "e5"} | (a or {}),
        "B": {"character": "alice", "identity": "noble", "square": "e6", "max_hp": 30} | (b or {}),
    }
    position = {"round": 2, "seats": seats, "tokens": TREES} | given
    return tb.new_game(rules, position=position, dice=list(dice), seed=1, cards=list(cards))


def why(game, choice):
    with pytest.raises(tb.IllegalChoice) as caught:
        game.play(choice)
    return str(caught.value)


def test_two_actions_a_turn():
    game = play(start(Busy()), "chop d5", "chop f5")
    assert why(game, "chop e4").endswith("one move and two actions. (M7)")
    assert "already moved" in why(play(game, "move", "to e5"), "move")
    assert can(next_turn(game), "chop e4")


def test_a_card_that_sets_acted_spends_one_action():
    card = hero(skill=lambda self, table, me: setattr(table, "acted", True))
    game = play(start(Busy(), a={"character": "hero"}, cards=[card]), "skill", "chop d5")
    assert not can(game, "chop f5")


def test_no_picking_up_what_was_dropped_this_round():
    game = start(SlowHands(), 6, 6, a=who(down="dagger"))
    play(game, "drop dagger up", "chop d5", "move", "to d5", "heading west", "end")
    play(game, "move", "to e5", "heading south")
    assert "dropped in this round" in why(game, "pickup 1")
    assert "You have no" in why(game, "use pistol")
    assert can(next_turn(game, "B"), "pickup 1")


def test_a_new_choice_a_new_number_and_a_new_way_to_win():
    game = play(start(Praying()), "pray")
    assert table(game, "player_numbers") == {"A": {"faith": 1}, "B": {"faith": 0}}
    assert "Praying costs the action too" in why(game, "pray")
    play(next_turn(game), "pray")
    assert (game.result.winners, game.result.ending) == (["A"], "house_rule")


def test_every_step_is_reached_through_its_method():
    reached = set()

    def spy(name):
        def method(self, table, *facts):
            reached.add(name)
            return getattr(super(spied, self), name)(table, *facts)

        return method

    spied = type("Spied", (Moonlit,), {name: spy(name) for name in STEPS})
    armed = who("alice", down="pistol sniper-rifle pandoras-book talisman dagger", max_hp=40)
    seats = {
        "A": armed | {"square": "b2"},
        "B": who("snow-white", down="pistol sniper-rifle", square="b3", heading="north", max_hp=9),
        "C": who("mulan", square="c2", hp=0),
        "D": who("ji-gong", square="d4"),
    }
    tokens = {"a1": "tree", "b2": "chest", "b3": "encounter"}
    position = {"size": 4, "round": 2, "seats": seats, "tokens": tokens}
    for seed in range(12):
        given = {"position": position} if seed else {"players": 2}
        given["options"] = {"max_rounds": 6, "first_scenario": "rabies" if seed == 1 else None}
        games = [tb.new_game(each, seed=seed, **given) for each in (spied(), "moonlit")]
        rng = Random(seed)
        while question := games[1].question:
            assert games[0].question == question
            shot = [c for c in question.choices if c in ("use sniper-rifle", "aim north")]
            rest = [c for c in question.choices if "drop" not in c or seed == 2]
            choice = rng.choice(shot if shot and seed > 8 else rest)
            for game in games:
                game.play(choice)
        assert games[0].events(tb.REFEREE) == games[1].events(tb.REFEREE)
    assert reached == set(tb.steps("moonlit")["step"])


def test_every_rule_has_a_step_and_both_languages_mark_the_same():
    assert {step.rules[0] for step in STEPS.values()} == {f"M{n}" for n in range(1, 23)}
    en, zh = (parts_of_rules(RULES.phrases.rulebook(language)) for language in ("en", "zh"))
    assert en.keys() == zh.keys() <= STEPS.keys()


@pytest.mark.parametrize("name", ["set_up", "take_turn"])
def test_a_game_cannot_do_without_a_set_up_and_turns(name):
    refused(lambda: tb.new_game(variant(**{name: None}), 2), name)


@pytest.mark.parametrize("name", sorted(ACTING - {"set_up", "take_turn"}))
def test_any_step_that_acts_can_be_switched_off(name):
    game, rng = tb.new_game(variant(**{name: None}), 2, seed=3, options=SMALL), Random(3)
    while game.question:
        game.play(rng.choice(game.question.choices))
    assert game.result


@pytest.mark.parametrize(
    ("steps", "choice", "cause"),
    [
        ({"chop": None}, "chop d5", "switched off. (M9)"),
        ({"targets": lambda self, table, player: []}, "attack B", "Changed, by Anonymous (M14)"),
        ({"choices": lambda self, table, player: []}, "chop d5", "Changed, by Anonymous (M7)"),
        ({"moves": lambda self, table, player: 0}, "move", "Changed, by Anonymous (M7)"),
        ({"may_reveal": lambda self, table, player: False}, "reveal", "Anonymous (M5)"),
        ({"chop": lambda self, table, player, square: None}, "chop a1", "no tree at a1. (M9)"),
    ],
)
def test_a_refusal_blames_a_step_only_if_it_is_the_cause(steps, choice, cause):
    assert why(start(variant(**steps)), choice).endswith(cause)


def test_cards_work_on_top_of_a_replaced_step():
    fast = variant(allowance=lambda self, table, player, die: 9)
    assert play(start(fast, 1, scenario="heat"), "move").question.about["steps"] == 3


def test_a_move_ends_where_the_variant_says_but_never_on_a_pawn():
    game = play(start(variant(destinations=lambda s, t, p, n: ["a1", "e6"]), 1), "move")
    assert offered(game, "to") == {"a1", "e5"}
    assert offered(play(game, "to a1"), "heading") == {"south", "west"}


def test_the_odds_follow_the_steps_or_are_unknown():
    def odds(**steps):
        plans = table(start(variant(**steps), a=who(up="pistol")), "plans")
        return [plans[choice][0]["targets"]["B"] for choice in ("attack B", "use pistol")]

    melee, shot = odds(
        hits=lambda self, table, striker, target, margin: margin > 0,
        damage_taken=lambda self, table, player, blow: blow.amount - 1,
    )
    assert (melee, shot["damage"]) == ({"hit": [5, 12], "hurt": [5, 12], "damage": 7}, 1)
    melee, shot = odds(shoot=lambda self, table, striker, target, damage, rule: None)
    assert (melee["hit"], shot["hit"]) == ([7, 12], None)


def test_a_scenario_replaces_steps_while_it_lasts_and_undo_copies_and_pickles_keep_that():
    game = start(Busy(), a=who(down="dagger"), cards=[Frenzy])
    game.edit("scenario frenzy")
    next_turn(game)
    for each in pickle.loads(pickle.dumps(game)), game.copy(), game:
        assert "Frenzy does not allow" in why(each, "trade B")
        play(each, "chop d5", "chop f5", "chop e4")
        assert not can(each, "attack B")
    while table(game, "scenario"):
        game.undo()
    assert can(game, "trade B")


def test_a_scenario_s_winners_is_its_goal_and_its_helpers_are_no_steps():
    class Sudden(Scenario):
        slot = (2, 1)

        def fight(self, table):
            return [p for p in table.living() if p.hp < p.max_hp]

        def winners(self, table):
            return self.fight(table) or None

    game = start("moonlit", *HIT, *MISS, 6, 1, cards=[Sudden], scenario="sudden")
    play(game, "attack B", "stop")
    assert (hps(game), game.result.winners) == ([8, 22], ["B"])


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"actions": lambda self, table: 2}, r"def actions\(self, table, player\)"),
        ({"actoins": lambda self, table, player: 2}, "Did you mean 'actions'"),
        ({"scatter": None}, "over before a scenario begins"),
        ({"actions": lambda self, table, player: "2"}, "'hero'.*actions.*a whole number"),
    ],
)
def test_a_mistake_in_a_scenario_s_step_is_named(parts, cause):
    card = hero(Scenario, slot=(2, 1), **parts)
    refused(lambda: start("moonlit", cards=[card], scenario="hero"), cause)


@pytest.mark.parametrize(
    ("chop", "cause"),
    [
        (lambda s, table, player, q: lose_hp(table, player, 1, "M9") and None, "`yield from`"),
        (lambda s, table, player, q: heal(table, player, 1), "a rule's id"),
        (lambda s, table, player, q: table.item_deck.clear(), "loses cards"),
        (lambda s, table, player, q: setattr(player, "square", "e6"), "two pawns on e6"),
    ],
)
def test_a_mistake_in_a_variant_is_named(chop, cause):
    game = start(variant(chop=chop))
    refused(lambda: game.play("chop d5"), f"Changed, in its step chop.*{cause}")


def test_first_scenario_begins_after_a_normal_set_up():
    game = tb.new_game("moonlit", 2, seed=1, cards=[Frenzy], options={"first_scenario": "frenzy"})
    while game.question.kind != "turn":
        assert table(game, "scenario") is None
        game.play(game.question.choices[0])
    assert (table(game, "scenario"), table(game, "round")) == ("frenzy", 1)
    refused(lambda: tb.new_game("moonlit", 2, options={"first_scenario": "virus"}), "'rabies'")


def test_a_variant_plays_at_a_real_table():
    gifts = variant(starting_items=lambda self, table, player: draw_item(table, player, "M6"))
    game, rng = tb.new_game(gifts, 2, dice="typed", options=SMALL), Random(1)
    while game.question.kind != "turn":
        game.play(rng.choice(game.question.choices))
    assert [len(each["items"]) for each in table(game, "seats").values()] == [1, 1]


def test_a_step_with_no_docstring_is_noted_in_chinese_too():
    text = tb.rulebook(variant(moves=lambda self, table, player: 2), "zh")["M7"].text
    assert "`moves`" in text
