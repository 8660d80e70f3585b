"""The board of Dragon-Slaying Hooligans, and its pieces for smaller pictures."""

from .board import DragonBoard
from .cards import troop_card
from .ring import ring_scene

__all__ = ["DragonBoard", "ring_scene", "troop_card"]
