"""The pictures on the cards: round emblems, and small cards that carry them."""

from .cards import card_face
from .emblems import emblem

__all__ = ["card_face", "emblem"]
