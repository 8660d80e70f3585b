"""Cards to choose among, laid out over the table."""

from dataclasses import dataclass
from typing import TypeAlias

from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.phrases import signed
from tablebook_widgets.drawing import Group, Rect, Text
from tablebook_widgets.drawing.palette import CARD_HEIGHT, CARD_WIDTH, INK, PARCHMENT

from .art.captions import STAT_NAMES
from .sketch import NIGHT, SAFELY, SMALL, VIOLET, MoonlitSketch, is_cut, line, paragraph

Box: TypeAlias = tuple[float, float, float, float]

_GAP, _TABS = 9, 22


@dataclass(frozen=True)
class Offer:
    choice: str
    card: str | None
    group: str = "items"
    # Where an unnamed card is, such as "B#1".
    place: str = ""


@dataclass(frozen=True)
class _Layout:
    """At most `rows` of tiles on a page, in the middle of `area`."""

    area: Box
    columns: int
    rows: int
    tallest: float = 154

    @property
    def per_page(self) -> int:
        return self.columns * self.rows

    def boxes(self, count: int) -> list[Box]:
        """The tiles of a full page, when there are so many cards in all."""
        x, y, room, depth = self.area
        top, count = _TABS * (count > self.per_page), min(count, self.per_page)
        rows, columns = -(-count // self.columns), min(self.columns, count)
        width = (room - _GAP) / self.columns
        height = min((depth - top - _GAP) / rows, self.tallest)
        x += (room + _GAP - columns * width) / 2
        y += (depth + top + _GAP - rows * height) / 2
        places = (divmod(place, columns) for place in range(count))
        return [(x + c * width, y + r * height, width - _GAP, height - _GAP) for r, c in places]


def _offer(sketch: MoonlitSketch, choice: str) -> Offer | None:
    """The card that a choice names, by id or by place, if it names one."""
    verb, _space, subject = choice.rpartition(" ")
    holder, _hash, number = subject.partition("#")
    if subject in sketch.printed:
        return Offer(choice, subject, sketch.printed[subject]["group"])
    if verb.endswith(" identity") and subject in sketch.seats:
        return Offer(choice, sketch.seats[subject]["identity"], "identities", subject)
    seats, ground = sketch.seats, sketch.state["ground"]
    pile = seats[holder]["items"] if holder in seats else ground.get(holder, [])
    if number.isdecimal() and 0 < int(number) <= len(pile):
        return Offer(choice, pile[int(number) - 1]["card"], place=subject)
    return None


def offers_in(sketch: MoonlitSketch) -> list[Offer]:
    offers = [_offer(sketch, choice) for choice in sketch.choices if sketch.verb != "turn"]
    return [offer for offer in offers if offer]


def title_for(sketch: MoonlitSketch, offer: Offer) -> str:
    """The choice in words, with a tick if the viewer has already made it in secret."""
    picks = sketch.sealed(sketch.viewer, "identity").count(offer.card or "")
    return sketch.words.choice(offer.choice) + " ✓" * picks


class Spread:
    """The cards that the question offers, if any. They lie over the map if they fit there."""

    def __init__(self, sketch: MoonlitSketch, over_map: Box, over_all: Box) -> None:
        self._sketch, self._cards = sketch, offers_in(sketch)
        self._tile, self._layout = _bare_tile, _Layout(over_map, 6, 3, 134)
        if self._cards and not any(offer.place for offer in self._cards):
            self._tile, self._layout = _tile, _legible(sketch, self._cards, over_map, over_all)
        self.covers_all = self._layout.area == over_all

    def draw(self) -> None:
        sketch, cards, layout = self._sketch, self._cards, self._layout
        if not cards:
            return
        sketch.placed |= {offer.choice for offer in cards}
        x, y, width, _height = layout.area
        sketch.add(Rect(*layout.area, f"{NIGHT}a8"))
        sketch.browse(*layout.area, sketch.refocus())
        page = sketch.page("spread", -(-len(cards) // layout.per_page), x + width - _GAP, y + 3)
        showing = cards[page * layout.per_page :]
        for offer, box in zip(showing, layout.boxes(len(cards)), strict=False):
            sketch.add(Rect(*box, PARCHMENT, radius=6), *self._tile(sketch, offer, box))
            sketch.light(*box)
            sketch.offer(*box, offer.choice)


def _legible(sketch: MoonlitSketch, cards: list[Offer], over_map: Box, over_all: Box) -> _Layout:
    """The first layout that cuts no card's text short."""
    layouts = [_Layout(over_map, 1, 3) if len(cards) <= 3 else _Layout(over_map, 2, 5)]
    layouts += [_Layout(over_all, 3, 3, 170), _Layout(over_all, 2, 2, 240)]
    for layout in layouts:
        box = layout.boxes(len(cards))[0]
        if not any(is_cut(_tile(sketch, offer, box)[-1]) for offer in cards):
            break
    return layout


def _bare_tile(sketch: MoonlitSketch, offer: Offer, box: Box) -> tuple[Group, ...]:
    x, y, width, _height = box
    return (
        sketch.card(offer.card, x + (width - CARD_WIDTH) / 2, y + 6, 1, offer.group),
        paragraph(x + 5, y + CARD_HEIGHT + 9, sketch.words.choice(offer.choice), width - 8, 2),
    )


def _tile(sketch: MoonlitSketch, offer: Offer, box: Box) -> tuple[Group, ...]:
    """The card, its heading and its text."""
    x, y, width, height = box
    wide = width > 300
    scale = min((height - 10 - 4 * wide) / CARD_HEIGHT, 1.45 if wide else 1)
    left = x + CARD_WIDTH * scale + (18 if wide else 11)
    room, size = x + width - left - 6, 13 if wide else SMALL
    top = y + (24 if wide else 14)
    title = title_for(sketch, offer)
    heading = [line(Text(left, top, title, 18 if wide else 13, INK, "start", True, True), room)]
    # A character's stats are on its card, and a small tile has no room to repeat them.
    if (wide or offer.group == "identities") and (facts := _facts(sketch, offer)):
        top += size + (7 if wide else 3)
        heading.append(line(Text(left, top, facts, size, VIOLET, "start"), room))
    top += size - (1 if wide else 3)
    most = int((y + height - 3 - top) / (size * 1.2))
    return (
        sketch.card(offer.card, x + 6, y + 5 + 2 * wide, scale),
        Group(tuple(heading)),
        paragraph(left, top, sketch.effect(offer.card), room * SAFELY, most, INK, size),
    )


def _facts(sketch: MoonlitSketch, offer: Offer) -> str:
    printed = sketch.printed[offer.card or ""]
    stats = {_(label): printed[stat] for stat, label in STAT_NAMES.items() if printed.get(stat)}
    if offer.group == "identities":
        return " ".join(f"{label} {signed(bonus)}" for label, bonus in stats.items())
    return " · ".join(f"{label} {value}" for label, value in stats.items())
