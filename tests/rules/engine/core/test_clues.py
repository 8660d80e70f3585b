"""People remember which cards went into a shuffle, and so do samples."""

from random import Random

from tablebook_rules.engine.core.cards import Card
from tablebook_rules.engine.core.chance import Chance
from tablebook_rules.engine.core.clues import deal_again
from tablebook_rules.engine.core.seats import EYES
from tablebook_rules.engine.core.snapshot import snapshot
from tests.rules.engine.games import TOY


def reshuffled():
    """The discards, ant, bee and cat, are the new deck. B holds dog and eel."""
    table = TOY.table(("A", "B"), TOY.kit(), Chance(0))
    table.bin.take_all([Card("ant"), Card("bee"), Card("cat")])
    table.hands["B"].take_all([Card("dog"), Card("eel")])
    table.deck.take_all(table.bin)
    table.shuffle(table.deck)
    return table


def deals(table, zone, viewer="A"):
    found = set()
    for seed in range(150):
        twin = snapshot(table)
        deal_again(twin.cards(), twin.clues, EYES[viewer], Random(seed))
        found.add(tuple(card.face for card in twin.zones[zone]))
    return found


def test_the_new_deck_holds_the_old_discards_in_any_order():
    table = reshuffled()
    assert table.deck.seen(EYES["A"]) == [None] * 3
    assert len(deals(table, "deck")) == 6
    assert deals(table, "hand B") == {("dog", "eel"), ("eel", "dog")}


def test_a_card_drawn_from_it_is_one_of_them():
    table = reshuffled()
    table.hands["B"].put(table.deck.pop())
    assert {hand[2] for hand in deals(table, "hand B")} == {"ant", "bee", "cat"}


def test_a_card_seen_since_is_no_longer_in_it():
    table = reshuffled()
    table.hands["A"].put(card := table.deck.pop())
    assert {frozenset(d) for d in deals(table, "deck")} == {
        frozenset({"ant", "bee", "cat"} - {card.face})
    }


def test_a_second_shuffle_with_an_unseen_card_keeps_the_clue():
    table = reshuffled()
    table.deck.append(table.hands["B"].pop())
    table.shuffle(table.deck)
    assert deals(table, "hand B") == {("dog",), ("eel",)}
    assert {frozenset(d) for d in deals(table, "deck", "B")} == {
        frozenset({"ant", "bee", "cat", "eel"})
    }
