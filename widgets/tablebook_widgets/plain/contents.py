"""What a plain board finds in a view. A game may shape its own parts, so odd ones are left out."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import isfinite
from typing import Any

from tablebook_rules.engine.core.seats import SEATS
from tablebook_rules.engine.text.phrases import Words


@dataclass(frozen=True)
class Pile:
    """A zone as the viewer knows it: None is a card face down."""

    title: str
    owner: str | None
    faces: list[str | None]
    name: str

    @property
    def label(self) -> str:
        return f"{self.title} · {len(self.faces)}" if len(self.faces) > 1 else self.title


def entries(part: object) -> Mapping[str, Any]:
    return part if isinstance(part, Mapping) else {}


def numbers_in(part: object) -> dict[str, float]:
    found = entries(part).items()
    return {key: n for key, n in found if type(n) is int or (type(n) is float and isfinite(n))}


def titled(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")


def piles_in(state: Mapping[str, Any], words: Words) -> list[Pile]:
    piles = []
    for name, faces in entries(state.get("zones")).items():
        kind, _space, owner = name.rpartition(" ")
        if isinstance(faces, list) and name != "box":
            title = words.zone(name)
            is_owned = owner in SEATS and owner in entries(state.get("seats"))
            title = words.name(kind if is_owned else name) if title == name else title
            shown = [None if face is None else str(face) for face in faces]
            piles.append(Pile(titled(title), owner if is_owned else None, shown, name))
    return piles
