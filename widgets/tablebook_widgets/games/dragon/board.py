"""The whole table: plaques above, the ring beside the battlefield, a hand below."""

from collections.abc import Mapping
from typing import Any

from tablebook_rules.engine.text.language import _
from tablebook_widgets.drawing import Board, Scene, Seen

from . import battle, numbers, peace
from .centre import draw_centre, roll_in_words
from .hand import draw_hand, prompt
from .new_cards import with_shelf
from .ring import draw_ring
from .seats import draw_seats
from .sketch import Drawing, count_of_cards, ground
from .tall import tall_scene

WIDTH, HEIGHT = 780, 572
PLAQUES = (12, 12, WIDTH - 24)
_PANEL = (444, 80)


class DragonBoard(Board):
    """Draws Dragon-Slaying Hooligans. A click on a plaque or the discards shows those cards."""

    def draw(self, view: Seen, focus: str | None = None, tall: bool = False) -> Scene:
        drawing = Drawing(view, focus, tall)
        if tall:
            return tall_scene(drawing, _caption(drawing))
        drop = numbers.room(drawing)
        centre, panel = ring_centre(drawing), (_PANEL[0], _PANEL[1] + drop)
        drawing.add(*ground(WIDTH, HEIGHT + drop))
        attacking = drawing.kind == "attack" and drawing.choices
        draw_ring(drawing, *centre, range_of=drawing.asked if attacking else None)
        draw_centre(drawing, *centre)
        peace.draw_panel(drawing, *panel)
        draw_seats(drawing, *PLAQUES)
        numbers.draw_table_numbers(drawing, 12, 78 + numbers.plaque_room(drawing), WIDTH - 24)
        draw_hand(drawing, 12, 445 + drop, WIDTH - 24)
        return with_shelf(drawing, drawing.scene(WIDTH, HEIGHT + drop, _caption(drawing)))

    def holding(self, view: Mapping[str, Any]) -> list[str]:
        own = view["seats"].get(view["viewer"])
        return [card for card in own["hand"] if card] if own else []


def ring_centre(drawing: Drawing) -> tuple[float, float]:
    return 224, 259 + numbers.room(drawing)


def _caption(drawing: Drawing) -> str:
    state = drawing.state
    lines = [_("Turn {number}").format(number=state["turn_number"])]
    for seat, player in drawing.seats.items():
        if not player["alive"]:
            words = _("{seat}: dead, prestige {prestige}")
        elif player["location"] is None:
            words = _("{seat}: life {life}, prestige {prestige}, {cards}, not yet on the ring")
        else:
            words = _("{seat}: life {life}, prestige {prestige}, {cards}, at {place} ({location})")
        place = player["location"] and drawing.words.name(f"location-{player['location']}")
        cards = count_of_cards(len(player["hand"]))
        words = words.format_map({**player, "seat": seat, "cards": cards, "place": place})
        lines.append(", ".join([words, *numbers.in_words(drawing, numbers.of_seat(drawing, seat))]))
    lines += numbers.in_words(drawing, state.get("numbers", {}))
    if state["result"]:
        lines.append(peace.result_in_words(state["result"]))
    elif state["battle"]:
        lines.append(battle.heading(state["battle"]))
    if state["roll"] and not state["roll"]["settled"]:
        lines.append(roll_in_words(drawing, state["roll"]))
    return "; ".join(filter(None, [*lines, prompt(drawing)]))
