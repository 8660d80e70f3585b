"""The demo: one page from which a visitor learns, plays or watches either game."""

from functools import cache, partial
from importlib.resources import files
from pathlib import Path

from markupsafe import Markup

from tablebook_rules.engine.core.seats import SEATS
from tablebook_rules.engine.records.record import Record
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.library import find_rules, load
from tablebook_rules.packs import PACKS
from tablebook_widgets.base.frame import set_look, show
from tablebook_widgets.base.panel import Panel
from tablebook_widgets.drawing import Scene
from tablebook_widgets.learn.lessons import Lessons
from tablebook_widgets.table.presentation import presentation_for

from .visitor import VisitorLobby, VisitorLookup, VisitorReplay, VisitorTable

_OWNERS = N_(
    "The games belong to their designers. "
    "Where a rule was left open, Tablebook decided, and marks it as a ruling."
)
HOME, LEARN, PLAY, WATCH, LOOK_UP = "home", "learn", "play", "watch", "look-up"
# Each page's button on the first screen, and its tab.
_PAGES = {
    LEARN: (N_("Learn to play"), N_("Learn")),
    PLAY: (N_("Play against bots"), N_("Play")),
    WATCH: (N_("Watch a replay"), N_("Watch")),
    LOOK_UP: (N_("Look up a rule"), N_("Rules")),
}
_PITCH = Markup("<h1>{}</h1><p>{}</p>")
_CREDITS = Markup("<p>{}</p><p>{}</p>")


class Demo(Panel):
    """`notebooks` is the folder that holds the sample games. No other file is ever opened."""

    def __init__(self, notebooks: Path, *, language: str | None = None) -> None:
        super().__init__(language)
        self._notebooks = notebooks
        self._game, self._page, self._zoomed = next(iter(PACKS)), HOME, False
        # Pages are kept, so that looking up a rule does not end a game.
        self._opened: dict[tuple[str, str], Panel] = {}
        self.add_class("tb-demo")
        self._ui.add_style("demo.css", files(__package__))
        self._script = self._ui.page_script("demo.js", files(__package__))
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
        self._zoom = ui.button("", self._toggle_zoom, "tb-zoom")
        top = ui.bar(self._home, self._nav, self._zoom, ui.language_menu())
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

    def _toggle_zoom(self) -> None:
        self._zoomed = not self._zoomed

    def _go(self, page: str) -> None:
        if page != HOME and (self._game, page) not in self._opened:
            self._opened[self._game, page] = self._nest(self._make(page))
        self._page = page

    def _make(self, page: str) -> Panel:
        game, language = self._game, self._ui.language
        if page == PLAY:
            return VisitorLobby(game, language=language)
        if page == WATCH:
            record = load(self._sample())
            return VisitorReplay(record, step=_first_turn(record), language=language)
        if page == LEARN:
            return Lessons(game, language=language, first_table=VisitorTable)
        return VisitorLookup(game, language=language)

    def _sample(self) -> Path:
        """The sample whose comments are in the visitor's language, if there is one."""
        name = f"samples/{self._game}-bot-game.jsonl"
        translated = self._notebooks / self._ui.language / name
        return translated if translated.is_file() else self._notebooks / name

    def _draw(self) -> None:
        at_home = self._page == HOME
        body = self._first_screen if at_home else self._opened[self._game, self._page]
        self.children = [self._ui.style, self._script, self._top, self._ui.notice_box, body]
        self._home.description = "Tablebook" if at_home else "‹ Tablebook"
        self._zoom.description = _("Zoom out") if self._zoomed else _("Zoom in")
        set_look(self, "tb-zoomed", self._zoomed and not at_home)
        show(self._nav, not at_home)
        show(self._zoom, not at_home)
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


def _first_turn(record: Record) -> int:
    """The step at which set-up is over. Before it, a board may be bare."""
    return next((step for step in record.stops() if record.view(step)["turn_number"]), 0)


@cache
def _shown_game(path: Path) -> Record:
    return load(path)
