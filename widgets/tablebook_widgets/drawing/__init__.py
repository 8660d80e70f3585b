"""One list of shapes with two back ends: `svg` for pictures, `canvas` for play.

`canvas` is not imported here, so that a picture needs no widgets.
"""

from .board import TALL_TEXT, TALL_WIDTH, Board, Seen
from .shapes import Circle, Group, Image, Path, Rect, Scene, Shape, Spot, Text
from .sketch import Sketch
from .svg import to_img, to_svg

__all__ = [
    "TALL_TEXT",
    "TALL_WIDTH",
    "Board",
    "Circle",
    "Group",
    "Image",
    "Path",
    "Rect",
    "Scene",
    "Seen",
    "Shape",
    "Sketch",
    "Spot",
    "Text",
    "to_img",
    "to_svg",
]
