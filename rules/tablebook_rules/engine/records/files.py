"""Reading text as people's editors save it, and writing it all at once or not at all."""

import errno
import os
import stat
import time
from contextlib import suppress
from os import PathLike
from pathlib import Path
from uuid import uuid4

from charset_normalizer import from_bytes

from ..core.limits import LIMIT_MB as LIMIT_MB
from ..text.errors import BadFile, TablebookError
from ..text.language import N_, _
from ..text.prose import sentences

MEGABYTE = 1024 * 1024

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "gb18030", "cp1252"]
_PIECE = 96
_DRAFT = ".tablebook-{}.tmp"
_DRAFT_SECONDS = 60
_OS_CAUSES = {
    errno.EACCES: N_("permission is denied, or another program has it open"),
    errno.ENOSPC: N_("the disk is full"),
    errno.EROFS: N_("the disk is read-only"),
    errno.EISDIR: N_("it is a folder"),
    errno.ENAMETOOLONG: N_("its name is too long"),
    **dict.fromkeys((errno.ENOTDIR, errno.EEXIST), N_("a file stands where a folder is needed")),
}


def os_cause(error: Exception) -> str:
    """Why the system refused a file. The rare causes stay in its own words."""
    if isinstance(error, OSError) and error.errno in _OS_CAUSES:
        return _(_OS_CAUSES[error.errno])
    return str(getattr(error, "strerror", None) or error)


def as_path(path: object) -> Path:
    if not isinstance(path, str | PathLike):
        raise TablebookError(_("A file's name was expected, not {path!r:.60}.").format(path=path))
    file = Path(path)
    return file.expanduser() if file.parts[:1] == ("~",) else file


def check_size(name: str, size: int, limit_mb: float, advice: str = "") -> None:
    if size > limit_mb * MEGABYTE:
        text = _("it is {size:.1f} MB, and the limit is {limit:g} MB. {advice}")
        cause = text.format(size=size / MEGABYTE, limit=limit_mb, advice=advice and _(advice))
        raise BadFile(name, None, cause.strip())


def check_room(path: object, size: int, limit_mb: float, advice: str = "") -> None:
    """Refuse to write a file that would be refused when opened."""
    if size > limit_mb * MEGABYTE:
        text = _(
            "{path} was not written: it would be {size:.1f} MB, and files over {limit_mb:g} MB "
            "are not opened."
        )
        cause = text.format(path=path, size=size / MEGABYTE, limit_mb=limit_mb)
        raise TablebookError(sentences(cause, advice and _(advice)))


def read_bytes(path: str | PathLike[str], limit_mb: float, advice: str = "") -> bytes:
    file = as_path(path)
    try:
        facts = file.stat()
        if not stat.S_ISREG(facts.st_mode):
            raise BadFile(str(path), None, _("it is a folder or a device, not a file."))
        check_size(str(path), facts.st_size, limit_mb, advice)
        return file.read_bytes()
    except FileNotFoundError:
        raise BadFile(str(path), None, _("there is no such file.")) from None
    except (OSError, ValueError) as error:
        text = _("it cannot be read ({cause}).")
        raise BadFile(str(path), None, text.format(cause=os_cause(error))) from None


def decode(data: bytes, name: str) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32, GBK or Windows-1252."""
    # Judged in one piece, UTF-8 with a name in rare characters looks garbled, and loses.
    pieces = min(len(data) // _PIECE + 1, 256)
    best = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        steps=pieces,
        chunk_size=min((len(data) - 1) // pieces, _PIECE) or 1,
        threshold=0.5,  # a table has more punctuation than prose
        language_threshold=1,  # ids and keys are English in any language's file
        preemptive_behaviour=False,  # "coding: …" in someone's notes declares nothing
    ).best()
    if best is None:
        raise BadFile(name, 1, _("it is not text in UTF-8, UTF-16, GBK or Windows-1252."))
    return str(best)


def write_whole(path: str | PathLike[str], data: bytes) -> Path:
    """Replace the file in one move, so that a failure leaves the old one as it was."""
    file = as_path(path)
    try:
        target = file.resolve()
        draft = target.with_name(_DRAFT.format(uuid4().hex))
        target.parent.mkdir(parents=True, exist_ok=True)
        _clear_old_drafts(target.parent)
        try:
            with draft.open("wb") as out:
                out.write(data)
                out.flush()
                os.fsync(out.fileno())
            if target.is_file():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise cannot_write(file, error) from None
    return file


def _clear_old_drafts(folder: Path) -> None:
    """A save that was killed leaves its draft. A new draft may be another notebook's, in use."""
    for draft in folder.glob(_DRAFT.format("*")):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _DRAFT_SECONDS:
                draft.unlink()


def cannot_write(file: Path, error: Exception) -> TablebookError:
    text = _("{file} cannot be written ({cause}).")
    return TablebookError(text.format(file=file, cause=os_cause(error)))
