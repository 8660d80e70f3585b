"""The cards that the designer wrote, and the blanks that they left.

`hooks` has the kinds of card, `toolkit` all that a card may use, and `packing` readies a set.
"""

from . import characters, encounters, identities, items, scenarios

BUILT_IN = (*identities.ALL, *characters.ALL, *items.ALL, *encounters.ALL, *scenarios.ALL)
