"""The night's colours, the focus, and the lettering that every part of the board uses."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from urllib.parse import parse_qsl, urlencode

from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.pictures import Picture
from tablebook_rules.games.moonlit.rules.view_parts import MoonlitView, pawns_in
from tablebook_widgets.drawing import Group, Rect, Seen, Spot, Text
from tablebook_widgets.drawing.lettering import fit, text_width, wrap
from tablebook_widgets.drawing.palette import INK, PAPER, button
from tablebook_widgets.drawing.shapes import Anchor, Lens
from tablebook_widgets.drawing.sketch import ViewSketch

from .art import card_face
from .art.captions import effect_of

NIGHT = "#0d1330"
DUSK = "#1a2347"
MIST = "#3b4a7d"
MOON = "#f4f0d8"
DIM_MOON = "#aab6d9"
VIOLET = "#6b3fa8"
BLOOD = "#b3243a"

SMALL = 11
LEADING = SMALL * 1.2
# Widths are estimates, and in some fonts a line of prose runs longer. Fill this share of the room.
SAFELY = 0.95


class MoonlitSketch(ViewSketch[MoonlitView]):
    """A focus reads "seat=B&card=pistol&hand=1": whose sheet, what is being read, and pages.

    On a tall board, "map=e5" or "map=all" says which part of the map is in view.
    """

    def __init__(self, view: Seen, focus: str | None = None, tall: bool = False) -> None:
        super().__init__(view)
        self.tall = tall
        self.lens: Lens | None = None
        self.seats, self.printed = pawns_in(self.state), self.state["cards"]
        self.neutrals = self.state.get("neutrals", {})
        self.teams = list(dict.fromkeys(p["team"] for p in self.seats.values() if "team" in p))
        # A real die may still be wanted for a neutral piece that has just fallen.
        self.asked = self.asked if self.asked in self.seats else None
        self.focus = dict(parse_qsl(focus or ""))
        self.legal = set(self.choices)
        self.about = self.question["about"] if self.question else {}
        self.winners = self.state["result"]["winners"] if self.state["result"] else []
        own = self.viewer if self.viewer in self.seats else None
        usual = self.asked if self.choices else own or next(iter(self.winners), self.asked)
        browsed = self.focus.get("seat", "")
        self.shown: str = browsed if browsed in self.seats else usual or self.state["turn"]
        # Whether the sheet on show is that of a pawn whose turn the viewer is playing.
        self.in_charge = self.verb == "turn" and self.shown == self.asked

    def square_of(self, seat: str) -> str:
        """Where the pawn or its corpse is, or "" if it is not on the map."""
        return self.seats[seat]["square"] or ""

    def refocus(self, **changes: str | int | None) -> str:
        return _written(self.focus | changes)

    def afresh(self, **wanted: str | None) -> str:
        """A focus on these alone, which leaves the map where it is."""
        return _written({"map": self.focus.get("map")} | wanted)

    def browse(self, x: float, y: float, width: float, height: float, focus: str) -> None:
        self.spots.append(Spot(x, y, width, height, focus=focus))

    def reading(self, card: str) -> str:
        """The focus that opens a card, or puts it away if it is open."""
        return self.refocus(card=None if self.focus.get("card") == card else card, square=None)

    def open_page(self, row: str, pages: int) -> int:
        wanted = self.focus.get(row, "")
        return int(wanted) if wanted in map(str, range(pages)) else 0

    def page(self, row: str, pages: int, right: float, y: float) -> int:
        """The open page of a row. If there are several, each gets a tab, ending at `right`."""
        page = self.open_page(row, pages)
        for number in range(pages if pages > 1 else 0):
            x = right - 22 * (pages - number)
            fill, ink = (VIOLET, PAPER) if number == page else (PAPER, INK)
            self.add(Rect(x, y, 20, 17, fill, VIOLET, 1, 5))
            self.add(Text(x + 10, y + 8.5, str(number + 1), SMALL, ink, bold=True))
            self.browse(x, y, 22, 17, self.refocus(**{row: number}))
        return page

    def button(
        self, x: float, y: float, width: float, height: float, choice: str, label: str = ""
    ) -> None:
        self.add(button(x, y, width, height, label or self.words.choice(choice), smallest=SMALL))
        self.offer(x, y, width, height, choice)

    def card(
        self, card: str | None, x: float, y: float, scale: float = 1, group: str = "items"
    ) -> Group:
        return card_face(card, self.printed, self.words, x, y, scale, group, not self.tall)

    def write(
        self,
        x: float,
        y: float,
        words: str,
        width: float,
        ink: str,
        size: float = SMALL,
        title: bool = False,
        anchor: Anchor = "start",
    ) -> float:
        """All the words, by their top left corner. Returns the height that they took."""
        text = Text(
            width / 2 if anchor == "middle" else 0, 0, words, size, ink, anchor, title, title
        )
        lines = _lines(text, width * SAFELY, len(words))
        self.add(Group(lines, x, y))
        return len(lines) * size * 1.2

    def picture(self, card: str | None) -> Picture | None:
        return self.words.picture(card) if card else None

    def effect(self, card: str | None) -> str:
        text = effect_of(card or "", self.words).replace("*", "")
        author = self.printed[card].get("author") if card in self.printed else None
        return _("By {author}: {text}").format(author=author, text=text) if author else text


def _written(focus: Mapping[str, str | int | None]) -> str:
    return _encoded(tuple(pair for pair in focus.items() if pair[1] is not None))


# A map has a focus for each square.
_encoded = lru_cache(maxsize=2048)(urlencode)


@lru_cache(maxsize=1024)
def line(text: Text, width: float) -> Text:
    return fit(text, width, SMALL)


@lru_cache(maxsize=512)
def _lines(text: Text, width: float, most: int) -> tuple[Text, ...]:
    lines = wrap(text, width, most, SMALL)
    return tuple(replace(each, y=(row + 0.5) * text.size * 1.2) for row, each in enumerate(lines))


def paragraph(
    x: float, y: float, words: str, width: float, most: int, ink: str = INK, size: float = SMALL
) -> Group:
    """At most so many lines, by their top left corner."""
    return Group(_lines(Text(0, 0, words, size, ink, "start"), width, max(most, 1)), x, y)


def is_cut(text: Group) -> bool:
    """Whether a paragraph ran out of lines."""
    return any(isinstance(each, Text) and each.text.endswith("…") for each in text.shapes)


def pill(x: float, y: float, words: str, fill: str, ink: str = PAPER, most: float = 200) -> Group:
    """A few words on a lozenge, by its centre."""
    text = line(Text(0, 0, words, SMALL, ink, bold=True), most - 10)
    width = text_width(text.text, text.size, True) + 10
    return Group((Rect(-width / 2, -7.5, width, 15, fill, ink, 0.8, 7.5), text), x, y)
