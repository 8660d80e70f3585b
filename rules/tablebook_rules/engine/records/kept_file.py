"""A file that is written again and again, but never over somebody else's work."""

from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from .files import LIMIT_MB, cannot_write, check_room, write_whole


class Opened(NamedTuple):
    """A file, and what it held when it was read."""

    path: Path
    content: bytes


class KeptFile:
    """`path` moves on to name-2, name-3, … whenever the file there is not ours to replace."""

    def __init__(self, path: Path, content: bytes | None = None) -> None:
        self.path = self._first = path
        self._content = content

    def write(self, data: bytes, *, append: bool = False) -> None:
        """All at once or not at all. With `append`, a file that has only grown is added to."""
        check_room(self.path, len(data), LIMIT_MB)
        try:
            path, found = self._place(data)
            if append and found and data.startswith(found):
                with path.open("ab") as file:
                    file.write(data[len(found) :])
            elif found != data:
                write_whole(path, data)
        except OSError as error:
            raise cannot_write(self.path, error) from None
        self.path, self._content = path, data

    def discard(self) -> None:
        """Delete the file, unless somebody else has changed it."""
        with suppress(OSError):  # It then stays, which loses nothing.
            if self.path.read_bytes() == self._content:
                self.path.unlink()

    def _place(self, data: bytes) -> tuple[Path, bytes | None]:
        if not self.path.is_file():
            return self.path, None
        ours = self._content
        if self.path.stat().st_size <= max(len(data), len(ours or b"")):
            found = self.path.read_bytes()
            # What is left of our own write after a full disk is the start of the new content.
            if found in (ours, data) or (ours is not None and data.startswith(found)):
                return self.path, found
        numbered = (self._first.with_stem(f"{self._first.stem}-{n}") for n in count(2))
        return next(path for path in numbered if not path.exists()), None
