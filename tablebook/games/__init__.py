"""The list of packs: the games that come in the box."""

from tablebook_rules.packs import register

from . import dragon, moonlit

register(dragon.PACK)
register(moonlit.PACK)
