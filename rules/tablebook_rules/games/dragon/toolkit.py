"""All that a variant needs, apart from the class that it changes."""

from tablebook_rules.engine.core.questions import Ask, subject
from tablebook_rules.engine.core.sealed import ask_sealed

from .cards.troops import troop
from .rules.battle import fight
from .rules.chips import change_life, change_prestige, win
from .rules.deck import draw
from .rules.dice import contested_roll
from .rules.state import distance
from .rules.turn import discard, move

__all__ = [
    "Ask",
    "ask_sealed",
    "change_life",
    "change_prestige",
    "contested_roll",
    "discard",
    "distance",
    "draw",
    "fight",
    "move",
    "subject",
    "troop",
    "win",
]
