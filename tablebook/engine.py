"""What it takes to write a game of your own. See docs/design/new-games.md."""

from tablebook.spreadsheets.card_sheet import Sheet
from tablebook_rules.engine.core.cards import Card, Zone
from tablebook_rules.engine.core.maps import Grid, Hexes, Places, Ring, Track
from tablebook_rules.engine.core.measures import measure
from tablebook_rules.engine.core.options import Options, number, switch
from tablebook_rules.engine.core.pieces import Piece
from tablebook_rules.engine.core.questions import Ask, Flow, subject
from tablebook_rules.engine.core.sealed import ask_sealed
from tablebook_rules.engine.core.seats import EVERYONE, EYES
from tablebook_rules.engine.core.secret import Secret
from tablebook_rules.engine.core.tabletop import Tabletop
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.text.phrases import Phrases

__all__ = [
    "EVERYONE",
    "EYES",
    "Ask",
    "Card",
    "Flow",
    "Grid",
    "Hexes",
    "Options",
    "Phrases",
    "Piece",
    "Places",
    "Ring",
    "Rules",
    "Secret",
    "Sheet",
    "Tabletop",
    "Track",
    "Zone",
    "ask_sealed",
    "measure",
    "number",
    "subject",
    "switch",
]
