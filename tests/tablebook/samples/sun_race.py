"""The game of the frozen sun-race samples: it has a map, a piece, a named die and a measure."""

from tablebook.engine import Ask, Phrases, Rules, Track, measure


class SunRace(Rules):
    id, players = "sun-race", 2
    map = Track(4, labels={"4": "Home"})
    rulebook = "## S1 Going\nRoll. Go two spaces on a sun, and one on a moon. The first home wins."
    phrases = Phrases(title="Sun Race", events={"went": "{seat} rolls a {sky}, and goes to {to}."})

    def set_up(self, table):
        for seat in table.seats:
            table.piece("pawn", seat, "1")

    def take_turn(self, table):
        seat = table.seats[table.turn_number % 2]
        table.begin_turn(seat, "S1")
        yield Ask(seat, "roll", ["roll"], "S1")
        sky, pawn = (
            (yield from table.roll(seat, faces=["sun", "moon"])),
            table.pieces(owner=seat)[0],
        )
        pawn.at = table.map.ahead(pawn.at, 2 if sky == "sun" else 1)
        table.announce("S1", "went", seat=seat, sky=sky, to=pawn.at)
        if pawn.at == "4":
            table.finish([seat], {seat: 1}, "home", "S1")

    @measure
    def rolls(self, table, events):
        """Rolls of the die"""
        return sum(event.kind == "went" for event in events)
