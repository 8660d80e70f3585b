"""Kuhn poker: three cards and one bet. It is solved, so it has known values to test against."""

from tablebook.engine import EVERYONE, EYES, Ask, Card, Phrases, Rules

RULEBOOK = """
## K1 The deal
Each player stakes one chip, and is dealt one of three cards: Jack, Queen and King.
## K2 Betting
A, and then B, may check or bet one chip. A bet must be answered: call it with a chip, or fold.
## K3 Winning
Whoever folds loses their stake. If nobody folds, the cards are shown, and the lower one loses.
"""
PHRASES = Phrases(
    title="Kuhn poker",
    names={"ending-fold": "The other player folded.", "ending-showdown": "The higher card wins."},
    prompts={"open": "Check, or bet a chip?", "answer": "Call the bet, or fold?"},
    choices={"check": "Check", "bet": "Bet", "call": "Call", "fold": "Fold"},
    events={"dealt": "{seat} is dealt {card}.", "said": "{seat} {move}s."},
)

RANKS = ["jack", "queen", "king"]
OTHER = {"A": "B", "B": "A"}


class Kuhn(Rules):
    id = "kuhn"
    players = 2
    rulebook = RULEBOOK
    phrases = PHRASES
    numbers = ("stake", "pot")

    def box(self, options):
        return dict.fromkeys(RANKS, 1)

    def set_up(self, table):
        table.stake, table.pot = {"A": 1, "B": 1}, 2
        deck = table.zone("deck")
        deck.extend(Card(face) for face in RANKS)
        table.shuffle(deck)
        table.hands = {seat: table.zone("hand", seat, EYES[seat]) for seat in table.seats}
        for seat, hand in table.hands.items():
            hand.put(deck.pop())
            table.confide(seat, {"card": hand[0].face}, "K1", "dealt", seat=seat)

    def take_turn(self, table):
        seat = table.seats[table.turn_number % 2]
        table.begin_turn(seat, "K2")
        if table.stake[seat] < table.stake[OTHER[seat]]:
            move = yield Ask(seat, "answer", ["call", "fold"], "K2")
        else:
            move = yield Ask(seat, "open", ["check", "bet"], "K2")
        table.announce("K2", "said", seat=seat, move=move)
        if move in ("bet", "call"):
            table.stake[seat] += 1
            table.pot += 1
        if move == "fold":
            self.lose(table, seat, "fold")
        if move == "call" or (move == "check" and seat == "B"):
            self.show_down(table)

    def show_down(self, table):
        for hand in table.hands.values():
            hand[0].known = EVERYONE
        lower = min(table.seats, key=lambda seat: RANKS.index(table.hands[seat][0].face))
        self.lose(table, lower, "showdown")

    def lose(self, table, loser, ending):
        winner, chips = OTHER[loser], table.stake[loser]
        table.finish([winner], {winner: chips, loser: -chips}, ending, "K3")
