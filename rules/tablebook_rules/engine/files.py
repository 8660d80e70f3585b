"""Reading text as people's editors save it, and writing it all at once or not at all."""

import codecs
import errno
import os
import stat
from os import PathLike
from pathlib import Path
from uuid import uuid4

from .errors import BadFile, TablebookError
from .language import N_, _
from .wording import sentences

MEGABYTE = 1024 * 1024
LIMIT_MB = 64

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
    """UTF-8 with or without a mark, UTF-16 or GBK. Half a character at the end is dropped."""
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    # Unmarked UTF-16 has a zero beside each digit and comma, even if it begins in Chinese.
    even, odd = data[:4096:2].count(0), data[1:4096:2].count(0)
    if not encodings and abs(even - odd) > min(len(data), 4096) / 16:
        encodings = ["utf-16-be" if even > odd else "utf-16-le"]
    faults = []
    for encoding in encodings or ["utf-8-sig", "gb18030"]:
        try:
            return codecs.getincrementaldecoder(encoding)().decode(data)
        except UnicodeDecodeError as error:
            faults.append(data.count(b"\n", 0, error.start) + 1)
    raise BadFile(name, faults[0], _("it is not text in UTF-8, UTF-16 or GBK."))


def write_whole(path: str | PathLike[str], data: bytes) -> Path:
    """Replace the file in one move, so that a failure leaves the old one as it was."""
    file = as_path(path)
    try:
        target = file.resolve()
        draft = target.with_name(f".{uuid4().hex}.tmp")
        target.parent.mkdir(parents=True, exist_ok=True)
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


def cannot_write(file: Path, error: Exception) -> TablebookError:
    text = _("{file} cannot be written ({cause}).")
    return TablebookError(text.format(file=file, cause=os_cause(error)))
