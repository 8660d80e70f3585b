"""The demo: one page from which a visitor learns, plays or watches either game."""

from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from markupsafe import Markup

from tablebook_rules.engine.core.seats import SEATS
from tablebook_rules.engine.records.record import Record
from tablebook_rules.engine.text.language import LANGUAGES, N_, _, speaking
from tablebook_rules.library import find_rules, load
from tablebook_rules.packs import PACKS
from tablebook_widgets.base.frame import set_look, show
from tablebook_widgets.base.panel import Panel
from tablebook_widgets.drawing import Scene
from tablebook_widgets.table.presentation import presentation_for

from .browser import DAMAGED, Browser, Visit
from .places import LessonPlace, ReplayPlace, TablePlace
from .visitor import VisitorLessons, VisitorLobby, VisitorLookup, VisitorReplay

_OWNERS = N_(
    "The games belong to their designers. "
    "Where a rule was left open, Tablebook decided, and marks it as a ruling."
)
HOME, LEARN, PLAY, WATCH, LOOK_UP = "home", "learn", "play", "watch", "rules"
# Each page's button on the first screen, and its tab.
_PAGES = {
    LEARN: (N_("Learn to play"), N_("Learn")),
    PLAY: (N_("Play against bots"), N_("Play")),
    WATCH: (N_("Watch a replay"), N_("Watch")),
    LOOK_UP: (N_("Look up a rule"), N_("Rules")),
}
_PLACES = {LEARN: LessonPlace, PLAY: TablePlace, WATCH: ReplayPlace}
# What the browser keeps of each game.
_ITEMS = (*_PLACES, "solved", "first-game")
_PITCH = Markup("<h1>{}</h1><p>{}</p>")
_CREDITS = Markup("<p>{}</p><p>{}</p>")


class Demo(Panel):
    """`notebooks` is the folder that holds the sample games. No other file is ever opened."""

    def __init__(self, notebooks: Path, *, language: str | None = None) -> None:
        super().__init__(language)
        self._notebooks = notebooks
        self._game, self._page = next(iter(PACKS)), HOME
        # Pages are kept, so that looking up a rule does not end a game.
        self._opened: dict[tuple[str, str], Any] = {}
        self.add_class("tb-demo")
        self._ui.add_style("demo.css", files(__package__))
        keys = ["language", *(f"{game}/{item}" for game in PACKS for item in _ITEMS)]
        self._browser = Browser(self._ui, keys, self._visit)
        self._is_moving, self._ui.on_change = False, self._keep
        self._build()
        self.refresh()

    def _build(self) -> None:
        ui = self._ui
        self._tabs = {
            page: ui.button(tab, partial(self._go, page), "tb-tab")
            for page, (_label, tab) in _PAGES.items()
        }
        self._nav = ui.own(ui.bar(*self._tabs.values()), "tb-nav")
        self._home = ui.button("", partial(self._go, HOME), "tb-brand")
        top = ui.bar(self._home, self._nav, ui.language_menu())
        self._top = ui.own(top, "tb-top")
        self._games = {game: ui.button("", partial(self._choose, game)) for game in PACKS}
        self._pitch, self._credits = ui.html("tb-pitch"), ui.html("tb-credits")
        self._picture = ui.surface(lambda _spot: None)
        doors = [
            ui.button(label, partial(self._go, page)) for page, (label, _tab) in _PAGES.items()
        ]
        doors[0].add_class("tb-main")
        self._first_screen = ui.column(
            ui.column(*self._games.values(), look="tb-games"),
            self._pitch,
            ui.column(self._picture.widget, look="tb-picture"),
            ui.column(*doors, look="tb-doors"),
            self._credits,
            look="tb-first-screen",
        )

    def _choose(self, game: str) -> None:
        self._game = game

    def _visit(self, visit: Visit) -> None:
        """Follow the browser to an address, such as "GAME/learn/3"."""
        tags = (visit.kept.get("language", ""), *visit.languages)
        wanted = (tag.partition("-")[0] for tag in tags)
        language = next((tag for tag in wanted if tag in LANGUAGES), self._ui.language)
        game, page, part, *_rest = (*unquote(visit.address).split("/"), "", "")
        self._is_moving = True
        try:
            if language != self._ui.language:
                self._ui.all_speak(language)
            with speaking(language):
                if not self._open(game or self._game, page or HOME, part):
                    self._ui.say(_("That link leads to nothing here."), "trouble")
        finally:
            self._is_moving = False

    def _open(self, game: str, page: str, part: str) -> bool:
        if game not in PACKS or page not in (HOME, *_PAGES):
            self._page = HOME
            return False
        self._game, self._page = game, HOME
        self._go(page)
        return not part or (page in (LEARN, LOOK_UP) and self._opened[game, page].turn_to(part))

    def _keep(self) -> None:
        """After anything has happened on any page."""
        browser = self._browser
        if self._is_moving or not browser.visits:
            return
        if browser.found_damage:
            browser.found_damage = False
            with self._ui.changing():
                self._ui.say(_(DAMAGED), "trouble")
        items = {"language": self._ui.language}
        for (game, _page), panel in self._opened.items():
            items |= {f"{game}/{item}": text for item, text in panel.places().items()}
        address = self._game if self._page == HOME else f"{self._game}/{self._page}"
        if self._page in (LEARN, LOOK_UP) and (part := self._opened[self._game, self._page].part):
            address += f"/{quote(part)}"
        browser.keep(address, self._ui.language, items)

    def _go(self, page: str) -> None:
        if page != HOME:
            self._panel(self._game, page)
        self._page = page

    def _panel(self, game: str, page: str) -> Any:
        """A page opens where the browser left it."""
        if (game, page) not in self._opened:
            panel = self._make(game, page)
            key = f"{game}/{page}"
            if page in _PLACES and not self._browser.recall(key, _PLACES[page], panel.come_back):
                panel.close()
                panel = self._make(game, page)
            self._opened[game, page] = self._nest(panel)
        return self._opened[game, page]

    def _make(self, game: str, page: str) -> Any:
        language, forward = self._ui.language, partial(self._forward, page)
        if page == PLAY:
            return VisitorLobby(game, forward, language)
        if page == WATCH:
            return VisitorReplay(load(self._sample(game)), forward, language)
        if page == LEARN:
            return VisitorLessons(game, self._browser, language)
        return VisitorLookup(game, language=language)

    def _forward(self, page: str, record: Record) -> None:
        self._panel(record.game, page).take(record)
        with self._ui.changing():
            self._game = record.game

    def _sample(self, game: str) -> Path:
        """The sample whose comments are in the visitor's language, if there is one."""
        name = f"samples/{game}-bot-game.jsonl"
        translated = self._notebooks / self._ui.language / name
        return translated if translated.is_file() else self._notebooks / name

    def _draw(self) -> None:
        at_home = self._page == HOME
        body = self._first_screen if at_home else self._opened[self._game, self._page]
        browser = self._browser
        unseen = [self._ui.style, browser.widget, browser.script]
        self.children = [*unseen, self._top, browser.alarms, self._ui.notice_box, body]
        browser.draw()
        self._home.description = "Tablebook" if at_home else "‹ Tablebook"
        show(self._nav, not at_home)
        for page, tab in self._tabs.items():
            set_look(tab, "tb-open", page == self._page)
        if at_home:
            self._draw_first_screen()

    def _draw_first_screen(self) -> None:
        for game, button in self._games.items():
            button.description = find_rules(game).kit().words.title
            set_look(button, "tb-open", game == self._game)
        pitch, credit = PACKS[self._game].pitch, PACKS[self._game].credit
        self._pitch.value = str(_PITCH.format(self._games[self._game].description, _(pitch)))
        self._credits.value = str(_CREDITS.format(_(credit), _(_OWNERS)))
        self._picture.paint(self._still(self._ui.tall))

    def _still(self, tall: bool = False) -> Scene:
        record = _shown_game(self._notebooks / f"samples/{self._game}-bot-game.jsonl")
        view = record.view(len(record) // 3, SEATS[0])
        return presentation_for(self._game).board.draw(view, tall=tall)


@cache
def _shown_game(path: Path) -> Record:
    return load(path)
