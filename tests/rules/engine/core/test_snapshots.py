"""A snapshot shares nothing that can change, and what was one thing stays one thing."""

from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from pydantic import BaseModel, ConfigDict

import tablebook as tb
from tablebook.engine import Ask, Card, Rules
from tablebook_rules.engine.core.snapshot import snapshot
from tablebook_rules.engine.play.game import table_of
from tests.rules.toy import Toy


class Purse(BaseModel):
    coins: list = []


class SealedPurse(Purse):
    model_config = ConfigDict(frozen=True)


@dataclass
class Bag:
    coins: list


@dataclass(frozen=True)
class FrozenBag:
    coins: list = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class SlimBag:
    coins: list


class Pair(NamedTuple):
    coins: list


@dataclass(frozen=True, eq=False)
class Colour:
    name: str
    shades: tuple = ("dark", ("light",))


class Tapped(Card):
    def __init__(self, face):
        super().__init__(face)
        self.coins = []


def attribute(holder):
    return holder.coins


def first(holder):
    return holder[0]


# How to put a list in a holder, and how to find it again.
HOLDERS = {
    "list": (lambda coins: [coins], first),
    "tuple": (lambda coins: (coins,), first),
    "dict": (lambda coins: {0: coins}, first),
    "defaultdict": (lambda coins: defaultdict(list, {0: coins}), first),
    "deque": (lambda coins: deque([coins]), first),
    "named tuple": (Pair, attribute),
    "dataclass": (Bag, attribute),
    "frozen dataclass": (FrozenBag, attribute),
    "frozen dataclass with slots": (SlimBag, attribute),
    "frozen in frozen": (lambda c: FrozenBag((SlimBag(c),)), lambda bag: bag.coins[0].coins),
    "model": (lambda coins: Purse.model_construct(coins=coins), attribute),
    "frozen model": (lambda coins: SealedPurse.model_construct(coins=coins), attribute),
    "plain object": (lambda coins: SimpleNamespace(coins=coins), attribute),
}


@pytest.fixture
def table():
    return table_of(tb.new_game(Toy(), 2, seed=1))


@pytest.mark.parametrize("holder_first", [True, False])
@pytest.mark.parametrize("kind", HOLDERS)
def test_a_list_is_copied_once_whatever_holds_it(table, kind, holder_first):
    (hold, find), coins = HOLDERS[kind], [1]
    places = [("holder", hold(coins)), ("coins", coins)]
    vars(table).update(places if holder_first else reversed(places))
    twin = snapshot(table)
    twin.coins.append(2)
    assert (find(twin.holder), find(table.holder)) == ([1, 2], [1])


@pytest.mark.parametrize(
    "make", [list, dict, set, bytearray, Counter, deque, Purse, FrozenBag, lambda: Card("ant")]
)
def test_one_thing_in_two_places_stays_one_thing(table, make):
    table.one = thing = make()
    table.others = [thing, {"again": thing}]
    twin = snapshot(table)
    assert twin.one is twin.others[0] is twin.others[1]["again"] is not thing


@pytest.mark.parametrize("hold", [set, frozenset, dict.fromkeys, Counter])
def test_cards_as_keys_and_members_are_the_copys_own(table, hold):
    table.marked = hold(table.deck)
    twin = snapshot(table)
    assert set(twin.marked) == set(twin.deck)
    assert set(twin.marked).isdisjoint(table.deck)


def test_things_may_hold_themselves_and_the_table(table):
    table.bag = FrozenBag()
    table.bag.coins.extend([table.bag, table, table.chance])
    twin = snapshot(table)
    assert list(map(id, twin.bag.coins)) == [id(twin.bag), id(twin), id(twin.chance)]


def test_a_designers_own_kind_of_card_keeps_what_it_has(table):
    table.deck.append(card := Tapped("ant"))
    card.coins.append(1)
    twin = snapshot(table).deck[-1]
    twin.coins.append(2)
    assert (type(twin), twin.coins, card.coins) == (Tapped, [1, 2], [1])


def test_what_cannot_change_is_still_the_same_thing(table):
    table.colour = red = Colour("red")
    table.by_colour, table.colours = {red: 1}, {red}
    twin = snapshot(table)
    assert (twin.colour, twin.by_colour, twin.colours) == (red, {red: 1}, {red})
    assert twin.kit is table.kit


class Saver(Rules):
    id = "saver"
    players = 1
    numbers = ("saved",)

    def set_up(self, table):
        table.purse, table.saved = Purse(), 0
        table.pot = table.same_pot = []

    def take_turn(self, table):
        table.begin_turn("A")
        yield Ask("A", "save", ["save"])
        table.purse.coins.append(1)
        table.pot.append(1)
        table.saved = len(table.purse.coins) + len(table.same_pot)


def test_a_long_game_and_its_copy_each_count_their_own_coins():
    game = tb.new_game(Saver(), 1, seed=1)
    for _ in range(450):
        game.play("save")
    twin = game.copy()
    twin.play("save")
    game.undo()
    assert [g.view()["numbers"]["saved"] for g in (game, twin)] == [2 * 449, 2 * 451]
