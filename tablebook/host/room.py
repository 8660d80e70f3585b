"""A hosted game: the match, each seat's key, the pause and the autosave. It knows no sockets."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from hmac import compare_digest
from os import PathLike
from pathlib import Path
from threading import RLock

from tablebook_rules.bots import Bots
from tablebook_rules.engine.core.seats import SPECTATOR
from tablebook_rules.engine.play.game import Game, name_seat, notes_count, start_of
from tablebook_rules.engine.play.rules import Bot
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.records.record import Record, origin_of
from tablebook_rules.engine.text.errors import BadFile, TablebookError
from tablebook_rules.engine.text.language import N_, _, current_language
from tablebook_widgets.base.saving import Autosaver, autosave_name
from tablebook_widgets.table.match import Match
from tablebook_widgets.table.presentation import presentation_for
from tablebook_widgets.table.seating import saved_bots, seated
from tablebook_widgets.table.settings import saved_settings

from .links import Links, new_key, read_links, write_links

PAUSED = N_("The host has paused the game.")
_UNDONE = N_("The host took back a move.")


class Room:
    """Hold `lock` to touch it, since the server has a thread of its own.

    `tell` hears what the host should know, with its tone. An `earlier` room hands on its
    links, and if it is of this very game, its autosave.
    """

    links: Links

    def __init__(
        self,
        game: Game | Record,
        bots: Bots,
        autosave: bool | str | PathLike[str],
        tell: Callable[[str, str], object],
        earlier: "Room | None" = None,
    ) -> None:
        self.lock, self.language, self._tell = RLock(), current_language(), tell
        record = None if isinstance(game, Game) else game
        self.game = game = game if isinstance(game, Game) else game.branch()
        if start_of(game).dice == "typed":
            raise TablebookError(_("A game with typed dice is played at a table, not on phones."))
        if record and bots is None:
            bots = seated(saved_bots(record), game)
        self.presentation = presentation_for(game.id)
        self.match = match = Match(game, self.presentation, bots)
        match.is_hosted = True
        is_same = earlier is not None and earlier.game is game
        match.settings = earlier.match.settings if earlier and is_same else saved_settings(record)
        self.is_paused = False
        # What every page is told, until the game moves on.
        self._bulletin: tuple[str, object] = ("", None)
        opened = origin_of(record) if record else None
        self.autosaver = Autosaver(self, autosave, partial(autosave_name, game.id), opened)
        if earlier and is_same and autosave and earlier.autosaver.setting == autosave:
            self.autosaver = earlier.autosaver
            self.autosaver.teller = self
        self.links = earlier.links if earlier else self._recalled(opened.path if opened else None)
        if earlier and not is_same:
            self.links = Links(port=earlier.links.port, keys=earlier.links.keys)
            for seat in match.humans:
                name_seat(game, seat, game.names.get(seat) or earlier.game.names.get(seat, ""))
        keys = self.links.keys
        self.links.keys = {seat: keys.get(seat) or new_key() for seat in (*match.humans, SPECTATOR)}
        self._kept: object = None
        self._written: tuple[Path, Links] | None = None
        self._hold_again()
        match.settle()

    def _recalled(self, autosave: Path | None) -> Links:
        try:
            return read_links(autosave) if autosave else Links()
        except BadFile as error:
            self.say(_("Every seat has a new link. {cause}").format(cause=error), "trouble")
            return Links()

    def _hold_again(self) -> None:
        held = self.links.held if self.links.step == self.game.steps else {}
        for seat in self.match.humans:
            for choice in self.links.deals.get(seat, ()):
                self.match.deals.add(self.game.view(seat), seat, choice)
            # Under changed rules they may no longer be legal, and the seat is then asked afresh.
            with suppress(TablebookError):
                for choice in held.get(seat, ()):
                    self.match.answer(seat, self.match.ticket(seat), choice)

    def say(self, text: str, tone: str = "news") -> None:
        self._tell(text, tone)

    def seat_with(self, key: str) -> str | None:
        given = key.encode(errors="replace")
        keys = list(self.links.keys.items())
        return next((seat for seat, own in keys if compare_digest(own.encode(), given)), None)

    def seen_by(self, viewer: str) -> tuple[View, Game | None]:
        """The viewer's view, and if they are asked anything, the game that asks it.

        While several answer at once, nothing in the view depends on how far the others have got.
        """
        match, view = self.match, self.game.view(viewer)
        question, asking = self.game.question, match.when_asked(viewer)
        if not question or asking is self.game or not (question.sealed or match.is_offer_to_all):
            return view, asking
        if asking:
            part = asking.view(viewer)["question"]
        else:
            part = view["question"] | {"seat": None, "actor": None, "choices": []}
            if viewer in (part["sealed"] or ()):
                part["sealed"] = {viewer: list(match.answers_of(viewer))}
        return View(viewer, {**view, "question": part}, view.words), asking

    @property
    def awaited(self) -> list[str]:
        """The humans who have something to answer."""
        return [seat for seat in self.match.humans if self.match.question(seat)]

    @property
    def bulletin(self) -> str:
        text, step = self._bulletin
        return _(text) if step is self.match.history.head else ""

    # What the host does

    def pause(self, is_paused: bool) -> None:
        self.is_paused = is_paused
        self.match.restart_clocks()

    def undo(self) -> None:
        self.match.undo()
        self._bulletin = (_UNDONE, self.match.history.head)

    def hand_over(self, seat: str, bot: str | Bot | None) -> None:
        """To a bot, or with None to whoever gets the new link. The old link stops working."""
        self.links.keys.pop(seat, None)
        if seat != SPECTATOR:
            self.match.seat(seat, bot)
        if bot is None:
            self.links.keys[seat] = new_key()
        self.match.settle()

    # Saving

    @property
    def is_unsaved(self) -> bool:
        """Also true when a cell has played or talked in the game."""
        return self._kept != self._state()

    def _state(self) -> object:
        match = self.match
        return match.history.head, notes_count(self.game), match.settings.changes(), {**match.bots}

    def keep(self) -> None:
        """Call this before any page is told of a change, so that what was seen is never lost."""
        if self.is_unsaved:
            self._kept = self._state()
            self.autosaver.keep(self.match.content)
        held = {seat: early for seat in self.match.humans if (early := self.match.held(seat))}
        self.links.held, self.links.step = held, self.game.steps if held else 0
        self.links.deals = {
            seat: (*said,) for seat, said in self.match.deals.by_seat.items() if said
        }
        if (path := self.autosaver.path) and self._written != (path, self.links):
            self._written = path, self.links.model_copy(deep=True)
            try:
                write_links(path, self.links)
            except TablebookError as error:
                text = _("The links will not outlast a restart. {cause}")
                self.say(text.format(cause=error), "trouble")
