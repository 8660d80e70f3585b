"""The strip along the foot of the board: a hand, the question and its buttons."""

from collections import Counter
from collections.abc import Mapping

from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.phrases import Words
from tablebook_rules.games.dragon.text.phrases import PHRASES
from tablebook_widgets.drawing import Group, Rect, Spot, Text
from tablebook_widgets.drawing.lettering import fit, text_width, wrap
from tablebook_widgets.drawing.palette import CARD_HEIGHT, CARD_WIDTH, GOLD, button

from .cards import Held, card_row, in_order
from .sketch import CHALK, DARK_FELT, DIM_CHALK, DISCARDS, Drawing, count_of_cards

HEIGHT = 118
_BUTTON = 148
# The steps whose usual course a prompt tells of.
_RESTS_ON = {"reroll": ("pay_for_reroll",), "attack": ("choices",), "gift": ("gift",)}
_PROMPTS = {
    "reroll": N_("{seat}: accept the roll, or pay prestige to reroll?"),
    "discard": N_("{seat}: choose a card to discard"),
    "attack": N_("{seat}: attack a pawn in range, or pass"),
    "vote": N_("{seat}: which side do you back?"),
    "deploy": N_("{seat}: pick your troops"),
    "lead": N_("{seat}: lead a troop from the battlefield"),
    "answer": N_("{seat}: answer with a troop from the battlefield"),
    "gift": N_("{seat}: give your wounded to a player, or discard them"),
    "hunt": N_("{seat}: pick the next hunter from the battlefield"),
}


def draw_hand(drawing: Drawing, x: float, y: float, width: float) -> None:
    """Draw this last: any choice with no place on the board yet becomes a button."""
    drawing.add(Rect(x, y, width, HEIGHT, DARK_FELT, "#3f6a5c", 1, 9))
    own = _own_seat(drawing)
    row, title, cards = _on_show(drawing, own)
    verb = _verb(drawing)
    at_home = row == f"hand {own}"
    in_hand = {f"{verb} {face}" for face in drawing.seats[own]["hand"]}
    buttons = [each for each in drawing.choices if each not in drawing.placed | in_hand]
    # A variant may offer many, and all should show at once.
    columns = min(-(-len(buttons) // 3), 4) if drawing.words.variant and at_home else 1
    across = _BUTTON if columns < 2 else columns * (min(_BUTTON, 500 / columns) + 6) - 6
    room = width - 24 - (across + 12 if buttons or not at_home else 0)

    note, colour = prompt(drawing), GOLD if drawing.choices else DIM_CHALK
    if seen := _seen(drawing):
        note, colour = seen, CHALK
    drawing.add(
        fit(Text(x + 12, y + 12, title, 12, CHALK, "start", bold=True), 200),
        fit(Text(x + width - 12, y + 12, note, 13, colour, "end", True), width - 230),
    )
    card_row(drawing, row, cards, x + 12, y + 27, room, 1)
    if not cards:
        drawing.add(Rect(x + 12, y + 27, CARD_WIDTH, CARD_HEIGHT, None, "#4d7567", 1, 6))
    left = x + width - 12 - across
    if columns > 1:
        _grid(drawing, buttons, left, y + 27, across, columns)
    elif at_home:
        _buttons(drawing, buttons, left, y + 27)
    else:
        drawing.link(left, y + 52, _BUTTON, 36, _("Back to {seat}").format(seat=own), f"hand {own}")


def draw_tall_hand(
    drawing: Drawing, x: float, y: float, width: float, links: Mapping[str, str]
) -> float:
    """Cards in as many rows as they need, under the labels of some focuses. Returns its height."""
    own = _own_seat(drawing)
    row, title, cards = _on_show(drawing, own)
    if row != f"hand {own}":
        links = {f"hand {own}": _("Back to {seat}").format(seat=own)}
    seen = _seen(drawing)
    notes = wrap(Text(x + 9, 0, seen, 12, CHALK, "start"), width - 18, 6) if seen else []
    # Cards that are only read may lie closer than those that are played.
    rows = max(1, -(-len(cards) // (8 if any(card.choice for card in cards) else 10)))
    abreast, pitch = -(-len(cards) // rows), CARD_HEIGHT + 9
    foot = 42 + rows * pitch - 2
    height = foot + 15 * len(notes)
    drawing.add(Rect(x, y, width, height, DARK_FELT, "#3f6a5c", 1, 9))
    right = x + width - 5
    for focus, label in reversed(list(links.items())):
        wide = max(56, text_width(label, 12, True) + 12)
        right -= wide
        drawing.add(button(right, y + 5, wide, 28, label, lit=False))
        drawing.spots.append(Spot(right - 2, y - 4, wide + 4, 42, focus=focus))
        right -= 5
    drawing.add(*wrap(Text(x + 9, y + 19, title, 12, CHALK, "start", bold=True), right - x - 9))
    for line in range(rows):
        some = cards[line * abreast :][:abreast]
        card_row(drawing, row, some, x + 8, y + 42 + line * pitch, width - 16, 1)
    if not cards:
        drawing.add(Rect(x + 8, y + 42, CARD_WIDTH, CARD_HEIGHT, None, "#4d7567", 1, 6))
    drawing.add(Group(tuple(notes), 0, y + foot + 7.5 * len(notes) - 3))
    return height


def _verb(drawing: Drawing) -> str | None:
    return drawing.verb if drawing.verb in ("deploy", "discard") else None


def _on_show(drawing: Drawing, own: str) -> tuple[str, str, list[Held]]:
    """The row being browsed, its title and its cards."""
    browsed = drawing.browsing.removeprefix("hand ")
    seat = browsed if browsed in drawing.seats else own
    if drawing.browsing == DISCARDS:
        row, title = DISCARDS, _("Discards: {cards}")
        cards = [Held(face) for face in in_order(drawing.state["discard"])]
    else:
        row, cards = f"hand {seat}", _cards(drawing, seat, _verb(drawing) if seat == own else None)
        title = _("Your hand: {cards}") if seat == drawing.viewer else _("{seat}'s hand: {cards}")
    return row, title.format(seat=seat, cards=count_of_cards(len(cards))), cards


def _seen(drawing: Drawing) -> str:
    player = drawing.seats.get(drawing.browsing.removeprefix("hand "))
    if not (player and player["seen"]):
        return ""
    return _("In hand or face down: {cards}").format(cards=drawing.words.name(player["seen"]))


def _own_seat(drawing: Drawing) -> str:
    """Whose hand is shown unless another is browsed: the viewer's, or the one that matters now."""
    state = drawing.state
    winners = state["result"]["winners"] if state["result"] else []
    seats = (drawing.viewer, drawing.question and drawing.question["seat"], *winners, state["turn"])
    return str(next(seat for seat in seats if seat in drawing.seats))


def prompt(drawing: Drawing) -> str:
    question = drawing.question
    if not question:
        return ""
    if not question["seat"]:
        return _("Waiting for secret choices")
    if not drawing.choices:
        return _("Waiting for {seat}").format(seat=drawing.words.name(question["seat"]))
    if question["seat"] not in drawing.seats:
        return drawing.words.prompt(question)
    kind, seat = question["kind"], question["seat"]
    if variant := drawing.words.variant:
        asked = drawing.words.prompt(question)
        is_reworded = asked != Words(PHRASES, {}, variant=variant).prompt(question)
        if is_reworded or drawing.changed(*_RESTS_ON.get(kind, ())):
            return _("{seat}: {question}").format(seat=seat, question=asked)
    return _(_PROMPTS.get(kind, N_("{seat}: choose"))).format(seat=seat)


def _cards(drawing: Drawing, seat: str, verb: str | None) -> list[Held]:
    picked = Counter(drawing.sealed(seat, "deploy"))
    if battle := drawing.state["battle"]:
        for role, side in battle["sides"].items():
            if battle[role] == seat:
                picked |= Counter(face for face in side["chosen"] if face)
    cards = []
    for face in in_order(drawing.seats[seat]["hand"]):
        choice = f"{verb} {face}" if verb and face else None
        if face and picked[face]:
            picked[face] -= 1
            # A click on a picked card must not pick its twin.
            cards.append(Held(face, None if choice in drawing.choices else choice, "picked"))
        elif drawing.verb in ("lead", "answer", "hunt") and seat == drawing.asked:
            # Only troops on the battlefield act now, and a click here should say so.
            attempt = f"{drawing.verb} {face}"
            cards.append(Held(face, None if attempt in drawing.choices else attempt, "idle"))
        else:
            cards.append(Held(face, choice))
    return cards


def _grid(
    drawing: Drawing, choices: list[str], x: float, y: float, width: float, columns: int
) -> None:
    """Three rows. If there are more choices than places, the last place turns the page."""
    step, places = (width + 6) / columns, 3 * columns
    corners = [(x + place % columns * step, y + place // columns * 30.5) for place in range(places)]
    if len(choices) > places:
        pages = -(-len(choices) // (places - 1))
        page = drawing.page("buttons", pages)
        label, focus = f"{page + 1}/{pages} ›", f"buttons:{(page + 1) % pages}"
        drawing.link(*corners[-1], step - 6, 25, label, focus)
        choices = choices[page * (places - 1) :][: places - 1]
    for choice, (left, top) in zip(choices, corners, strict=False):
        drawing.add(button(left, top, step - 6, 25, drawing.words.choice(choice), smallest=9))
        drawing.offer(left, top, step - 6, 25, choice)


def _buttons(drawing: Drawing, choices: list[str], x: float, y: float) -> None:
    if len(choices) > 3:
        pages = -(-len(choices) // 2)
        page = drawing.page("buttons", pages)
        drawing.link(
            x, y + 62, _BUTTON, 24, f"{page + 1}/{pages} ›", f"buttons:{(page + 1) % pages}"
        )
        choices, height = choices[2 * page :][:2], 25
    elif len(choices) == 1:
        y, height = y + 21, 44
    else:
        height = 40 if len(choices) == 2 else 25
    for row, choice in enumerate(choices):
        top = y + row * (height + 5.5)
        drawing.add(button(x, top, _BUTTON, height, drawing.words.choice(choice)))
        drawing.offer(x, top, _BUTTON, height, choice)
