"""Dice other than the usual one: any number of sides, or faces of any kind."""

from collections.abc import Sequence
from typing import TypeAlias

from ..text.errors import BadOption, TablebookError
from ..text.language import _
from .options import whole

Face: TypeAlias = int | str
MOST_SIDES = 1000
SIX = range(1, 7)


def is_face(value: object) -> bool:
    return type(value) is int or (isinstance(value, str) and bool(value.strip()))


def die_faces(sides: int, faces: Sequence[Face] | None) -> Sequence[Face]:
    """The faces of the die that a rule asks for."""
    if faces is None:
        count = whole(sides)
        if type(count) is not int or not 1 <= count <= MOST_SIDES:
            text = _("A die has 1 to {most} sides, not {sides!r:.60}. For named faces, use faces=.")
            raise TablebookError(text.format(most=MOST_SIDES, sides=sides))
        return range(1, count + 1)
    is_list = isinstance(faces, Sequence) and not isinstance(faces, str)
    if not (is_list and 1 <= len(faces) <= MOST_SIDES and all(map(is_face, faces))):
        text = _("A die's faces are a list of names or whole numbers, not {faces!r:.60}.")
        raise TablebookError(text.format(faces=faces))
    if sides not in (6, len(faces)):
        raise TablebookError(_("Give a die either sides= or faces=, not both."))
    return faces


def sides_as_rule(number: int) -> TablebookError:
    text = _(
        "After the seat comes a rule's id. For a die with {number} sides, write sides={number}."
    )
    return TablebookError(text.format(number=number))


def typed_choices(faces: Sequence[Face]) -> dict[str, Face]:
    """Each different face by its choice, which is spelt as notes on a real game are read."""
    return {f"die {'-'.join(str(face).lower().split())}": face for face in faces}


def misfit(scripted: object, faces: Sequence[Face]) -> BadOption:
    if isinstance(faces, range) and faces.step == 1:
        text = _("Dice show {low} to {high}, not {die!r:.60}.")
        return BadOption(text.format(low=faces[0], high=faces[-1], die=scripted))
    text = _("This die shows {faces:.200}, not {die!r:.60}.")
    return BadOption(text.format(faces=", ".join(map(repr, dict.fromkeys(faces))), die=scripted))
