"""What it takes to write a game of your own. See docs/new-games.md."""

from tablebook_rules.engine.cards import Card, Zone
from tablebook_rules.engine.options import Options, number, switch
from tablebook_rules.engine.questions import Ask, Flow, subject
from tablebook_rules.engine.rules import Rules
from tablebook_rules.engine.sealed import ask_sealed
from tablebook_rules.engine.seats import EVERYONE, EYES
from tablebook_rules.engine.secret import Secret
from tablebook_rules.engine.tabletop import Tabletop
from tablebook_rules.engine.words import Phrases

__all__ = [
    "EVERYONE",
    "EYES",
    "Ask",
    "Card",
    "Flow",
    "Options",
    "Phrases",
    "Rules",
    "Secret",
    "Tabletop",
    "Zone",
    "ask_sealed",
    "number",
    "subject",
    "switch",
]
