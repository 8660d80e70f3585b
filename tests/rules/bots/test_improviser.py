"""Bots play variants: they ask the new steps, and look ahead where they have no rule of thumb."""

from collections import Counter
from random import Random

import pytest

import tablebook as tb
from tablebook import moonlit
from tablebook.dragon import Ask, Dragon, change_life, distance, subject, troop
from tablebook.engine import Rules
from tablebook.moonlit import Moonlit
from tablebook.playtest.report.document import section_html, write_up
from tablebook_rules.bots import make_bot
from tablebook_rules.conformance.secrecy import twin_of
from tablebook_rules.engine.play.game import rules_of


class Walking(Dragon):
    def destination(self, table, player):
        here, ring = player.location, table.ring
        near = [n for n in ring if not here or distance(ring, here, n) <= 2]
        return int(subject((yield Ask(player.seat, "walk", [f"walk {n}" for n in near], "D10"))))


class Potions(Dragon):
    def choices(self, table, player):
        return [*super().choices(table, player), "drink tonic", "drink poison"]

    def perform(self, table, player, choice):
        if choice.startswith("drink"):
            change_life(table, player, 3 if choice == "drink tonic" else -2, "D12")
        else:
            yield from super().perform(table, player, choice)


class Omens(Moonlit):
    def choices(self, table, player):
        return ["train", "bleed", *super().choices(table, player)]

    def costs_action(self, table, player, choice):
        return choice in ("train", "bleed") or super().costs_action(table, player, choice)

    def perform(self, table, player, choice):
        if choice == "train":
            moonlit.change_stat(table, player, "hp", 5, "M7")
        elif choice == "bleed":
            yield from moonlit.lose_hp(table, player, player.hp // 2, "M7")
        else:
            yield from super().perform(table, player, choice)


def facing(game, a=(), b=(), dice=(1, 2)):
    """A is about to land beside B."""
    seats = {
        "A": {"prestige": 0, "hand": ["red-dragon", "mage-9"], **dict(a)},
        "B": {"prestige": 0, "location": 4, "hand": ["cavalry-2"], **dict(b)},
    }
    position = {"ring": list(range(2, 13)), "deck": ["cavalry-1"], "seats": seats}
    played = tb.new_game(game, seed=1, position=position, dice=list(dice))
    while played.question.kind == "reroll":
        played.play("accept")
    return played


def answers(game, tries=20):
    bot, view = make_bot("heuristic", rules_of(game)), game.view(game.question.seat)
    return Counter(bot.choose(view, Random(seed)) for seed in range(tries))


@pytest.mark.parametrize("game", [Dragon, Moonlit])
def test_a_variant_that_changes_nothing_is_played_choice_for_choice(game):
    class Same(game):
        author = "The tests"

    usual, same = (tb.simulate(g, games=3, jobs=1, progress=False) for g in (game.id, Same()))
    assert list(usual.games["digest"]) == list(same.games["digest"])
    assert not same.facts["measure"].str.startswith("new_").any()


def test_a_good_new_choice_is_taken_and_a_harmful_one_is_not():
    made = answers(facing(Potions()))
    assert made["drink tonic"] >= 18
    assert not made["drink poison"]


def test_moonlit_takes_a_good_new_choice_and_not_a_harmful_one():
    game = tb.new_game(Omens(), players=2, seed=2)
    bot, rng = make_bot("heuristic", rules_of(game)), Random(1)
    while game.question.kind != "turn" or "reveal" in game.question.choices:
        game.play(bot.choose(game.view(game.question.seat), rng))
    made = answers(game)
    assert made["train"] >= 18
    assert not made["bleed"]


def test_a_new_question_is_answered_by_looking_ahead():
    assert answers(facing(Walking(), a={"life": 1, "location": 10}))["walk 12"] >= 18


def test_looking_ahead_does_not_depend_on_secrets():
    game = tb.new_game(Walking(), seed=3)
    assert answers(game, 5) == answers(twin_of(game, "A", 7), 5)


def test_walkers_do_not_camp_and_their_games_replay_and_are_reported():
    both = tb.compare("dragon", a={}, b=Walking(), games=3, jobs=1, progress=False)
    assert set(both.b.games["ending"]) == {"last_survivor"}
    assert len(both.b.record(2)) == both.b.games["steps"][2]
    assert "no rule of thumb for the question “walk”" in repr(both)
    assert "no rule of thumb for the question “walk”" in section_html(
        write_up(both.b).sections["guesswork"]
    )


def test_it_counts_the_votes_as_the_variant_does():
    class Strength(Dragon):
        def vote_weight(self, table, player):
            return player.life

    assert answers(facing("dragon", b={"life": 1})) == {"pass": 20}
    assert answers(facing(Strength(), b={"life": 1})) == {"attack B": 20}


def test_it_fears_the_variants_penalty():
    class Deadly(Dragon):
        def penalty(self, table, loser):
            change_life(table, loser.player, -99 * (loser.side == "attacker"), "D19")

    armies = {"prestige": 3}, {"prestige": 2, "hand": ["cavalry-2", "mage-2"]}
    assert answers(facing("dragon", *armies)) == {"attack B": 20}
    assert answers(facing(Deadly(), *armies)) == {"pass": 20}


def test_it_answers_with_the_card_that_wins_here():
    class Uphill(Dragon):
        def value_beats(self, table, card, other):
            if table.battle and troop(card).value:
                return troop(card).value < troop(other).value
            return super().value_beats(table, card, other)

    for rules, wanted in ("dragon", "answer mage-10"), (Uphill(), "answer mage-8"):
        game = facing(rules, {"prestige": 1}, {"prestige": 2, "hand": ["mage-8", "mage-10"]})
        deployed = "deploy mage-9", "done", "deploy mage-8", "deploy mage-10", "done"
        for choice in "attack B", "vote attacker", "vote defender", *deployed, "lead mage-9":
            game.play(choice)
        assert answers(game, 3) == {wanted: 3}


def test_a_familiar_question_out_of_its_place_does_not_crash():
    class Referendum(Dragon):
        def draw_cards(self, table, player):
            yield Ask(player.seat, "vote", ["vote attacker", "vote defender"], "D9")

    game = tb.new_game(Referendum(), seed=1)
    assert set(answers(game)) == {"vote attacker", "vote defender"}


def test_hints_and_the_search_see_a_new_choice():
    game = facing(Potions())
    assert tb.hint(game.view("A"), Random(1), budget=16)[0][0] == "drink tonic"
    assert tb.SearchBot(budget=8).choose(game.view("A"), Random(1)) == "drink tonic"


class Plodder:
    def choose(self, view, rng):
        return "step 2"


class Race(Rules):
    id, players, numbers = "race", 2, ("place",)

    def set_up(self, table):
        table.place = dict.fromkeys(table.seats, 0)

    def paces(self, table):
        return ["step 1", "step 2"]

    def take_turn(self, table):
        seat = table.seats[table.turn_number % 2]
        table.begin_turn(seat)
        table.place[seat] += int(subject((yield Ask(seat, "step", self.paces(table), "R1"))))
        if table.place[seat] >= 8:
            table.finish([seat], {}, "home")

    def heuristic_bot(self):
        return Plodder()


def test_a_variant_of_ones_own_game_is_looked_ahead_in_too():
    class Sprint(Race):
        def paces(self, table):
            return ["step 1", "step 2", "step 5", "step -5"]

    game = tb.new_game(Sprint())
    game.play("step 2")
    made = answers(game)
    assert made["step 5"] >= 18
    assert not made["step -5"]


class Trap(Dragon):
    is_told = False

    def set_up(self, table):
        yield from super().set_up(table)
        table.trap = int((yield from table.pick([str(number) for number in table.ring])))
        if self.is_told:
            table.announce("D8", "trapped", at=table.trap)


def test_a_variants_undeclared_secret_is_named():
    with pytest.raises(tb.ConformanceError, match=r"keeps table\.trap from"):
        tb.check_game(Trap(), games=1, players=2)
    game = tb.new_game(Trap(), seed=1)
    with pytest.raises(tb.TablebookError, match=r"keeps table\.trap from"):
        tb.hint(game.view("A"), Random(1))


@pytest.mark.parametrize(("game", "options"), [(Trap, {"is_told": True}), (Omens, {})])
def test_an_honest_variant_passes_the_checks(game, options):
    short = {"max_turns": 6} if game is Trap else {"max_rounds": 3}
    assert tb.check_game(game(), games=1, players=2, saved=0, options=options | short).games == 1


def test_a_scenario_that_replaces_steps_is_played_as_a_variant_is():
    class Gale(moonlit.Scenario):
        """Choose your move's die."""

        slot = (2, 1)

        def move_roll(self, table, player):
            return int((yield table.ask(player, "pace", ["1", "6"], self.id)))

    options = {"first_scenario": "gale", "max_rounds": 2}
    study = tb.simulate("moonlit", games=1, options=options, cards=[Gale], jobs=1, progress=False)
    assert list(study.rates("new_question").index) == ["pace"]
