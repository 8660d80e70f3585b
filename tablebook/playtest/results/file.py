"""The saved-study format: a zip archive of study.json and facts.csv. See docs/design/studies.md."""

import json
import lzma
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from tablebook_rules.bots.tempers import PACTS
from tablebook_rules.engine.authoring.variants import standard
from tablebook_rules.engine.core.measures import WHOLE_GAME
from tablebook_rules.engine.core.seats import SEATS
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.records.files import MEGABYTE, check_size, read_bytes, write_whole
from tablebook_rules.engine.text.errors import BadFile, TablebookError
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.validation import misfit
from tablebook_rules.library import OwnCards, find_rules
from tablebook_rules.packs import PACKS, part_of
from tablebook_rules.summaries import GAME_COLUMNS, SEAT_COLUMNS, Plan

from .background import Background
from .collector import FACT_NUMBERS, Frames, Measured, make_frames
from .results import PACT_COUNTS, Results, all_facts, background_of, own_measures
from .saved_variant import SavedVariant

FORMAT = "tablebook-study"
VERSION = 2
# Unpacked, so that a small archive cannot swell past it.
LIMIT_MB = 1024

# What the zip reader raises for damage, and for packing that Tablebook never uses.
_UNPACKING = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, OverflowError, RuntimeError, ValueError),
)
_TABLES = ("games", "seats", "tallies")
_Count = Annotated[int, Field(ge=0, lt=2**63)]


class _Saved(BaseModel):
    game: str
    players: Annotated[int, Field(ge=1, le=len(SEATS))]
    options: dict[str, Any]
    position: dict[str, Any] | None
    bots: Annotated[list[str], Field(min_length=1)]
    rotate: bool
    seed: int
    requested: _Count
    traits: list[str]
    names: list[tuple[str, str]]
    games: list[tuple[_Count, _Count, _Count, _Count, str, str, _Count, bool, str, str]]
    seats: list[list[Any]]
    tallies: list[tuple[str, str, _Count]]
    cards: dict[str, dict[str, Any]] = {}
    variant: SavedVariant | None = None
    measures: dict[str, str] = {}
    measured: list[tuple[_Count, str, str, FiniteFloat]] = []
    # Each table's number of rows and checksum. The first release did not write them.
    checks: dict[str, tuple[_Count, _Count]] = {}


class _Seats(BaseModel):
    """Each row of `seats`, without its traits."""

    seats: list[tuple[_Count, str, str, bool, float | None, _Count, _Count]]


def save_study(study: Results, path: str | PathLike[str]) -> Path:
    plan, facts = background_of(study).plan, all_facts(study)
    groups = facts.groupby(["measure", "key"], observed=True)
    header = {"format": FORMAT, "version": 1, "game": study.game, "players": plan.players}
    header |= {"options": plan.options, "position": plan.position, "bots": study.bots}
    header |= {"rotate": plan.rotate, "seed": plan.seed, "requested": study.requested}
    header |= {"traits": study.traits, "names": list(groups.size().index)}
    header |= {"cards": background_of(study).own_cards}
    if variant := background_of(study).variant:
        # An older reader must refuse the file, or it would report these as standard games.
        header |= {"version": VERSION, "variant": variant.model_dump()}
    if plan.options.get(PACTS):
        header["version"] = VERSION
    if titles := own_measures(study):
        header |= {"version": VERSION, "measures": titles, "measured": list(_measured(study))}
    for name in _TABLES:
        # The counts of pacts are among the facts.
        apart = [] if name == "tallies" else [*PACT_COUNTS, *titles]
        frame = getattr(study, name).drop(columns=apart, errors="ignore").astype(object)
        header[name] = frame.where(frame.notna(), None).to_numpy().tolist()
    numbers = facts.assign(name=groups.ngroup())[list(FACT_NUMBERS)]
    header["checks"] = _checks(header, numbers.to_numpy())
    parts = {
        "study.json": json.dumps(header).encode(),
        "facts.csv": numbers.to_csv(index=False).encode(),
    }
    if sum(map(len, parts.values())) > LIMIT_MB * MEGABYTE:
        text = _("The study is over the limit of {limit} MB. Export it as CSV instead.")
        raise TablebookError(text.format(limit=LIMIT_MB))
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in parts.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 1)
    return write_whole(path, packed.getvalue())


def _measured(study: Results) -> Iterator[Measured]:
    for frame in study.games.assign(seat=WHOLE_GAME), study.seats:
        for name in filter(frame.columns.__contains__, own_measures(study)):
            for game, seat, value in frame[["game", "seat", name]].dropna().itertuples(index=False):
                yield int(game), seat, name, float(value)


def read_study(
    path: str | PathLike[str], game: Rules[Any] | None, cards: OwnCards
) -> tuple[Background, Frames, int]:
    """What `Results` are made of."""
    name = str(path)
    header, facts = _unpack(read_bytes(path, LIMIT_MB, advice=""), name)
    saved = _header(header, name)
    frames, described = _frames(saved, _facts(facts, name), name), _described(saved, name)
    if game is not None and (game := find_rules(game)).id != saved.game:
        text = _("{name} is a game of {saved!r}, not of {id!r}.")
        raise TablebookError(text.format(name=name, saved=saved.game, id=game.id))
    facts_of_plan = (saved.players, saved.options, saved.position)
    rules = find_rules(game or described, cards) if cards else game or described
    if isinstance(rules, Rules) and rules.built_in and not saved.variant:
        rules = standard(rules)  # No variant had a part in these games.
    plan = Plan(rules, *facts_of_plan, tuple(saved.bots), saved.rotate, saved.seed)
    given = find_rules(game or saved.game, cards).own_cards() if saved.cards else {}
    missing = [card for card in saved.cards if card not in given]
    return Background(plan, missing_cards=missing, from_file=saved.variant), frames, saved.requested


def _unpack(data: bytes, name: str) -> tuple[bytes, bytes | None]:
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            size = sum(part.file_size for part in archive.infolist())
            check_size(name, size, LIMIT_MB, advice="")
            parts = archive.namelist()
            if "study.json" in parts:
                facts = archive.read("facts.csv") if "facts.csv" in parts else None
                return archive.read("study.json"), facts
    except _UNPACKING:
        if data.startswith(b"PK"):
            raise BadFile(name, None, _("it is damaged or cut off.")) from None
    raise BadFile(name, None, _("it is not a saved study."))


def _damaged(name: str, part: str) -> BadFile:
    return BadFile(name, None, _("its part {part} is damaged.").format(part=part))


def _header(data: bytes, name: str) -> _Saved:
    try:
        header = json.loads(data)
    except (ValueError, RecursionError):
        raise _damaged(name, "study.json") from None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise BadFile(name, None, _("it is not a saved study."))
    if header.get("version") not in (1, VERSION):
        text = _(
            "it has format version {version!r:.20}; this Tablebook reads {known}. "
            "A newer one may open it."
        )
        raise BadFile(name, None, text.format(version=header.get("version"), known=VERSION))
    try:
        saved, width = _Saved.model_validate(header), len(SEAT_COLUMNS)
        checked = _Seats.model_validate({"seats": [row[:width] for row in saved.seats]}).seats
    except ValidationError as error:
        raise BadFile(name, None, misfit(error)) from None
    needs_it = saved.variant or saved.options.get(PACTS) or saved.measures
    if header["version"] == VERSION and not needs_it:
        raise _damaged(name, "variant")
    for row, start in zip(saved.seats, checked, strict=True):
        row[:width] = start
    return saved


def _facts(data: bytes | None, name: str) -> NDArray[np.intc]:
    if data is None:
        raise BadFile(name, None, _("{place} is missing.").format(place="facts.csv"))
    try:
        # Otherwise NumPy warns of an empty cell before pandas refuses it.
        with np.errstate(invalid="ignore"):
            facts = pd.read_csv(BytesIO(data), dtype=np.intc)
        return facts[list(FACT_NUMBERS)].to_numpy()
    except (KeyError, ValueError, TypeError, OverflowError):
        raise _damaged(name, "facts.csv") from None


def _checks(tables: dict[str, Any], facts: NDArray[Any]) -> dict[str, tuple[int, int]]:
    """Of the values, so that neither the spelling of a file nor the order of its rows matters."""

    def checksum(rows: Iterable[Any]) -> int:
        return sum(zlib.crc32(json.dumps(row).encode()) for row in rows)

    checks = {part: (len(tables[part]), checksum(tables[part])) for part in _TABLES}
    if tables.get("measures"):
        checks["measured"] = len(tables["measured"]), checksum(tables["measured"])
    checks["names"] = len(tables["names"]), checksum(enumerate(tables["names"]))
    in_order = facts[np.argsort(_keys(facts), kind="stable")]
    return checks | {"facts.csv": (len(facts), zlib.crc32(in_order.astype("<i4", "C").data))}


def _keys(facts: NDArray[Any]) -> Any:
    """Each row's game and name, as one number."""
    return facts[:, 0].astype(np.int64) << 32 | facts[:, 1]


def _compare_checks(saved: _Saved, facts: NDArray[np.intc], name: str) -> None:
    for part, found in _checks(dict(saved), facts).items():
        written = saved.checks.get(part, found)
        if found[0] != written[0]:
            text = _("its part {part} has {found:,} rows, but was saved with {written:,}.")
            raise BadFile(name, None, text.format(part=part, found=found[0], written=written[0]))
        if found != written:
            raise _damaged(name, part)


def _has_every_question(saved: _Saved, facts: NDArray[np.intc]) -> bool:
    """Each question that `seats` counts is also a trial of a "choice" fact of its game."""
    if saved.game not in PACKS:
        return True  # A designer's observer may note what it likes.
    choices = [place for place, (measure, _key) in enumerate(saved.names) if measure == "choice"]
    rows = facts[np.isin(facts[:, 1], choices)]
    missing, questions = Counter[Any](), SEAT_COLUMNS.index("questions")
    for row in saved.seats:
        missing[row[0]] += row[questions]
    missing.subtract(pd.Series(rows[:, 3]).groupby(rows[:, 0]).sum().to_dict())
    return not +missing


def _frames(saved: _Saved, facts: NDArray[np.intc], name: str) -> Frames:
    """The parts must agree with one another, or a report would fail or mislead."""
    _compare_checks(saved, facts, name)
    numbers, columns = [row[0] for row in saved.games], [*SEAT_COLUMNS, *saved.traits]
    places = [[number, seat] for number in numbers for seat in SEATS[: saved.players]]
    traits = (trait for row in saved.seats for trait in row[len(SEAT_COLUMNS) :])
    game, label, *_counts = facts.T
    is_sound = {
        "games": len(set(numbers)) == len(numbers) <= saved.requested,
        "traits": len(set(columns)) == len(columns),
        "seats": [row[:2] for row in saved.seats] == places
        and all(len(row) == len(columns) for row in saved.seats)
        and not any(isinstance(trait, list | dict) for trait in traits),
        "measures": saved.measures.keys().isdisjoint([*GAME_COLUMNS, *columns, *PACT_COUNTS]),
        "measured": {row[2] for row in saved.measured} <= saved.measures.keys(),
        "tallies": len({row[:2] for row in saved.tallies}) == len(saved.tallies),
        "names": len(set(saved.names)) == len(saved.names),
        "facts.csv": (facts >= 0).all()
        and np.isin(game, numbers).all()
        and np.array_equal(np.unique(label), range(len(saved.names)))
        and np.diff(np.sort(_keys(facts))).all()
        and _has_every_question(saved, facts),
    }
    for part, sound in is_sound.items():
        if not sound:
            raise _damaged(name, part)
    frames = make_frames(saved.games, saved.seats, saved.traits, saved.names, facts, saved.tallies)
    return frames.with_measures(saved.measures, saved.measured)


def _described(saved: _Saved, name: str) -> str | Rules[Any]:
    """The game, with stand-ins that give the words and numbers of a designer's own cards."""
    if not saved.cards:
        return saved.game
    # Without stand-ins, it is for the rules to refuse the cards.
    stand_in = part_of(saved.game, "stand_in") or (lambda card, _told: card)
    try:
        return find_rules(saved.game, [stand_in(card, told) for card, told in saved.cards.items()])
    except TablebookError as error:
        raise BadFile(name, None, str(error)) from None
    except (LookupError, ValueError, TypeError, OverflowError, RuntimeError):
        raise _damaged(name, "cards") from None
