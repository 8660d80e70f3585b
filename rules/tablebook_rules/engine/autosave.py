"""Keeps a file up to date with a game, by appending each step as it is played."""

from os import PathLike
from typing import Any

from .files import LIMIT_MB, as_path, cannot_write, check_room, write_whole
from .game import Game
from .savefile import encode


class Autosave:
    def __init__(self, game: Game, path: str | PathLike[str], limit_mb: float = LIMIT_MB) -> None:
        self.path = as_path(path)
        self._game = game
        self._limit_mb = limit_mb
        self._header: dict[str, Any] | None = None
        self._lines = 0
        self._size = 0

    def catch_up(self) -> None:
        """Write what is new. At the size limit it raises, and leaves a file that still opens."""
        tree = self._game._written()
        try:
            # A file that was moved, or written by something else, cannot be appended to.
            is_ours = self.path.is_file() and self.path.stat().st_size == self._size
            if tree.header != self._header or not is_ours:
                data = encode([tree.header, *tree.lines])
                check_room(self.path, len(data), self._limit_mb)
                write_whole(self.path, data)
            elif data := encode(tree.lines[self._lines :]):
                check_room(self.path, self._size + len(data), self._limit_mb)
                with self.path.open("ab") as file:
                    file.write(data)
            self._header, self._lines = tree.header, len(tree.lines)
            self._size = self.path.stat().st_size
        except OSError as error:
            raise cannot_write(self.path, error) from None
