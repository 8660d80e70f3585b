"""A menu of the files nearby, which follows the disk."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from tablebook_rules.engine.text.language import _, speaking

from .frame import Frame, set_choices

_LISTED = 50
_LOOK_AGAIN = 2.0  # seconds


def files_in(pattern: str, *folders: Path) -> list[Path]:
    """Newest first, without hidden files such as the ._ twins that macOS leaves."""
    found = {}
    for path in (path for folder in folders for path in folder.glob(pattern)):
        with suppress(OSError):  # It has gone meanwhile.
            if path.is_file() and not path.name.startswith("."):
                found[path] = path.stat().st_mtime
    return sorted(found, key=found.__getitem__, reverse=True)


class FileMenu:
    """`describe` labels each of the `files`, or gives None for one that does not belong here."""

    def __init__(
        self,
        ui: Frame,
        label: str,
        invitation: str,
        files: Callable[[], list[Path]],
        describe: Callable[[Path], str | None],
        on_pick: Callable[[str], object],
    ) -> None:
        self._ui, self._invitation = ui, invitation
        self._files, self._describe = files, describe
        self.widget = ui.menu(label, on_pick, "tb-unlabelled", "tb-grow", "tb-files")
        with suppress(RuntimeError):  # Outside a kernel nobody is watching.
            asyncio.get_running_loop().call_later(_LOOK_AGAIN, self._look_again)

    def draw(self, chosen: str = "") -> None:
        labelled = ((self._describe(path), str(path)) for path in self._files())
        listed = list(islice(((label, path) for label, path in labelled if label), _LISTED))
        chosen = chosen if chosen in [path for _label, path in listed] else ""
        set_choices(self.widget, [(_(self._invitation), ""), *listed], chosen)

    def _look_again(self) -> None:
        """A browser does not say when a menu opens, and other notebooks save too."""
        ui = self._ui
        with ui.lock, speaking(ui.language):
            if not ui.is_open:
                return
            ui.drawing = True
            try:
                self.draw(self.widget.value or "")
            finally:
                ui.drawing = False
        asyncio.get_running_loop().call_later(_LOOK_AGAIN, self._look_again)
