"""Cards with all their words, one under another, for a phone. Each part returns its height."""

from tablebook_rules.engine.text.language import _
from tablebook_widgets.drawing import Rect, Text
from tablebook_widgets.drawing.palette import BRASS, CARD_HEIGHT, CARD_WIDTH, FADED, INK, PAPER

from .aiming import best_odds, card_in_play, odds_of, plans_on_show
from .art import emblem
from .art.captions import chips_of, marks_of
from .detail import actions_on, draw_actions
from .pawns import letter
from .sketch import BLOOD, LEADING, SMALL, VIOLET, MoonlitSketch
from .spread import Offer, title_for

# At this scale a card's own name is large enough to read.
CARD_SCALE = 1.16
_PAD, _GAP, _EMBLEM, _BUTTON, _CLOSE = 8, 8, 40, 40, 36
# More cards than this show their emblems alone, to keep the list short.
_FEW = 4


def draw_offers(
    sketch: MoonlitSketch, offers: list[Offer], x: float, y: float, width: float
) -> float:
    """A tap on a card makes its choice, if it has one."""
    top = y
    for offer in offers:
        under = len(sketch.shapes)
        is_large = len(offers) <= _FEW and not offer.place
        title = title_for(sketch, offer) if offer.choice else _name(sketch, offer.card)
        if offer.choice and offer.place and offer.card:
            # Such a choice names only where the card is.
            title = f"{title} · {_name(sketch, offer.card)}"
        height = _face(sketch, offer, title, is_large, x, top, width) + _PAD
        sketch.shapes.insert(under, Rect(x, top, width, height, PAPER, BRASS, 1, 6))
        if offer.choice in sketch.legal:
            sketch.light(x, top, width, height)
        if offer.choice:
            sketch.offer(x, top, width, height, offer.choice)
        top += height + _GAP
    return top - y - _GAP


def _name(sketch: MoonlitSketch, card: str | None) -> str:
    return sketch.words.name(card) if card else _("face down")


def draw_reader(sketch: MoonlitSketch, card: str, x: float, y: float, width: float) -> float:
    """One card, with its odds and what can be done with it."""
    under, is_open = len(sketch.shapes), sketch.focus.get("card") == card
    offer = Offer("", card, sketch.printed[card]["group"])
    top = y + _face(sketch, offer, _name(sketch, card), False, x, y, width, _CLOSE - 10)
    left, inner = x + _PAD, width - 2 * _PAD
    plans = plans_on_show(sketch) if card == card_in_play(sketch) else []
    odds = best_odds(plans)
    if plans and not odds:
        top += 4 + sketch.write(left, top + 4, _("Nobody is in reach."), inner, FADED)
    for seat in sorted(odds):
        sketch.add(letter(left + 7, top + 4 + LEADING / 2, seat))
        words = odds_of(sketch, seat, odds[seat])
        top += 4 + sketch.write(left + 18, top + 4, words, inner - 18, BLOOD)
    # A skill gets no button here: it is among the verbs of a turn, which the page offers.
    actions = actions_on(card, f"use {card}")
    if sketch.in_charge and sketch.legal & set(actions):
        draw_actions(sketch, actions, left, top + _PAD, inner + 3, _BUTTON)
        top += _PAD + _BUTTON
    height = top + _PAD - y
    sketch.shapes.insert(under, Rect(x, y, width, height, PAPER, VIOLET, 1.5, 6))
    if is_open:
        sketch.add(Text(x + width - 16, y + 16, "×", 20, FADED))
        sketch.browse(x + width - _CLOSE, y, _CLOSE, _CLOSE, sketch.refocus(card=None))
    return height


def _face(
    sketch: MoonlitSketch,
    offer: Offer,
    title: str,
    is_large: bool,
    x: float,
    y: float,
    width: float,
    corner: float = 0,
) -> float:
    """The picture, and beside it the title, numbers and text. The title leaves `corner` free."""
    card, x, top = offer.card, x + _PAD, y + _PAD
    wide = high = float(_EMBLEM)
    if is_large:
        wide, high = CARD_WIDTH * CARD_SCALE, CARD_HEIGHT * CARD_SCALE
        sketch.add(sketch.card(card, x, top, CARD_SCALE, offer.group))
    elif card:
        own = sketch.picture(card)
        sketch.add(emblem(card, offer.group, x + wide / 2, top + high / 2, _EMBLEM, own))
    else:
        sketch.add(sketch.card(None, x + 5, top, high / CARD_HEIGHT, offer.group))
    left, room = x + wide + _PAD, width - wide - 3 * _PAD
    top += sketch.write(left, top, title, room - corner, INK, 15, title=True) + 2
    if card in sketch.printed:
        printed = sketch.printed[card]
        facts = [f"{label} {value}" for _stat, value, label in chips_of(printed)]
        if facts := facts + marks_of(printed):
            top += sketch.write(left, top, " · ".join(facts), room, VIOLET, SMALL) + 3
        top += sketch.write(left, top, sketch.effect(card), room, INK, 12)
    return max(top - y, _PAD + high)
