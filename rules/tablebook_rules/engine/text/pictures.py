"""The picture on a designer's own card: read once from its file, and carried as a data URI."""

import os
import re
import warnings
from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

from .errors import TablebookError
from .language import _

LIMIT_MB = 1
_LIMIT = LIMIT_MB * 2**20
_MOST_PIXELS = 5000
_URI = re.compile(r"data:image/(?:png|jpeg|svg\+xml);base64,")
_FILE_NAME = re.compile(r"\.\w{2,5}$|[/\\]")
_NUMBER = r"\d*\.?\d+"
# The EXIF tag that says which way up a photo is, and its values that lay the photo on its side.
_ORIENTATION, _SIDEWAYS = 274, (5, 6, 7, 8)


@dataclass(frozen=True, slots=True)
class Picture:
    """A checked PNG, JPEG or SVG. `aspect` is its width over its height."""

    uri: str = field(repr=False)
    aspect: float


def read_picture(card: str, given: object) -> str | None:
    """The data URI for a card's `picture`, or None if that is not meant as a file."""
    if not given or not isinstance(given, str | os.PathLike):
        return None
    name = os.fsdecode(given)
    if name.startswith("data:"):
        return picture.uri if (picture := carried_picture(name)) else None
    # Path.is_file raises for a long text, which is simply no file.
    is_file = os.path.isfile(name)  # noqa: PTH113
    if isinstance(given, str) and not is_file and not _FILE_NAME.search(name):
        text = _(
            "The card {card!r} gets no picture: {name!r:.60} is not a file, such as 'wolf.png'."
        )
        warnings.warn(text.format(card=card, name=name), stacklevel=2)
        return None
    try:
        return _checked(_contents(name)).uri
    except ValueError as error:
        text = _("The card {card!r}: its picture {name!r} {cause}")
        raise TablebookError(text.format(card=card, name=name, cause=error)) from None


def picture_in(file: str) -> str:
    """The data URI of a picture file. A ValueError says what is wrong with it."""
    return _checked(_contents(file)).uri


def carried_picture(uri: object) -> Picture | None:
    """The picture in a data URI from a saved file, or None if it holds anything else."""
    return _unpacked(uri) if isinstance(uri, str) and len(uri) < 2 * _LIMIT else None


@lru_cache(maxsize=256)
def _unpacked(uri: str) -> Picture | None:
    start = _URI.match(uri)
    try:
        return _checked(b64decode(uri[start.end() :], validate=True)) if start else None
    except ValueError:
        return None


def _contents(name: str) -> bytes:
    if "://" in name:
        raise ValueError(_("is a web address. Save it beside the notebook, and give its name."))
    try:
        if not Path(name).is_file():
            text = _("is not a file. Names start from {folder}.")
            raise ValueError(text.format(folder=Path.cwd()))
        with Path(name).open("rb") as file:
            return file.read(_LIMIT + 1)
    except OSError as error:
        raise ValueError(_("cannot be read ({error}).").format(error=error.strerror)) from None


def _checked(data: bytes) -> Picture:
    """The URI is always written afresh, with the type that the content has."""
    if len(data) > _LIMIT:
        text = _("is too large: the limit is {limit} MB. About 600 pixels across is enough.")
        raise ValueError(text.format(limit=LIMIT_MB))
    found = _photo(data) if data.startswith((b"\x89PNG", b"\xff\xd8")) else _drawing(data)
    if found is None:
        raise ValueError(_("is damaged, or is not a PNG, JPEG or SVG."))
    kind, width, height = found
    aspect = min(max(width / height, 0.01), 100)
    return Picture(f"data:image/{kind};base64,{b64encode(data).decode()}", aspect)


def _photo(data: bytes) -> tuple[str, float, float] | None:
    # Imported here, so that a game with no pictures never loads Pillow.
    from PIL.JpegImagePlugin import JpegImageFile
    from PIL.PngImagePlugin import PngImageFile

    kind, read = ("png", PngImageFile) if data[0] == 0x89 else ("jpeg", JpegImageFile)
    try:
        image = read(BytesIO(data))
        width, height = image.size
        if max(width, height) <= _MOST_PIXELS:
            image.load()
            is_sideways = image.getexif().get(_ORIENTATION) in _SIDEWAYS
            return (kind, height, width) if is_sideways else (kind, width, height)
    except (OSError, SyntaxError, ValueError):
        return None
    raise ValueError(
        _("is too large: the limit is {limit} pixels a side.").format(limit=_MOST_PIXELS)
    )


def _drawing(data: bytes) -> tuple[str, float, float] | None:
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, LookupError, ValueError):
        return None
    if root.tag == "svg":
        raise ValueError(_('needs xmlns="http://www.w3.org/2000/svg" in its <svg> tag.'))
    if root.tag != "{http://www.w3.org/2000/svg}svg":
        return None
    stated = f"{root.get('width', '')} {root.get('height', '')}"
    boxed = re.findall(_NUMBER, root.get("viewBox", ""))[2:]
    for sides in [] if "%" in stated else re.findall(_NUMBER, stated), boxed:
        if len(sides) == 2 and all(0 < float(side) < 1e9 for side in sides):
            return "svg+xml", float(sides[0]), float(sides[1])
    return "svg+xml", 1, 1
