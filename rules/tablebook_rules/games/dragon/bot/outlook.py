"""A quick guess at who will win, as a turn begins. tools/fit_outlook.py writes the weights."""

from math import log, sqrt

from tablebook_rules.bots.outlook import Features, shares

from ..cards.troops import DRAGONS
from ..rules.state import DragonTable
from .cards import ratings

WEIGHTS: dict[str, float] = {
    "army": 0.88,
    "best cards": 0.09,
    "cards": 0.41,
    "dragons": -0.05,
    "duel army": 0.71,
    "duel best cards": 0.31,
    "duel cards": 0.01,
    "duel dragons": -0.04,
    "duel life": 0.58,
    "duel prestige": 0.21,
    "duel spare life": -0.01,
    "has prestige": -0.01,
    "life": 0.96,
    "prestige": 0.06,
    "wait": -0.03,
}


def features(table: DragonTable) -> Features:
    worth = ratings(table.options).worth
    living = [p for p in table.around_from(table.players[table.turn]) if p.life]
    # With two left, the same things count for more or less.
    stage = "duel " if len(living) == 2 else ""
    found: Features = {}
    for wait, player in enumerate(living):
        faces, prestige = [card.face for card in player.hand], player.prestige
        best = sorted([worth[face] for face in faces], reverse=True)[:3]
        measured = {
            "life": log(player.life),
            "spare life": min(player.life, 10),
            "has prestige": prestige > 0,
            "prestige": log(1 + prestige),
            "cards": sqrt(len(faces)),
            "best cards": sum(best),
            "dragons": sqrt(sum([face in DRAGONS for face in faces])),
            "army": sqrt(min(prestige, len(faces))),
            "wait": wait,
        }
        found[player.seat] = {stage + name: value for name, value in measured.items()}
    return found


def outlook(table: DragonTable) -> dict[str, float]:
    return dict.fromkeys(table.seats, 0.0) | shares(features(table), WEIGHTS)
