"""The panel under the sheet: the card being read, the cards on a square, or else the dice."""

from tablebook_rules.engine.text.language import _
from tablebook_widgets.drawing import Rect, Text
from tablebook_widgets.drawing.palette import CARD_HEIGHT, GOLD, button

from .aiming import best_odds, card_in_play, choice_of, odds_of, plans_on_show
from .art import emblem
from .cards import card_row
from .pawns import letter
from .sheet import stats_in_words
from .sketch import DIM_MOON, DUSK, LEADING, MIST, MOON, SMALL, MoonlitSketch, line, paragraph
from .tray import draw_tray

_BUTTON = 34


def draw_detail(sketch: MoonlitSketch, x: float, y: float, width: float, height: float) -> None:
    sketch.add(Rect(x, y, width, height, DUSK, MIST, 1, 9))
    box = x + 9, y + 7, width - 18, height - 13
    ground, square = sketch.state["ground"], sketch.focus.get("square", "")
    here = sketch.square_of(sketch.asked) if sketch.verb == "turn" and sketch.asked else ""
    pickups = {choice for choice in sketch.choices if choice.startswith("pickup ")}
    if card := card_in_play(sketch):
        _card(sketch, card, *box)
    elif sketch.focus.get("card") == "stats":
        _stats(sketch, *box)
    elif ground.get(square) or pickups:
        square = square if ground.get(square) else here
        _pile(sketch, square, square == here, *box)
    elif laid := sketch.state["laid"].get(square):
        _card(sketch, laid[-1], *box)
    else:
        draw_tray(sketch, *box)
    # Whatever is open now, a click on an item or on the pawn's square leads to these.
    sketch.placed |= pickups | item_choices(sketch)


def item_choices(sketch: MoonlitSketch) -> set[str]:
    """The choices of a turn that are made on an item's card."""
    items = sketch.seats[sketch.asked]["items"] if sketch.verb == "turn" and sketch.asked else []
    cards = filter(None, (held["card"] for held in items))
    return {choice for card in cards for choice in actions_on(card, f"use {card}")}


def actions_on(card: str, use: str) -> dict[str, str]:
    return {
        use: _("Use"),
        f"drop {card} up": _("Drop face up"),
        f"drop {card} down": _("Drop face down"),
    }


def _card(
    sketch: MoonlitSketch, card: str, x: float, y: float, width: float, height: float
) -> None:
    name, bottom = sketch.words.name(card), y + height
    sketch.add(
        emblem(card, sketch.printed[card]["group"], x + 10, y + 10, 22, sketch.picture(card))
    )
    sketch.add(line(Text(x + 27, y + 10, name, 14, MOON, "start", True, True), width - 54))
    if "card" in sketch.focus:
        sketch.link(x + width - 22, y, 22, 19, "×", sketch.refocus(card=None))
    actions = actions_on(card, choice_of(sketch, card))
    if sketch.in_charge and sketch.legal & set(actions):
        bottom -= _BUTTON + 3
        draw_actions(sketch, actions, x, bottom + 3, width, _BUTTON)
    plans = plans_on_show(sketch)
    odds = best_odds(plans)
    rows = min(len(odds) or bool(plans), int((bottom - y - 24 - LEADING) / 15))
    most = int((bottom - y - 24 - 15 * rows) / LEADING)
    text = paragraph(x, y + 23, sketch.effect(card), width, most, MOON)
    sketch.add(text)
    top = y + 32 + len(text.shapes) * LEADING
    if plans and not odds:
        sketch.add(Text(x, top, _("Nobody is in reach."), SMALL, DIM_MOON, "start"))
    for row, seat in enumerate(sorted(odds)[:rows]):
        chance = odds_of(sketch, seat, odds[seat])
        words = Text(x + 18, top + 15 * row, chance, SMALL, GOLD, "start")
        sketch.add(letter(x + 7, words.y, seat), line(words, width - 18))


def draw_actions(
    sketch: MoonlitSketch, actions: dict[str, str], x: float, y: float, width: float, height: float
) -> None:
    for (choice, label), share in zip(actions.items(), (0.25, 0.37, 0.38), strict=True):
        if choice in sketch.legal:
            sketch.button(x, y, width * share - 3, height, choice, label)
        elif choice.startswith("use "):
            sketch.add(button(x, y, width * share - 3, height, label, lit=False))
            sketch.offer(x, y, width * share - 3, height, choice)
        x += width * share


def _stats(sketch: MoonlitSketch, x: float, y: float, width: float, height: float) -> None:
    for words in stats_in_words(sketch):
        text = paragraph(x, y, words, width, int((height / 3 - 4) / LEADING), MOON)
        sketch.add(text)
        y += len(text.shapes) * LEADING + 4


def _pile(
    sketch: MoonlitSketch, square: str, mine: bool, x: float, y: float, width: float, height: float
) -> None:
    pile = sketch.state["ground"][square]
    title = _("On the ground at {owner}").format(owner=square)
    sketch.add(line(Text(x, y + 11, title, 12, MOON, "start", bold=True), width - 110))
    top = y + 25
    for place, left, seen in card_row(sketch, "pile", pile, x, top, width, DIM_MOON):
        choice = f"pickup {place + 1}"
        if mine:
            sketch.offer(left, top, seen, CARD_HEIGHT, choice)
        elif card := pile[place]["card"]:
            sketch.browse(left, top, seen, CARD_HEIGHT, sketch.refocus(card=card))
        if mine and choice in sketch.legal:
            sketch.light(left, top, seen, CARD_HEIGHT)
    if mine:
        hint = _("Click a card to pick it up.")
        sketch.add(Text(x, min(top + CARD_HEIGHT + 13, y + height), hint, SMALL, DIM_MOON, "start"))
