"""A designer's own cards: every mistake is named, in either language."""

import random
import re
from random import randint

import pytest

import tablebook as tb
from tablebook import moonlit
from tablebook.moonlit import (
    Character,
    Condition,
    Identity,
    Item,
    Scenario,
    duel,
    lose_hp,
    roll,
    set_condition,
)
from tests.rules.games.moonlit.scenes import facing, hero, hps, play, refused, seat


def nothing(self, table, me):
    pass


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        (int, "'int' is not a card"),
        (Character, "not a card"),
        (hero(Condition), "brings"),
        (hero()(), "without brackets"),
        (hero(id="dagger"), "taken by one of the items"),
        (hero(id="tree"), "already means something"),
        (hero(id="Two Words"), "cannot be an id"),
        (hero(Scenario, slot=(1, 1)), "taken by 'eruption'"),
        (hero(Scenario, slot=(7, 1)), "from 1 to 6"),
        (hero(Scenario), "slot must be"),
        (hero(turn_start=nothing), "Did you mean 'turn_starts'"),
        (hero(Identity, skill=nothing), "no Identity hook 'skill'"),
        (hero(atack=3), "Did you mean 'attack'"),
        (hero(hit=nothing), r"def hit\(self, table, me, victim\)"),
        (hero(skill=lambda self, me, table: None), "wrong order"),
        (hero(steps=3), "steps is a hook"),
        (hero(steps=lambda self, table, me, steps: (yield)), "cannot `yield`"),
        (hero(hp=0), "hp must be from 1 to 99"),
        (hero(attack=2.5), "attack must be a whole number"),
        (hero(Item, cost="actoin"), "Did you mean 'action'"),
        (hero(text="Lose {los}.", loss=1), "Did you mean 'loss'"),
        (hero(says={"died": "Gone."}), "already has words for 'died'"),
        (hero(text="Lose {self.loss}.", loss=1), "Did you mean 'loss'"),
        (hero(brings=hero(Condition)), r"brings = \[Infected\]"),
        (hero(__init__=nothing), "no __init__"),
        (hero(Item, attack=2), "attack does nothing by itself.*`stat` hook"),
        (hero(Item, turn_starts=nothing), "turn_starts works only.*worn = True"),
        (hero(skill=lambda self, table, me: random.choice("ab")), "Python's random"),
        (hero(skill=lambda self, table, me: [randint(1, 6) for _ in "ab"]), "Python's random"),
    ],
)
def test_a_bad_definition_is_refused_when_the_game_is_made(card, cause):
    refused(lambda: tb.new_game("moonlit", 2, cards=[card]), cause)


@pytest.mark.parametrize(
    "card",
    [
        hero(Item, uses=1),
        hero(Item, hp=2, text="Regain {hp} HP."),
        hero(Item, worn=True, attack=2, stat=lambda self, table, me, value, name: value),
        hero(skill=lambda self, table, me: table.randint),
    ],
)
def test_what_only_looks_like_a_mistake_is_let_in(card):
    assert "hero" in tb.new_game("moonlit", 2, cards=[card]).view()["cards"]


def test_two_cards_cannot_share_an_id():
    refused(lambda: tb.new_game("moonlit", 2, cards=[hero(), hero()]), "two of the cards")


def asks(*question, **about):
    return lambda self, table, me: (yield table.ask(me, *question, self.id, **about))


def forgets(self, table, me):
    lose_hp(table, me, 1, self.id)


def forgets_to_ask(self, table, me):
    table.ask(me, "which", ["one"], self.id)


def loops(self, table, me):
    while True:
        yield from roll(table, me, self.id)


def half_done(self, table, me):
    yield from lose_hp(table, me, 2, self.id)
    yield from roll(table, me, self.id)
    return 1 / 0


@pytest.mark.parametrize("record", [True, False])
@pytest.mark.parametrize(
    ("skill", "cause"),
    [
        (half_done, r"line \d+: .*ZeroDivisionError"),
        (forgets, "lose_hp.*`yield from`"),
        (forgets_to_ask, "Write just `yield` before"),
        (lambda self, table, me: roll(table, me, self.id) > 3, "roll.*`yield from`"),
        (lambda self, table, me: table.confirm(me, "q", self.id) and None, "confirm.*`yield from`"),
        (lambda self, table, me: (yield duel(table, me, me)), "duel.*`yield from`"),
        (lambda self, table, me: (yield 3), "not a question"),
        (asks("which", []), "no choices"),
        (asks("which", [1, 2]), "choices a list of texts"),
        (asks("which", ["one"], who={1}), "cannot be saved"),
        (lambda self, table, me: table.announce(self.id, "x", who=me), "cannot be saved"),
        (lambda self, table, me: set_condition(table, me, "dizzy"), "no condition 'dizzy'"),
        (lambda self, table, me: setattr(self, "uses", 1), "cannot keep self.uses"),
        (loops, "without end"),
    ],
)
def test_a_mistake_in_play_names_the_card_and_changes_nothing(skill, cause, record):
    game = facing(hero(skill=skill), record=record)
    before = game.view(tb.REFEREE).to_dict()
    refused(lambda: game.play("skill"), f"'hero', in its hook skill.*{cause}")
    assert game.view(tb.REFEREE).to_dict() == before
    game.play("end")


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"steps": lambda self, table, me, steps: None}, "steps: it returns nothing"),
        ({"steps": lambda self, table, me, steps: steps / 2}, "must return a whole number"),
        ({"routes": lambda self, table, me, routes, steps: []}, "must return routes"),
        (
            {"steps": lambda self, table, me, steps: table.adjust(me, "steps", steps)},
            "steps.*again and again",
        ),
    ],
)
def test_a_bad_value_is_named(parts, cause):
    refused(lambda: facing(hero(**parts)).play("move"), f"'hero', in its hook.*{cause}")


def test_an_endless_chain_of_triggers_is_stopped():
    def any_check(self, table, me, check):
        yield from moonlit.check(table, me, self.id)

    game = facing(hero(any_check=any_check))
    with pytest.raises(tb.TablebookError, match=r"'hero', in its hook any_check.*without end"):
        game.play("attack B")
    assert hps(game) == [4, 8]


def written(line, **parts):
    """A character whose skill is this line, in a cell that has imported all but `vote`."""
    cell = {name: getattr(moonlit, name) for name in moonlit.__all__ if name != "vote"}
    exec(f"def skill(self, table, me):\n    {line}", cell)
    return hero(skill=cell["skill"], loss=1, **parts)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("heal(table, me, 2)", "in `heal(table, player, rule, amount)`, rule must be a card's id"),
        ("heal(me, self.id, 2)", "Write `heal(table, player, rule, amount)`"),
        ("table.announce('Boo!')", "Write `table.announce(rule, kind)`"),
        ("yield from heal(table, me, self.id)", "heal(…) is a plain call"),
        ("yield table.announce(self.id, 'x')", "announce(…) is a plain call"),
        ("yield from lose_hp(table, 'B', 1, self.id)", "player must be a player"),
        ("yield from lose_hp(table, table.beside(me), 1, self.id)", "not [player B]"),
        ("yield from lose_hp(table, me, me.hp / 2, self.id)", "a whole number, not 2.0"),
        ("yield from choose_target(table, me, table.players, self.id)", "a list of players"),
        ("yield from lose_hp(table, me, loss, self.id)", "Write `self.loss`"),
        ("yield from vote(table, me)", "`from tablebook.moonlit import vote`"),
        ("yield from check(table, me, self.id, 0)", "at least one die"),
        ("yield from table.pick([], self.id)", "nothing to pick from"),
        ("yield from begin_scenario(table, 'heet')", "Did you mean 'heat'"),
        ("yield from flood(table, 'c5', 'lava', self.id)", "squares must be a list"),
        ("yield from flood(table, ['k5'], 'lava', self.id)", "a1 to j10"),
        ("change_stat(table, me, 'atack', 1, self.id)", "Did you mean 'attack'"),
        ("table.stat(me, 'sped')", "Did you mean 'speed'"),
        ("turned('nort', 1)", "Did you mean 'north'"),
        ("teleport(table, me, 'k1', self.id)", "a1 to j10"),
        ("teleport(table, me, 'e6', self.id)", "two pawns on e6"),
        ("me.square = 'k1'", "a1 to j10"),
        ("me.hp -= 9", "leaves A with -5 HP"),
        ("me.attack += 1", "table.stat(me, 'attack')"),
        ("me.speed = 9", "table.stat(me, 'speed')"),
        ("me.uses = 1", "a player cannot keep uses"),
        ("me.health", "a player has no health, but has: seat, square, hp"),
        ("me.items.append('dagger')", "Use draw_item"),
        ("self.gain", "the card has no gain"),
        ("table.besides(me)", "Did you mean 'beside'"),
        ("nudge()", "nudge is not defined"),
        ("table.tokens['d4'] = 'bush'", "no token 'bush'"),
        ("table.notes['next'] = 3", "about to flood"),
        ("table.announce(self.id, 'lit')", "Add `seat=…` to table.announce"),
        ("yield from table.confirm(me, 'pay', self.id)", "Add `loss=…` to table.ask"),
    ],
)
def test_a_slip_of_a_beginner_says_how_to_mend_it(line, cause):
    words = {"says": {"lit": "{seat}!"}, "asks": {"pay": "{actor}: {loss}?"}}
    game = facing(written(line, **words))
    refused(lambda: game.play("skill"), f"'hero', in its hook skill.*{re.escape(cause)}")


def test_two_pawns_may_change_places():
    swap = "teleport(table, me, 'e6', self.id); teleport(table, table.players['B'], 'e5', self.id)"
    game = play(facing(written(swap)), "skill")
    assert [seat(game, name)["square"] for name in "AB"] == ["e6", "e5"]
