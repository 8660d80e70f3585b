"""Bots judge a designer's own cards by trying them."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest

import tablebook as tb
from tablebook import dragon
from tablebook.moonlit import (
    Character,
    Condition,
    Encounter,
    Item,
    change_stat,
    choose_target,
    heal,
    lose_hp,
    roll,
    set_condition,
)
from tablebook.playtest.report import new_cards
from tablebook.playtest.report.evidence import Evidence
from tablebook_rules.bots import make_bot
from tablebook_rules.conformance.secrecy import twin_of
from tablebook_rules.engine.play.game import rules_of

TURNS = 5


def item(name, use, **parts):
    return type(name, (Item,), {"text": name, "one_use": True, "use": use, **parts})


def cure(self, table, me, card):
    heal(table, me, self.id, 3)


def poison(self, table, me, card):
    yield from lose_hp(table, me, 9, self.id)


def nettle(self, table, me, card):
    yield from lose_hp(table, me, 1, self.id)


def hex_all(self, table, me, card):
    for other in table.living():
        if other is not me:
            yield from lose_hp(table, other, 1, self.id)


def dart(self, table, me, card):
    target = yield from choose_target(table, me, table.living(), self.id)
    yield from lose_hp(table, target, 2, self.id)


def salve(self, table, me, card):
    heal(table, (yield from choose_target(table, me, table.living(), self.id)), self.id, 3)


def gamble(worst, gain, loss):
    def use(self, table, me, card):
        if (yield from roll(table, me, self.id)) > worst:
            heal(table, me, self.id, gain)
        else:
            yield from lose_hp(table, me, loss, self.id)

    return use


def stat(name, amount, for_turn=False):
    def use(self, table, me, card):
        change_stat(table, me, name, amount, self.id, for_turn=for_turn)

    return use


class Sick(Condition):
    def turn_starts(self, table, me):
        yield from lose_hp(table, me, 2, "sweet")


def sweet(self, table, me, card):
    heal(table, me, self.id, 1)
    set_condition(table, me, "sick")


def garment(name, change):
    def before_damage(self, table, me, blow):
        blow.amount += change

    return type(name, (Item,), {"text": name, "worn": True, "before_damage": before_damage})


Cure, Poison = item("Cure", cure), item("Poison", poison, copies=20)
Fury = item("Fury", stat("attack", 3, for_turn=True))


def holding(card, hp, rival="h8", character="red-riding-hood"):
    items = [{"card": card.id}] if issubclass(card, Item) else []
    seats = {
        "A": {"character": character, "identity": "villager", "square": "b2", "items": items},
        "B": {"character": "ugly-duckling", "identity": "noble", "square": rival},
        "C": {"character": "alice", "identity": "werewolf", "square": "h7"},
    }
    seats["A"] |= {"hp": hp} if hp else {}
    return tb.new_game("moonlit", position={"seats": seats}, cards=[card], seed=0)


def turns(start, count=TURNS):
    """How often each choice is made in so many first turns."""
    made, bot = Counter(), make_bot("heuristic", rules_of(start))
    for seed in range(count):
        game, rng = start.copy(), Random(seed)
        while game.question and game.question.seat == "A":
            game.play(choice := bot.choose(game.view("A"), rng))
            made[choice] += 1
    return made


@pytest.mark.parametrize(
    ("card", "hp"),
    [
        (Cure, 1),
        (item("Hex", hex_all), None),
        (item("Whetstone", stat("attack", 1)), None),
        (item("Boots", stat("speed", 1)), None),
        (item("Lucky", gamble(1, 3, 1)), 2),
        (garment("Mail", -1), None),
    ],
)
def test_a_good_card_is_used(card, hp):
    assert turns(holding(card, hp))[f"use {card.id}"] == TURNS


@pytest.mark.parametrize(
    ("card", "hp"),
    [
        (Poison, 1),
        (item("Nettle", nettle), None),
        (item("Rust", stat("attack", -1)), None),
        (item("Lead", stat("speed", -1)), None),
        (item("Roulette", gamble(3, 1, 9)), 3),
        (item("Sweet", sweet, brings=[Sick]), 3),
        (garment("Thorns", 1), None),
        # These do no harm, and would be wasted.
        (Cure, None),
        (Fury, None),
    ],
)
def test_a_card_that_does_not_help_is_never_used(card, hp):
    assert turns(holding(card, hp))[f"use {card.id}"] == 0


def test_a_target_is_chosen_by_what_the_card_does_to_it():
    darts, salves = (turns(holding(item("Thing", use), 1)) for use in (dart, salve))
    assert (darts["use thing"], darts["target A"]) == (TURNS, 0)
    assert (salves["use thing"], salves["target A"]) == (TURNS, TURNS)


def test_a_passing_bonus_is_kept_for_a_fight():
    assert turns(holding(Fury, None, rival="b3"))["use fury"] > TURNS / 2


def test_a_skill_is_judged_as_an_item_is():
    class Monk(Character):
        """Regain 1 HP."""

        def skill(self, table, me):
            heal(table, me, self.id, 1)

    class Martyr(Character):
        """Lose 1 HP."""

        def skill(self, table, me):
            yield from lose_hp(table, me, 1, self.id)

    uses = [turns(holding(card, 2, character=card.id))["skill"] for card in (Monk, Martyr)]
    assert uses == [TURNS, 0]


def test_the_verdict_rests_on_no_secret():
    game = holding(item("Lucky", gamble(2, 2, 1)), 2)
    bot = make_bot("heuristic", rules_of(game))
    for seed in range(4):
        views = game.view("A"), twin_of(game, "A", seed).view("A")
        assert len({bot.choose(view, Random(seed)) for view in views}) == 1


def test_the_report_counts_offers_and_warns_of_figures_that_rest_on_nothing():
    class Bog(Encounter):
        """Lose 1 HP."""

        copies = 20

        def happen(self, table, me, card):
            yield from lose_hp(table, me, 1, self.id)

    rust = item("Rust", stat("attack", -1), copies=20)
    cards = [rust, Bog, item("Hex", hex_all, copies=20), item("Ghost", cure, copies=0)]
    study = tb.simulate("moonlit", 3, 2, cards=cards, jobs=1, progress=False)
    rates = study.rates("new_card")
    assert rates["rate"]["bog"] == rates["rate"]["rust"] == 0 < rates["rate"]["hex"]
    assert rates["n"].max() <= study.games["turns"].sum()
    told = next(new_cards.sections(Evidence(study))).sentences[0]
    assert "say nothing of it: Ghost." in told
    assert "what using it does: Rust, Bog." in told
    assert "too few to judge by: Hex." in told


def test_dragons_new_troop_is_counted_and_its_new_location_is_understood():
    class Pikeman(dragon.Troop):
        beats = ("cavalry", "mage", "infantry", "dragon")
        copies = 12

    class Well(dragon.Location):
        """Drink from either side."""

        number = 7

        def arrive(self, table, me):
            side = yield dragon.Ask(me.seat, "well", ["bitter", "sweet"], self.id)
            dragon.change_life(table, me, 1 if side == "sweet" else -1, self.id)

    study = tb.simulate("dragon", 3, 3, cards=[Pikeman, Well], jobs=1, progress=False)
    choices = Counter(choice for game in range(3) for choice in study.record(game).choices)
    assert choices["sweet"] > 2
    assert choices["bitter"] == 0
    assert 0.5 < study.rates("new_card").loc["pikeman", "rate"] <= 1


def test_an_old_study_with_own_cards_opens_and_says_that_the_bots_have_changed():
    file = Path(__file__).parents[2] / "tablebook/samples/own-cards-v1.study"
    study = tb.load_study(file, cards=[Poison])
    assert (len(study.games), len(study.seats)) == (3, 9)
    assert study.frequency("card").loc["poison", "rate"] == 1
    assert "too few to judge by: Poison." in str(list(new_cards.sections(Evidence(study))))
    with pytest.raises(tb.TablebookError, match="The bots have changed"):
        study.record(0)
