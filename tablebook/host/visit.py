"""One open page: what its player asks for, and what they have been sent."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from tablebook_rules.engine.core.seats import SPECTATOR
from tablebook_rules.engine.play.game import name_seat
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _
from tablebook_widgets.table.match import MOVED_ON, NOT_ASKED
from tablebook_widgets.table.settings import ALWAYS, Offer

from .page import Page
from .room import PAUSED, Room

_FOR_ANYONE = ("shape", "log", "tap", "pan", "widen", "ask")


class Refused(Exception):
    """Its words are for the player. Another error's may come from the rules, and hold a secret."""


class Message(BaseModel):
    """All that a page can send. A tap is only a point: what lies there is for the server to say."""

    model_config = ConfigDict(strict=True, allow_inf_nan=False)

    do: Literal[
        "shape", "log", "tap", "pan", "widen", "ask", "choose", "take_back", "why",
        "say", "flag", "rate", "name", "offers", "by_hand", "deal", "undeal",
    ]  # fmt: skip
    ticket: str = ""
    text: str = ""
    to: str = ""
    x: float = Field(default=0, ge=-1e5, le=1e5)
    y: float = Field(default=0, ge=-1e5, le=1e5)
    on: bool = False
    stars: int = 0
    when: Offer = ALWAYS


class Visit:
    def __init__(self, room: Room, seat: str, language: str, tall: bool) -> None:
        self.room, self.seat, self.language = room, seat, language
        self.page = Page(room, seat, tall)
        self._sent: dict[str, object] = {}

    def news(self) -> dict[str, object]:
        """The parts that have changed. A page whose parts have not is sent nothing at all."""
        parts = self.page.parts()
        news = {name: part for name, part in parts.items() if self._sent.get(name) != part}
        self._sent = parts
        return news

    def hear(self, message: Message) -> bool:
        """Whether anything changed that other pages may show. A refusal raises."""
        page, seat, settings = self.page, self.seat, self.room.match.settings
        if seat == SPECTATOR and message.do not in _FOR_ANYONE:
            raise Refused(_("A spectator only watches."))
        match message.do:
            case "shape":
                page.tall = message.on
            case "log":
                page.reads_log = message.on
            case "ask":
                page.question = message.text
            case "pan" | "widen":
                if lens := page.scene.lens:
                    wanted = (
                        lens.closer(message.x, message.y) if message.do == "pan" else lens.whole
                    )
                    page.screen.focus = wanted or page.screen.focus
            case "tap":
                spot = page.scene.spot_at(message.x, message.y)
                if spot and spot.choice is not None:
                    return self._choose(message.ticket, spot.choice)
                page.screen.focus = spot.focus if spot else page.screen.focus
            case "choose":
                return self._choose(message.ticket, message.text)
            case "take_back":
                match = self.room.match
                if (
                    not self.room.is_paused
                    and match.can_take_back(seat)
                    and message.ticket == match.ticket(seat)
                ):
                    match.take_back(seat)
                    return True
                page.tell(_(MOVED_ON))
            case "deal" | "undeal":
                if self.room.is_paused:
                    raise Refused(_(PAUSED))
                if message.do == "deal":
                    self.room.match.deals.add(self.room.game.view(seat), seat, message.text)
                else:
                    self.room.match.deals.remove(seat, message.text)
                return True
            case "why":
                if not self._refuses(message.text):
                    page.tell(_("You can: it is one of your choices."))
            case "say" | "flag" | "rate" | "name":
                self._note(message)
                return message.do != "flag"
            case "offers" | "by_hand":
                if message.do == "offers":
                    settings.offers[seat] = message.when
                else:
                    settings.by_hand = sorted({*settings.by_hand} - {seat} | {*seat * message.on})
                if not self.room.is_paused:
                    self.room.match.settle()
                return True
        return False

    def _note(self, message: Message) -> None:
        game, seat = self.room.game, self.seat
        try:
            if message.do == "say":
                game.say(seat, message.text, to=message.to or None)
            elif message.do == "flag":
                game.flag(seat, message.text)
                self.page.tell(_("Flagged for the designer. The other players are not told."))
            elif message.do == "rate":
                game.rate(seat, message.stars, message.text)
                self.page.tell(_("Thank you. Your rating is saved."))
            else:
                name_seat(game, seat, message.text)
        except TablebookError as error:
            raise Refused(error) from None

    def _choose(self, ticket: str, choice: str) -> bool:
        match = self.room.match
        if self.room.is_paused:
            raise Refused(_(PAUSED))
        question = match.question(self.seat)
        if ticket != (match.ticket(self.seat) if question else ""):
            self.page.tell(_(MOVED_ON))
            return False
        if self._refuses(choice):
            return False
        if question and question.kind not in self.room.presentation.runs:
            self.page.screen.focus = None
        match.answer(self.seat, ticket, choice)
        return True

    def _refuses(self, choice: str) -> bool:
        asking = self.room.match.when_asked(self.seat)
        if asking is None:
            raise Refused(_(NOT_ASKED) if self.room.game.question else _("The game is over."))
        if reason := asking.why_not(choice):
            self.page.tell(reason.text, "trouble", reason.rule)
        return reason is not None
