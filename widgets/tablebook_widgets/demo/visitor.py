"""The Table, Lobby and Replay for visitors: games leave by download and come back by upload."""

from base64 import b64encode
from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from tablebook_rules.engine.records.record import Record, content_of
from tablebook_rules.engine.text.language import N_, _
from tablebook_widgets.base.frame import Frame, show
from tablebook_widgets.base.opener import Uploader
from tablebook_widgets.learn.lookup.panel import RuleLookup
from tablebook_widgets.replay.replay import Replay
from tablebook_widgets.table.lobby import Lobby
from tablebook_widgets.table.table import Table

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
    """Whatever `autosave` says, it writes no file."""

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        settings["autosave"] = False
        super().__init__(*arguments, **settings)
        self.add_class("tb-visitor-table")
        with self._ui.changing():
            self._ui.say(
                _("Reloading or closing this page loses the game. Download it to keep it.")
            )

    def _build_saving(self) -> list[Any]:
        self._download = Download(self._ui, self._match.record)
        return self._download.widgets

    def _draw(self, prompt: tuple[str, str] | None = None) -> None:
        super()._draw(prompt)
        self._download.draw()
        show(self._typed, False)


class VisitorLobby(Lobby):
    _opener_type = Uploader
    _table_type = VisitorTable
    _warned: object = None

    def _leave_table(self) -> None:
        """Nothing is autosaved, so a stray tap must not end a game."""
        game = self.table.game if self.table else None
        if game and game.question and self._warned != (game, game.steps):
            self._warned = (game, game.steps)
            warning = _("This game will be lost unless you download it. Press again to leave.")
            self._ui.say(warning, "trouble")
        else:
            super()._leave_table()

    def _draw(self) -> None:
        super()._draw()
        show(self._seed, False)


class VisitorReplay(Replay):
    _opener_type = Uploader
    _table_type = VisitorTable
    _autosaves = False
    _commented = N_("Comment added. Download the game to keep it.")
    _branched = N_("What you played is now a branch of this game. Download the game to keep it.")

    def _build_saving(self) -> list[Any]:
        self._download = Download(self._ui, lambda: self._main)
        return self._download.widgets

    def _draw(self) -> None:
        super()._draw()
        self._download.draw()


class VisitorLookup(RuleLookup):
    _replay_type = VisitorReplay
