"""Small games with no heuristic bot, written as a designer would, for the tree search."""

from tablebook.engine import Ask, Rules, subject


class InARow(Rules):
    """Squares are numbered row by row from the bottom, and choices as OpenSpiel's actions."""

    players = 2
    width = height = needed = 0

    def set_up(self, table):
        table.marks = [""] * (self.width * self.height)

    def squares(self, marks):
        """By action, the square that it would fill."""
        return {square: square for square, mark in enumerate(marks) if not mark}

    def take_turn(self, table):
        seat = table.seats[table.turn_number % 2]
        table.begin_turn(seat)
        squares = self.squares(table.marks)
        choice = yield Ask(seat, "mark", [f"mark {action}" for action in squares])
        square = squares[int(subject(choice))]
        table.marks[square] = seat
        table.announce("", "marked", seat=seat, square=square)
        if self.has_line(table.marks, square):
            table.finish([seat], {seat: 1}, "line")
        if all(table.marks):
            table.finish([], {}, "full")

    def has_line(self, marks, square):
        row, column = divmod(square, self.width)
        for up, across in (0, 1), (1, 0), (1, 1), (1, -1):
            count = 1
            for way in 1, -1:
                y, x = row + way * up, column + way * across
                while 0 <= y < self.height and 0 <= x < self.width:
                    if marks[y * self.width + x] != marks[square]:
                        break
                    count, y, x = count + 1, y + way * up, x + way * across
            if count >= self.needed:
                return True
        return False


class TicTacToe(InARow):
    id = "tic-tac-toe"
    width = height = needed = 3


class ConnectFour(InARow):
    id = "connect-four"
    width, height, needed = 7, 6, 4

    def squares(self, marks):
        return {x: x + 7 * marks[x::7].index("") for x in range(7) if not marks[35 + x]}


STEPS = {"north": (0, 1), "south": (0, -1), "east": (1, 0), "west": (-1, 0)}


class Race(Rules):
    """All start in one corner of a grid, and the first on the goal wins."""

    id = "race"
    players = range(2, 5)
    numbers = ("x", "y")
    size, goal = 6, (5, 5)

    def set_up(self, table):
        table.x, table.y = dict.fromkeys(table.seats, 0), dict.fromkeys(table.seats, 0)

    def take_turn(self, table):
        seat = table.seats[table.turn_number % len(table.seats)]
        table.begin_turn(seat)
        ends = {way: (table.x[seat] + x, table.y[seat] + y) for way, (x, y) in STEPS.items()}
        ways = [way for way, end in ends.items() if min(end) >= 0 and max(end) < self.size]
        table.x[seat], table.y[seat] = end = ends[(yield Ask(seat, "step", ways))]
        if end == self.goal:
            table.finish([seat], {seat: 1}, "home")


class Walker:
    """Walks straight at the goal of a race."""

    def __init__(self, goal):
        self.goal = goal

    def choose(self, view, rng):
        return "east" if view["seats"][view.viewer]["x"] < self.goal[0] else "north"


class Guess(Rules):
    """Seats take turns to guess a number, and all hear whether it is higher or lower."""

    id = "guess"
    players = 2
    numbers = ("low", "high")
    most = 20

    def set_up(self, table):
        table.low, table.high = 1, self.most
        among = range(1, self.most + 1)
        table.code = table.secret(int((yield from table.pick([*map(str, among)]))), among)

    def take_turn(self, table):
        seat = table.seats[table.turn_number % 2]
        table.begin_turn(seat)
        guess = int((yield Ask(seat, "guess", [str(n + 1) for n in range(self.most)])))
        side = table.code.tell(lambda code: (code > guess) - (code < guess))
        table.announce("", "guessed", guess=guess, side=side)
        if side > 0:
            table.low = max(table.low, guess + 1)
        elif side < 0:
            table.high = min(table.high, guess - 1)
        else:
            table.finish([seat], {seat: 1}, "guessed")
