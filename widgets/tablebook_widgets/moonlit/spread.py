"""What is laid over the map: cards to choose among, and the result."""

from dataclasses import dataclass

from tablebook_rules.engine.language import _

from ..drawing import Group, Rect, Text
from ..drawing.palette import BRASS, CARD_HEIGHT, CARD_WIDTH, GOLD, INK, PARCHMENT
from .drawing import MOON, NIGHT, SMALL, VIOLET, Drawing, line, paragraph
from .forest import Forest
from .pawns import CROWN, letter, portrait

_GAP = 9


@dataclass(frozen=True)
class _Offer:
    choice: str
    card: str | None
    group: str = "items"
    # Where an unnamed card is, such as "B#1".
    place: str = ""


def _offer(drawing: Drawing, choice: str) -> _Offer | None:
    """The card that a choice names, by id or by place, if it names one."""
    verb, _space, subject = choice.rpartition(" ")
    holder, _hash, number = subject.partition("#")
    if subject in drawing.printed:
        return _Offer(choice, subject, drawing.printed[subject]["group"])
    if verb.endswith(" identity") and subject in drawing.seats:
        return _Offer(choice, drawing.seats[subject]["identity"], "identities", subject)
    seats, ground = drawing.seats, drawing.state["ground"]
    pile = seats[holder]["items"] if holder in seats else ground.get(holder, [])
    if number.isdecimal() and 0 < int(number) <= len(pile):
        return _Offer(choice, pile[int(number) - 1]["card"], place=subject)
    return None


def draw_spread(forest: Forest) -> None:
    drawing = forest.drawing
    offers = [_offer(drawing, choice) for choice in drawing.choices if drawing.verb != "turn"]
    if not (cards := [offer for offer in offers if offer]):
        return
    drawing.placed |= {offer.choice for offer in cards}
    x, y, side = forest.x, forest.y, forest.side
    drawing.add(Rect(x, y, side, side, f"{NIGHT}a8"))
    drawing.browse(x, y, side, side, drawing.refocus())
    bare = any(offer.place for offer in cards)
    columns, most = (6, 18) if bare else (1, 3) if len(cards) <= 3 else (2, 10)
    page = drawing.page("spread", -(-len(cards) // most), x + side - _GAP, y + 3)
    top = 22 if len(cards) > most else 0
    cards = cards[page * most :][:most]
    rows, columns = -(-len(cards) // columns), min(columns, len(cards))
    width = (side - _GAP) / (6 if bare else columns)
    height = min((side - top - _GAP) / rows, 134 if bare else 148)
    x += (side + _GAP - columns * width) / 2
    y += (side + top + _GAP - rows * height) / 2
    for place, offer in enumerate(cards):
        row, column = divmod(place, columns)
        box = x + column * width, y + row * height, width - _GAP, height - _GAP
        drawing.add(Rect(*box, PARCHMENT, radius=6))
        (_bare_tile if bare else _tile)(drawing, offer, *box)
        drawing.light(*box)
        drawing.offer(*box, offer.choice)


def _bare_tile(drawing: Drawing, offer: _Offer, x: float, y: float, width: float, _: float) -> None:
    drawing.add(drawing.card(offer.card, x + (width - CARD_WIDTH) / 2, y + 6, 1, offer.group))
    drawing.add(
        paragraph(x + 5, y + CARD_HEIGHT + 9, drawing.words.choice(offer.choice), width - 8, 2)
    )


def _tile(drawing: Drawing, offer: _Offer, x: float, y: float, width: float, height: float) -> None:
    wide = width > 300
    scale = min((height - 10 - 4 * wide) / CARD_HEIGHT, 1.45 if wide else 1)
    drawing.add(drawing.card(offer.card, x + 6, y + 5 + 2 * wide, scale))
    left = x + CARD_WIDTH * scale + (18 if wide else 11)
    room, size = x + width - left - 6, 13 if wide else SMALL
    top = y + (24 if wide else 14)
    title = drawing.words.choice(offer.choice)
    if picked := drawing.sealed(drawing.viewer, "identity").count(offer.card or ""):
        title += " ✓" * picked
    drawing.add(line(Text(left, top, title, 18 if wide else 13, INK, "start", True, True), room))
    # A character's stats are on its card, and a short tile has no room to repeat them.
    if height > 100 and (facts := _facts(drawing, offer)):
        top += size + (7 if wide else 3)
        drawing.add(line(Text(left, top, facts, size, VIOLET, "start"), room))
    top += size - (1 if wide else 3)
    most = int((y + height - 3 - top) / (size * 1.2))
    drawing.add(paragraph(left, top, drawing.effect(offer.card), room, most, INK, size))


def _facts(drawing: Drawing, offer: _Offer) -> str:
    printed = drawing.printed[offer.card or ""]
    stats = {"attack": _("Attack"), "speed": _("Speed"), "hp": _("HP")}
    sign = "+" if offer.group == "identities" else ""
    facts = [f"{label} {printed[s]:{sign}}" for s, label in stats.items() if printed.get(s)]
    return " ".join(facts).replace("-", "−") if sign else " · ".join(facts)


def draw_result(forest: Forest) -> None:
    """A banner, across whichever end of the map has fewer pawns."""
    drawing, width, height = forest.drawing, forest.side - 60, 104
    north = sum(forest.centre(square)[1] < forest.y + forest.side / 2 for square in forest.standing)
    x, middle = forest.x + 30, forest.x + forest.side / 2
    y = forest.y + (forest.side - height - 30 if 2 * north > len(forest.standing) else 30)
    drawing.add(Rect(x, y, width, height, f"{NIGHT}e6", BRASS, 1.5, 12))
    for place, seat in enumerate(drawing.winners):
        at = middle + 50 * (place - (len(drawing.winners) - 1) / 2)
        drawing.add(Group(portrait(seat, drawing.seats[seat]["character"], 22), at, y + 42))
        drawing.add(Group(CROWN, at, y + 17, 1.4), letter(at - 16, y + 58, seat))
    if not drawing.winners:
        drawing.add(Text(middle, y + 40, _("Game over"), 24, GOLD, bold=True, serif=True))
    words = drawing.words.event("ended", drawing.state["result"])
    drawing.add(line(Text(middle, y + 84, words, 15, MOON, bold=True, serif=True), width - 20))
