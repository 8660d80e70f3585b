"""One character's sheet: who they are, each stat with its sources, their skill and items."""

from typing import Any

from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.phrases import signed
from tablebook_rules.games.moonlit.rules.view_parts import Held, Seat, Stat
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
from .art.captions import STAT_NAMES, chips_of, title_of
from .cards import card_row
from .pawns import letter, portrait
from .sketch import BLOOD, LEADING, SMALL, VIOLET, MoonlitSketch, line, paragraph

_COLOURS = {"attack": "#8a4a12", "speed": BLUE, "hp": BLOOD}
_WITHOUT_SKILL = 226


def draw_sheet(sketch: MoonlitSketch, x: float, y: float, width: float, most: float) -> float:
    """Returns the height that it took, which is at most `most`."""
    player, inner = sketch.seats[sketch.shown], width - 20
    # The height is the same for every sheet, so that nothing jumps from turn to turn.
    lines = min(int((most - _WITHOUT_SKILL) / LEADING), 6)
    height = _WITHOUT_SKILL + lines * LEADING
    sketch.panel(x, y, width, height)
    draw_heading(sketch, player, x + 10, y + 9, inner)
    for row, stat in enumerate(STAT_NAMES if player["character"] else ()):
        draw_stat(sketch, stat, x + 10, y + 65 + 15 * row, inner)
    sketch.add(Path(f"M{x + 10:g} {y + 104:g}L{x + 10 + inner:g} {y + 104:g}", None, BRASS, 0.8))
    top = y + 107
    for card, text, ink in powers_of(sketch):
        if lines:
            shown = paragraph(x + 10, top, text, inner, lines, ink)
            sketch.add(shown)
            sketch.browse(x + 10, top, inner, len(shown.shapes) * LEADING, sketch.reading(card))
            top, lines = top + len(shown.shapes) * LEADING, lines - len(shown.shapes)
    if sketch.shown in sketch.neutrals:
        rulings = neutral_rulings(sketch)
        sketch.add(
            paragraph(
                x + 10, top + 4, rulings, inner - 8, int((y + height - top - 12) / LEADING), FADED
            )
        )
    else:
        _items(sketch, player["items"], x + 10, y + height - CARD_HEIGHT - 9, inner)
    return height


def powers_of(sketch: MoonlitSketch) -> list[tuple[str, str, str]]:
    """The skill and the identity on the sheet, each with its words and their ink."""
    player = sketch.seats[sketch.shown]
    skill, identity = player["copied"] or player["character"], player["identity"]
    words = sketch.effect(skill)
    if player["copied"]:
        words = _("Copied from {card}: {text}").format(card=sketch.words.name(skill), text=words)
    gift = sketch.effect(identity)
    # A wide board has these numbers beside the sheet.
    if identity and sketch.tall and not player["revealed"]:
        bonuses = [f"{label} {value}" for _stat, value, label in chips_of(sketch.printed[identity])]
        gift = _("Once revealed: {gains}").format(gains=" · ".join([*bonuses, gift]))
    powers = (skill, words, INK), (identity, gift, VIOLET)
    return [(card, text, ink) for card, text, ink in powers if card and text]


def neutral_rulings(sketch: MoonlitSketch) -> str:
    card = sketch.seats[sketch.shown]["character"]
    return sketch.words.rule(card or "").rulings[-1].replace("*", "")


def draw_heading(sketch: MoonlitSketch, player: Seat, x: float, y: float, width: float) -> None:
    name, seat, character = sketch.words.name, sketch.shown, player["character"]
    identity, room = player["identity"], width - 90
    title = name(character) if character else _("Seat {seat}").format(seat=seat)
    states = [name(condition) for condition in player["conditions"]]
    if player["master"]:
        states.append(_("Thrall of {seat}").format(seat=player["master"]))
    if "team" in player:
        states.insert(0, _("Team {team}").format(team=name(player["team"])))
    if not player["alive"]:
        states.insert(0, _("Dead"))
    epithet = title_of(character or "", sketch.words)
    ink = BLOOD if states else FADED
    secrecy = _("{identity}, revealed") if player["revealed"] else _("{identity}, hidden")
    secrecy = secrecy.format(identity=name(identity)) if identity else _("Identity unknown")
    if seat in sketch.neutrals:
        is_hostile = sketch.printed[character or ""].get("hostile")
        title, secrecy = name(seat), _("Hostile") if is_hostile else _("Peaceful")
        epithet = _("Neutral piece")
    sketch.add(
        Group(portrait(seat, character, 23, sketch.picture(character)), x + 23, y + 23),
        letter(x + 6, y + 39, seat),
        line(Text(x + 53, y + 9, title, 15, INK, "start", True, True), room),
        line(Text(x + 53, y + 25, " · ".join(states) or epithet, SMALL, ink, "start"), room),
        line(Text(x + 53, y + 39, secrecy, SMALL, VIOLET, "start", player["revealed"]), room),
    )
    if identity:
        sketch.add(
            emblem(identity, "identities", x + width - 17, y + 23, 34, sketch.picture(identity))
        )
        sketch.browse(x + 53, y, width - 53, 46, sketch.reading(identity))
    elif seat not in sketch.neutrals:
        sketch.add(sketch.card(None, x + width - 32, y + 1, 0.5, "identities"))


def draw_stat(sketch: MoonlitSketch, stat: Stat, x: float, y: float, width: float) -> None:
    player, label, colour = sketch.seats[sketch.shown], STAT_NAMES[stat], _COLOURS[stat]
    (character, base), *bonuses = sketch.state["sheets"][sketch.shown][stat]
    value = f"{player['hp']}/{player['max_hp']}" if stat == "hp" else str(player[stat])
    sources = (
        f"{base} {_bonuses(sketch, bonuses)}" if bonuses else _origin(sketch, character, stat, base)
    )
    sketch.add(
        line(Text(x, y, _(label), SMALL, colour, "start", bold=True), 40),
        Rect(x + 41, y - 6.5, 36, 13, colour, radius=6.5),
        Text(x + 59, y, value, SMALL, PAPER, bold=True),
        line(Text(x + 83, y, sources, SMALL, INK if bonuses else FADED, "start"), width - 83),
    )
    sketch.browse(x, y - 7.5, width, 15, sketch.reading("stats"))


def _origin(sketch: MoonlitSketch, character: str, stat: str, base: int) -> str:
    usual = sketch.words.usual(f"{sketch.printed[character]['group']}.{character}.{stat}")
    if usual in (None, base) or character in sketch.words.replaced:
        return _("as printed")
    return _("house rule (printed: {number})").format(number=usual)


def _bonuses(sketch: MoonlitSketch, bonuses: list[list[Any]]) -> str:
    return " ".join(f"{signed(amount)} {sketch.words.name(source)}" for source, amount in bonuses)


def stats_in_words(sketch: MoonlitSketch) -> list[str]:
    """Every source of each stat, for when they do not all fit on the sheet."""
    sheet = sketch.state["sheets"][sketch.shown]
    return [
        _("{stat}: {sources}").format(stat=_(label), sources=_bonuses(sketch, sheet[stat])[1:])
        for stat, label in STAT_NAMES.items()
    ]


def items_title(sketch: MoonlitSketch) -> str:
    count, sheet = len(sketch.seats[sketch.shown]["items"]), sketch.state["sheets"][sketch.shown]
    return _("Items {count} · weight {weight}").format(count=count, weight=sheet["weight"])


def _items(sketch: MoonlitSketch, items: list[Held], x: float, y: float, width: float) -> None:
    title = Text(x, y - 13, items_title(sketch), SMALL, FADED, "start", bold=True)
    sketch.add(line(title, width - 110))
    if not items:
        sketch.add(Rect(x, y, CARD_WIDTH, CARD_HEIGHT, "#00000008", BRASS, 1, 6))
    for place, left, seen in card_row(sketch, "hand", items, x, y, width, FADED):
        if card := items[place]["card"]:
            light_item(sketch, card, left, y, seen, CARD_HEIGHT)


def light_item(
    sketch: MoonlitSketch, card: str, x: float, y: float, width: float, height: float
) -> None:
    """Lets a click open the item, and marks it if it is open or can be played."""
    sketch.browse(x, y, width, height, sketch.reading(card))
    if sketch.in_charge:
        sketch.add(pointer(x + width / 2, y - 1, 1 if f"use {card}" in sketch.legal else 0.6))
    if sketch.focus.get("card") == card:
        sketch.light(x, y, width, height)
