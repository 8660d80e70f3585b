"""Keeps a file up to date with a game, by appending each step as it is played."""

from os import PathLike

from .files import as_path, cannot_write, write_whole
from .game import Game
from .savefile import encode


class Autosave:
    def __init__(self, game: Game, path: str | PathLike[str]) -> None:
        self.path = as_path(path)
        self._game = game
        self._lines = 0
        self._size = 0

    def catch_up(self) -> None:
        tree = self._game._written()
        try:
            # A file that was moved, or written by something else, cannot be appended to.
            if not self._lines or not self.path.is_file() or self.path.stat().st_size != self._size:
                write_whole(self.path, encode([tree.header, *tree.lines]))
            elif new := tree.lines[self._lines :]:
                with self.path.open("ab") as file:
                    file.write(encode(new))
            self._lines, self._size = len(tree.lines), self.path.stat().st_size
        except OSError as error:
            raise cannot_write(self.path, error) from None
