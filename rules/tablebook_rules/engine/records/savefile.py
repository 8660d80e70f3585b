"""The saved-game format: JSON Lines, a header and then the tree's lines. See docs/."""

import json
import re
import warnings
import zlib
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from ..core.dice import SIX
from ..core.seats import SEATS, viewers
from ..play import people
from ..text.errors import BadFile, CutOffWarning, TablebookError
from ..text.language import _
from ..text.validation import misfit
from ..text.variant import Variant
from .files import decode
from .tree import STEP_KINDS, Line, Tree

FORMAT = "tablebook-game"
# Version 2 adds a `variant` to the header, scripted `dice` other than 1 to 6, and lines for the
# players' notes. It is written only for games that have any of them.
VERSION = 2

_VIEW_PARTS = ("game", "viewer", "turn", "turn_number", "question", "result")
_NOT_ASCII = bytes(range(128, 256))
_Die = Annotated[int, Field(ge=1, le=6)]


class _Shape(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)


class _Text(_Shape):
    title: str = ""
    names: dict[str, str] = {}
    events: dict[str, str] = {}
    prompts: dict[str, str] = {}
    choices: dict[str, str] = {}
    rulebook: str = ""


class _Header(_Shape):
    game: str
    players: int = Field(ge=1, le=len(SEATS))
    viewers: list[str] = Field(min_length=1)
    seed: int | None = Field(None, ge=0)
    dice: list[int | str] | Literal["typed"] = []
    options: dict[str, Any] = {}
    position: dict[str, Any] | None = None
    bots: dict[str, str] = {}
    cards: dict[str, dict[str, Any]] = {}
    text: _Text = Field(default_factory=_Text)
    variant: Variant | None = Field(None, strict=False, exclude=True)

    @model_validator(mode="after")
    def _viewers_fit(self) -> "_Header":
        whole_table = list(viewers(SEATS[: self.players]))
        if self.viewers != whole_table and self.viewers not in ([one] for one in whole_table):
            text = _("the viewers do not fit a game of {players} players")
            raise ValueError(text.format(players=self.players))
        return self


class _Line(_Shape):
    id: int
    parent: int | None
    kind: str


class _Event(_Shape):
    rule: str
    kind: str
    data: dict[str, Any]
    secret: dict[str, Any] | None = None
    audience: str = ""


class _Pick(_Shape):
    pick: int = Field(ge=0)
    of: int

    @model_validator(mode="after")
    def _in_range(self) -> "_Pick":
        if self.pick >= self.of:
            raise ValueError(_("the pick is out of range"))
        return self


class _Shuffle(_Shape):
    shuffle: list[int]

    @model_validator(mode="after")
    def _each_once(self) -> "_Shuffle":
        if sorted(self.shuffle) != list(range(len(self.shuffle))):
            raise ValueError(_("a shuffle must name each place once"))
        return self


class _Step(_Line):
    chance: list[_Die | _Pick | _Shuffle]
    events: list[_Event]
    changes: list[list[Any]]


class _Choice(_Step):
    seat: str | None
    choice: str | None


class _Comment(_Line):
    text: str
    author: str = ""


_SHAPES: dict[str, type[_Line]] = {
    "start": _Step,
    "choice": _Choice,
    "edit": _Choice,
    "undo": _Line,
    "comment": _Comment,
    **dict.fromkeys(people.NOTE_KINDS, _Line),
}


def _number(text: str) -> float:
    value = float(text)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


# Other programs write 1.0 as 1, and 1 as 1.0, so the two are read alike.
read_line = json.JSONDecoder(parse_float=_number).decode


def checksum(line: Line) -> str:
    """Of the content, not the bytes, so that an editor's spacing and escapes do not matter."""
    text = json.dumps({k: v for k, v in line.items() if k != "sum"}, sort_keys=True)
    return f"{zlib.crc32(text.encode()):08x}"


def set_up(header: Mapping[str, Any]) -> Line:
    """The part of a header that decides how the game goes, given its chance and choices."""
    return {key: header.get(key) for key in ("game", "players", "options", "position")}


def heading_in(header: Line) -> Line:
    """The part of a header that tells of the occasion."""
    return {key: header[key] for key in ("started_at", "names", "house_rules") if key in header}


def versioned(tree: Tree) -> Line:
    """The header, with the oldest version whose readers would read the file correctly."""
    dice = tree.header["dice"]
    has_other_dice = isinstance(dice, list) and any(die not in SIX for die in dice)
    return tree.header | {"version": VERSION} if tree.notes or has_other_dice else tree.header


def encode(lines: Iterable[Mapping[str, Any]]) -> bytes:
    def text(line: Line) -> str:
        if line.get("kind") in STEP_KINDS:
            line["sum"] = checksum(line)
        elif "format" in line:
            line["sum"] = checksum(set_up(line))
        return json.dumps(line, ensure_ascii=False, separators=(",", ":")) + "\n"

    return "".join(text(dict(line)) for line in lines).encode("utf-8", "backslashreplace")


def parse(data: bytes, name: str) -> Tree:
    """The tree in a file's bytes, or a BadFile that says what is wrong, and where."""
    # A killed autosave may end in half a character. A whole line never ends in such bytes.
    if (unpadded := data.rstrip(b"\0"))[-1:] >= b"\x80":
        data = unpadded.rstrip(_NOT_ASCII)
    rows = re.split(r"\r\n|\n|\r", decode(data, name).rstrip("\0\x1a"))
    tree: Tree | None = None
    for number, row in enumerate(rows, 1):
        if not row.strip():
            continue
        try:
            line = read_line(row)
        except (ValueError, RecursionError) as error:
            # An editor may have added a line end to a file that was cut off.
            unclosed = number == len(rows) or not row.rstrip().endswith("}")
            is_last = not "".join(rows[number:]).strip()
            cut_off = is_last and unclosed and row.lstrip().startswith("{")
            if cut_off and tree and tree.lines:
                steps = len(tree.path(tree.head)) - 1
                note = _("the file is cut off. Opened up to step {step}.").format(step=steps)
                warnings.warn(str(BadFile(name, number, note)), CutOffWarning, stacklevel=4)
                break
            raise BadFile(name, number, _unreadable(error, tree, cut_off)) from None
        try:
            if tree is None:
                tree = Tree(_header(line))
            else:
                _add(tree, line)
        except ValidationError as error:
            raise BadFile(name, number, misfit(error)) from None
        except (ValueError, RecursionError, TablebookError) as error:
            raise BadFile(name, number, str(error)) from None
    if tree is None:
        raise BadFile(name, 1, _("the file is empty."))
    if not tree.lines:
        raise BadFile(name, 2, _("the file is cut off after its header."))
    return tree


def _unreadable(error: Exception, tree: Tree | None, cut_off: bool) -> str:
    if cut_off:
        return _("the file is cut off before the game starts.")
    if tree is None:
        return _("this is not a saved Tablebook game: its first line is not a JSON header.")
    if isinstance(error, json.JSONDecodeError):
        return _("the line is not valid JSON, at column {column}.").format(column=error.colno)
    return _("the line is nested too deeply, or has a number that is too long.")


def _header(line: Any) -> dict[str, Any]:
    if not isinstance(line, dict) or line.get("format") != FORMAT:
        text = _('this is not a saved Tablebook game: it lacks "format": "{format}".')
        raise ValueError(text.format(format=FORMAT))
    version = line.get("version")
    if type(version) is not int or version < 1:
        text = _("the format version {version!r:.40} is not a version number.")
        raise ValueError(text.format(version=version))
    if version > VERSION:
        text = _(
            "it has format version {version}, from a newer Tablebook. This one reads up to "
            "version {newest}: upgrade it to open the file."
        )
        raise ValueError(text.format(version=version, newest=VERSION))
    header = line | _Header.model_validate(line).model_dump()
    if header.pop("sum", None) not in (None, checksum(set_up(header))):
        raise ValueError(
            _(
                "the game, options or position were edited after saving: the checksum does not "
                "match. To try other options, use record.check(options)."
            )
        )
    if "names" in header:
        header["names"] = people.checked_names(header["names"], SEATS[: header["players"]])
    if header.get("started_at") is not None:
        header["started_at"] = people.checked_date(header["started_at"])
    if "house_rules" in header:
        header["house_rules"] = people.one_line(str(header["house_rules"] or ""))
    return header


def _note(line: Line, seats: tuple[str, ...]) -> Line:
    """A note in a file is held to what a live one is."""
    seat, text = line.get("seat"), line.get("text", "")
    match line["kind"]:
        case "talk":
            return people.talk_note(seats, seat, text, line.get("to"))
        case "flag":
            return people.flag_note(seats, seat, line.get("flag"))
        case "rating":
            return people.rating_note(seats, seat, line.get("stars"), text)
    return people.time_note(line.get("seconds"))


def _add(tree: Tree, line: Any) -> None:
    kind = line.get("kind") if isinstance(line, dict) else None
    if not isinstance(kind, str) or kind not in _SHAPES:
        text = _("the line's kind must be one of {kinds}, not {kind!r:.40}.")
        raise ValueError(text.format(kinds=", ".join(_SHAPES), kind=kind))
    _SHAPES[kind].model_validate(line)
    if line["id"] != len(tree.lines):
        text = _(
            "the line has id {id} where {due} was due, so a line is missing, repeated or out "
            "of order."
        )
        raise ValueError(text.format(id=line["id"], due=len(tree.lines)))
    if (kind == "start") != (not tree.lines):
        raise ValueError(_("a game has one start, straight after the header."))
    if not (tree.is_step(line["parent"]) if tree.lines else line["parent"] is None):
        raise ValueError(_("its parent, {id}, is not an earlier step.").format(id=line["parent"]))
    if kind in STEP_KINDS and line.pop("sum", None) != checksum(line):
        raise ValueError(_("the step was edited after it was saved: its checksum does not match."))
    if kind in people.NOTE_KINDS:
        place = {"id": line["id"], "parent": line["parent"]}
        line = place | _note(line, SEATS[: tree.header["players"]])
    try:
        tree.append(line)
    except (LookupError, TypeError, ValueError):
        raise ValueError(_("the step's changes do not fit the state before it.")) from None
    for viewer, state in tree.states(line["id"]).items() if kind in STEP_KINDS else ():
        if any(part not in state for part in _VIEW_PARTS):
            text = _("the step leaves {viewer}, whom the header names, without a view.")
            raise ValueError(text.format(viewer=viewer))
        if state["game"] != tree.header["game"]:
            text = _("the steps are of {game!r:.40}, not of the header's game.")
            raise ValueError(text.format(game=state["game"]))
