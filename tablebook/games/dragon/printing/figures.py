"""The rulebook's examples, laid out with the printed pieces."""

from collections.abc import Mapping, Sequence
from math import cos, sin, tau
from typing import cast

from tablebook.export.edition import played
from tablebook_rules.engine.core.tabletop import Kit
from tablebook_rules.engine.text.language import _
from tablebook_rules.games.dragon.cards.troops import duel
from tablebook_rules.games.dragon.options import new_places
from tablebook_rules.games.dragon.rules.view_parts import CoursePart, DragonView
from tablebook_widgets.drawing import Group, Path, Rect, Scene, Shape, Text
from tablebook_widgets.drawing.lettering import fit
from tablebook_widgets.drawing.palette import BLUE, BRASS, FADED, INK, SHIELD, chip, die, pawn
from tablebook_widgets.games.dragon.ring import numbered

from .components import scenery, troop_face, vote_token

_DUELS = (("cavalry-2", "infantry-9"), ("mage-1", "red-dragon"), ("spearman-7", "spearman-2"))


def figures(kit: Kit) -> dict[str, Scene]:
    examples = [played("dragon", name) for name in ("turn", "vote", "battle", "hunt")]
    turn, vote, battle, hunt = examples
    moved, voted, won, spoils = (cast(DragonView, example.after) for example in examples)
    duels = _(
        "Cavalry beats Infantry, and a Mage beats a Dragon, whatever their values. Between two "
        "Spearmen, the higher wins."
    )
    fought = [(each["lead"], each["answer"]) for each in _battle(won)["duels"]]
    hunted = [(each["troop"], each["prey"]) for each in _battle(spoils)["hunts"]]
    pictures = {
        "D3": _range(kit, moved["ring"]),
        "D6": _pairs(kit, _DUELS, duels),
        "D11": _move(kit, moved, turn.story),
        "D13": _votes(voted, vote.story),
        "D18": _pairs(kit, fought, battle.story),
        "D21": _pairs(kit, hunted, hunt.story),
    }
    if new_places(kit.options):
        del pictures["D11"]  # Its story is of the standard locations.
    return pictures


def _battle(state: DragonView) -> CoursePart:
    battle = state["battle"] or state["last_battle"]
    assert battle is not None
    return battle


def _range(kit: Kit, ring: Sequence[int]) -> Scene:
    shapes = _ring(kit, ring, {ring[0]: "A", ring[2]: "B", ring[-3]: "C"}, [*ring[-2:], *ring[:3]])
    caption = _(
        "With 2 life, A reaches the five framed locations. B is 2 steps away and may be attacked. "
        "C is 3 steps away, and is safe."
    )
    return Scene(700, 316, tuple(shapes), caption=caption)


def _move(kit: Kit, state: DragonView, story: str) -> Scene:
    seats = {player["location"]: seat for seat, player in state["seats"].items()}
    assert state["roll"] is not None
    first, second = state["roll"]["dice"]
    shapes = _ring(kit, state["ring"], seats, [first + second])
    return Scene(700, 316, (*shapes, die(328, 159, first), die(372, 159, second)), caption=story)


def _ring(
    kit: Kit, ring: Sequence[int], seats: Mapping[int | None, str], framed: Sequence[int]
) -> list[Shape]:
    shapes: list[Shape] = []
    for place, number in enumerate(ring):
        angle = tau * place / len(ring)
        across, down = sin(angle), -cos(angle)
        x, y = 350 + 260 * across - 43, 159 + 126 * down - 29
        edge = (INK, 2.2) if number in framed else (BRASS, 0.6)
        name = numbered(kit.words, number)
        shapes += Rect(x, y, 86, 60, "#fff", *edge, 4), Group(scenery(number, kit), x + 5, y + 4)
        shapes.append(fit(Text(x + 43, y + 52, name, 11, INK, bold=True, serif=True), 86, 9))
        if number in seats:
            shapes.append(pawn(x + 68, y + 24, seats[number], 1.2))
    return shapes


def _votes(state: DragonView, story: str) -> Scene:
    votes, seats = _battle(state)["votes"] or {}, state["seats"]
    shapes: list[Shape] = []
    for place, (seat, player) in enumerate(seats.items()):
        x = 350 + (place - (len(seats) - 1) / 2) * 165
        shapes.append(Group((pawn(x - 52, 36, seat, 1.5),), opacity=1 if player["alive"] else 0.4))
        shapes.append(chip(x - 18, 36, str(player["prestige"]), BLUE, SHIELD, 1.2))
        if seat in votes:
            shapes.append(Group(vote_token(votes[seat]["side"]).shapes, x + 3, 4, 3))
            shapes.append(Rect(x + 3, 4, 63, 63, None, FADED, 0.6))
    return Scene(700, 72, tuple(shapes), caption=story)


def _pairs(kit: Kit, pairs: Sequence[tuple[str, str]], story: str) -> Scene:
    """Cards that met, with a sign that opens towards the winner."""
    shapes: list[Shape] = []
    for place, faces in enumerate(pairs):
        x, winner = 350 + (place - (len(pairs) - 1) / 2) * 236, duel(*faces).winner
        shapes.append(Group(troop_face(faces[0], kit), x - 98, 2, 0.34))
        shapes.append(Group(troop_face(faces[1], kit), x + 13, 2, 0.34))
        sign = {0: "M-5-7L5 0-5 7", 1: "M5-7L-5 0 5 7", None: "M-5-3L5-3M-5 3L5 3"}[winner]
        shapes.append(Group((Path(sign, None, INK, 2.5),), x, 61))
    return Scene(700, 123, tuple(shapes), caption=story)
