"""A designer's own game and own cards, written with the released names alone."""

from typing import ClassVar

from tablebook import engine, moonlit


class BidOptions(engine.Options):
    goal: int = engine.number(12, "B3", "Points to win", low=1)
    doubled: bool = engine.switch(False, "B2", "The prize is doubled")


class Bids(engine.Rules):
    id = "bids"
    players = range(2, 5)
    options = BidOptions
    numbers = ("score", "prize")
    phrases = engine.Phrases(title="Bids")
    rulebook = """
    ## B1 Drawing
    Everyone draws a card. A seat picked at random may roll the prize again.
    ## B2 Bidding
    Everyone bids a card in secret, and the first highest takes the prize.
    ## B3 Winning
    The first to reach the goal wins.
    """

    def box(self, options):
        return dict.fromkeys("12345", 3)

    def set_up(self, table):
        table.score, table.prize = dict.fromkeys(table.seats, 0), 0
        table.deck = table.zone("deck")
        table.pile = table.zone("discard", seen_by=engine.EVERYONE)
        table.deck.extend(engine.Card(face) for face in "12345" * 3)
        table.shuffle(table.deck)
        table.hands = {seat: table.zone("hand", seat, engine.EYES[seat]) for seat in table.seats}
        for hand in table.hands.values():
            hand.put(table.deck.pop())

    def draw(self, table, seat):
        if not table.deck:
            while table.pile:
                table.deck.put(table.pile.pop())
            table.shuffle(table.deck)
        table.hands[seat].put(card := table.deck.pop())
        table.confide(seat, {"card": card.face}, "B1", "drew", seat=seat)

    def take_turn(self, table):
        def bids(seat, _):
            return [f"bid {face}" for face in table.faces(table.hands[seat])]

        options = table.kit.options
        table.begin_turn((yield from table.pick(table.seats, "B1")), "B1")
        for seat in table.seats:
            self.draw(table, seat)
        table.prize = yield from table.roll(table.turn, "B1")
        if (yield engine.Ask(table.turn, "prize", ["keep", "again"], "B1")) == "again":
            table.prize = min((yield from table.roll_dice(2, table.turn, "B1")))
        answers = yield from engine.ask_sealed(table, table.seats, "bid", bids, "B2")
        faces = {seat: engine.subject(bid) for seat, (bid,) in answers.items()}
        for seat, face in faces.items():
            table.pile.put(table.take(table.hands[seat], face))
        best = max(faces, key=faces.get)
        table.score[best] += table.prize * (2 if options.doubled else 1)
        table.announce("B2", "took", seat=best, bids=faces)
        if table.score[best] >= options.goal:
            table.finish([best], table.score, "goal", "B3")


class LastChoice:
    """A designer's bot."""

    def choose(self, view, rng):
        return rng.choice(view.question.choices[-2:])


class Apple(moonlit.Item):
    """Roll a die, and regain that much HP plus {gain}."""

    one_use = True
    gain = 1

    def use(self, table, me, card):
        die = yield from moonlit.roll(table, me, self.id)
        moonlit.heal(table, me, self.id, die + self.gain)


class Seesaw(moonlit.Item):
    """Gain {gain} attack or speed for this turn."""

    gain = 2
    asks: ClassVar = {"seesaw": "Which will {actor} raise by {gain}?"}
    buttons: ClassVar = {"raise attack": "Attack", "raise speed": "Speed"}
    says: ClassVar = {"tipped": "{seat} tips the seesaw."}

    def use(self, table, me, card):
        choices = ["raise attack", "raise speed"]
        choice = yield table.ask(me, "seesaw", choices, self.id, gain=self.gain)
        table.announce(self.id, "tipped", seat=me.seat)
        moonlit.change_stat(table, me, moonlit.subject(choice), self.gain, self.id, for_turn=True)


class MatchGirl(moonlit.Character):
    """Once a turn, each player next to you loses {loss} HP. You are faster in the first round."""

    loss = 1

    def stat(self, table, me, value, name):
        return value + (name == "speed" and table.round == 1)

    def can_use(self, table, me):
        return len(table.beside(me)) > 0

    def skill(self, table, me):
        for neighbour in table.beside(me):
            yield from moonlit.lose_hp(table, neighbour, self.loss, self.id)


class Pedlar(moonlit.Encounter):
    """Draw an item."""

    copies = 6

    def happen(self, table, me, card):
        yield from moonlit.draw_item(table, me, self.id)


class Infected(moonlit.Condition):
    def turn_starts(self, table, me):
        if (yield from moonlit.check(table, me, "virus")) < self.card.roll:
            yield from moonlit.lose_hp(table, me, 1, "virus")


class Virus(moonlit.Scenario):
    """One player loses 1 HP as each of their turns starts, unless they roll {roll} or more."""

    has_goal = True
    brings: ClassVar = [Infected]
    roll = 2

    def begin(self, table):
        seat = yield from table.pick([player.seat for player in table.living()], self.id)
        moonlit.set_condition(table, table.players[seat], "infected")


CARDS = [Apple, Seesaw, MatchGirl, Pedlar, Virus]
