"""Short ways to stage a scene for the rules M1 to M22."""

import tablebook as tb
from tests.rules.dragon.scenes import asked, choices, log, play, seat

__all__ = ["asked", "choices", "log", "play", "seat"]

# Attack/speed/HP: 8/6/8, 2/4/4 and 1/5/4. None of their skills interrupts anything.
CAST = {
    "A": {"character": "mulan", "identity": "villager", "square": "c3"},
    "B": {"character": "alice", "identity": "noble", "square": "h8"},
    "C": {"character": "snow-white", "identity": "werewolf", "square": "j10"},
}
# A neighbour for A, who survives a blow of 8.
STURDY = {"square": "c4", "max_hp": 30}


def stage(dice=(), options=None, seed=1, **given):
    """It is A's turn in round 2. A capital keyword changes a seat, and None leaves it out."""
    changes = {name: given.pop(name, {}) for name in CAST}
    seats = {name: CAST[name] | change for name, change in changes.items() if change is not None}
    position = {"round": 2, "seats": seats} | given
    return tb.new_game("moonlit", position=position, dice=list(dice), options=options, seed=seed)


def up(*cards):
    return [{"card": card, "face": "up"} for card in cards]


def down(*cards):
    return [{"card": card, "face": "down"} for card in cards]


def table(game, part, viewer=tb.REFEREE):
    return game.view(viewer)[part]


def hps(game):
    return [each["hp"] for each in table(game, "seats").values()]


def offered(game, verb):
    """What follows the verb in each choice that begins with it."""
    return {c.removeprefix(f"{verb} ") for c in game.question.choices if c.startswith(f"{verb} ")}


def happened(game, kind, viewer=tb.REFEREE):
    return [event.data for event in game.events(viewer) if event.kind == kind]


def outcome(game):
    return game.result and (list(game.result.winners), game.result.ending)
