"""Reach, odds and arrows on the map."""

from collections import Counter
from fractions import Fraction

from tablebook_rules.engine.text.language import _
from tablebook_rules.games.moonlit.rules.grid import COMPASS
from tablebook_rules.games.moonlit.rules.view_parts import Odds, PlanPart
from tablebook_widgets.drawing import Circle, Group, Path
from tablebook_widgets.drawing.lettering import text_width
from tablebook_widgets.drawing.palette import GOLD, INK

from .forest import Forest
from .pawns import angle_of
from .sketch import BLOOD, SMALL, MoonlitSketch, pill
from .terrain import REACH

Plans = list[PlanPart]

_ARROW = (Circle(0, 0, 9, GOLD, INK, 1.2), Path("M0-6L5 0 2 0 2 5-2 5-2 0-5 0Z", INK))
_MARGIN, _WIDEST_LABEL = 18, 130


def choice_of(sketch: MoonlitSketch, card: str) -> str:
    """The choice that puts a card to work."""
    player = sketch.seats[sketch.shown]
    return "skill" if card in (player["character"], player["copied"]) else f"use {card}"


def card_asked_about(sketch: MoonlitSketch) -> str | None:
    named = map(sketch.about.get, ("weapon", "why", "card"))
    return next((card for card in named if isinstance(card, str) and card in sketch.printed), None)


def card_in_play(sketch: MoonlitSketch) -> str | None:
    """The card being read, or else the one that the question is about."""
    card = sketch.focus.get("card")
    return card if card in sketch.printed else card_asked_about(sketch)


def plans_on_show(sketch: MoonlitSketch) -> Plans:
    card, plans = card_in_play(sketch), sketch.state["plans"]
    if card and sketch.kind in ("aim", "target") and "card" not in sketch.focus:
        return plans.get(f"use {card}") or plans.get("skill", [])
    if card and sketch.shown == sketch.state["turn"]:
        return plans.get(choice_of(sketch, card), [])
    return []


def melee_plans(sketch: MoonlitSketch) -> Plans:
    attacks = [choice for choice in sketch.choices if choice.startswith("attack ")]
    return [plan for choice in attacks for plan in sketch.state["plans"].get(choice, ())]


def best_odds(plans: Plans) -> dict[str, Odds]:
    """For each pawn in reach, the odds of the plan most likely to hit it."""
    targets = [target for plan in plans for target in plan["targets"].items()]
    return dict(sorted(targets, key=lambda target: Fraction(*target[1]["hit"] or ())))


def odds_in_words(odds: Odds) -> str:
    if odds["hit"] is None or odds["hurt"] is None:
        return _("Odds unknown under the house rules")
    percent = round(100 * odds["hit"][0] / odds["hit"][1])
    hit, hurt = _fraction(odds["hit"]), _fraction(odds["hurt"])
    facts = {"hit": hit, "hurt": hurt, "percent": percent, "damage": odds["damage"]}
    if not odds["damage"]:
        return _("Hits {hit} ({percent}%)").format_map(facts)
    if odds["hit"] == odds["hurt"]:
        return _("Hits {hit} ({percent}%) for {damage}").format_map(facts)
    return _("Hits {hit} ({percent}%), hurts {hurt} for {damage}").format_map(facts)


def odds_of(sketch: MoonlitSketch, seat: str, odds: Odds) -> str:
    """A neutral piece is named, since it has no letter."""
    chance = odds_in_words(odds)
    return f"{sketch.words.name(seat)} · {chance}" if seat in sketch.neutrals else chance


def _fraction(ratio: list[int]) -> str:
    return f"{ratio[0]}/{ratio[1]}"


def draw_map(forest: Forest, plans: Plans) -> None:
    """The map to play on, but for its arrows."""
    _light_targets(forest, plans)
    draw_forest(forest, plans)
    forest.add_spots()
    draw_odds(forest, plans or melee_plans(forest.sketch))


def _light_targets(forest: Forest, plans: Plans) -> None:
    """While a weapon's odds are on show, a click on a pawn must not start a melee instead."""
    sketch = forest.sketch
    if sketch.verb != "turn" or not plans:
        return
    sketch.placed.update(forest.lit.values())
    choice = choice_of(sketch, card_in_play(sketch) or "")
    squares = [sketch.square_of(seat) for seat in best_odds(plans)]
    forest.lit = dict.fromkeys(squares if choice in sketch.legal else (), choice)


def draw_forest(forest: Forest, plans: Plans) -> None:
    forest.draw_floor()
    for square in dict.fromkeys(square for plan in plans for square in plan["squares"]):
        forest.put(square, REACH)
    forest.draw_pieces()


def draw_odds(forest: Forest, plans: Plans) -> None:
    """A label by each target, on the side away from the attacker."""
    sketch = forest.sketch
    here = sketch.square_of(sketch.state["turn"])
    for seat, odds in best_odds(plans).items():
        if not forest.shows(square := sketch.square_of(seat)):
            continue
        (x, y), (from_x, from_y) = forest.centre(square), forest.centre(here)
        damage = f" · −{odds['damage']}" if odds["damage"] else ""
        words = _fraction(odds["hit"]) + damage if odds["hit"] else "?"
        in_melee = any(plan["then"] is None and seat in plan["targets"] for plan in plans)
        if in_melee and sketch.state["sheets"][seat]["back"] == here:
            words = _("Backstab {odds}").format(odds=words)
        elif odds["hit"]:
            words = _("Hit {odds}").format(odds=words)
        half = min(text_width(words, SMALL, True) + 10, _WIDEST_LABEL) / 2
        if y == from_y:
            # Clear of the squares round the attacker, where arrows and other labels go.
            x += (half + forest.cell * (0.25 if sketch.verb == "aim" else -0.4)) * (
                1 if x > from_x else -1
            )
        x = min(max(x, forest.x + half), forest.x + forest.side - half)
        down, side = (1, "south") if y > from_y else (-1, "north")
        beyond_tip = sketch.seats[seat]["heading"] == side
        y += down * (forest.cell * (0.62 if beyond_tip else 0.5) + 7)
        sketch.add(pill(x, y, words, BLOOD, most=_WIDEST_LABEL))


def directions_on_offer(sketch: MoonlitSketch) -> dict[str, str]:
    """Each direction that a choice names, with that choice."""
    named = {choice.rpartition(" ")[2]: choice for choice in sketch.choices}
    return {direction: named[direction] for direction in COMPASS if direction in named}


def draw_arrows(forest: Forest, plans: Plans, margin: float = _MARGIN) -> None:
    """An arrow for each direction on offer. A click along a line of fire aims there too."""
    sketch, cell = forest.sketch, forest.cell
    lanes = [(s, p["then"]) for p in plans for s in p["squares"] if p["then"] in sketch.legal]
    shared = Counter(square for square, _choice in lanes)
    for square, choice in lanes if sketch.verb == "aim" else ():
        if shared[square] == 1 and forest.shows(square):
            sketch.offer(*forest.box(square), choice)
    square = sketch.square_of(sketch.asked or sketch.shown)
    for direction, choice in directions_on_offer(sketch).items() if square else ():
        if not (
            forest.shows(square)
            and forest.shows(forest.grid.towards[square].get(direction, square))
        ):
            continue
        (x, y), (east, north) = forest.centre(square), COMPASS[direction]
        on_board = direction in forest.grid.towards[square]
        taken = forest.grid.towards[square].get(direction) in forest.standing
        away, size = (cell, cell) if on_board else ((cell + margin) / 2, margin)
        left, top = x + east * away - size / 2, y - north * away - size / 2
        sketch.offer(left, top, size, size, choice)
        away *= 0.6 if taken else 0.92 if on_board else 1
        sketch.add(Group(_ARROW, x + east * away, y - north * away, angle=angle_of(direction)))
