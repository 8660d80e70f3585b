"""Scenarios as a designer would write them, with teams and neutral pieces."""

from tablebook.moonlit import Neutral, Scenario, form_teams, place_neutral

from .scenes import scene


class Wolf(Neutral):
    """It hunts the nearest player."""

    attack, speed, hp = 3, 2, 10


class Hunt(Scenario):
    """Kill the Wolf together."""

    slot = (6, 1)
    brings = [Wolf]

    def begin(self, table):
        form_teams(table, ["Crew"], self.id)
        place_neutral(table, Wolf.id, self.id, near="d5")

    def slain(self, table, piece, killer):
        table.notes["killer"] = killer and killer.seat


class War(Scenario):
    """Two teams fight it out."""

    slot = (4, 1)

    def begin(self, table):
        form_teams(table, ["Sun", "Moon"], self.id)


def begun(card, *dice, **given):
    """A is Mulan at e5, B is Alice at e6, and C is Snow White at i9."""
    return scene(*dice, cards=[card], scenario=card.id, **given)


def wolf_at(square):
    def begin(self, table):
        place_neutral(table, Wolf.id, self.id, near=square)

    return type("Prowl", (Scenario,), {"slot": (2, 1), "brings": [Wolf], "begin": begin})
