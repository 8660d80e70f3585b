"""The `tablebook` command, and the servers that it starts."""

from .commands import app

__all__ = ["app"]
