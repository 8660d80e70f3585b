"""The checks that every game must pass. They know no game."""

from .suite import Report, check_game
from .trial import ConformanceError

__all__ = ["ConformanceError", "Report", "check_game"]
