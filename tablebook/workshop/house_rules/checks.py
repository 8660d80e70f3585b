"""Which saved games would go differently under new rules."""

import warnings
from collections import Counter
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from tablebook_rules.engine.core.options import describe, flatten
from tablebook_rules.engine.play.rules import Rules, variant_of
from tablebook_rules.engine.records.files import as_path
from tablebook_rules.engine.records.record import Record, runnable_rules, tree_of
from tablebook_rules.engine.text.errors import BadFile, BadOption, TablebookError, unknown
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.prose import sentences
from tablebook_rules.library import find_rules, load
from tablebook_rules.packs import PACKS

from .house_rules import HouseRules

SAME, DIFFERS, OTHER_GAME, NOT_CHECKED = "same", "differs", "other game", "not checked"
_COLUMNS = ["file", "game", "steps", "outcome", "step", "detail"]
# For each outcome: a file's line, and the total.
_WORDS = {
    DIFFERS: (N_("{file}: differs at step {step} of {steps}"), N_("Differs: {count}.")),
    SAME: (N_("{file}: same"), N_("Same: {count}.")),
    OTHER_GAME: (N_("{file}: other game"), N_("Other game: {count}.")),
    NOT_CHECKED: (N_("{file}: not checked"), N_("Not checked: {count}.")),
}


def check_folder(
    folder: str | PathLike[str],
    options: Mapping[str, Any] | Rules[Any] | None = None,
    *,
    variant: Rules[Any] | None = None,
) -> pd.DataFrame:
    """A row for each saved game in the folder and below: does it go the same, or where not?

    HouseRules are a whole set, and replace those that a game was saved with.
    A plain dict of options is added to them. A `variant` replaces the rules themselves.
    """
    if isinstance(options, Rules):
        options, variant = None, options
    rules = None if variant is None else find_rules(variant)
    if isinstance(options, HouseRules):
        options = HouseRules(rules, options) if rules else options
    elif options is not None:
        _check_options(options, rules)
    root = as_path(folder)
    rows = [
        {"file": path.relative_to(root).as_posix() if path != root else path.name}
        | _checked(path, {} if options is None else options, rules)
        for path in _saved_games(root)
    ]
    return pd.DataFrame(rows, columns=_COLUMNS).astype({"steps": "Int64", "step": "Int64"})


def summary(
    games: pd.DataFrame,
    folder: str | PathLike[str],
    options: Mapping[str, Any],
    variant: Rules[Any] | None = None,
) -> list[str]:
    """In words, what `check_folder(folder, options)` found: the lines of `tablebook check`."""
    if games.empty:
        return [_("There are no saved games in {folder}.").format(folder=folder)]
    lines = [*_rules_used(options), ""]
    if about := variant and variant_of(variant):
        lines.insert(0, _("Variant: {credit}.").format(credit=about.credit))
    for game in games.to_dict("records"):
        lines.append(_(_WORDS[game["outcome"]][0]).format_map(game))
        if game["detail"]:
            lines.append(f"    {game['detail']}")
    counts = Counter(games["outcome"])
    totals = [_(total).format(count=counts[o]) for o, (_line, total) in _WORDS.items() if counts[o]]
    return [*lines, "", sentences(*totals)]


def _rules_used(options: Mapping[str, Any]) -> list[str]:
    if isinstance(options, HouseRules):
        return [repr(options), _("These replace the house rules that each game was saved with.")]
    if not options:
        return [_("Each game keeps the house rules that it was saved with.")]
    changes = ", ".join(f"{name}={value}" for name, value in flatten(options).items())
    text = _("Each game keeps the house rules that it was saved with, and {changes}.")
    return [text.format(changes=changes)]


def _saved_games(root: Path) -> list[Path]:
    if root.is_file():
        return [root]
    if not root.is_dir():
        raise TablebookError(_("There is no folder {folder}.").format(folder=root))
    # Hidden folders hold Jupyter's checkpoints, which are copies.
    return sorted(
        path
        for path in root.rglob("*")
        if path.name.lower().endswith((".jsonl", ".jsonl.txt"))
        and not any(part.startswith(".") for part in path.relative_to(root).parts)
    )


def _check_options(options: Mapping[str, Any], variant: Rules[Any] | None) -> None:
    """A misspelt option is the caller's mistake, and must not pass for another game's."""
    if not isinstance(options, Mapping):
        wrong = _("Options must be a dict or HouseRules, not {options!r:.60}.")
        raise BadOption(wrong.format(options=options))
    games = [variant] if variant else map(find_rules, PACKS)
    owners = {name: rules for rules in games for name in describe(rules.options)}
    for name, value in flatten(options).items():
        if name not in owners:
            raise BadOption(unknown(N_("option"), name, owners))
        owners[name].kit({name: value})


def _checked(path: Path, options: Mapping[str, Any], variant: Rules[Any] | None) -> dict[str, Any]:
    row: dict[str, Any] = {"game": ""}
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            record = load(path)
        row = {"game": record.game, "steps": len(record)}
        outcome, step, detail = _verdict(record, options, variant)
    except TablebookError as error:
        cause = str(error).replace(str(path), path.name) if isinstance(error, BadFile) else error
        return row | {"outcome": NOT_CHECKED, "detail": str(cause)}
    notes = [detail, *(str(warning.message) for warning in caught)]
    return row | {"outcome": outcome, "step": step, "detail": sentences(*filter(None, notes))}


def _verdict(
    record: Record, options: Mapping[str, Any], variant: Rules[Any] | None
) -> tuple[str, int | None, str]:
    if variant is not None:
        if variant.id != record.game:
            wrong = _("That variant is of {theirs}, not of {ours}.")
            return OTHER_GAME, None, wrong.format(theirs=variant.id, ours=record.game)
        record = Record(tree_of(record), variant)
    changes = flatten(options)
    if isinstance(options, HouseRules):
        if options.game != record.game:
            wrong = _("These house rules are for {theirs}, not for {ours}.")
            return OTHER_GAME, None, wrong.format(theirs=options.game, ours=record.game)
        record = Record(tree_of(record), options._rules)
        changes = flatten(options._kit.options.model_dump())
    elif foreign := sorted(changes.keys() - describe(runnable_rules(record).options).keys()):
        return OTHER_GAME, None, _("This game has no option {name}.").format(name=foreign[0])
    difference = record.check(changes)
    return (SAME, None, "") if difference is None else (DIFFERS, difference.step, difference.text)
