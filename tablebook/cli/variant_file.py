"""A variant from the Python file that `--variant` names. This runs the file."""

import re
import sys
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from traceback import format_exception_only, walk_tb
from types import ModuleType
from typing import Any

from tablebook_rules.engine.authoring.lineage import variant_classes
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.records.files import LIMIT_MB, as_path, read_bytes
from tablebook_rules.engine.text.errors import TablebookError, unknown
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.prose import listed
from tablebook_rules.library import find_rules

# Not the file's own name, which may be that of a library.
_MODULE = "variant_from_file"


def read_variant(named: str, game: str | None = None) -> Rules[Any]:
    """From "FILE.py" or "FILE.py:Name". With `game`, it must be a variant of that one."""
    if not (parts := re.fullmatch(r"(.+\.py)(?::(.+))?", named)):
        text = _("Name a variant as FILE.py or FILE.py:Name, not {named!r:.100}.")
        raise TablebookError(text.format(named=named))
    path = as_path(parts[1])
    source = read_bytes(path, LIMIT_MB, advice="")
    try:
        rules = find_rules(_chosen(_run(source, path), path, parts[2])())
    except TablebookError:
        raise
    except Exception as error:
        frames = walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == str(path)]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        text = _("{place} could not be run. {cause}")
        cause = format_exception_only(error)[-1].strip()
        place = f"{path}:{line}" if line else path
        raise TablebookError(text.format(place=place, cause=cause)) from None
    if game is not None and rules.id != find_rules(game).id:
        text = _("That variant is of {theirs}, not of {ours}.")
        raise TablebookError(text.format(theirs=rules.id, ours=game))
    return rules


def _run(source: bytes, path: Path) -> ModuleType:
    spec = spec_from_file_location(_MODULE, path)
    assert spec is not None
    module = sys.modules[_MODULE] = module_from_spec(spec)
    sys.path.append(str(path.resolve().parent))  # It may import the files beside it.
    exec(compile(source, path, "exec"), vars(module))
    return module


def _chosen(module: ModuleType, path: Path, name: str | None) -> type:
    found = {n: c for n, c in vars(module).items() if isinstance(c, type) and variant_classes(c)}
    if name is not None:
        if name not in found:
            raise TablebookError(unknown(N_("variant"), name, found))
        return found[name]
    own = [n for n, kind in found.items() if kind.__module__ == _MODULE]
    if not own:
        text = _("{path} defines no variant: a class made from the game's own class.")
        raise TablebookError(text.format(path=path))
    if len(own) > 1:
        text = _("{path} has several variants: {names}. Choose one, as {path}:{last}.")
        raise TablebookError(text.format(path=path, names=listed(own), last=own[-1]))
    return found[own[0]]
