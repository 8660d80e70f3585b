"""The board of Strange Tales of the Moonlit Night, and its map for smaller pictures."""

from .board import MoonlitBoard, map_scene

__all__ = ["MoonlitBoard", "map_scene"]
