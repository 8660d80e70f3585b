"""One character's sheet: who they are, each stat with its sources, their skill and items."""

from typing import Any

from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.phrases import signed
from tablebook_widgets.drawing import Group, Path, Rect, Text
from tablebook_widgets.drawing.palette import (
    BLUE,
    BRASS,
    CARD_HEIGHT,
    CARD_WIDTH,
    FADED,
    INK,
    PAPER,
    pointer,
)

from .art import emblem
from .art.captions import STAT_NAMES, title_of
from .cards import card_row
from .pawns import letter, portrait
from .sketch import BLOOD, LEADING, SMALL, VIOLET, Drawing, line, paragraph

_COLOURS = {"attack": "#8a4a12", "speed": BLUE, "hp": BLOOD}
_WITHOUT_SKILL = 226


def draw_sheet(drawing: Drawing, x: float, y: float, width: float, most: float) -> float:
    """Returns the height that it took, which is at most `most`."""
    player, inner = drawing.seats[drawing.shown], width - 20
    skill, identity = player["copied"] or player["character"], player["identity"]
    words = drawing.effect(skill)
    if player["copied"]:
        words = _("Copied from {card}: {text}").format(card=drawing.words.name(skill), text=words)
    # The height is the same for every sheet, so that nothing jumps from turn to turn.
    lines = min(int((most - _WITHOUT_SKILL) / LEADING), 6)
    height = _WITHOUT_SKILL + lines * LEADING
    drawing.panel(x, y, width, height)
    _heading(drawing, player, x + 10, y + 9, inner)
    for row, stat in enumerate(STAT_NAMES if player["character"] else ()):
        _stat(drawing, stat, x + 10, y + 65 + 15 * row, inner)
    drawing.add(Path(f"M{x + 10:g} {y + 104:g}L{x + 10 + inner:g} {y + 104:g}", None, BRASS, 0.8))
    top = y + 107
    for card, text, ink in (skill, words, INK), (identity, drawing.effect(identity), VIOLET):
        if text and lines:
            shown = paragraph(x + 10, top, text, inner, lines, ink)
            drawing.add(shown)
            drawing.browse(x + 10, top, inner, len(shown.shapes) * LEADING, drawing.reading(card))
            top, lines = top + len(shown.shapes) * LEADING, lines - len(shown.shapes)
    _items(drawing, player["items"], x + 10, y + height - CARD_HEIGHT - 9, inner)
    return height


def _heading(drawing: Drawing, player: dict[str, Any], x: float, y: float, width: float) -> None:
    name, seat, character = drawing.words.name, drawing.shown, player["character"]
    identity, room = player["identity"], width - 90
    title = name(character) if character else _("Seat {seat}").format(seat=seat)
    states = [name(condition) for condition in player["conditions"]]
    if player["master"]:
        states.append(_("Thrall of {seat}").format(seat=player["master"]))
    if not player["alive"]:
        states.insert(0, _("Dead"))
    epithet = title_of(character or "", drawing.words)
    ink = BLOOD if states else FADED
    secrecy = _("{identity}, revealed") if player["revealed"] else _("{identity}, hidden")
    secrecy = secrecy.format(identity=name(identity)) if identity else _("Identity unknown")
    drawing.add(
        Group(portrait(seat, character, 23), x + 23, y + 23),
        letter(x + 6, y + 39, seat),
        line(Text(x + 53, y + 9, title, 15, INK, "start", True, True), room),
        line(Text(x + 53, y + 25, " · ".join(states) or epithet, SMALL, ink, "start"), room),
        line(Text(x + 53, y + 39, secrecy, SMALL, VIOLET, "start", player["revealed"]), room),
    )
    if identity:
        drawing.add(emblem(identity, "identities", x + width - 17, y + 23, 34))
        drawing.browse(x + 53, y, width - 53, 46, drawing.reading(identity))
    else:
        drawing.add(drawing.card(None, x + width - 32, y + 1, 0.5, "identities"))


def _stat(drawing: Drawing, stat: str, x: float, y: float, width: float) -> None:
    player, label, colour = drawing.seats[drawing.shown], STAT_NAMES[stat], _COLOURS[stat]
    (character, base), *bonuses = drawing.state["sheets"][drawing.shown][stat]
    value = f"{player['hp']}/{player['max_hp']}" if stat == "hp" else str(player[stat])
    sources = (
        f"{base} {_bonuses(drawing, bonuses)}"
        if bonuses
        else _origin(drawing, character, stat, base)
    )
    drawing.add(
        line(Text(x, y, _(label), SMALL, colour, "start", bold=True), 40),
        Rect(x + 41, y - 6.5, 36, 13, colour, radius=6.5),
        Text(x + 59, y, value, SMALL, PAPER, bold=True),
        line(Text(x + 83, y, sources, SMALL, INK if bonuses else FADED, "start"), width - 83),
    )
    drawing.browse(x, y - 7.5, width, 15, drawing.reading("stats"))


def _origin(drawing: Drawing, character: str, stat: str, base: int) -> str:
    option = drawing.words._described.get(f"characters.{character}.{stat}")
    if option is None or option.default == base or character in drawing.words.replaced:
        return _("as printed")
    return _("house rule (printed: {number})").format(number=option.default)


def _bonuses(drawing: Drawing, bonuses: list[list[Any]]) -> str:
    return " ".join(f"{signed(amount)} {drawing.words.name(source)}" for source, amount in bonuses)


def stats_in_words(drawing: Drawing) -> list[str]:
    """Every source of each stat, for when they do not all fit on the sheet."""
    sheet = drawing.state["sheets"][drawing.shown]
    return [
        _("{stat}: {sources}").format(stat=_(label), sources=_bonuses(drawing, sheet[stat])[1:])
        for stat, label in STAT_NAMES.items()
    ]


def _items(drawing: Drawing, items: list[dict[str, Any]], x: float, y: float, width: float) -> None:
    weight = drawing.state["sheets"][drawing.shown]["weight"]
    title = _("Items {count} · weight {weight}").format(count=len(items), weight=weight)
    drawing.add(line(Text(x, y - 13, title, SMALL, FADED, "start", bold=True), width - 110))
    if not items:
        drawing.add(Rect(x, y, CARD_WIDTH, CARD_HEIGHT, "#00000008", BRASS, 1, 6))
    for place, left, seen in card_row(drawing, "hand", items, x, y, width, FADED):
        if not (card := items[place]["card"]):
            continue
        drawing.browse(left, y, seen, CARD_HEIGHT, drawing.reading(card))
        if drawing.in_charge:
            drawing.add(
                pointer(left + seen / 2, y - 1, 1 if f"use {card}" in drawing.legal else 0.6)
            )
        if drawing.focus.get("card") == card:
            drawing.light(left, y, seen, CARD_HEIGHT)
