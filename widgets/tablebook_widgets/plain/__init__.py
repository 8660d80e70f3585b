"""The board of any game that has no drawing of its own."""

from .board import PlainBoard

__all__ = ["PlainBoard"]
