"""A game or a variant from a designer's Python file. This runs the file."""

import linecache
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import sha256
from importlib import invalidate_caches
from importlib.util import module_from_spec, spec_from_file_location
from inspect import isabstract
from os import PathLike, fspath
from pathlib import Path
from traceback import format_exception_only, walk_tb
from types import ModuleType
from typing import Any

from tablebook_rules.engine.authoring.lineage import pitch_of, variant_classes
from tablebook_rules.engine.authoring.variants import standard
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.records.files import LIMIT_MB, as_path, decode, read_bytes
from tablebook_rules.engine.text.errors import TablebookError, unknown
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.prose import listed
from tablebook_rules.library import find_rules
from tablebook_rules.packs import PACKS, Pack, register

GAME_FILE, GAME_NOTEBOOK = "game.py", "play.ipynb"
_FILE_AND_CLASS = re.compile(r"(.+\.py)(?::(.+))?", re.IGNORECASE)


def load_game(path: str | PathLike[str] = ".") -> Rules[Any]:
    """The game in a folder's game.py, or in "FILE.py" or "FILE.py:Name". This runs its code.

    Each call reads the files afresh. From then on the game also goes by its id.
    """
    parts = _FILE_AND_CLASS.fullmatch(fspath(path))
    file, name = (as_path(parts[1]), parts[2]) if parts else (as_path(path) / GAME_FILE, None)
    if not file.is_file():
        text = _("There is no {file}. To start a game in a folder, run: tablebook new NAME")
        raise TablebookError(text.format(file=file))
    rules = _defined(file, lambda module: find_rules(_game_in(module, file, name)()))
    if not rules.built_in:
        register(Pack(rules.id, standard(rules), pitch=pitch_of(rules)))
    return rules


def named_game(named: str) -> Rules[Any]:
    """As the command line names one: by its id, or else by its folder or file."""
    is_path = _FILE_AND_CLASS.fullmatch(named) or Path(named).name != named
    if named not in PACKS and (is_path or as_path(named).is_dir()):
        return load_game(named)
    return find_rules(named)


def read_variant(named: str, game: str | None = None) -> Rules[Any]:
    """From "FILE.py" or "FILE.py:Name", with its NEW_CARDS. With `game`, it must be of that one."""
    if not (parts := _FILE_AND_CLASS.fullmatch(named)):
        text = _("Name a variant as FILE.py or FILE.py:Name, not {named!r:.100}.")
        raise TablebookError(text.format(named=named))
    path = as_path(parts[1])
    rules = _defined(path, lambda module: _changed_by(module, path, parts[2], game))
    if game is not None and rules.id != find_rules(game).id:
        text = _("That variant is of {theirs}, not of {ours}.")
        raise TablebookError(text.format(theirs=rules.id, ours=game))
    return rules


def _defined(path: Path, choose: Callable[[ModuleType], Rules[Any]]) -> Rules[Any]:
    source, whole = decode(read_bytes(path, LIMIT_MB, advice=""), str(path)), path.absolute()
    try:
        rules = choose(_run(source, whole))
        rules.kit()
    except TablebookError:
        raise
    except Exception as error:
        frames = walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == str(whole)]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        text = _("{place} could not be run. {cause}")
        cause = format_exception_only(error)[-1].strip()
        place = f"{path}:{line}" if line else path
        raise TablebookError(text.format(place=place, cause=cause)) from None
    return rules


def _run(source: str, path: Path) -> ModuleType:
    # Not the file's own name, which may be that of a library or of another folder's game.
    name = f"game_file_{sha256(bytes(path.resolve())).hexdigest()[:8]}"
    spec = spec_from_file_location(name, path.with_suffix(".py"))
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    linecache.checkcache()
    with _importing_from(path.resolve().parent):
        exec(compile(source, path, "exec"), vars(module))
    return module


# The folders of the files that were run, and what those imported from beside them.
_folders: list[str] = []
_neighbours: set[str] = set()


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    """A file may import those beside it: as they are now, and not another game's namesakes."""
    while _neighbours:
        sys.modules.pop(_neighbours.pop(), None)
    # After the libraries, and before the folders of the files that were run earlier.
    if str(folder) in _folders or str(folder) not in sys.path:
        _folders[:] = dict.fromkeys([str(folder), *_folders])
        sys.path[:] = [*(place for place in sys.path if place not in _folders), *_folders]
    invalidate_caches()
    before = set(sys.modules)
    try:
        yield
    finally:
        beside = {file.stem: str(file) for file in folder.glob("*.py")}
        for name in (sys.modules.keys() - before) & beside.keys():
            if getattr(sys.modules[name], "__file__", None) == beside[name]:
                _neighbours.add(name)


def _game_in(module: ModuleType, path: Path, name: str | None) -> type:
    """The file's own game, or failing that its variant, or failing that a game that it imports."""
    classes = {n: c for n, c in vars(module).items() if isinstance(c, type)}
    found: dict[str, type] = {
        n: c for n, c in classes.items() if issubclass(c, Rules) and hasattr(c, "id")
    }
    if name is not None:
        return _named(found, name, N_("game"))
    own = [n for n, kind in found.items() if kind.__module__ == module.__name__]
    games = [n for n in own if "id" in vars(found[n]) and not isabstract(found[n])]
    none = _("{path} defines no game: a class made from Rules, with an id.")
    several = _("{path} has several games: {names}. Choose one, as {path}:{last}.")
    return found[_only(games or own or list(found), path, none, several)]


def _changed_by(module: ModuleType, path: Path, name: str | None, game: str | None) -> Rules[Any]:
    found = {n: c for n, c in vars(module).items() if isinstance(c, type) and variant_classes(c)}
    cards = vars(module).get("NEW_CARDS")
    if cards and game and not (found or name):
        return find_rules(game, cards)
    return find_rules(_variant_among(found, module, path, name)(), cards)


def _variant_among(
    found: dict[str, type], module: ModuleType, path: Path, name: str | None
) -> type:
    if name is not None:
        return _named(found, name, N_("variant"))
    own = [n for n, kind in found.items() if kind.__module__ == module.__name__]
    none = _("{path} defines no variant: a class made from the game's own class.")
    several = _("{path} has several variants: {names}. Choose one, as {path}:{last}.")
    return found[_only(own, path, none, several)]


def _only(names: list[str], path: Path, none: str, several: str) -> str:
    """The one name, or else an error in the words for `none` or for `several`."""
    if not names:
        raise TablebookError(none.format(path=path))
    if len(names) > 1:
        raise TablebookError(several.format(path=path, names=listed(names), last=names[-1]))
    return names[0]


def _named(found: dict[str, type], name: str, what: str) -> type:
    if name not in found:
        raise TablebookError(unknown(what, name, found))
    return found[name]
