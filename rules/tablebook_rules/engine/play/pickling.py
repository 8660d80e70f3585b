"""Pickling a game: its snapshots, tapes and steps go as they are, and its kit is made afresh."""

from io import BytesIO
from pickle import Pickler, Unpickler
from types import FunctionType
from typing import Any

from ..core.tabletop import Kit
from .history import History
from .rules import Rules
from .run import Moment
from .start import Start


def _fixtures(rules: Rules[Any], kit: Kit) -> list[Any]:
    return [kit.steps.rules or rules, rules.table, kit, kit.options, kit.box, kit.words, kit.steps]


def pickled(start: Start, moment: Moment, history: History | None) -> tuple[Any, ...]:
    """The arguments for `unpickled`.

    Classes and functions are left for the caller's pickler, which may be able to carry a
    notebook's own to another process.
    """
    outside = _fixtures(start.rules, start.kit)
    places, fixed = {id(thing): place for place, thing in enumerate(outside)}, len(outside)

    class Writer(Pickler):
        def persistent_id(self, thing: Any) -> int | None:
            if isinstance(thing, type | FunctionType) and id(thing) not in places:
                places[id(thing)] = len(outside)
                outside.append(thing)
            return places.get(id(thing))

    written = history.recorder.ids if history and history.recorder else ()
    # Parents go first, or pickle would recurse to the depth of the game.
    steps = [*written, *history.unwritten] if history else []
    Writer(data := BytesIO()).dump((steps, start, moment, history))
    return start.rules, start.kit.options.model_dump(), outside[fixed:], data.getvalue()


def unpickled(
    rules: Rules[Any], options: dict[str, Any], code: list[Any], data: bytes
) -> tuple[Start, Moment, History | None]:
    outside = [*_fixtures(rules, rules.kit(options)), *code]

    class Reader(Unpickler):
        def persistent_load(self, place: int) -> Any:
            return outside[place]

    _steps, start, moment, history = Reader(BytesIO(data)).load()
    return start, moment, history
