"""Small games on maps."""

from tablebook.engine import EVERYONE, EYES, Ask, Grid, Rules, subject


class Race(Rules):
    """First to the last space. Any map will do."""

    id, players, numbers = "race", range(2, 7), ("moves",)
    map = Grid(5, 5)

    def set_up(self, table):
        table.moves = dict.fromkeys(table.seats, 0)
        for seat in table.seats:
            table.piece("pawn", seat, table.map.spaces[0])

    def take_turn(self, table):
        seat = table.seats[table.turn_number % len(table.seats)]
        table.begin_turn(seat)
        (pawn,) = table.pieces(owner=seat)
        choices = [f"go {space}" for space in table.map.within(pawn.at, 2)]
        pawn.at = subject((yield Ask(seat, "go", [*choices, "rest"], "R1"))) or pawn.at
        table.moves[seat] += 1
        if pawn.at == table.map.spaces[-1] or table.turn_number == 30:
            table.finish([seat], {}, "home", "R1")


class Ghosts(Rules):
    """Face-down pieces. Whoever takes the other's king wins."""

    id, players = "ghosts", 2
    map = Grid(4, 4)

    def set_up(self, table):
        for seat, row in zip(table.seats, "14", strict=True):
            spaces = table.chance.shuffled([column + row for column in "abcd"])
            for kind, space in zip(["king", "spy", "guard", "guard"], spaces, strict=True):
                table.piece(kind, seat, space, seen_by=EYES[seat])

    def take_turn(self, table):
        seat = table.seats[table.turn_number % 2]
        table.begin_turn(seat)
        own = {piece.at: piece for piece in table.pieces(owner=seat) if piece.at}
        moves = [f"move {a} {b}" for a in sorted(own) for b in table.map.neighbours(a, avoid=own)]
        _verb, start, end = (yield Ask(seat, "move", moves, "G1")).split()
        taken = table.pieces(at=end)
        own[start].at = end
        for piece in taken:
            piece.at, piece.known = None, EVERYONE
        if any(piece.kind == "king" for piece in taken) or table.turn_number == 24:
            table.finish([seat], {}, "taken", "G1")


def race_on(board):
    return type("Race", (Race,), {"map": board})()
