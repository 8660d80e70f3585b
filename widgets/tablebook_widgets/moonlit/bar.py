"""The strip under the map: the question, and a button for each choice with no other place."""

from tablebook_rules.engine.language import _

from ..drawing import Group, Rect
from ..drawing.palette import GOLD, button
from .drawing import DIM_MOON, DUSK, MIST, SMALL, Drawing, paragraph

HEIGHT = 40
_MOST, _WIDEST, _TABS = 6, 120, 110


def prompt(drawing: Drawing) -> str:
    question = drawing.question
    if not question:
        # A finished lesson has no question either, though its game goes on.
        return _("Game over") if drawing.state["result"] else ""
    if not question["seat"]:
        return _("Waiting for secret choices")
    if not drawing.choices:
        return _("Waiting for {seat}").format(seat=question["seat"])
    return drawing.words.prompt(question)


def draw_bar(drawing: Drawing, x: float, y: float, width: float) -> None:
    """Draw this last, when every other part has placed its choices."""
    drawing.add(Rect(x, y, width, HEIGHT, DUSK, MIST, 1, 9))
    choices = [choice for choice in drawing.choices if choice not in drawing.placed]
    room = width - 4
    if len(choices) > _MOST:
        pages, room = -(-len(choices) // 4), room - _TABS
        choices = choices[4 * _page(drawing, pages, x, y) :][:4]
    each = min(_WIDEST, room / max(len(choices), 1))
    left = x + width - each * len(choices)
    if left - x > _TABS + 40 and room > width - _TABS:
        text = paragraph(0, 0, prompt(drawing), left - x - 18, 2, _ink(drawing), 12)
        drawing.add(Group(text.shapes, x + 10, y + HEIGHT / 2 - 7.2 * len(text.shapes)))
    for place, choice in enumerate(choices):
        _button(drawing, choice, left + place * each, y + 3, each - 4)


def _ink(drawing: Drawing) -> str:
    return GOLD if drawing.choices else DIM_MOON


def _page(drawing: Drawing, pages: int, x: float, y: float) -> int:
    if pages <= 4:
        return drawing.page("buttons", pages, x + _TABS - 8, y + 11)
    wanted = drawing.focus.get("buttons", "")
    page = int(wanted) if wanted in map(str, range(pages)) else 0
    onward = drawing.refocus(buttons=(page + 1) % pages)
    drawing.link(x + 8, y + 6, _TABS - 16, HEIGHT - 12, f"{page + 1}/{pages} ›", onward)
    return page


def _button(drawing: Drawing, choice: str, x: float, y: float, width: float) -> None:
    box = x, y, width, HEIGHT - 6
    if choice == "skill" and drawing.asked and drawing.state["plans"].get("skill"):
        # A skill that attacks shows its reach first.
        player = drawing.seats[drawing.asked]
        card = player["copied"] or player["character"]
        if drawing.focus.get("card") != card:
            drawing.add(button(*box, drawing.words.choice(choice), smallest=SMALL))
            drawing.browse(*box, f"card={card}")
            return
    drawing.button(*box, choice)
