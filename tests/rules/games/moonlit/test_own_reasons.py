"""A choice that a designer's card forbids is refused in that card's name."""

import pytest

from tablebook.moonlit import Character, Condition, Item, Listed, choose_target, set_condition
from tests.rules.games.moonlit.scenes import STURDY, down, play, stage, up

BUSY = {
    "tokens": {"b3": "tree", "c3": "chest", "j1": "chest"},
    "ground": {"c3": down("dagger")},
    "B": STURDY,
}


def charm(name="Charm", **parts):
    return type(name, (Item,), {"text": "It forbids.", "worn": True, **parts})


def wearing(*cards, **more):
    items = up(*[card.id for card in cards], "pistol")
    return stage([1, 1], cards=cards, A={"items": items}, **BUSY | more)


def never(self, table, me, allowed, what):
    return False


def refusal(game, choice):
    return str(game.why_not(choice))


FORBIDS = "Charm does not allow that now. (charm)"


@pytest.mark.parametrize(
    ("hook", "choice"),
    [("may_take", "pickup 1"), ("may", "move"), ("may", "attack B"), ("may", "use pistol")],
)
def test_a_hook_that_says_no(hook, choice):
    assert refusal(wearing(charm(**{hook: never})), choice) == FORBIDS
    both = wearing(charm(**{hook: never}), charm("Hex", **{hook: never}))
    assert refusal(both, choice) == FORBIDS


def test_any_choice_that_a_card_takes_away_and_no_other():
    offered = wearing(charm(may=lambda self, table, me, allowed, what: allowed)).question.choices
    verbs = {"move", "attack", "chop", "trigger", "pickup", "use", "drop", "trade", "reveal"}
    assert {choice.split()[0] for choice in offered} >= verbs
    game = wearing(charm(choices=lambda self, table, me, choices: []))
    assert {refusal(game, choice) for choice in offered if choice != "end"} == {FORBIDS}
    assert "not next to you" in refusal(game, "attack C")


def test_routes():
    game = wearing(charm(routes=lambda self, table, me, routes, steps: Listed({me.square: []})))
    assert refusal(play(game, "move"), "to c2") == FORBIDS
    assert "blocked: Tree" in refusal(game, "to b3")


def test_a_condition_cites_the_card_that_brings_it():
    class Numb(Condition):
        may_take = never

    def use(self, table, me, card):
        set_condition(table, me, "numb")

    game = play(wearing(charm(worn=False, use=use, brings=[Numb])), "use charm")
    assert refusal(game, "pickup 1") == "Numb does not allow that now. (charm)"


def test_targets():
    def use(self, table, me, card):
        yield from choose_target(table, me, [me, table.players["C"]], self.id)

    assert refusal(play(wearing(charm(worn=False, use=use)), "use charm"), "target B") == FORBIDS


def test_a_card_in_a_built_in_cards_place_gets_none_of_its_reasons():
    talisman = charm("Talisman", can_use=lambda self, table, me, card: False, may_take=never)
    game = wearing(talisman)
    assert refusal(game, "use talisman") == "Talisman cannot be used now. (talisman)"

    class Alice(Character):
        """She never can."""

        def can_use(self, table, me):
            return False

        def skill(self, table, me):
            pass

    assert (
        refusal(play(stage(cards=[Alice]), "end"), "skill") == "Alice cannot be used now. (alice)"
    )
