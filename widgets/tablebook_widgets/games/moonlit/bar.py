"""The strip under the map: the question, and a button for each choice with no other place."""

from tablebook_rules.engine.text.language import N_, _
from tablebook_widgets.drawing import Group, Rect, Text
from tablebook_widgets.drawing.lettering import wrap
from tablebook_widgets.drawing.palette import GOLD, button

from .sketch import DIM_MOON, DUSK, MIST, SMALL, MoonlitSketch, is_cut, line, paragraph

HEIGHT = 40
_MOST, _WIDEST, _TABS, _LONGEST = 6, 120, 110, 350
# The verbs of a turn, and the width of the place that each always has.
VERBS = {"move": 62, "trigger": 70, "skill": 68, "reveal": 68, "end": 92}
# By whether the pawn has moved, and whether it has acted.
_UNSPENT = {
    (False, False): N_("Move and action still to use"),
    (True, False): N_("Action still to use"),
    (False, True): N_("Move still to use"),
    (True, True): N_("Move and action both used"),
}


def prompt(sketch: MoonlitSketch) -> str:
    question = sketch.question
    if not question:
        # A finished lesson has no question either, though its game goes on.
        return _("Game over") if sketch.state["result"] else ""
    if not question["seat"]:
        return _("Waiting for secret choices")
    if not sketch.choices:
        return _("Waiting for {seat}").format(seat=question["seat"])
    return sketch.words.prompt(question)


def draw_bar(sketch: MoonlitSketch, x: float, y: float, width: float) -> str:
    """Draw this last, when every other part has placed its choices.

    Returns the question if it had no room here.
    """
    sketch.add(Rect(x, y, width, HEIGHT, DUSK, MIST, 1, 9))
    choices = sketch.unplaced()
    if sketch.verb == "turn":
        _turn(sketch, [choice for choice in choices if choice not in VERBS], x, y, width)
        return ""
    room, need = width - 4, _needed(sketch, choices)
    if paged := len(choices) > _MOST or (len(choices) > 1 and need * len(choices) > room):
        room -= _TABS
        count = _per_page(room, need, 4)
        choices = choices[count * _page(sketch, -(-len(choices) // count), x, y) :][:count]
    each = min(max(_WIDEST, need), room / max(len(choices), 1))
    left = x + width - each * len(choices)
    text = _words(sketch, prompt(sketch), x, y, left - x)
    # The buttons come first: the words show only if there is room beside them.
    is_said = not paged and left - x > (_TABS + 40 if is_cut(text) else _TABS)
    if is_said and sketch.words.variant and is_cut(text):
        is_said = False
    if is_said:
        sketch.add(text)
    for place, choice in enumerate(choices):
        _button(sketch, choice, left + place * each, y + 3, each - 4)
    return "" if is_said else prompt(sketch)


def _needed(sketch: MoonlitSketch, choices: list[str]) -> float:
    """The width at which each button has its words whole, where a designer may have worded it."""
    if not sketch.words.variant and all("author" not in card for card in sketch.printed.values()):
        return 0
    labels = [Text(0, 0, sketch.words.choice(choice), 13, bold=True) for choice in choices]
    for width in range(70, _LONGEST, 10):
        lines = [each for label in labels for each in wrap(label, width - 30, 2, SMALL)]
        if not any(each.text.endswith("…") for each in lines):
            return width
    return _LONGEST


def _per_page(room: float, need: float, most: int) -> int:
    return max(1, min(most, int(room / need))) if need else most


def _turn(sketch: MoonlitSketch, others: list[str], x: float, y: float, width: float) -> None:
    """Any other choice goes beside the verbs. If there are several, they get pages of their own."""
    room, spent = width - sum(VERBS.values()), sketch.state["spent"]
    need = _needed(sketch, others) if others else 0
    count = _per_page(width - 4 - _TABS, need, 3)
    pages = 1 + -(-len(others) // count) if len(others) > 1 or need > room - 4 else 1
    if page := sketch.open_page("buttons", pages):
        _page(sketch, pages, x, y)
        each = (width - 4 - _TABS) / count
        for place, choice in enumerate(others[count * (page - 1) :][:count]):
            _button(sketch, choice, x + _TABS + place * each, y + 3, each - 4)
        return
    if pages > 1:
        label = _("{count} more choices ›").format(count=len(others))
        label = label if len(others) > 1 else _("1 more choice ›")
        sketch.link(x + 4, y + 3, room - 8, HEIGHT - 6, label, sketch.refocus(buttons=1))
    elif others:
        _button(sketch, others[0], x + 4, y + 3, room - 8)
    else:
        sketch.add(_words(sketch, _(_UNSPENT[spent["moved"], spent["acted"]]), x, y, room))
    for verb, each in VERBS.items():
        (_button if verb in sketch.legal else _dimmed)(sketch, verb, x + room, y + 3, each - 4)
        room += each


def _dimmed(sketch: MoonlitSketch, choice: str, x: float, y: float, width: float) -> None:
    """The place of a choice that cannot be made now. A click on it is told why not."""
    box = x, y, width, HEIGHT - 6
    label = Text(x + width / 2, y + HEIGHT / 2 - 3, sketch.words.choice(choice), 12, DIM_MOON)
    sketch.add(Rect(*box, None, MIST, 1, 8), line(label, width - 6))
    sketch.offer(*box, choice)


def _words(sketch: MoonlitSketch, words: str, x: float, y: float, width: float) -> Group:
    text = paragraph(0, 0, words, width - 18, 2, GOLD if sketch.choices else DIM_MOON, 12)
    return Group(text.shapes, x + 10, y + HEIGHT / 2 - 7.2 * len(text.shapes))


def _page(sketch: MoonlitSketch, pages: int, x: float, y: float) -> int:
    if pages <= 4:
        return sketch.page("buttons", pages, x + _TABS - 8, y + 11)
    page = sketch.open_page("buttons", pages)
    onward = sketch.refocus(buttons=(page + 1) % pages)
    sketch.link(x + 8, y + 6, _TABS - 16, HEIGHT - 12, f"{page + 1}/{pages} ›", onward)
    return page


def _button(sketch: MoonlitSketch, choice: str, x: float, y: float, width: float) -> None:
    box = x, y, width, HEIGHT - 6
    if choice == "skill" and sketch.asked and sketch.state["plans"].get("skill"):
        # A skill that attacks shows its reach first.
        player = sketch.seats[sketch.asked]
        card = player["copied"] or player["character"]
        if sketch.focus.get("card") != card:
            sketch.add(button(*box, sketch.words.choice(choice), smallest=SMALL))
            sketch.browse(*box, f"card={card}")
            return
    sketch.button(*box, choice)
