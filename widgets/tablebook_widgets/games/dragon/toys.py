"""Two rules to try by hand: the duel, and range on the ring."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.prose import sentences
from tablebook_rules.games.dragon.cards.troops import duel, troop
from tablebook_rules.games.dragon.definition import RULES
from tablebook_rules.games.dragon.rules.state import distance
from tablebook_rules.library import new_game
from tablebook_widgets.drawing import TALL_WIDTH, Group, Scene, Sketch, Spot, Text
from tablebook_widgets.drawing.lettering import fit, legible, wrap
from tablebook_widgets.drawing.palette import GOLD, lit_outline, token
from tablebook_widgets.learn.examples.toy import Knob, Toy

from .cards import troop_card
from .ring import numbered, ring_alone
from .sketch import CHALK, DIM_CHALK, Drawing, ground

RING = [7, 3, 10, 2, 6, 11, 8, 4, 12, 9, 5]

_TARGETS = {"B": 2, "C": 12}
_KIT = RULES.kit()
_SHELF = (
    *("infantry-3", "infantry-9", "spearman-2", "spearman-7", "cavalry-5", "cavalry-10"),
    *("mage-1", "mage-6", "red-dragon", "green-dragon", "white-dragon", "hermit"),
)


def _card(x: float, y: float, face: str, scale: float) -> Group:
    kind, value = troop(face)
    return troop_card(x, y, face, _KIT.words.name(kind if value else face), scale)


def _draw_duel(knobs: Mapping[str, str]) -> Scene:
    sketch = Sketch(list(ground(780, 350)))
    faces = (knobs["first"], knobs["second"])
    winner, rule = duel(*faces)
    for side, (knob, y) in enumerate((("first", 16), ("second", 252))):
        for place, face in enumerate(_SHELF):
            x = 15 + 62.8 * place
            sketch.add(_card(x, y, face, 0.95))
            sketch.spots.append(Spot(x, y, 59, 82, focus=f"{knob}={face}"))
            if face == faces[side]:
                sketch.add(lit_outline(x, y, 59, 82))
        x = 60 + 160 * side
        card = _card(x, 115, faces[side], 1.4)
        sketch.add(card if winner == side else replace(card, opacity=0.6))
    sketch.add(Text(183, 175, _("meets"), 14, DIM_CHALK, serif=True))
    verdict, record = _verdict(faces, winner, rule), _record(faces[0])
    sketch.add(Text(340, 130, f"{rule} · {_KIT.words.rule(rule).title}", 13, GOLD, "start", True))
    sketch.add(*wrap(Text(340, 170, verdict, 19, CHALK, "start", True, True), 420))
    sketch.add(Text(340, 214, record, 13, DIM_CHALK, "start"))
    return sketch.scene(780, 350, _("Click a card in each row. {verdict}").format(verdict=verdict))


def _draw_tall_duel(knobs: Mapping[str, str]) -> Scene:
    sketch = Sketch(list(ground(TALL_WIDTH, 530)))
    faces = (knobs["first"], knobs["second"])
    winner, rule = duel(*faces)
    for side, (knob, top) in enumerate((("first", 14), ("second", 360))):
        for place, face in enumerate(_SHELF):
            x, y = 11 + 57 * (place % 6), top + 82 * (place // 6)
            sketch.add(troop_card(x, y, face, scale=0.86))
            sketch.spots.append(Spot(x, y, 53, 74, focus=f"{knob}={face}"))
            if face == faces[side]:
                sketch.add(lit_outline(x, y, 53, 74))
        card = _card(14 + 258 * side, 192, faces[side], 1.2)
        sketch.add(card if winner == side else replace(card, opacity=0.6))
    verdict = _verdict(faces, winner, rule)
    sketch.add(
        fit(Text(180, 200, f"{rule} · {_KIT.words.rule(rule).title}", 13, GOLD, bold=True), 170),
        *wrap(Text(180, 254, verdict, 16, CHALK, bold=True, serif=True), 170, 4),
        *wrap(Text(180, 326, _record(faces[0]), 13, DIM_CHALK), 330),
    )
    caption = _("Click a card in each row. {verdict}").format(verdict=verdict)
    return legible(sketch.scene(TALL_WIDTH, 530, caption))


def _verdict(faces: tuple[str, str], winner: int | None, rule: str) -> str:
    if winner is None:
        return _KIT.words.event("duel_tied", {"card": faces[0], "spared": rule == "D7"})
    won, lost = _KIT.words.name(faces[winner]), _KIT.words.name(faces[1 - winner])
    text = (
        _("{won} wins, and {lost} returns to hand.") if rule == "D7" else _("{won} kills {lost}.")
    )
    return text.format(won=won, lost=lost)


def _record(face: str) -> str:
    deck = _KIT.box.faces()
    wins = sum(duel(face, other).winner == 0 for other in deck)
    text = _("{card} wins against {wins} of the other {others} cards.")
    return text.format(card=_KIT.words.name(face), wins=wins, others=len(deck) - 1)


def _draw_range(knobs: Mapping[str, str], tall: bool = False) -> Scene:
    life, place = int(knobs["life"]), int(knobs["place"])
    seats: dict[str, dict[str, object]] = {"A": {"life": life, "hand": []}}
    seats |= {seat: {"location": number} for seat, number in _TARGETS.items()}
    # A real game judges the range. Arriving must not change the life that was chosen.
    quiet = {"locations.volcano.life": 0, "locations.spring.life": 0}
    dice = [place // 2, place - place // 2]
    position = {"ring": RING, "seats": seats}
    game = new_game("dragon", seed=1, position=position, dice=dice, options=quiet)
    while game.question and game.question.kind != "attack":
        game.play(game.question.choices[0])
    reached = {seat: game.why_not(f"attack {seat}") is None for seat in _TARGETS}
    seats["A"] = {"life": life, "location": place}
    scene = ring_alone(
        Drawing(new_game("dragon", seed=1, position=position).view(), tall=tall), "A"
    )
    x, y = scene.width / 2, scene.height / 2
    heading = _("A's range: {life}").format(life=life)
    shapes = [*scene.shapes, Text(x, y - 42, heading, 20, GOLD, bold=True, serif=True)]
    caption = [_("Click a location to move A.")]
    for row, (seat, in_range) in enumerate(reached.items()):
        steps = distance(RING, place, _TARGETS[seat])
        words = _("Distance {steps}: in range") if in_range else _("Distance {steps}: too far")
        line = Text(x - 62, y + 34 * row, words.format(steps=steps), 15, CHALK, "start")
        left, room = (x - 75, 145) if tall else (x - 82, 170)
        shapes += (
            token(left, line.y, seat, 12),
            fit(replace(line, x=left + (16 if tall else 20)), room),
        )
        verdict = _("{seat} is in range.") if in_range else _("{seat} is too far away.")
        caption.append(verdict.format(seat=seat))
    spots = [replace(s, focus=(s.focus or "").replace("location-", "place=")) for s in scene.spots]
    scene = replace(scene, shapes=tuple(shapes), spots=tuple(spots), caption=sentences(*caption))
    return legible(scene) if tall else scene


def _cards() -> list[tuple[str, str]]:
    return [(_KIT.words.name(face), face) for face in _KIT.box.counts]


def _places() -> list[tuple[str, str]]:
    return [(numbered(_KIT.words, n), str(n)) for n in sorted(RING)]


DUEL = Toy(
    {
        "first": Knob(N_("One card"), _cards, "mage-1"),
        "second": Knob(N_("The other"), _cards, "red-dragon"),
    },
    _draw_duel,
    _draw_tall_duel,
)
RANGE = Toy(
    {
        "life": Knob(N_("A's life"), lambda: [(str(n), str(n)) for n in range(1, 7)], "2"),
        "place": Knob(N_("A's location"), _places, "3"),
    },
    _draw_range,
    partial(_draw_range, tall=True),
)
