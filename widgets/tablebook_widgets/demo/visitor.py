"""The panels for visitors, which write no file: each can tell its place, and come back to it."""

from base64 import b64encode
from collections.abc import Callable
from functools import partial
from typing import Any, cast

from markupsafe import Markup

from tablebook_rules.bots import bot_names, seat_bots
from tablebook_rules.engine.play.game import Game, rules_of
from tablebook_rules.engine.records.record import Record, content_of, tree_of
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.library import new_game
from tablebook_rules.packs import PACKS
from tablebook_widgets.base.frame import Frame, show
from tablebook_widgets.base.opener import Uploader
from tablebook_widgets.base.panel import frame_of
from tablebook_widgets.learn.lessons import Lessons
from tablebook_widgets.learn.lessons.rule_guide import RuleGuide
from tablebook_widgets.learn.lookup.panel import RuleLookup
from tablebook_widgets.replay.replay import Replay
from tablebook_widgets.table.lobby import Lobby
from tablebook_widgets.table.table import Table, add_guide, seated

from .browser import Browser
from .places import (
    LessonPlace,
    ReplayPlace,
    TablePlace,
    own_choices,
    packed,
    undone_choices,
    unpacked,
)

# Takes an upload of another game to that game's own page.
Forward = Callable[[Record], None]
_FIRST_GAME = "first-game"
_LINK = Markup('<a download="{name}" href="data:application/octet-stream;base64,{data}">{text}</a>')


class Download:
    """A button that makes a link to the game. The link lasts until the visitor's next action."""

    def __init__(self, ui: Frame, record: Callable[[], Record]) -> None:
        self._ui, self._record = ui, record
        self._offer: object = None
        self._link = ui.html("tb-download")
        self.widgets = [ui.button(N_("Download the game"), self._make_link), self._link]

    def _make_link(self) -> None:
        record = self._record()
        name = f"{record.game}-step-{len(record)}.jsonl"
        data = b64encode(content_of(record)).decode()
        text = _("Save {name}").format(name=name)
        self._link.value = str(_LINK.format(name=name, data=data, text=text))
        self._ui.say(_("Your file is ready. Upload it here another day to carry on."))
        self._offer = self._ui.notice

    def draw(self) -> None:
        if self._ui.notice is not self._offer:
            self._link.value = ""
        show(self._link, bool(self._link.value))


class VisitorTable(Table):
    """Whatever `autosave` says, it writes no file. Given a `place`, its game is already there."""

    _keeps_journal = False

    def __init__(
        self, game: Any, *arguments: Any, place: TablePlace | None = None, **settings: Any
    ) -> None:
        self._came_from, self._warned_at = place, -1
        self._file = packed(game) if isinstance(game, Record) else place.file if place else ""
        settings["autosave"] = False
        super().__init__(game, *arguments, **settings)
        self.add_class("tb-visitor-table")

    @classmethod
    def at(
        cls, place: TablePlace, origin: str | Record, language: str, *, guided: bool = False
    ) -> "VisitorTable":
        """`origin` is the game's id, or the record that it was played on from."""
        game = _played_to(place, origin)
        bots = seat_bots(seated(place.bots, game), rules_of(game), game.seats)
        table = cls(game, bots, place=place, language=language)
        try:
            table._resume(place, guided)
        except BaseException:
            table.close()
            raise
        return table

    def _resume(self, place: TablePlace, guided: bool) -> None:
        if guided:
            add_guide(self, partial(RuleGuide, met=place.met, unread=place.unread))
        with self._ui.changing():
            self._screen.watch(place.watching)
            self._pacer.go_on()

    def _begin(self) -> None:
        if (place := self._came_from) is None:
            super()._begin()
            return
        offers = self._match.settings.offers | place.settings.offers
        self._match.settings = place.settings.model_copy(update={"offers": offers})
        self._pacer.is_running = place.is_running

    def place(self) -> TablePlace:
        game, guide, choices = self.game, self._guide, own_choices(self.game)
        met, unread = guide.progress() if isinstance(guide, RuleGuide) else (None, [])
        return TablePlace.model_construct(
            players=len(game.seats),
            seed=game.seed,
            file=self._file,
            step=game.steps - len(choices),
            choices=choices,
            undone=undone_choices(game),
            bots=bot_names(self._match.bots),
            settings=self._match.settings,
            watching=self._screen.watching,
            is_running=self._pacer.is_running,
            met=met,
            unread=unread,
        )

    def check_leaving(self, warning: str) -> None:
        """A page keeps one game, so a stray tap must not end it: the first try is refused."""
        if self.game.question and self._warned_at != self.game.steps:
            self._warned_at = self.game.steps
            raise TablebookError(warning)

    def _build_saving(self) -> list[Any]:
        self._download = Download(self._ui, self._match.record)
        return self._download.widgets

    def _draw(self, prompt: tuple[str, str] | None = None) -> None:
        super()._draw(prompt)
        self._download.draw()
        show(self._typed, False)


def _played_to(place: TablePlace, origin: str | Record) -> Game:
    if isinstance(origin, Record):
        game = origin.branch(place.step)
    elif place.file:
        game = unpacked(place.file).branch(place.step)
        if game.id != origin:
            raise ValueError("The file is of another game.")
    else:
        game = new_game(origin, place.players, seed=place.seed)
    for choice in (*place.choices, *place.undone):
        game.play(choice)
    for _choice in place.undone:
        game.undo()
    return game


def _leaving() -> str:
    return _("This game will be lost unless you download it. Press again to leave.")


class VisitorLobby(Lobby):
    _can_host = False
    _opener_type = Uploader
    _table_type = VisitorTable
    table: VisitorTable | None

    def __init__(self, game: str, forward: Forward, language: str) -> None:
        self._game, self._forward = game, forward
        super().__init__(game, language=language)

    def come_back(self, place: TablePlace) -> None:
        with self._ui.changing():
            self.table = self._nest(VisitorTable.at(place, self._game, self._ui.language))

    def places(self) -> dict[str, str]:
        return {"play": self.table.place().text() if self.table else ""}

    def take(self, record: Record) -> None:
        """Resume a game that was uploaded under another game's name."""
        if earlier := self.table:
            text = _(
                "That file is of {game}, and you have a game of it in play, which would be lost. "
                "Download that game first, or upload the file again to replace it."
            )
            earlier.check_leaving(text.format(game=self._rules.kit().words.title))
        with self._ui.changing():
            self._resume(record)
        if earlier:
            earlier.close()

    def _resume(self, record: Record) -> None:
        if record.game != self._game and record.game in PACKS:
            self._forward(record)
        else:
            super()._resume(record)

    def _leave_table(self) -> None:
        if self.table:
            self.table.check_leaving(_leaving())
        super()._leave_table()

    def _draw(self) -> None:
        super()._draw()
        show(self._seed, False)


class VisitorLessons(Lessons):
    _table: VisitorTable | None

    def __init__(self, game: str, browser: Browser, language: str) -> None:
        self._game, self._browser = game, browser
        self._anew: Any = None
        # So that Back and then Forward find a lesson as it was left.
        self._left: dict[int, list[str]] = {}
        super().__init__(game, language=language, first_table=VisitorTable)
        self._anew = self._ui.button(N_("New game"), self._deal_again)
        self._top.children = (*self._top.children, self._anew)
        solved = browser.item(f"{game}/solved").split()
        self._solved = {n for n in range(len(self._lessons)) if str(n) in solved}
        self.refresh()

    @property
    def part(self) -> str:
        """The end of its address."""
        return _FIRST_GAME if self._is_playing else str(self._place + 1)

    def turn_to(self, part: str) -> bool:
        parts = [*(str(n + 1) for n in range(len(self._lessons))), _FIRST_GAME]
        if part in parts and part != self.part:
            place, self._left[self._place] = parts.index(part), self._made
            made = self._left.pop(place, [])
            self.come_back(LessonPlace.model_construct(lesson=place, made=made))
        return part in parts

    def come_back(self, place: LessonPlace) -> None:
        with self._ui.changing():
            self._turn(place.lesson - self._place)
            for choice in place.made:
                self._play(choice)

    @property
    def _made(self) -> list[str]:
        return [] if self._is_playing else list(self._now.made)

    def places(self) -> dict[str, str]:
        return {
            "learn": LessonPlace.model_construct(lesson=self._place, made=self._made).text(),
            "solved": " ".join(map(str, sorted(self._solved))),
        } | ({_FIRST_GAME: self._table.place().text()} if self._table else {})

    def _deal_first_game(self) -> Table:
        def resume(place: TablePlace) -> None:
            self._table = VisitorTable.at(place, self._game, self._ui.language, guided=True)

        self._browser.recall(f"{self._game}/{_FIRST_GAME}", TablePlace, resume)
        return self._table or super()._deal_first_game()

    def _deal_again(self) -> None:
        if self._table:
            try:
                self._table.check_leaving(_leaving())
            except TablebookError as warning:
                # A lesson's own notice is not on show during the game.
                frame_of(self._table).safely(frame_of(self._table).say, str(warning), "trouble")
                return
            self._table.close()
        self._table = None
        self._turn(0)

    def _draw(self) -> None:
        super()._draw()
        if self._anew:
            show(self._anew, self._is_playing)


class _Downloaded:
    """Mixed into a Replay, whose game is then downloaded and never saved."""

    _ui: Frame
    _main: Record
    _opener_type = Uploader
    _autosaves = False
    _commented = N_("Comment added. Download the game to keep it.")
    _branched = N_("What you played is now a branch of this game. Download the game to keep it.")

    def _build_saving(self) -> list[Any]:
        self._download = Download(self._ui, lambda: self._main)
        return self._download.widgets

    def _draw(self) -> None:
        Replay._draw(cast(Replay, self))
        self._download.draw()


class VisitorReplay(_Downloaded, Replay):
    _table_type = VisitorTable
    _table: VisitorTable | None

    def __init__(self, sample: Record, forward: Forward, language: str) -> None:
        self._game, self._forward = sample.game, forward
        # The file as last packed, and what tells that it has not changed since.
        self._file, self._packed = "", (sample, len(tree_of(sample).lines))
        super().__init__(sample, step=_first_turn(sample), language=language)

    def come_back(self, place: ReplayPlace) -> None:
        with self._ui.changing():
            if place.file:
                super()._load(unpacked(place.file))
            self._follow([self._main, *self._branches][place.line], place.viewer, place.step)
        # Only now, since the menu of lines is not drawn behind a table.
        if place.table:
            with self._ui.changing():
                table = VisitorTable.at(place.table, self.record, self._ui.language)
                self._table = self._nest(table)

    def places(self) -> dict[str, str]:
        now = (self._main, len(tree_of(self._main).lines))
        if now != self._packed:
            self._file, self._packed = packed(self._main), now
        place = ReplayPlace.model_construct(
            file=self._file,
            line=self._lines.value or 0,
            step=self.step,
            viewer=self.viewer,
            table=self._table.place() if self._table else None,
        )
        return {"watch": place.text()}

    def take(self, record: Record) -> None:
        """Show a game that was uploaded under another game's name."""
        with self._ui.changing():
            self._load(record)

    def _load(self, record: Record, viewer: str | None = None, step: int = 0) -> None:
        if record.game != self._game and record.game in PACKS:
            self._forward(record)
        else:
            super()._load(record, viewer, step)


def _first_turn(record: Record) -> int:
    """The step at which set-up is over. Before it, a board may be bare."""
    return next((step for step in record.stops() if record.view(step)["turn_number"]), 0)


class _ExampleReplay(_Downloaded, Replay):
    """Playing on from a rule's example is the one game that the browser does not keep."""

    _table_type = VisitorTable

    def _play_from_here(self) -> None:
        super()._play_from_here()
        if self._table:
            text = _("Reloading or closing this page loses the game. Download it to keep it.")
            frame_of(self._table).say(text)
            self._table.refresh()


class VisitorLookup(RuleLookup):
    _replay_type = _ExampleReplay

    @property
    def part(self) -> str:
        """The end of its address."""
        return self._chosen

    def turn_to(self, part: str) -> bool:
        rule = next((r for r in self._index.books["en"] if r.lower() == part.lower()), None)
        if rule and rule != self._chosen:
            with self._ui.changing():
                self._close_example()
                self._words.value = ""
                self._choose(rule)
        return rule is not None

    def places(self) -> dict[str, str]:
        return {}
