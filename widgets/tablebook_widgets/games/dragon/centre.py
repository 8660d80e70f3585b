"""Inside the ring: the deck, the discards and the dice."""

from tablebook_rules.engine.text.language import _
from tablebook_rules.games.dragon.rules.view_parts import Roll
from tablebook_widgets.drawing import Rect, Spot, Text
from tablebook_widgets.drawing.lettering import fit, wrap
from tablebook_widgets.drawing.palette import CARD_HEIGHT, CARD_WIDTH, GOLD, card_back, die

from .cards import named_card
from .sketch import CHALK, DIM_CHALK, DISCARDS, Drawing

_SCALE = 0.66


def draw_centre(drawing: Drawing, x: float, y: float) -> None:
    state = drawing.state
    wide, high = CARD_WIDTH * _SCALE, CARD_HEIGHT * _SCALE
    top = y - 90
    deck, discard = state["deck"], state["discard"]
    piles = ((x - 38, _("Deck {count}"), deck), (x + 38, _("Discards {count}"), discard))
    for middle, label, cards in piles:
        left = middle - wide / 2
        drawing.add(Rect(left, top, wide, high, "#00000026", "#4d7567", 1, 4))
        if len(cards) > 1:
            drawing.add(Rect(left + 1.5, top + 2.5, wide, high, "#cdbf9f", "#1d1210", 0.8, 4))
        label = label.format(count=len(cards))
        if cards and cards is deck:
            drawing.add(card_back(left, top, _SCALE))
        elif cards:
            drawing.add(named_card(drawing, left, top, discard[-1], _SCALE))
            # D8: anyone may look through them.
            drawing.spots.append(Spot(middle - 34, top, 68, high + 20, focus=DISCARDS))
            label += " ›"
        drawing.add(fit(Text(middle, y - 21, label, 11, DIM_CHALK), 84))
    if roll := state["roll"]:
        for place, value in enumerate(roll["dice"]):
            middle = x + (place - (len(roll["dice"]) - 1) / 2) * 44
            # Dice lie askew for as long as they may be rolled again.
            angle = 0 if roll["settled"] else (-9, 12)[place % 2]
            drawing.add(die(middle, y + 11, value, 34, angle))
        colour = CHALK if roll["settled"] else GOLD
        crowded = any(seat["alive"] and not seat["location"] for seat in drawing.seats.values())
        caption = roll_in_words(drawing, roll)
        words = Text(x, y + (44 if crowded else 51), caption, 13, colour, bold=True)
        room = (172, 2) if drawing.tall else (230, 1) if crowded else (186, 2)
        drawing.add(*wrap(words, *room))


def roll_in_words(drawing: Drawing, roll: Roll) -> str:
    total = sum(roll["dice"])
    if roll["purpose"] == "recovery":
        return _("{seat} rolls {total} to recover {card}").format(
            seat=roll["seat"], total=total, card=drawing.words.name(roll["card"])
        )
    # A variant may send the pawn somewhere else than the dice say.
    is_there = roll["settled"] and drawing.seats[roll["seat"]]["location"] == total
    if roll["purpose"] != "move" or (drawing.changed("destination") and not is_there):
        return _("{seat} rolls {total}").format(seat=roll["seat"], total=total)
    return _("{seat} rolls {total}: {place}").format(
        seat=roll["seat"], total=total, place=drawing.words.name(f"location-{total}")
    )
