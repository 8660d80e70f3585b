"""Tablebook: an interactive rulebook and playtest notebook for tabletop games."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING
from typing import Any as _Any

from tablebook import games as _games  # noqa: F401  It registers the packs.
from tablebook_rules.engine.core.seats import REFEREE, SPECTATOR
from tablebook_rules.engine.play import upcalls as _display
from tablebook_rules.engine.play.game import Game
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.records.record import Record
from tablebook_rules.engine.text.errors import (
    BadFile,
    BadOption,
    BadPosition,
    CutOffWarning,
    IllegalChoice,
    TablebookError,
)
from tablebook_rules.engine.text.language import set_language
from tablebook_rules.library import load, new_game, rule_text, rulebook

if _TYPE_CHECKING:
    from tablebook.export.folder import export_game
    from tablebook.export.saved_game import write_replay
    from tablebook.playtest.editor import Editor
    from tablebook.playtest.panel import Playtest
    from tablebook.playtest.report import Report
    from tablebook.playtest.study.file import load_study
    from tablebook.playtest.study.simulation import simulate, study_size
    from tablebook.playtest.study.study import Study
    from tablebook.playtest.what_if.balance import balance
    from tablebook.playtest.what_if.comparison import compare
    from tablebook.playtest.what_if.ladder import ladder
    from tablebook.playtest.what_if.rulings import rulings
    from tablebook.playtest.what_if.sweep import sweep
    from tablebook.playtest.who_wins import who_wins
    from tablebook.workshop.cards.sheets import read_cards, write_cards
    from tablebook.workshop.house_rules.checks import check_folder
    from tablebook.workshop.house_rules.form import HouseRulesForm
    from tablebook.workshop.house_rules.house_rules import HouseRules, read_house_rules
    from tablebook_rules.bots.search import SearchBot
    from tablebook_rules.engine.authoring.conformance import ConformanceError, check_game
    from tablebook_rules.engine.real_table.transcript import enter
    from tablebook_widgets.learn.examples.catalogue import example
    from tablebook_widgets.learn.gallery import gallery
    from tablebook_widgets.learn.lessons import Lesson, Lessons
    from tablebook_widgets.learn.lookup.index import search_rules
    from tablebook_widgets.learn.lookup.panel import RuleLookup
    from tablebook_widgets.replay.replay import Replay
    from tablebook_widgets.table.lobby import Lobby
    from tablebook_widgets.table.scribe import Scribe
    from tablebook_widgets.table.table import Table

# These bring in pandas, matplotlib or the widgets, so they load on first use.
_LATER = {
    "export_game": "tablebook.export.folder",
    "Lessons": "tablebook_widgets.learn.lessons",
    "Lesson": "tablebook_widgets.learn.lessons",
    "search_rules": "tablebook_widgets.learn.lookup.index",
    "RuleLookup": "tablebook_widgets.learn.lookup.panel",
    "write_replay": "tablebook.export.saved_game",
    "Scribe": "tablebook_widgets.table.scribe",
    "enter": "tablebook_rules.engine.real_table.transcript",
    "who_wins": "tablebook.playtest.who_wins",
    "Editor": "tablebook.playtest.editor",
    "SearchBot": "tablebook_rules.bots.search",
    "check_folder": "tablebook.workshop.house_rules.checks",
    "HouseRulesForm": "tablebook.workshop.house_rules.form",
    "read_house_rules": "tablebook.workshop.house_rules.house_rules",
    "HouseRules": "tablebook.workshop.house_rules.house_rules",
    "ConformanceError": "tablebook_rules.engine.authoring.conformance",
    "check_game": "tablebook_rules.engine.authoring.conformance",
    "write_cards": "tablebook.workshop.cards.sheets",
    "read_cards": "tablebook.workshop.cards.sheets",
    "Report": "tablebook.playtest.report",
    "simulate": "tablebook.playtest.study.simulation",
    "study_size": "tablebook.playtest.study.simulation",
    "Study": "tablebook.playtest.study.study",
    "load_study": "tablebook.playtest.study.file",
    "compare": "tablebook.playtest.what_if.comparison",
    "sweep": "tablebook.playtest.what_if.sweep",
    "balance": "tablebook.playtest.what_if.balance",
    "rulings": "tablebook.playtest.what_if.rulings",
    "ladder": "tablebook.playtest.what_if.ladder",
    "Playtest": "tablebook.playtest.panel",
    "Lobby": "tablebook_widgets.table.lobby",
    "Replay": "tablebook_widgets.replay.replay",
    "Table": "tablebook_widgets.table.table",
    "example": "tablebook_widgets.learn.examples.catalogue",
    "gallery": "tablebook_widgets.learn.gallery",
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
    picture=lambda view: _import_module("tablebook_widgets.table.presentation").picture(view),
    frame=lambda record, by: _import_module("tablebook._frames").log_frame(record, by),
    secrets=lambda found, seats: _import_module("tablebook._frames").secrets_frame(found, seats),
    deductions=lambda zones: _import_module("tablebook._frames").deductions_frame(zones),
)
