"""The battlefield's panel while no battle runs: a player aid and the last battle, or the result."""

from math import atan2, degrees

from tablebook_rules.engine.core.view_parts import ResultPart
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import sentences
from tablebook_rules.games.dragon.rules.view_parts import ATTACKER, DEFENDER, CoursePart, Side
from tablebook_widgets.drawing import Circle, Group, Path, Rect, Shape, Text
from tablebook_widgets.drawing.lettering import fit, wrap
from tablebook_widgets.drawing.palette import BRASS, FADED, GOLD, INK, PAPER, RED, token

from .battle import HEIGHT, WIDTH, draw_battle, draw_tally, heading, house_rule, outcome
from .cards import COLOURS, crossed_out, named_card
from .icons import icon
from .sketch import Drawing

_ARROW = (Path("M-8 0L6 0", None, FADED, 2), Path("M3-4L10 0 3 4Z", FADED))
_CROWN: tuple[Shape, ...] = (
    Path("M-34 20L-41-16-19 2 0-26 19 2 41-16 34 20Z", GOLD, INK, 2),
    Rect(-35, 20, 70, 10, "#e0ac2b", INK, 2, 3),
    *(Circle(x, y, 4.5, GOLD, INK, 2) for x, y in ((-41, -18), (0, -28), (41, -18))),
    Path("M0 0L6 8 0 16-6 8Z", RED),
)


def draw_panel(drawing: Drawing, x: float, y: float, only_aid: bool = False) -> None:
    state = drawing.state
    drawing.panel(x, y, WIDTH, HEIGHT)
    if state["result"] and not only_aid:
        _result(drawing, state["result"], x, y)
    elif state["battle"] and not only_aid:
        draw_battle(drawing, state["battle"], x, y)
    else:
        _peace(drawing, x, y)


def _peace(drawing: Drawing, x: float, y: float) -> None:
    _aid(drawing, x, y)
    drawing.add(Rect(x + 14, y + 200, WIDTH - 28, 1, BRASS))
    if battle := drawing.state["last_battle"]:
        _last_battle(drawing, battle, x + 14, y + 216)
    elif not drawing.state["battle"]:
        words = _("No battle yet. Draw a card, roll and move, then attack if you dare.")
        if drawing.changed("take_turn", "play_turn", "draw_cards", "destination", "actions"):
            words = _("No battle yet.")
        drawing.add(*wrap(Text(x + WIDTH / 2, y + 276, words, 15, FADED, serif=True), 250, 3))


def _aid(drawing: Drawing, x: float, y: float) -> None:
    drawing.add(fit(Text(x + 14, y + 21, _("Who beats whom"), 18, INK, "start", True, True), 290))
    if any("beats" in facts for facts in drawing.new_cards.values()):
        drawing.add(
            fit(Text(x + WIDTH - 14, y + 22, _("New troops: see below"), 11, RED, "end"), 125)
        )
    middle = x + WIDTH / 2
    rest = house_rule(drawing, "value_beats", "hermit_beats", "spares")
    if types := house_rule(drawing, "type_beats"):
        drawing.add(fit(Text(middle, y + 50, _("House rule"), 12, FADED, bold=True), 290))
        drawing.add(*wrap(Text(middle, y + 108, types, 14, INK, serif=True), 290, 6))
    else:
        _circles(drawing, x, y)
    if rest:
        drawing.add(*wrap(Text(middle, y + 179.5, rest, 11.5, FADED), 300))
        return
    colours = _("Dragons: red beats green beats white beats red.")
    values = _("Same type: higher wins. A Hermit wins, but never kills.")
    for row, words in enumerate((colours, values)):
        drawing.add(fit(Text(middle, y + 172 + 15 * row, words, 11.5, FADED), 300))


def _circles(drawing: Drawing, x: float, y: float) -> None:
    name = drawing.words.name
    regulars = [(kind, name(kind), *COLOURS[kind]) for kind in ("infantry", "spearman", "cavalry")]
    powers = [
        ("mage", name("mage"), *COLOURS["mage"]),
        ("dragon", _("Dragon"), *COLOURS["red-dragon"]),
        ("regulars", _("Regulars"), INK, PAPER),
    ]
    corners = ((0, 73), (40, 124), (-40, 124))
    for middle, circle in ((x + 86, regulars), (x + 238, powers)):
        for place, (kind, label, ink, paper) in enumerate(circle):
            (dx, dy), (next_x, next_y) = corners[place], corners[(place + 1) % 3]
            angle = round(degrees(atan2(next_y - dy, next_x - dx)))
            drawing.add(
                Circle(middle + dx, y + dy, 19, paper, FADED),
                _emblem(kind, ink, paper, middle + dx, y + dy),
                fit(Text(middle + dx, y + dy + (28 if place else -28), label, 11.5, INK), 70),
                Group(_ARROW, middle + (dx + next_x) / 2, y + (dy + next_y) / 2, angle=angle),
            )


def _emblem(kind: str, ink: str, paper: str, x: float, y: float) -> Group:
    if kind != "regulars":
        return Group(icon(kind, ink, paper), x, y, 0.66)
    trio = (("infantry", 0, -8), ("spearman", 8, 6), ("cavalry", -8, 6))
    return Group(tuple(Group(icon(k, *COLOURS[k]), dx, dy, 0.36) for k, dx, dy in trio), x, y)


def _last_battle(drawing: Drawing, battle: CoursePart, x: float, y: float) -> None:
    title = _("Last battle: {battle}").format(battle=heading(battle))
    drawing.add(fit(Text(x, y, title, 14, INK, "start", True, True), 296))
    draw_tally(drawing, battle, x, y + 12)
    words = outcome(battle)
    if hunts := battle["hunts"]:
        caught = sum(hunt["caught"] for hunt in hunts)
        hunt = _("The hunt caught {caught} of {count}.").format(caught=caught, count=len(hunts))
        words = sentences(words, hunt)
    drawing.add(fit(Text(x + 148, y + 125, words, 12.5, INK, bold=True), 296))
    pairs = [
        (
            (duel["lead"], duel["winner"] == "attacker"),
            (duel["answer"], duel["winner"] == "defender"),
        )
        for duel in battle["duels"]
    ]
    pairs += [((hunt["troop"], True), (hunt["prey"], hunt["caught"])) for hunt in hunts]
    if not pairs:
        drawing.add(fit(Text(x + 148, y + 86, _("No duel was fought."), 12, FADED), 296))
    first, pairs = len(pairs[:-4]), pairs[-4:]
    for place, pair in enumerate(pairs):
        middle = x + 148 + (place - (len(pairs) - 1) / 2) * 76
        hunted = place >= len(pairs) - len(hunts)
        lefts: dict[Side, float] = {ATTACKER: middle - 34, DEFENDER: middle + 1}
        for (face, won), (side, left) in zip(pair, lefts.items(), strict=True):
            spared = not hunted and drawing.is_spared(battle, first + place, side)
            drawing.add(named_card(drawing, left, y + 56, face, 0.54))
            drawing.let_read(left, y + 56, 34, 46, face)
            if not won and not spared:
                drawing.add(crossed_out(left, y + 56, 0.54))
        drawing.add(Text(middle, y + 110, _("hunt") if hunted else _("duel"), 11, FADED))


def result_in_words(result: ResultPart) -> str:
    if not result["winners"]:
        return _("The game stopped unfinished")
    return _("{seat} wins the game").format(seat=", ".join(result["winners"]))


def _result(drawing: Drawing, result: ResultPart, x: float, y: float) -> None:
    middle = x + WIDTH / 2
    if result["winners"]:
        drawing.add(
            Circle(middle, y + 96, 74, "#ffd84d40"),
            Circle(middle, y + 96, 60, "#ffd84d59"),
            token(middle, y + 116, result["winners"][0], 34),
            Group(_CROWN, middle, y + 64, 0.8),
        )
    else:
        drawing.add(Group(icon("hermit", FADED, PAPER), middle, y + 100, 2.6))
    drawing.add(
        fit(Text(middle, y + 194, result_in_words(result), 24, INK, "middle", True, True), 296)
    )
    ranked = sorted(result["points"].items(), key=lambda entry: -entry[1])
    rows = len(ranked) if len(ranked) <= 4 else -(-len(ranked) // 2)
    for place, (seat, points) in enumerate(ranked):
        left = middle - 42 + (0 if len(ranked) <= 4 else -68 + 136 * (place // rows))
        top = y + 236 + 29 * (place % rows)
        words = _("1 point") if points == 1 else _("{count} points").format(count=f"{points:g}")
        drawing.add(
            token(left, top, seat, 11), fit(Text(left + 20, top, words, 15, INK, "start"), 96)
        )
