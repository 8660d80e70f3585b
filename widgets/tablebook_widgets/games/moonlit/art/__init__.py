"""The pictures on the cards: round emblems, and the small and large cards that carry them."""

from .cards import card_face
from .emblems import emblem
from .large import large_card

__all__ = ["card_face", "emblem", "large_card"]
