"""Scenes as SVG, for pages with no kernel behind them."""

import re
from base64 import b64encode
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from itertools import islice
from zlib import crc32

from .shapes import SANS, SERIF, Circle, Group, Image, Path, Rect, Scene, Shape, Text

# XML has no way to write these, even escaped.
UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_svg(scene: Scene) -> str:
    """The scene as one SVG document. Equal scenes give equal text."""
    parts: dict[str, str] = {}
    return _document(scene, "".join(_element(shape, 1, parts) for shape in scene.shapes), parts)


class Flipbook:
    """Many scenes of one size, with each shape that they share written once."""

    def __init__(self) -> None:
        self._parts: dict[str, str] = {}
        self._numbers: dict[Shape, int] = {}
        self._told = (0, 0)

    def __len__(self) -> int:
        return len(self._numbers)

    def add(self, scene: Scene) -> list[int]:
        """The scene, as places in the list of shapes."""
        return [self._numbers.setdefault(shape, len(self._numbers)) for shape in scene.shapes]

    def written(self, like: Scene) -> tuple[str, list[str]]:
        """An SVG document that ends in an empty group, and the shapes that may be put in it."""
        shapes = [_element(shape, 1, self._parts) for shape in self._numbers]
        return _document(like, "<g></g>", self._parts), shapes

    def fresh(self) -> tuple[str, list[str]]:
        """The definitions and the shapes that have been added since this was last called."""
        parts, numbers = self._told
        shapes = [_element(shape, 1, self._parts) for shape in islice(self._numbers, numbers, None)]
        self._told = len(self._parts), len(self._numbers)
        return _defs(islice(self._parts.items(), parts, None)), shapes


def _defs(parts: Iterable[tuple[str, str]]) -> str:
    return "".join(f'<g id="{name}">{part}</g>' for part, name in parts)


def _document(scene: Scene, body: str, parts: dict[str, str]) -> str:
    defs = _defs(parts.items())
    width, height = _number(scene.width), _number(scene.height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" fill="none" stroke-linecap="round" '
        f'stroke-linejoin="round" text-anchor="middle" font-family="{SANS}">'
        f"<title>{_escape(scene.caption)}</title><style>.s{{font-family:{SERIF}}}</style>"
        f"<defs>{defs}</defs>{body}</svg>"
    )


def to_img(scene: Scene) -> str:
    """The scene as an HTML image, which shows even in an untrusted notebook."""
    data = b64encode(to_svg(scene).encode()).decode()
    return (
        f'<img src="data:image/svg+xml;base64,{data}" alt="{_escape(scene.caption)}" '
        f'width="{_number(scene.width)}" style="max-width:100%;height:auto">'
    )


def _element(shape: Shape, opacity: float, parts: dict[str, str]) -> str:
    if isinstance(shape, Group):
        return _group(shape, opacity, parts)
    return _image(shape, opacity, parts) if isinstance(shape, Image) else _plain(shape)


# Most shapes are the same from one scene to the next, and from one seat's to another's.
@lru_cache(maxsize=8192)
def _plain(shape: Rect | Circle | Path | Text) -> str:
    if isinstance(shape, Text):
        return _text(shape)
    paint = _attributes(fill=shape.fill, stroke=shape.stroke)
    if shape.stroke and shape.line != 1:
        paint += _attributes(stroke_width=shape.line)
    match shape:
        case Rect(x, y, width, height):
            radius = min(shape.radius, width / 2, height / 2)
            return f"<rect{_attributes(x=x, y=y, width=width, height=height, rx=radius)}{paint}/>"
        case Circle(x, y, radius):
            return f"<circle{_attributes(cx=x, cy=y, r=radius)}{paint}/>"
        case Path(d):
            return f"<path{_attributes(d=d)}{paint}/>"


def _image(image: Image, opacity: float, parts: dict[str, str]) -> str:
    """Written once, however often it shows. As an image, an SVG can neither run nor fetch."""
    picture, box = image.picture, _element(image.box, 1, parts)
    size = _attributes(width=100 * picture.aspect, height=100)
    name = parts.setdefault(f'<image href="{picture.uri}"{size}/>', f"p{len(parts)}")
    clip = f"pc{crc32(box.encode()):x}"
    parts.setdefault(f'<clipPath id="{clip}">{box}</clipPath>', f"p{len(parts)}")
    x, y, _width, height = image.uncropped
    moves = f"translate({_number(x)} {_number(y)})scale({height / 100:.4g})"
    use = f'<use href="#{name}" transform="{moves}"/>'
    return f'<g clip-path="url(#{clip})" opacity="{_number(opacity)}">{use}</g>'


def _text(text: Text) -> str:
    attributes = _attributes(
        x=text.x,
        y=text.baseline,
        font_size=text.size,
        fill=text.fill,
        text_anchor=None if text.anchor == "middle" else text.anchor,
        font_weight="bold" if text.bold else None,
    )
    serif = ' class="s"' if text.serif else ""
    return f"<text{attributes}{serif}>{_escape(text.text)}</text>"


def _group(group: Group, opacity: float, parts: dict[str, str]) -> str:
    opacity *= group.opacity
    body = "".join([_element(shape, opacity, parts) for shape in group.shapes])
    fade = opacity if group.opacity != 1 else None
    attributes = _placing(group.x, group.y, group.angle, group.scale, fade)
    if len(body) < 100:
        return f"<g{attributes}>{body}</g>"
    # Cards and icons recur, so each is written once.
    name = parts.setdefault(body, f"p{len(parts)}")
    return f'<use href="#{name}"{attributes}/>'


@lru_cache(maxsize=4096)
def _placing(x: float, y: float, angle: float, scale: float, opacity: float | None) -> str:
    moves = f"translate({_number(x)} {_number(y)})" if x or y else ""
    moves += f"rotate({_number(angle)})" if angle else ""
    moves += f"scale({scale:.4g})" if scale != 1 else ""
    fade = None if opacity is None else _number(opacity)
    return _attributes(transform=moves, fill_opacity=fade, stroke_opacity=fade)


def _attributes(**values: str | float | None) -> str:
    return "".join(
        f' {name.replace("_", "-")}="{_escape(v) if isinstance(v, str) else _number(v)}"'
        for name, v in values.items()
        if v
    )


def _number(value: float) -> str:
    return f"{round(value, 2) + 0:g}"


def _escape(text: str) -> str:
    return escape(UNWRITABLE.sub("\ufffd", text))
