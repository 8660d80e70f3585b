"""The printed cards, to look at in a notebook: the pack's `gallery` part."""

from tablebook_rules.engine.core.tabletop import Kit
from tablebook_rules.engine.text.errors import TablebookError, unknown
from tablebook_rules.engine.text.language import N_
from tablebook_rules.games.dragon.options import PLACES, new_places, new_troops
from tablebook_widgets.drawing import Group, Rect, Scene, Shape
from tablebook_widgets.drawing.palette import BRASS

from .printing.components import location_face, troop_face

_GROUPS = ("troops", "locations", "new")
_SCALE, _MARGIN = 0.7, 4


def card_picture(kit: Kit, card: str) -> Scene | None:
    numbers = {place.id: number for number, place in new_places(kit.options).items()}
    if card in numbers:
        return _location(kit, numbers[card])
    return _troop(kit, card) if card in new_troops(kit.options) else None


def group_pictures(kit: Kit, group: str | None) -> list[Scene]:
    if group is not None and group not in _GROUPS:
        raise TablebookError(unknown(N_("group of cards"), group, _GROUPS))
    faces = new_troops(kit.options) if group == "new" else kit.box.counts
    numbers = new_places(kit.options) if group == "new" else PLACES
    troops = [_troop(kit, face) for face in faces if group != "locations"]
    return troops + [_location(kit, number) for number in numbers if group != "troops"]


def _troop(kit: Kit, face: str) -> Scene:
    return _on_paper(troop_face(face, kit), 250, 350, kit.words.name(face))


def _location(kit: Kit, number: int) -> Scene:
    return _on_paper(location_face(number, kit), 352, 252, kit.words.name(f"location-{number}"))


def _on_paper(face: tuple[Shape, ...], width: int, height: int, name: str) -> Scene:
    card = Group((Rect(0, 0, width, height, "#fff", BRASS, 1, 13), *face), _MARGIN, _MARGIN, _SCALE)
    return Scene(_SCALE * width + 2 * _MARGIN, _SCALE * height + 2 * _MARGIN, (card,), caption=name)
