"""A seat's page, as named pieces of HTML. They are made from that seat's view and nothing else."""

from functools import cache
from importlib.resources import files
from typing import Any

from markupsafe import Markup

from tablebook_rules.engine.core.seats import SPECTATOR
from tablebook_rules.engine.play.game import FLAGS, NAME_LIMIT, TALK_LIMIT, moment_of, ratings_of
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.text.language import LANGUAGES, _, current_language
from tablebook_widgets.base.markup import render, templates
from tablebook_widgets.base.variants import changed_rules, full_title
from tablebook_widgets.drawing import Scene
from tablebook_widgets.drawing.svg import Flipbook, to_svg
from tablebook_widgets.table.deals_box import with_queued
from tablebook_widgets.table.news import sum_up
from tablebook_widgets.table.rules_tab import Answerer
from tablebook_widgets.table.screen import Screen
from tablebook_widgets.table.settings import ALWAYS, OFFERS
from tablebook_widgets.table.stage import last_turns, worded

from .room import PAUSED, Room

_TEMPLATES = templates("tablebook.host")
_PREFIX = "rule"
_LOG_TURNS, _TALK_LINES, _MOST_SHAPES = 12, 200, 3000
# With more choices than this, those that the board offers too go in a strip that scrolls.
_FEW = 6


def part(name: str, /, **values: Any) -> str:
    return str(getattr(_TEMPLATES.get_template("parts.html").module, name)(**values))


@cache
def _text_of(package: str, *names: str) -> Markup:
    return Markup("".join((files(package) / name).read_text("utf-8") for name in names))


def _style() -> Markup:
    shared = _text_of("tablebook_widgets", "base/style.css", "table/news.css", "table/deals.css")
    return shared + _text_of("tablebook.host", "templates/talk.css", "templates/seat.css")


def script() -> Markup:
    return _text_of("tablebook.host", *(f"templates/{n}.js" for n in ("line", "board", "seat")))


def shell(room: Room, seat: str) -> str:
    """The whole page but for its parts, in one file, so that the server serves no others."""
    return _TEMPLATES.get_template("seat.html").render(
        seat=None if seat == SPECTATOR else seat,
        title=full_title(room.game.view().words),
        name=room.game.names.get(seat, ""),
        game=room.links.game,
        language=current_language(),
        languages=LANGUAGES,
        dealing=room.match.deals.desk(room.game.view(), None) and room.presentation.dealing,
        flags=FLAGS,
        name_limit=NAME_LIMIT,
        talk_limit=TALK_LIMIT,
        style=_style(),
        script=script(),
        frame=Markup(to_svg(Scene(1, 1))),
    )


def wrong_link() -> str:
    return _TEMPLATES.get_template("wrong_link.html").render()


class Page:
    def __init__(self, room: Room, seat: str, tall: bool) -> None:
        self._room, self._seat, self.tall = room, seat, tall
        self.screen = Screen()
        self.screen.is_personal = True
        self.screen.join(room.match, seat)
        self.scene = Scene(0, 0)
        # What the player has asked about the rules.
        self.question = ""
        self.reads_log = False
        self._answerer = Answerer()
        self._notice: tuple[str, str, str] | None = None
        self._is_read = False
        self._asked: tuple[str, str | None] = ("", None)
        self._drawn: object = None
        self._book = Flipbook()
        self._board: dict[str, object] = {}
        self._words = self._answers = self._cards = ""
        self._answered: str | None = None

    def close(self) -> None:
        self._room.match.screens.remove(self.screen)

    def tell(self, text: str, tone: str = "news", rule: str = "") -> None:
        """It stays until the player does something else, or is asked something new."""
        self._notice, self._is_read = (text, tone, rule) if text else None, False

    def parts(self) -> dict[str, object]:
        room, seat = self._room, self._seat
        view, asking = room.seen_by(seat)
        asked = asking.question if asking and not room.is_paused else None
        ticket = room.match.ticket(seat) if asked else ""
        self._follow(ticket, asked.kind if asked else None)
        links = {"rules": view.words.rules, "prefix": _PREFIX}
        self._draw(view)
        choices = asked.choices if asked else ()
        lens = self.scene.lens
        notice = self._notice or (room.bulletin, "news", "")
        return {
            "game": room.links.game,
            "ticket": ticket,
            "over": view["result"] is not None,
            **self._prompt(view, asked is not None, links),
            **self._choices(view, choices, ticket),
            **self._past(view, links),
            **self._people(),
            **self._deals(view, links),
            **self._rules(view, links),
            "board": self._board,
            "words": self._words,
            "lens": [lens.x, lens.y, lens.side, lens.across, bool(lens.whole)] if lens else [],
            "lit": min((spot.y for spot in self.scene.spots if spot.choice in choices), default=-1),
            "notice": notice[0]
            and render("notice", text=notice[0], tone=notice[1], rule=notice[2], **links),
        }

    def _follow(self, ticket: str, kind: str | None) -> None:
        """What is being browsed lasts through a run of like choices, or of the others' moves."""
        if kind != self._asked[1]:
            self.screen.focus = None
        if ticket and ticket != self._asked[0] and self._is_read:
            self._notice = None
        self._asked, self._is_read = (ticket, kind), True

    def _draw(self, view: View) -> None:
        """A page is sent each shape once, and repaints only those that have changed."""
        board, state = self._room.presentation.board, dict(view)
        if (state, self.screen.focus, self.tall) == self._drawn:
            return
        self._drawn = state, self.screen.focus, self.tall
        self.scene = scene = board.draw(view, self.screen.focus, self.tall)
        holding = [view.words.name(card) for card in board.holding(view)]
        self._words = part("board_in_words", caption=scene.caption, holding=holding)
        if len(self._book) > _MOST_SHAPES:
            self._book = Flipbook()
        first = len(self._book)
        order, size = self._book.add(scene), [scene.width, scene.height]
        defs, shapes = self._book.fresh()
        self._board = {"size": size, "order": order, "first": first, "defs": defs, "shapes": shapes}

    def _prompt(self, view: View, is_asked: bool, links: dict[str, Any]) -> dict[str, object]:
        room = self._room
        seat, heading, text, rule = worded(room.presentation, view, is_asked, room.match.called)
        if room.is_paused and view["question"]:
            seat, heading, text, rule = None, _("Paused"), _(PAUSED), ""
        elif seat is None and room.match.is_offer_to_all:
            heading, text = _("Waiting for the others"), _("Not everyone has answered yet.")
        return {
            "heading": part("heading", seat=seat, text=heading, moment=moment_of(view)),
            "prompt": part(
                "prompt", text=text, link=Markup(render("rule_link", rule=rule, **links))
            ),
        }

    def _choices(self, view: View, choices: tuple[str, ...], ticket: str) -> dict[str, object]:
        shown, label = self._room.presentation, view.words.choice
        verbs = shown.verbs.get(view["question"]["kind"], ()) if choices else ()
        tappable = dict.fromkeys(spot.choice for spot in self.scene.spots if spot.choice)
        on_map = [choice for choice in choices if choice in self.scene.on_map]
        rest = [c for c in choices if c not in verbs and c not in self.scene.on_map]
        minor = [choice for choice in rest if choice.startswith(shown.seldom)]
        # In a run they stay put, though fewer are left after each tap.
        if len(rest) - len(minor) > _FEW or (choices and view["question"]["kind"] in shown.runs):
            minor = [choice for choice in rest if choice in tappable or choice in minor]
        main = [*verbs, *(choice for choice in rest if choice not in minor)]
        can_take_back = bool(choices) and self._room.match.can_take_back(self._seat)
        refused = [choice for choice in dict.fromkeys([*verbs, *tappable]) if choice not in choices]
        return {
            "choices": part(
                "choices",
                main=main,
                minor=minor,
                on_map=on_map,
                offered=choices,
                label=label,
                ticket=ticket,
                can_take_back=can_take_back,
            ),
            "refused": part("refused", choices=refused if choices else [], label=label),
        }

    def _past(self, view: View, links: dict[str, Any]) -> dict[str, object]:
        screen, shown = self.screen, self._room.presentation
        if self._seat == SPECTATOR:
            screen.mark_read()
            summary = ""
        else:
            lines, more = sum_up(
                shown.digest, shown.tracks, view, screen.newest_events(), self.tall
            )
            heading = screen.news_heading
            summary = render("summary", heading=heading, lines=lines, more=more) if lines else ""
        log, _more = last_turns(screen.newest_events(), _LOG_TURNS if self.reads_log else 1)
        return {"summary": summary, "log": render("log", lines=log, **links)}

    def _people(self) -> dict[str, object]:
        room, me = self._room, self._seat
        game, settings, shown = room.game, room.match.settings, room.presentation
        talk = game.talk(me)
        others = {seat: room.match.called(seat) for seat in room.match.humans if seat != me}
        rating = ratings_of(game).get(me)
        return {
            "me": game.names.get(me, ""),
            "players": part("players", seats=game.seats, names=game.names, bots=room.match.bots),
            "talk": part("talk", lines=talk[-_TALK_LINES:], me=me, names=game.names),
            "heard": sum(line.seat != me for line in talk),
            "listeners": part("listeners", others=others),
            "settings": part(
                "settings",
                shown=shown,
                offers=OFFERS,
                offer=settings.offers.get(me, ALWAYS),
                by_hand=me in settings.by_hand,
            ),
            "rating": [rating.stars, rating.note] if rating else [],
        }

    def _deals(self, view: View, links: dict[str, Any]) -> dict[str, object]:
        room, seat = self._room, None if self._seat == SPECTATOR else self._seat
        desk, dealing = room.match.deals.desk(view, seat), room.presentation.dealing
        if desk is None or dealing is None:
            return {}
        deals = with_queued(desk, view, seat)
        words = {"title": _(dealing.title), "hint": desk.hint, "rule": dealing.rule}
        lines = [(deal, Markup(render("deals", deals=[deal]))) for deal in deals]
        standing = deals[len(desk.queued) :]
        return {
            "deals-heading": render("deals_heading", **words, **links),
            "terms": part("terms", desk=desk, names=room.game.names),
            "deals": part("deals", lines=lines, queued=desk.queued),
            "own-deals": part(
                "own_deals", deals=[d for d in standing if not seat or seat in d.seats]
            ),
            "unanswered": str(sum(bool(deal.answers) for deal in standing) or ""),
        }

    def _rules(self, view: View, links: dict[str, Any]) -> dict[str, object]:
        words = view.words
        if not self._cards:
            self._cards = render("rule_cards", **links)
        if self._answered != self.question:
            self._answered = self.question
            self._answers = self._answerer.html(view["game"], words, self.question, _PREFIX)
        variant = ""
        if words.variant:
            about = {"credit": words.variant.credit, "changed": changed_rules(words)}
            variant = render("variant", cautions=(), **about, **links)
        return {"cards": self._cards, "answers": self._answers, "variant": variant}
