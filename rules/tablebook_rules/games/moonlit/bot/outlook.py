"""A quick guess at who will win, as a turn begins. tools/fit_outlook.py writes the weights."""

from math import log

from tablebook_rules.bots.outlook import Features, shares

from ..rules.state import Player, Table
from ..rules.teams import side_of

WEIGHTS: dict[str, float] = {
    "alice": -0.54,
    "dagger": 0.02,
    "fishing-rod": -0.02,
    "hp": 1.0,
    "is cursed": -0.19,
    "is mutant": 0.25,
    "is trapped": -0.26,
    "ji-gong": -0.21,
    "landmine": -0.1,
    "life-potion": 0.37,
    "magic-mirror": -0.13,
    "magician": -0.25,
    "max hp": 0.83,
    "mermaid": -0.51,
    "mulan": 0.54,
    "noble": -0.64,
    "pandoras-book": 0.08,
    "pinocchio": 1.39,
    "pistol": 0.08,
    "pogo-stick": 0.07,
    "police": 0.84,
    "rage-potion": 0.14,
    "red-riding-hood": -0.21,
    "revealed": -0.1,
    "shotgun": 0.17,
    "sniper-rifle": 0.15,
    "snow-white": -0.27,
    "speed": -0.32,
    "stepmother": -0.82,
    "talisman": 0.57,
    "thrall": -0.33,
    "ugly-duckling": 0.63,
    "vampire": -0.06,
    "villager": -0.13,
    "wait": -0.03,
    "werewolf": 0.24,
}


def features(table: Table) -> Features:
    """Stats are measured as they stand, so a card's own weight is for the rest of what it does."""
    found: Features = {}
    for wait, player in enumerate(table.living_from(table.turn)):
        measured: dict[str, float] = {
            "hp": log(1 + player.hp),
            "max hp": log(1 + player.max_hp),
            "attack": min(table.stat(player, "attack"), 15),
            "speed": log(1 + table.stat(player, "speed")),
            "wait": wait,
            "thrall": player.master is not None,
            "revealed": player.revealed,
            player.character: 1,
        }
        for card in *player.identity_card, *player.items:
            measured[card.face] = 1
        for condition in player.conditions:
            measured[f"is {condition}"] = 1
        found[player.seat] = measured
    return found


def _side(table: Table, player: Player) -> object:
    """Those on one side win together (M20, M22). The living are expected to reveal in time."""
    if table.has_teams:
        return side_of(table, player)
    lord = table.lord(player)
    if table.scenario and table.card(table.scenario).has_goal:
        return lord.seat == table.notes["mutant"] if "rabid" in table.notes else lord.seat
    return lord.identity_card[0].face if lord.alive and lord.identity_card else lord.identity


def _against_the_scenario(table: Table) -> float:
    """A rough guess from each side's HP and attack. With nothing to fight, it is an even chance."""
    enemies = [piece for piece in table.neutrals() if table.card(piece.character).hostile]
    ours, theirs = (
        sum(pawn.hp * (1 + table.stat(pawn, "attack")) for pawn in side)
        for side in (table.living(), enemies)
    )
    return ours**2 / (ours**2 + theirs**2) if theirs else 0.5


def outlook(table: Table) -> dict[str, float]:
    if table.all_together:
        chance = _against_the_scenario(table)
        return {seat: chance * bool(table.lord(p).team) for seat, p in table.players.items()}
    sides = {seat: _side(table, player) for seat, player in table.players.items()}
    chances = dict.fromkeys(sides.values(), 0.0)
    for seat, share in shares(features(table), WEIGHTS).items():
        chances[sides[seat]] += share
    return {seat: 0 if side is None else min(1, chances[side]) for seat, side in sides.items()}
