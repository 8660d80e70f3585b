"""Give a user their own copy of the notebooks, and start JupyterLab on it."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from hashlib import sha256
from pathlib import Path

from tablebook.workshop.folders.loading import GAME_FILE, GAME_NOTEBOOK
from tablebook_rules.engine.records.files import os_cause, write_whole
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _

DEFAULT_FOLDER = "tablebook-notebooks"
START = "start.ipynb"
# What each file held when it was copied: a file that still matches has not been edited.
RECEIPT = ".tablebook-copies.json"
OWN_PYTHON = "tablebook.cli.kernel.OwnPython"


def folder_and_flags(words: list[str]) -> tuple[Path, list[str]]:
    """Tell the folder from Jupyter's flags and their values, in whatever order they come."""
    folders, flags = [], []
    for before, word in zip(["", *words], words, strict=False):
        if word.partition("=")[0].endswith(("-notebook-dir", ".notebook_dir", ".root_dir")):
            text = _("Leave out {word} and name the folder: tablebook lab DIR")
            raise TablebookError(text.format(word=word))
        if word.startswith("-") or _takes_value(before):
            flags.append(word)
        else:
            folders.append(word)
    if len(folders) > 1:
        text = _("Name one folder, not {count}: {folders}. Put quotes round a name with spaces.")
        raise TablebookError(text.format(count=len(folders), folders=", ".join(folders)))
    return Path(folders[0] if folders else DEFAULT_FOLDER).absolute(), flags


def _takes_value(word: str) -> bool:
    if not word.startswith("-") or "=" in word:
        return False
    from jupyterlab.labapp import LabApp

    return word.lstrip("-") not in LabApp.flags


def shipped_notebooks() -> Path:
    """Inside the package when installed from a wheel; beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    for folder in (package / "notebooks", package.parent / "notebooks"):
        if (folder / START).is_file():
            return folder
    text = _("This copy of Tablebook has lost its {start}. Install it again.")
    raise TablebookError(text.format(start=START))


def shipped_files(source: Path) -> Iterator[Path]:
    """The files to hand out, relative to source: none that Jupyter or a game left there."""
    for path in sorted(source.rglob("*")):
        name = path.relative_to(source)
        stray = any(p.startswith(".") or p in ("saved-games", "__pycache__") for p in name.parts)
        if path.is_file() and not stray:
            yield name


def copy_notebooks(source: Path, folder: Path) -> list[str]:
    """Add missing files and renew unedited ones. Return the edited files that are out of date."""
    if folder.resolve() == source.resolve():
        return []
    if folder.resolve().is_relative_to(source.resolve()):
        text = _("{folder} is inside Tablebook's own notebooks. Name another folder.")
        raise TablebookError(text.format(folder=folder))
    if folder.is_file():
        text = _("{folder} is a file. Name a folder, such as {parent}")
        raise TablebookError(text.format(folder=folder, parent=folder.parent))
    receipt, outdated = _read_receipt(folder), []
    try:
        for name in shipped_files(source):
            key, target, content = name.as_posix(), folder / name, (source / name).read_bytes()
            fresh = sha256(content).hexdigest()
            present = _fingerprint(target)
            if present not in (None, fresh, receipt.get(key)):
                if receipt.get(key) != fresh:
                    outdated.append(key)
                continue
            if present != fresh:
                write_whole(target, content)
                if name.suffix == ".ipynb":
                    _trust(content)
            receipt[key] = fresh
        if (folder / RECEIPT).is_symlink():
            (folder / RECEIPT).unlink()  # or the file that it points to would be replaced
        write_whole(folder / RECEIPT, json.dumps(receipt, indent=1).encode())
    except OSError as error:
        text = _("Cannot copy the notebooks to {folder} ({cause}).")
        raise TablebookError(text.format(folder=folder, cause=os_cause(error))) from None
    return outdated


def _read_receipt(folder: Path) -> dict[str, str]:
    """Without a readable receipt, every file that differs counts as edited."""
    try:
        receipt = json.loads((folder / RECEIPT).read_bytes())
    except (OSError, ValueError):
        return {}
    return receipt if isinstance(receipt, dict) else {}


def _fingerprint(path: Path) -> str | None:
    """None if nothing is there. A link or a folder is the user's own, and matches no file."""
    if path.is_symlink() or path.is_dir():
        return "not a file"
    return sha256(path.read_bytes()).hexdigest() if path.exists() else None


def _trust(notebook: bytes) -> None:
    """Sign a notebook that came with Tablebook, or JupyterLab hides its stored charts."""
    import nbformat
    from nbformat.sign import NotebookNotary

    # Unsigned, it still opens and runs.
    with suppress(OSError, sqlite3.Error):
        notary = NotebookNotary()
        with closing(notary.store):
            notary.sign(nbformat.reads(notebook.decode(), as_version=4))


def is_game_folder(folder: Path) -> bool:
    """It has a notebook of its own, and wants none of Tablebook's."""
    files = (folder / GAME_FILE, folder / GAME_NOTEBOOK)
    return all(map(Path.is_file, files)) and not (folder / RECEIPT).exists()


def serve(folder: Path, flags: list[str], language: str = "en", start: str = "") -> None:
    """Run JupyterLab until it is stopped. Authentication is left as Jupyter has it."""
    from jupyterlab.labapp import LabApp

    start = start or (START if language == "en" else f"{language}/{START}")
    defaults = {
        "LabApp.default_url": f"/lab/tree/{start}",
        "ServerApp.kernel_spec_manager_class": OWN_PYTHON,
        "ServerApp.allow_root": True,  # in a container everyone is root
    }
    ours = [f"--ServerApp.root_dir={folder}"]
    for name, value in defaults.items():
        if not any(f".{name.partition('.')[2]}" in flag for flag in flags):
            ours.append(f"--{name}={value}")
    LabApp.launch_instance([*ours, *flags])
