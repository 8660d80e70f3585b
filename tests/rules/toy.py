"""A small game with one of everything, for testing the engine and the conformance suite.

Each of six turns: a player draws and rolls, the next seat chooses whether they keep or bin a
card, and then all vote in secret. The highest score wins.
"""

from tablebook_rules.engine.core.cards import Card
from tablebook_rules.engine.core.options import Options, number
from tablebook_rules.engine.core.questions import Ask, subject
from tablebook_rules.engine.core.sealed import ask_sealed
from tablebook_rules.engine.core.seats import EVERYONE, EYES
from tablebook_rules.engine.core.tabletop import Tabletop
from tablebook_rules.engine.play.rules import Rules


class ToyOptions(Options):
    turns: int = number(6, "T1", "Turns", low=1, high=9)
    bonus: int = number(1, "T4", "Points for a yes")


class ToyTable(Tabletop):
    def __init__(self, seats, kit, chance):
        super().__init__(seats, kit, chance)
        self.deck = self.zone("deck")
        self.bin = self.zone("discard", seen_by=EVERYONE)
        self.hands = {seat: self.zone("hand", seat, EYES[seat]) for seat in seats}
        self.scores = dict.fromkeys(seats, 0)


PUBLIC = {"scores": lambda t: dict(t.scores), "bin": lambda t: t.bin.seen(EVERYONE)}
PRIVATE = {
    "deck": lambda t, eyes: t.deck.seen(eyes),
    "hands": lambda t, eyes: {seat: hand.seen(eyes) for seat, hand in t.hands.items()},
}


class Toy(Rules):
    id = "toy"
    players = range(2, 4)
    table = ToyTable
    options = ToyOptions
    public_parts = PUBLIC
    private_parts = PRIVATE

    def box(self, options):
        return dict.fromkeys(("ant", "bee", "cat", "dog", "eel", "fox"), 2)

    def set_up(self, table):
        table.deck.extend(Card(face) for face in table.kit.box.faces())
        table.shuffle(table.deck)
        for seat in table.seats:
            self.draw(table, seat)

    def take_turn(self, table):
        if table.turn_number == table.kit.options.turns:
            best = max(table.scores.values())
            winners = [seat for seat, score in table.scores.items() if score == best]
            table.finish(winners, table.scores, "scored", "T5")
        seat, after = (table.seats[(table.turn_number + n) % len(table.seats)] for n in (0, 1))
        table.begin_turn(seat, "T1")
        self.draw(table, seat)
        yield from self.roll(table, seat)
        if (yield Ask(after, "order", ["keep", "bin"], "T3", actor=seat)) == "bin":
            yield from self.throw_away(table, seat)
        yield from self.vote(table, seat)

    def draw(self, table, seat):
        table.hands[seat].put(card := table.deck.pop())
        table.confide(seat, {"card": card.face}, "T1", "drew", seat=seat)

    def roll(self, table, seat):
        die = yield from table.roll(seat, "T2")
        table.scores[seat] += die
        table.announce("T2", "rolled", die=die)

    def throw_away(self, table, seat):
        hand = table.hands[seat]
        choice = yield Ask(seat, "bin", lambda: [f"bin {f}" for f in table.faces(hand)], "T3")
        table.bin.put(table.take(hand, subject(choice)))

    def vote(self, table, seat):
        votes = yield from ask_sealed(table, table.seats, "vote", lambda *_: ["yes", "no"], "T4")
        ayes = list(votes.values()).count(["yes"])
        table.scores[seat] += ayes * table.kit.options.bonus
        table.announce("T4", "voted", ayes=ayes)
