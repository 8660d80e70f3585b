"""A designer's small game with no code for positions, edits or real tables."""

from tablebook.engine import EVERYONE, EYES, Ask, Card, Grid, Rules, subject


class Market(Rules):
    """Each turn, sell a card or draw one. Ten coins win."""

    id, players = "market", range(2, 4)
    numbers = ("coins", "bank")
    rulebook = """
        ## K1 A turn
        Sell a card for its price, or draw one.

        ## K2 Winning
        Ten coins win.
    """
    prices = {"fish": 1, "silk": 3, "Jade": 6}

    def box(self, options):
        return {"fish": 5, "silk": 3, "Jade": 1}

    def set_up(self, table):
        table.coins, table.bank = dict.fromkeys(table.seats, 0), 30
        table.deck, table.sold = table.zone("deck"), table.zone("sold", seen_by=EVERYONE)
        table.deck.extend(Card(face) for face in table.kit.box.faces())
        table.shuffle(table.deck)
        table.hands = {seat: table.zone("hand", seat, EYES[seat]) for seat in table.seats}
        for hand in table.hands.values():
            hand.put(table.deck.pop())

    def take_turn(self, table):
        seat = table.seats[table.turn_number % len(table.seats)]
        table.begin_turn(seat)
        hand = table.hands[seat]
        choices = [f"sell {face}" for face in table.faces(hand)] + ["draw"] * bool(table.deck)
        choice = yield Ask(seat, "trade", [*choices, "pass"], "K1")
        if choice == "draw":
            hand.put(table.deck.pop())
        elif choice != "pass":
            table.sold.put(table.take(hand, subject(choice)))
            table.coins[seat] += self.prices[subject(choice)]
        if table.coins[seat] >= 10 or table.turn_number >= 40:
            best = max(table.seats, key=table.coins.get)
            table.finish([best], {best: 1}, "rich", "K2")


class Walk(Rules):
    """Roll, and walk towards the far corner."""

    id, players = "walk", 2
    map = Grid(4, 4)

    def set_up(self, table):
        for seat in table.seats:
            table.piece("pawn", seat, "a1")

    def take_turn(self, table):
        seat = table.seats[table.turn_number % 2]
        table.begin_turn(seat)
        pawn, steps = table.pieces(owner=seat)[0], (yield from table.roll(seat))
        spaces = table.map.within(pawn.at, steps)
        pawn.at = subject((yield Ask(seat, "go", [f"go {space}" for space in spaces])))
        if pawn.at == "d4":
            table.finish([seat], {seat: 1}, "home")
