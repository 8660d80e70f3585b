"""The demo: one page from which a visitor learns, plays or watches a game."""

from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from markupsafe import Markup

from tablebook_rules.engine.core.seats import SEATS
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.records.record import Record
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import LANGUAGES, N_, _, speaking
from tablebook_rules.library import find_rules
from tablebook_rules.packs import PACKS
from tablebook_widgets.base.frame import set_look, show
from tablebook_widgets.base.panel import Panel
from tablebook_widgets.drawing import Scene
from tablebook_widgets.learn.lessons.syllabus import lessons_of
from tablebook_widgets.table.presentation import presentation_for

from .browser import DAMAGED, Browser, Visit
from .places import LessonPlace, ReplayPlace, TablePlace
from .samples import sample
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
    """`notebooks` is the folder that holds the sample games. `only` is a game to show alone."""

    def __init__(
        self, notebooks: Path, *, only: str | None = None, language: str | None = None
    ) -> None:
        super().__init__(language)
        self._notebooks = notebooks
        self._offered = {game: _pages_of(game) for game in ([only] if only else PACKS)}
        self._game, self._page = next(iter(self._offered)), HOME
        # Pages are kept, so that looking up a rule does not end a game.
        self._opened: dict[tuple[str, str], Any] = {}
        self.add_class("tb-demo")
        self._ui.add_style("demo.css", files(__package__))
        keys = ["language", *(f"{game}/{item}" for game in self._offered for item in _ITEMS)]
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
        self._games = {game: ui.button("", partial(self._choose, game)) for game in self._offered}
        self._pitch, self._credits = ui.html("tb-pitch"), ui.html("tb-credits")
        self._picture = ui.surface(lambda _spot: None)
        self._doors = {
            page: ui.button(label, partial(self._go, page))
            for page, (label, _tab) in _PAGES.items()
        }
        self._first_screen = ui.column(
            ui.column(*self._games.values(), look="tb-games"),
            self._pitch,
            ui.column(self._picture.widget, look="tb-picture"),
            ui.column(*self._doors.values(), look="tb-doors"),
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
        if game not in self._offered or page not in (HOME, *self._offered[game]):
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
            return VisitorReplay(sample(self._notebooks, game, language), forward, language)
        if page == LEARN:
            return VisitorLessons(game, self._browser, language)
        return VisitorLookup(game, language=language)

    def _forward(self, page: str, record: Record) -> None:
        if record.game not in self._offered:
            raise TablebookError(_("That file is of another game."))
        self._panel(record.game, page).take(record)
        with self._ui.changing():
            self._game = record.game

    def _draw(self) -> None:
        at_home = self._page == HOME
        body = self._first_screen if at_home else self._opened[self._game, self._page]
        browser = self._browser
        unseen = [self._ui.style, browser.widget, browser.script]
        self.children = [*unseen, self._top, browser.alarms, self._ui.notice_box, body]
        browser.draw()
        name = _title(self._game) if len(self._offered) == 1 else "Tablebook"
        self._home.description = "Tablebook" if at_home else f"‹ {name}"
        pages = self._offered[self._game]
        show(self._nav, not at_home)
        for page, tab in self._tabs.items():
            set_look(tab, "tb-open", page == self._page)
            set_look(self._doors[page], "tb-main", page == pages[0])
            show(tab, page in pages)
            show(self._doors[page], page in pages)
        if at_home:
            self._draw_first_screen()

    def _draw_first_screen(self) -> None:
        for game, button in self._games.items():
            button.description = _title(game)
            show(button, len(self._offered) > 1)
            set_look(button, "tb-open", game == self._game)
        pitch, credit = PACKS[self._game].pitch, PACKS[self._game].credit
        self._pitch.value = str(_PITCH.format(_title(self._game), pitch and _(pitch)))
        self._credits.value = str(_CREDITS.format(_(credit), _(_OWNERS))) if credit else ""
        self._picture.paint(self._still(self._ui.tall))

    def _still(self, tall: bool = False) -> Scene:
        record = _shown_game(self._notebooks, PACKS[self._game].part("rules"))
        view = record.view(len(record) // 3, SEATS[0])
        return presentation_for(self._game).board.draw(view, tall=tall)


@cache
def _shown_game(notebooks: Path, rules: Rules[Any]) -> Record:
    return sample(notebooks, rules.id, "en")


def _title(game: str) -> str:
    return find_rules(game).kit().words.title or game


def _pages_of(game: str) -> list[str]:
    """A designer's own game may have no lessons yet, or no rulebook."""
    rules = find_rules(game)
    if rules.built_in:
        return list(_PAGES)
    has = {LEARN: bool(lessons_of(rules)), LOOK_UP: bool(rules.kit().words.rules)}
    return [page for page in _PAGES if has.get(page, True)]
