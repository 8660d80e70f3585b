"""The one way that panels save: by name when asked, and by themselves as work is done."""

from collections.abc import Callable
from datetime import datetime
from os import PathLike
from pathlib import Path
from typing import Protocol

from pathvalidate import sanitize_filename

from tablebook_rules.engine.records.files import as_path
from tablebook_rules.engine.records.kept_file import KeptFile, Opened
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import sentences

FOLDER = Path("saved-games")
AUTOSAVE = "autosave-"
_LONGEST_NAME = 120


class Teller(Protocol):
    """Whoever tells people how a save went. A panel's Frame is one."""

    def say(self, text: str, tone: str = ...) -> None: ...


def file_name(typed: str, suffix: str) -> str:
    """A name that every system takes, for a file that is not hidden."""
    stem = " ".join(typed.split()).removesuffix(suffix).lstrip(".")
    stem = sanitize_filename(stem, "-", platform="universal", max_len=_LONGEST_NAME)
    if not stem:
        raise TablebookError(_("Type a name for the file."))
    return stem + suffix


def is_autosave(path: str | PathLike[str]) -> bool:
    return Path(path).name.startswith(AUTOSAVE)


def links_file(autosave: Path) -> Path:
    """Where a hosted game keeps its seats' keys. It is hidden, so Jupyter does not serve it."""
    return autosave.with_name(f".{autosave.name}.links")


def autosave_name(game: str, folder: Path = FOLDER, suffix: str = ".jsonl") -> Path:
    return folder / file_name(f"{AUTOSAVE}{game}-{datetime.now():%Y-%m-%d-%H%M%S}", suffix)


class FileSaver:
    """Saves one piece of work under typed names, and has the panel say where it went.

    A name leads to the file that was opened or last saved under it, unless somebody else has
    changed that file since. Make a new one for other work.
    """

    def __init__(self, ui: Teller, folder: Path = FOLDER, suffix: str = ".jsonl") -> None:
        self._ui, self._folder, self._suffix = ui, folder, suffix
        self._files: dict[str, KeptFile] = {}

    def opened(self, name: str, file: Opened) -> None:
        """The work came from this file, and the panel shows it under this name."""
        self._files[name.strip()] = KeptFile(*file)

    def save(self, name: str, data: bytes, remark: str = "") -> Path:
        name = name.strip()
        file = self._files.get(name) or KeptFile(self._folder / file_name(name, self._suffix))
        wanted = file.path
        file.write(data)
        self._files[name] = file
        said = [_("Saved as {path}.").format(path=file.path), remark]
        if file.path != wanted:
            said.append(_("{path} holds other work, and was left as it is.").format(path=wanted))
        self._ui.say(sentences(*said))
        return file.path


class Autosaver:
    """Keeps a file up to date with a panel's work. The panel tells of any trouble, and goes on.

    `setting` is a panel's `autosave`: True for the `usual` place, a path, or False. If the work
    was `opened` from that path, or from an autosave, that file is carried on.
    """

    def __init__(
        self,
        ui: Teller,
        setting: bool | str | PathLike[str],
        usual: Callable[[], Path],
        opened: Opened | None = None,
    ) -> None:
        self.teller, self._usual = ui, usual
        self.setting = setting
        self.path: Path | None = None
        self._file: KeptFile | None = None
        if setting and setting is not True:
            path = as_path(setting)
            carried_on = opened and opened.path.resolve() == path.resolve()
            self._file = KeptFile(path, opened.content if opened and carried_on else None)
        elif opened and is_autosave(opened.path):
            self._file = KeptFile(*opened)

    def keep(self, content: Callable[[], bytes]) -> None:
        if not self.setting:
            return
        chosen = self._file.path if self._file else None
        file = self._file or KeptFile(self._usual())
        try:
            file.write(content(), append=True)
        except TablebookError as error:
            text = _("Your work is not being autosaved. {cause}").format(cause=error)
            self.teller.say(text, "trouble")
            return
        self._file, self.path = file, file.path
        if chosen and file.path != chosen:
            text = _("{old} holds other work, so the autosave is now {new}.")
            self.teller.say(text.format(old=chosen, new=file.path))

    def discard(self) -> None:
        """The work has been saved, so its autosave can go."""
        if self._file:
            self._file.discard()
        self._file = self.path = None
