"""Tablebook: an interactive rulebook and playtest notebook for tabletop games."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from tablebook import _display, _names
from tablebook import games as _games  # noqa: F401  It registers the packs.

# The one list of public names. Editors and mypy read it as it stands, and `_names` loads each name
# on first use, since many bring in pandas, matplotlib or the widgets.
if _TYPE_CHECKING:
    from tablebook.export.folder import export_game as export_game
    from tablebook.export.saved_game import write_replay as write_replay
    from tablebook.host.panel import Host as Host
    from tablebook.playtest.editor import Editor as Editor
    from tablebook.playtest.journal.journal import Journal as Journal
    from tablebook.playtest.panel import Playtest as Playtest
    from tablebook.playtest.report import Report as Report
    from tablebook.playtest.study.playing import study_size as study_size
    from tablebook.playtest.study.simulation import simulate as simulate
    from tablebook.playtest.study.study import Study as Study
    from tablebook.playtest.study.study import load_study as load_study
    from tablebook.playtest.what_if.balance import balance as balance
    from tablebook.playtest.what_if.comparison import compare as compare
    from tablebook.playtest.what_if.ladder import ladder as ladder
    from tablebook.playtest.what_if.rulings import rulings as rulings
    from tablebook.playtest.what_if.sweep import sweep as sweep
    from tablebook.playtest.who_wins import who_wins as who_wins
    from tablebook.workshop.cards.sheets import read_cards as read_cards
    from tablebook.workshop.cards.sheets import write_cards as write_cards
    from tablebook.workshop.folders.loading import load_game as load_game
    from tablebook.workshop.house_rules.checks import check_folder as check_folder
    from tablebook.workshop.house_rules.form import HouseRulesForm as HouseRulesForm
    from tablebook.workshop.house_rules.house_rules import HouseRules as HouseRules
    from tablebook.workshop.house_rules.house_rules import read_house_rules as read_house_rules
    from tablebook.workshop.steps import steps as steps
    from tablebook_rules.bots.hints import hint as hint
    from tablebook_rules.bots.hints import win_chances as win_chances
    from tablebook_rules.bots.search import SearchBot as SearchBot
    from tablebook_rules.conformance import ConformanceError as ConformanceError
    from tablebook_rules.conformance import check_game as check_game
    from tablebook_rules.engine.core.seats import REFEREE as REFEREE
    from tablebook_rules.engine.core.seats import SPECTATOR as SPECTATOR
    from tablebook_rules.engine.play.game import Game as Game
    from tablebook_rules.engine.play.views import View as View
    from tablebook_rules.engine.records.record import Record as Record
    from tablebook_rules.engine.text.errors import BadFile as BadFile
    from tablebook_rules.engine.text.errors import BadOption as BadOption
    from tablebook_rules.engine.text.errors import BadPosition as BadPosition
    from tablebook_rules.engine.text.errors import CutOffWarning as CutOffWarning
    from tablebook_rules.engine.text.errors import IllegalChoice as IllegalChoice
    from tablebook_rules.engine.text.errors import TablebookError as TablebookError
    from tablebook_rules.engine.text.errors import VariantWarning as VariantWarning
    from tablebook_rules.engine.text.language import set_language as set_language
    from tablebook_rules.games.dragon.bot.negotiator import Negotiator as Negotiator
    from tablebook_rules.library import enter as enter
    from tablebook_rules.library import load as load
    from tablebook_rules.library import new_game as new_game
    from tablebook_rules.library import rule_text as rule_text
    from tablebook_rules.library import rulebook as rulebook
    from tablebook_widgets.learn.examples.catalogue import example as example
    from tablebook_widgets.learn.gallery import gallery as gallery
    from tablebook_widgets.learn.lessons import Lesson as Lesson
    from tablebook_widgets.learn.lessons import Lessons as Lessons
    from tablebook_widgets.learn.lookup.index import search_rules as search_rules
    from tablebook_widgets.learn.lookup.panel import RuleLookup as RuleLookup
    from tablebook_widgets.replay.replay import Replay as Replay
    from tablebook_widgets.table.lobby import Lobby as Lobby
    from tablebook_widgets.table.scribe import Scribe as Scribe
    from tablebook_widgets.table.table import Table as Table
else:
    __getattr__, __dir__, __all__ = _names.on_first_use(__file__)

_display.supply()
