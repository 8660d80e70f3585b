"""The heuristic bot, and the outlook that lets a search stop early."""

from .heuristic import HeuristicBot

__all__ = ["HeuristicBot"]
