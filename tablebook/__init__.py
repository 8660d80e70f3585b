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
    from tablebook.export.folder import export_game
    from tablebook.export.saved_game import write_replay
    from tablebook.playtest.balancing import balance
    from tablebook.playtest.comparison import compare
    from tablebook.playtest.editor import Editor
    from tablebook.playtest.panel import Playtest
    from tablebook.playtest.report import Report
    from tablebook.playtest.rulings import rulings
    from tablebook.playtest.simulation import simulate, study_size
    from tablebook.playtest.skill_ladder import ladder
    from tablebook.playtest.study import Study
    from tablebook.playtest.study_file import load_study
    from tablebook.playtest.sweeping import sweep
    from tablebook.playtest.who_wins import who_wins
    from tablebook.workshop.card_sheets import read_cards, write_cards
    from tablebook.workshop.checking import check_folder
    from tablebook.workshop.house_rules import HouseRules, read_house_rules
    from tablebook.workshop.house_rules_form import HouseRulesForm
    from tablebook_rules.bots.search import SearchBot
    from tablebook_rules.conformance import ConformanceError, check_game
    from tablebook_rules.engine.transcript import enter
    from tablebook_widgets.examples import example
    from tablebook_widgets.lessons import Lesson, Lessons
    from tablebook_widgets.lobby import Lobby
    from tablebook_widgets.lookup import RuleLookup
    from tablebook_widgets.moonlit.gallery import gallery
    from tablebook_widgets.replay import Replay
    from tablebook_widgets.scribe import Scribe
    from tablebook_widgets.searching import search_rules
    from tablebook_widgets.table import Table

# These bring in pandas, matplotlib or the widgets, so they load on first use.
_LATER = {
    "export_game": "tablebook.export.folder",
    "Lessons": "tablebook_widgets.lessons",
    "Lesson": "tablebook_widgets.lessons",
    "search_rules": "tablebook_widgets.searching",
    "RuleLookup": "tablebook_widgets.lookup",
    "write_replay": "tablebook.export.saved_game",
    "Scribe": "tablebook_widgets.scribe",
    "enter": "tablebook_rules.engine.transcript",
    "who_wins": "tablebook.playtest.who_wins",
    "Editor": "tablebook.playtest.editor",
    "SearchBot": "tablebook_rules.bots.search",
    "check_folder": "tablebook.workshop.checking",
    "HouseRulesForm": "tablebook.workshop.house_rules_form",
    "read_house_rules": "tablebook.workshop.house_rules",
    "HouseRules": "tablebook.workshop.house_rules",
    "ConformanceError": "tablebook_rules.conformance",
    "check_game": "tablebook_rules.conformance",
    "write_cards": "tablebook.workshop.card_sheets",
    "read_cards": "tablebook.workshop.card_sheets",
    "Report": "tablebook.playtest.report",
    "simulate": "tablebook.playtest.simulation",
    "study_size": "tablebook.playtest.simulation",
    "Study": "tablebook.playtest.study",
    "load_study": "tablebook.playtest.study_file",
    "compare": "tablebook.playtest.comparison",
    "sweep": "tablebook.playtest.sweeping",
    "balance": "tablebook.playtest.balancing",
    "rulings": "tablebook.playtest.rulings",
    "ladder": "tablebook.playtest.skill_ladder",
    "Playtest": "tablebook.playtest.panel",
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
    "ConformanceError",
    "CutOffWarning",
    "Editor",
    "Game",
    "HouseRules",
    "HouseRulesForm",
    "IllegalChoice",
    "Lesson",
    "Lessons",
    "Lobby",
    "Playtest",
    "Record",
    "Replay",
    "Report",
    "RuleLookup",
    "Scribe",
    "SearchBot",
    "Study",
    "Table",
    "TablebookError",
    "View",
    "balance",
    "check_folder",
    "check_game",
    "compare",
    "enter",
    "example",
    "export_game",
    "gallery",
    "ladder",
    "load",
    "load_study",
    "new_game",
    "read_cards",
    "read_house_rules",
    "rule_text",
    "rulebook",
    "rulings",
    "search_rules",
    "set_language",
    "simulate",
    "study_size",
    "sweep",
    "who_wins",
    "write_cards",
    "write_replay",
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
    secrets=lambda found, seats: _import_module("tablebook._frames").secrets_frame(found, seats),
    deductions=lambda zones: _import_module("tablebook._frames").deductions_frame(zones),
)
