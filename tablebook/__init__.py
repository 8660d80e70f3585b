"""Tablebook: an interactive rulebook and playtest notebook for tabletop games."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING
from typing import Any as _Any

from tablebook_rules.engine import display as _display
from tablebook_rules.engine.errors import (
    BadFile,
    BadOption,
    BadPosition,
    CutOffWarning,
    IllegalChoice,
    TablebookError,
)
from tablebook_rules.engine.game import Game
from tablebook_rules.engine.language import set_language
from tablebook_rules.engine.record import Record
from tablebook_rules.engine.seats import REFEREE, SPECTATOR
from tablebook_rules.engine.views import View
from tablebook_rules.library import load, new_game, rule_text, rulebook

if _TYPE_CHECKING:
    from tablebook_widgets.examples import example
    from tablebook_widgets.lobby import Lobby
    from tablebook_widgets.moonlit.gallery import gallery
    from tablebook_widgets.replay import Replay
    from tablebook_widgets.table import Table

# These bring in pandas, matplotlib or the widgets, so they load on first use.
_LATER = {
    "Lobby": "tablebook_widgets.lobby",
    "Replay": "tablebook_widgets.replay",
    "Table": "tablebook_widgets.table",
    "example": "tablebook_widgets.examples",
    "gallery": "tablebook_widgets.moonlit.gallery",
}

__all__ = [
    "REFEREE",
    "SPECTATOR",
    "BadFile",
    "BadOption",
    "BadPosition",
    "CutOffWarning",
    "Game",
    "IllegalChoice",
    "Lobby",
    "Record",
    "Replay",
    "Table",
    "TablebookError",
    "View",
    "example",
    "gallery",
    "load",
    "new_game",
    "rule_text",
    "rulebook",
    "set_language",
]


def __getattr__(name: str) -> _Any:
    if name not in _LATER:
        raise AttributeError(f"module 'tablebook' has no attribute {name!r}")
    return getattr(_import_module(_LATER[name]), name)


def __dir__() -> list[str]:
    return __all__


_display.hooks.update(
    picture=lambda view: _import_module("tablebook_widgets.staging").picture(view),
    frame=lambda record, by: _import_module("tablebook._frames").log_frame(record, by),
)
