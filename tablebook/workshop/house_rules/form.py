"""The house-rules form: every number and ruling, beside its rule and a board that follows."""

from collections.abc import Mapping
from functools import partial
from importlib.resources import files
from itertools import islice
from random import Random
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from tablebook_rules.bots.driver import bot_choices
from tablebook_rules.bots.random_bot import RandomBot
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import N_, _, speaking
from tablebook_rules.engine.text.prose import sentences
from tablebook_rules.library import new_game
from tablebook_widgets.base.file_menu import FileMenu
from tablebook_widgets.base.frame import set_choices, show
from tablebook_widgets.base.markup import render, rule_html
from tablebook_widgets.base.option_rows import OptionRow
from tablebook_widgets.base.panel import Panel
from tablebook_widgets.base.saving import Autosaver, FileSaver, autosave_name, is_autosave
from tablebook_widgets.base.variants import full_title
from tablebook_widgets.drawing import Scene, to_img
from tablebook_widgets.learn.gallery import card_picture
from tablebook_widgets.table.lobby import Lobby, start_at_once
from tablebook_widgets.table.presentation import presentation_for

from . import file as house_rules_file
from .house_rules import HouseRules, read_house_rules
from .nearby import FOLDER, Nearby
from .pages import Page, pages_of
from .rewriter import Rewriter

_SET_UP_STEPS = 200


class HouseRulesForm(Panel):
    """Change any number or ruling, see the effect, and play. `rules` is what the form holds."""

    def __init__(
        self,
        game: str | Rules[Any],
        options: Mapping[str, Any] | None = None,
        *,
        language: str | None = None,
    ) -> None:
        first = HouseRules(game, options)
        first._opened = options._opened if isinstance(options, HouseRules) else None
        super().__init__(language)
        self._game, self._nearby = first._rules, Nearby(first._rules)
        self._pages = pages_of(self._game)
        self._chapter_at = self._page_at = 0
        self._lobby: Lobby | None = None
        self._previewed: object = None
        self._make_top()
        self._make_editor()
        self._make_summary()
        self._ui.add_style("form.css", files(__package__))
        self._back = self._ui.bar(
            self._ui.button(N_("‹ Back to the house rules"), self._leave_lobby)
        )
        self._begin(first)
        with speaking(self._ui.language):
            if self._nearby.has_unsaved():
                self._ui.say(_("Changes that were never saved are under “Open house rules…”."))
        self.refresh()

    @property
    def rules(self) -> HouseRules:
        return HouseRules(self._game, dict(self._history[-1]), self._name.value)

    def _make_editor(self) -> None:
        """Enough rows for the longest page, which serve every page in turn."""
        most_rows = max((len(page.options) for pages in self._pages for page in pages), default=0)
        self._rows = [OptionRow(self._ui, self._set) for _row in range(most_rows)]
        self._card = self._ui.html("tb-house-card")
        self._settings, self._text = (
            self._ui.column(look="tb-house-rows"),
            self._ui.html("tb-house-text"),
        )
        self._chapter = self._ui.menu(N_("Chapter"), self._open_chapter, "tb-house-menu")
        self._page = self._ui.menu(
            N_("Which one"), self._open_page, "tb-unlabelled", "tb-house-menu"
        )
        self._undo = self._ui.button(N_("Undo"), self._take_back, "tb-right")
        self._reset = self._ui.button(N_("Restore all"), partial(self._adopt, {}))
        self._rewriter = Rewriter(self._ui, self._game)
        self._editor = [
            self._ui.bar(self._chapter, self._page, self._rewriter.button, self._undo, self._reset),
            self._ui.own(widgets.HBox([self._settings, self._text, self._card]), "tb-house-block"),
            self._rewriter.widget,
        ]

    def _make_top(self) -> None:
        """A field commits as a button goes down, so no button stands below anything that grows."""
        self._title = self._ui.html()
        news = self._ui.column(self._ui.notice_box, look="tb-house-news")
        self._name = self._ui.field(N_("Name of these house rules"), self._save)
        labels = N_("Open house rules"), N_("Open house rules…")
        self._files = FileMenu(
            self._ui, *labels, self._nearby.files, self._nearby.describe, self._open
        )
        upload = self._ui.uploader(".toml,.txt", self._open_upload)
        counts = self._game.players
        count = widgets.Dropdown(options=list(counts), value=4 if 4 in counts else counts[0])
        self._players = self._ui.control(count, N_("Players"), lambda _count: None)
        self._play = self._ui.button(N_("Play with these rules"), self._start, "tb-main")
        save = self._ui.button(N_("Save"), self._save)
        self._top = [
            self._ui.bar(self._title, news, self._ui.language_menu()),
            self._ui.bar(self._play, self._players, self._name, save, self._files.widget, upload),
        ]

    def _make_summary(self) -> None:
        changes = self._changes = self._ui.html("tb-house-changes")
        self._problem = self._ui.html()
        self._board = self._ui.surface(lambda _spot: None)
        board = self._ui.column(self._problem, self._board.widget, look="tb-house-board")
        self._summary = self._ui.own(widgets.HBox([changes, board]), "tb-house-block")

    def _open_chapter(self, place: int) -> None:
        self._chapter_at, self._page_at = place, 0

    def _open_page(self, place: int) -> None:
        self._page_at = place

    def _set(self, name: str, value: object) -> None:
        try:
            self._adopt({**self._history[-1], name: value})
        except TablebookError as error:
            self._refusal = str(error)
            raise

    def _mention_refusal(self) -> None:
        """The click that commits a refused number also saves or plays, and must not hide that."""
        if self._refusal:
            news = self._ui.notice[0] if self._ui.notice else ""
            self._ui.say(sentences(self._refusal, _("That change was left out."), news), "trouble")
        self._refusal = ""

    def _adopt(self, options: Mapping[str, Any]) -> None:
        rules, self._refusal = HouseRules(self._game, options), ""
        if rules != self._history[-1]:
            self._history.append(rules)
            self._keep_safe()

    def _take_back(self) -> None:
        if len(self._history) > 1:  # A second click can arrive before the button is disabled.
            self._history.pop()
            self._keep_safe()

    def _keep_safe(self) -> None:
        self._autosaver.keep(lambda: self.rules._encoded(self._remarks))

    def _save(self) -> None:
        rules = self.rules
        path = self._saver.save(rules.name or rules.game, rules._encoded(self._remarks))
        if self._autosaver.path != path:
            self._autosaver.discard()
        self._mention_refusal()

    def _open(self, path: str) -> None:
        if path:
            self._begin(read_house_rules(path, game=self._game))

    def _open_upload(self, data: bytes, name: str) -> None:
        self._begin(HouseRules(*house_rules_file.parse(data, name, self._game)))

    def _begin(self, rules: HouseRules) -> None:
        """Turn to other work. What was unsaved stays in its own autosave."""
        file = rules._opened
        self._history, self._remarks, self._refusal = [rules], rules._remarks(), ""
        self._name.value = rules.name
        self._saver = FileSaver(self._ui, FOLDER, ".toml")
        if file and not is_autosave(file.path):
            self._saver.opened(rules.name or rules.game, file)
        usual = partial(autosave_name, rules.game, FOLDER, ".toml")
        self._autosaver = Autosaver(self._ui, True, usual, file)

    def _start(self) -> None:
        players, rules = self._players.value, self._history[-1]
        self._lobby = self._nest(
            Lobby(self._game, players, options=rules, language=self._ui.language)
        )
        start_at_once(self._lobby)
        self._mention_refusal()

    def _leave_lobby(self) -> None:
        if self._lobby is not None:
            self._lobby.close()
        self._lobby = None

    def _draw(self) -> None:
        if self._lobby is not None:
            self.children = [self._back, self._ui.notice_box, self._lobby, self._ui.style]
            return
        self.children = [*self._top, *self._editor, self._summary, self._ui.style]
        rules = self._history[-1]
        title = f"{_('House rules')} · {full_title(rules._kit.words) or rules.game}"
        self._title.value = render("heading", text=title)
        self._undo.disabled, self._reset.disabled = len(self._history) == 1, not rules
        if self._pages:
            self._draw_menus(rules)
            self._draw_page(rules)
        self._changes.value = render("heading", text=_("Changes")) + str(rules._table())
        self._files.draw()
        self._draw_board(rules)

    def _draw_menus(self, rules: HouseRules) -> None:
        def marked(title: str, *pages: Page) -> str:
            changed = any(o.name in rules for page in pages for o in page.options)
            return f"{title} ●" if changed else title

        def titles(page: Page) -> tuple[str, str]:
            return page.titles(rules._kit.words)

        chapters = [(marked(titles(c[0])[0], *c), n) for n, c in enumerate(self._pages)]
        set_choices(self._chapter, chapters, self._chapter_at)
        pages = [(marked(titles(p)[1], p), n) for n, p in enumerate(self._pages[self._chapter_at])]
        set_choices(self._page, pages, self._page_at)

    def _draw_page(self, rules: HouseRules) -> None:
        page, kit = self._pages[self._chapter_at][self._page_at], rules._kit
        self._settings.children = [
            row.showing(option, rules.get(option.name, option.default), kit.words)
            for row, option in zip(self._rows, page.options, strict=False)
        ]
        show(self._settings, bool(page.options))
        rule, heading = kit.words.rules.get(page.rule), Markup("<p><b>{}</b></p>")
        self._text.value = str(heading.format(rule.heading) + rule_html(rule)) if rule else ""
        self._rewriter.draw(page.rule, rules)
        card = card_picture(rules.game, kit, page.rule)
        self._card.value = to_img(card) if card else ""
        show(self._card, card is not None)

    def _draw_board(self, rules: HouseRules) -> None:
        wanted = (dict(rules), self._players.value, self._ui.language)
        if wanted == self._previewed:
            return
        self._previewed = wanted
        try:
            view = _first_turn(rules, self._players.value)
            self._board.paint(presentation_for(rules.game).board.draw(view, tall=self._ui.tall))
            self._problem.value = ""
        except TablebookError as error:
            # The change is kept: the next one may make room for it.
            self._problem.value = render("notice", text=str(error), tone="trouble")
        self._play.disabled = bool(self._problem.value)
        show(self._board.widget, not self._play.disabled)
        show(self._problem, self._play.disabled)

    def _still(self) -> Scene | None:
        return None if self._play.disabled else self._board.scene

    def close(self) -> None:
        if getattr(self, "_lobby", None):
            self._leave_lobby()
        super().close()


def _first_turn(rules: HouseRules, players: int) -> View:
    """The first seat's view of a game that has been set up by chance."""
    game, rng = new_game(rules._rules, players, seed=1, options=rules), Random(1)
    choices = bot_choices(game, dict.fromkeys(game.seats, RandomBot()), lambda _seat: rng)
    for choice in islice(choices, _SET_UP_STEPS):
        if game.view()["turn_number"]:
            break
        game.play(choice)
    return game.view(game.seats[0])
