"""The cards that the designer wrote, and the blanks that they left."""

from . import characters, encounters, identities, items, scenarios

BUILT_IN = (*identities.ALL, *characters.ALL, *items.ALL, *encounters.ALL, *scenarios.ALL)
