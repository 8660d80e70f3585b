"""A view's map and pieces. A game may have other parts by those names, which are left alone."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tablebook_rules.engine.text.colours import is_colour_code

from .contents import entries

_Number = Annotated[float, Field(ge=-1e9, le=1e9)]


class MapPart(BaseModel):
    shape: Literal["squares", "hexes", "track", "ring", "places"]
    spaces: Annotated[list[str], Field(min_length=1, max_length=700)]
    links: list[tuple[str, str]]
    at: dict[str, tuple[_Number, _Number]]
    picture: str | None
    labels: dict[str, str]
    colours: dict[str, str]

    def is_sound(self) -> bool:
        spaces, is_tiled = set(self.spaces), self.shape in ("squares", "hexes")
        if is_tiled and any(abs(n) > 60 for point in self.at.values() for n in point):
            return False
        return (
            (self.at.keys() == spaces or not (self.at or is_tiled))
            and (self.shape != "places" or len(spaces) <= 100)
            and all(spaces.issuperset(link) for link in self.links)
            and all(map(is_colour_code, self.colours.values()))
        )


class PiecePart(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    kind: str | None
    owner: str | None
    at: str | None
    face_down: bool

    @property
    def looks(self) -> tuple[str, str, bool]:
        return self.owner or "", self.kind or "", self.face_down


def map_in(state: Mapping[str, Any]) -> MapPart | None:
    try:
        found = MapPart.model_validate(state.get("map"))
    except ValidationError:
        return None
    return found if found.is_sound() else None


def pieces_in(state: Mapping[str, Any]) -> list[PiecePart]:
    try:
        found = [
            PiecePart.model_validate({**entries(piece), "name": name})
            for name, piece in entries(state.get("pieces")).items()
        ]
    except ValidationError:
        return []
    return sorted(found, key=lambda piece: (piece.looks, piece.name))
