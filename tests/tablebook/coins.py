"""A game with known odds: one die decides it, and wins may be shared.

A wins on 1 or 2; B on 1 to 3, so B shares each of A's wins; C on a 6. On a 4
nobody does, and on a 5 the game is unfinished. A and B are the team "pair".
"""

from tablebook_rules.engine.core.observer import Observer
from tablebook_rules.engine.core.options import Options, number
from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.core.tabletop import Tabletop
from tablebook_rules.engine.play.rules import Rules

WINNERS = {1: "AB", 2: "AB", 3: "B", 4: "", 5: "", 6: "C"}


class CoinOptions(Options):
    crash_on: int = number(0, "C1", "Crash on this roll")


class Teams(Observer):
    def traits(self, seat):
        return {"team": "solo" if seat == "C" else "pair"}


class Coins(Rules):
    id = "coins"
    players = range(3, 4)
    table = Tabletop
    options = CoinOptions

    def box(self, options):
        return {}

    def set_up(self, table):
        pass

    def take_turn(self, table):
        table.begin_turn("A", "C1")
        yield Ask("A", "throw", ["throw"], "C1")
        die = yield from table.roll("A", "C1")
        if die == table.kit.options.crash_on:
            raise ZeroDivisionError("=the die broke")
        if die == 5:
            table.finish([], {}, "unfinished")
        table.finish(WINNERS[die], dict.fromkeys(WINNERS[die], 6), "thrown")

    def observer(self):
        return Teams()
