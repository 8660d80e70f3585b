"""The saved-study format: a zip archive of study.json and facts.csv. See docs/studies.md."""

import json
import zipfile
import zlib
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pydantic import BaseModel, ValidationError

from tablebook_rules.bots import Bots
from tablebook_rules.engine.errors import BadFile, TablebookError
from tablebook_rules.engine.files import MEGABYTE, check_size, read_bytes, write_whole
from tablebook_rules.engine.rules import Rules
from tablebook_rules.library import OwnCards, find_rules
from tablebook_rules.moonlit.own_cards import stand_in
from tablebook_rules.moonlit.watch import CardError
from tablebook_rules.studying import Plan

from .collector import FACT_NUMBERS, make_frames
from .simulation import make_plan
from .study import Study

FORMAT = "tablebook-study"
VERSION = 1
# Unpacked, so that a small archive cannot swell past it.
LIMIT_MB = 1024


class _Saved(BaseModel):
    game: str
    players: int
    options: dict[str, Any]
    position: dict[str, Any] | None
    bots: list[str]
    rotate: bool
    seed: int
    requested: int
    traits: list[str]
    names: list[tuple[str, str]]
    games: list[Any]
    seats: list[Any]
    tallies: list[tuple[str, str, int]]
    cards: dict[str, dict[str, Any]] = {}


def save_study(study: Study, path: str | PathLike[str]) -> Path:
    plan, facts = study._plan, study.facts
    groups = facts.groupby(["measure", "key"], observed=True)
    header = {"format": FORMAT, "version": VERSION, "game": study.game, "players": plan.players}
    header |= {"options": plan.options, "position": plan.position, "bots": study.bots}
    header |= {"rotate": plan.rotate, "seed": plan.seed, "requested": study.requested}
    header |= {"traits": study.traits, "names": list(groups.size().index)}
    header |= {"cards": study._own_cards}
    for name in "games", "seats", "tallies":
        frame = getattr(study, name).astype(object)
        header[name] = frame.where(frame.notna(), None).to_numpy().tolist()
    parts = {
        "study.json": json.dumps(header).encode(),
        "facts.csv": facts.assign(name=groups.ngroup())[list(FACT_NUMBERS)]
        .to_csv(index=False)
        .encode(),
    }
    if sum(map(len, parts.values())) > LIMIT_MB * MEGABYTE:
        raise TablebookError(
            f"The study is over the limit of {LIMIT_MB} MB. Export it as CSV instead."
        )
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in parts.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 1)
    return write_whole(path, packed.getvalue())


def load_study(
    path: str | PathLike[str],
    *,
    game: Rules[Any] | None = None,
    bots: Bots = None,
    cards: OwnCards = None,
) -> Study:
    """Open a saved study. To replay games with your own `game`, `bots` or `cards`, pass them."""
    name, data = str(path), read_bytes(path, LIMIT_MB)
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            check_size(name, sum(part.file_size for part in archive.infolist()), LIMIT_MB)
            saved = _header(json.loads(archive.read("study.json")), name)
            facts = pd.read_csv(BytesIO(archive.read("facts.csv")), dtype=np.intc)
        stand_ins = [stand_in(card, told) for card, told in saved.cards.items()]
        described = find_rules(saved.game, stand_ins) if stand_ins else saved.game
        numbers = facts[list(FACT_NUMBERS)].to_numpy()
        frames = make_frames(
            saved.games, saved.seats, saved.traits, saved.names, numbers, saved.tallies
        )
    except (zipfile.BadZipFile, zlib.error, EOFError):
        cause = (
            "it is damaged or cut off." if data.startswith(b"PK") else "it is not a saved study."
        )
        raise BadFile(name, None, cause) from None
    except ValidationError as error:
        fault = error.errors()[0]
        raise BadFile(name, None, f"{fault['loc'][0]} is wrong: {fault['msg']}.") from None
    except CardError as error:
        raise BadFile(name, None, str(error)) from None
    except (LookupError, ValueError, TypeError, OverflowError, RuntimeError) as error:
        raise BadFile(name, None, f"it is not a whole saved study ({error!s:.200}).") from None
    facts_of_plan = (saved.players, saved.options, saved.position)
    rules = find_rules(game or described, cards) if cards else game or described
    plan = Plan(rules, *facts_of_plan, tuple(saved.bots), saved.rotate, saved.seed)
    if bots is not None:
        plan = make_plan(plan.game, saved.players, bots, saved.seed, saved.options, saved.position)
    study = Study(plan, frames, saved.requested)
    given = find_rules(game or saved.game, cards).own_cards() if saved.cards else {}
    study._missing_cards = [card for card in saved.cards if card not in given]
    return study


def _header(header: Any, name: str) -> _Saved:
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise BadFile(name, None, "it is not a saved study.")
    if header.get("version") != VERSION:
        cause = (
            f"it has format version {header.get('version')!r:.20}; this Tablebook reads {VERSION}."
        )
        raise BadFile(name, None, f"{cause} A newer one may open it.")
    return _Saved.model_validate(header)
