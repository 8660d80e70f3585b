"""Scenes on a live canvas. All use of ipycanvas's private names is in this file."""

import json
import re
from collections.abc import Callable
from functools import lru_cache
from hashlib import sha256
from importlib.resources import files
from math import radians, tau
from threading import Lock
from typing import TypeAlias

from ipycanvas import Canvas
from ipycanvas.canvas import COMMANDS, _CanvasManager
from ipywidgets import Image as ImageWidget
from ipywidgets import Layout, Output, VBox

from tablebook_rules.engine.text.pictures import Picture

from .board import TALL_WIDTH
from .shapes import (
    SANS,
    SERIF,
    Circle,
    Group,
    Image,
    Path,
    Rect,
    Scene,
    Shape,
    Spot,
    Text,
    path_steps,
)

# One or more commands as JSON. Most of a frame is like the last, so its text is kept.
_Command: TypeAlias = str

_to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
# A tall scene grows to fill a phone, whose pixels are fine.
_SHARPNESS, _TALL_SHARPNESS, _TALL_AT_MOST = 2, 3, 440
# A picture's shorter side in the browser, and the most that its longer side may be.
_SHORT_SIDE, _LONG_SIDE = 256, 1024
# Commands serve every board, so they name a picture by a mark that JSON itself never holds.
_MARK = re.compile("\0([^\0]*)\0")
_MARKED: dict[str, Picture] = {}
_STEPS = {
    "M": "moveTo",
    "L": "lineTo",
    "Q": "quadraticCurveTo",
    "C": "bezierCurveTo",
    "Z": "closePath",
}

_SCRIPT = (files(__package__) / "canvas.js").read_text("utf-8")
# What canvas.js reports, and whether that asks for tall scenes.
_SHAPES = {"tall": True, "wide": False}


def page_script(code: str) -> Output:
    """An unseen widget that runs our own JavaScript when it is shown."""
    script = {"application/javascript": code, "text/plain": ""}
    output = {"output_type": "display_data", "data": script, "metadata": {}}
    return Output(outputs=(output,), layout=Layout(display="none"))


class _Manager(_CanvasManager):  # type: ignore[misc]
    def _send_custom(self, frame: str) -> None:
        data = frame.encode(errors="replace")
        self.send({"shape": [len(data)], "dtype": "uint8"}, buffers=[data])


class _Loaded:
    """A picture, sent once and kept on an unseen canvas.

    A frame that drew the image itself would wait for it, and so mingle with the next frame.
    """

    def __init__(self, picture: Picture, on_ready: Callable[[], None]) -> None:
        self._on_ready = on_ready
        self._image = ImageWidget(value=picture.uri.encode(), format="url")
        self._manager = _Manager()
        width, height = (
            round(min(_SHORT_SIDE * max(1, stretch), _LONG_SIDE))
            for stretch in (picture.aspect, 1 / picture.aspect)
        )
        self._canvas = Canvas(
            width=width, height=height, sync_image_data=True, _canvas_manager=self._manager
        )
        self.name = f"IPY_MODEL_{self._canvas.model_id}"
        self._canvas.on_client_ready(self._load)
        self._canvas.observe(self._loaded, "image_data")

    def _load(self) -> None:
        box = 0, 0, self._canvas.width, self._canvas.height
        commands = (
            _command("switchCanvas", self.name),
            _command("clearRect", *box),
            _command("drawImage", f"IPY_MODEL_{self._image.model_id}", *box),
        )
        self._manager._send_custom(f"[{','.join(commands)}]")

    def _loaded(self, _change: object) -> None:
        """The pixels come back only as a signal. Forgotten, they come again after a reload."""
        if self._canvas.image_data is not None:
            self._canvas.set_trait("image_data", None)
            self._on_ready()

    def close(self) -> None:
        for widget in (self._image, self._canvas):
            widget.close()
            widget.layout.close()
        self._manager.close()


class Surface:
    """A canvas that shows one scene at a time, and reports clicks on its spots.

    ipycanvas hides an exception raised by `on_click`, so the caller should catch and show it.
    """

    def __init__(self, on_click: Callable[[Spot], None]) -> None:
        self.scene = Scene(1, 1)
        self._on_click = on_click
        self._lock = Lock()
        self._pictures: dict[str, _Loaded] = {}
        # With the shared manager, a board is blank after a reload and in Voila.
        self._manager = _Manager()
        self._canvas = Canvas(
            width=1,
            height=1,
            layout=Layout(width="100%", height="auto", margin="0"),
            _canvas_manager=self._manager,
        )
        self._canvas.add_class("tb-board")
        self._canvas.on_client_ready(self._repaint)
        self._canvas.on_mouse_down(
            lambda x, y: self.click(x / self._sharpness, y / self._sharpness)
        )
        self._script = page_script(_SCRIPT)
        self.widget = VBox([self._canvas, self._script], layout=Layout(width="100%"))

    @property
    def is_tall(self) -> bool:
        return self.scene.width == TALL_WIDTH

    @property
    def _sharpness(self) -> int:
        return _TALL_SHARPNESS if self.is_tall else _SHARPNESS

    def paint(self, scene: Scene) -> None:
        """Show this scene, in one message."""
        self.scene = scene
        self._repaint()

    def click(self, x: float, y: float) -> None:
        """Act on a click at this point of the scene."""
        if spot := self.scene.spot_at(x, y):
            self._on_click(spot)

    def on_report(self, listener: Callable[[str], None]) -> None:
        """Hear what a script in the page sends as a key. Real keys never reach the canvas."""
        self._canvas.on_key_down(lambda key, *_keys: None if key in _SHAPES else listener(key))

    def on_shape(self, listener: Callable[[bool], None]) -> None:
        """Hear whether the page has room only for tall scenes."""
        self._canvas.on_key_down(
            lambda key, *_keys: listener(_SHAPES[key]) if key in _SHAPES else None
        )

    def close(self) -> None:
        for widget in (self.widget, self._script, self._canvas):
            widget.close()
            widget.layout.close()
        self._manager.close()
        for picture in self._pictures.values():
            picture.close()

    def _picture(self, mark: re.Match[str]) -> str:
        if mark[1] not in self._pictures:
            self._pictures[mark[1]] = _Loaded(_MARKED[mark[1]], self._repaint)
        return self._pictures[mark[1]].name

    def _repaint(self) -> None:
        with self._lock:
            if self._canvas.comm is None:
                return
            scene, sharpness = self.scene, self._sharpness
            width, height = round(scene.width * sharpness), round(scene.height * sharpness)
            with self._canvas.hold_sync():
                self._canvas.width, self._canvas.height = width, height
            self.widget.layout.max_width = f"{_TALL_AT_MOST if self.is_tall else scene.width:g}px"
            # The browser may be new since the last frame, so each frame names its canvas.
            frame = [
                _command("switchCanvas", f"IPY_MODEL_{self._canvas.model_id}"),
                _command("setTransform", sharpness, 0, 0, sharpness, 0, 0),
                _command("clearRect", 0, 0, width, height),
                _set("line_cap", "round"),
                _set("line_join", "round"),
                *[_drawn(shape, 1) for shape in scene.shapes],
            ]
            self._manager._send_custom(_MARK.sub(self._picture, f"[{','.join(frame)}]"))


def _command(name: str, *arguments: str | float) -> _Command:
    rounded = (round(each, 4) if isinstance(each, float) else each for each in arguments)
    return _to_json([COMMANDS[name], list(rounded)])


def _set(name: str, value: str | float) -> _Command:
    return _command("set", Canvas.ATTRS[name], value)


_SAVE, _RESTORE = _command("save"), _command("restore")


@lru_cache(maxsize=4096)
def _drawn(shape: Shape, opacity: float) -> _Command:
    if isinstance(shape, Image):
        mark = sha256(shape.picture.uri.encode()).hexdigest()
        _MARKED[mark] = shape.picture
        draw = _command("drawImage", mark, *shape.uncropped).replace(mark, f"\0{mark}\0")
        return ",".join([_SAVE, *_commands(shape.box), _command("clip"), draw, _RESTORE])
    if not isinstance(shape, Group):
        return ",".join(_commands(shape))
    commands = [_SAVE, _command("transform", shape.scale, 0, 0, shape.scale, shape.x, shape.y)]
    if shape.angle:
        commands.append(_command("rotate", radians(shape.angle)))
    if shape.opacity != 1:
        commands.append(_set("global_alpha", opacity * shape.opacity))
    commands += [_drawn(part, opacity * shape.opacity) for part in shape.shapes]
    return ",".join([*commands, _RESTORE])


def _commands(shape: Rect | Circle | Path | Text) -> tuple[_Command, ...]:
    if isinstance(shape, Text):
        weight, family = "bold " if shape.bold else "", SERIF if shape.serif else SANS
        return (
            _set("font", f"{weight}{shape.size:g}px {family}"),
            _set("text_align", "center" if shape.anchor == "middle" else shape.anchor),
            _set("fill_style", shape.fill),
            _command("fillText", shape.text, shape.x, shape.baseline),
        )
    if isinstance(shape, Rect) and shape.fill and not (shape.stroke or shape.radius):
        box = shape.x, shape.y, shape.width, shape.height
        return _set("fill_style", shape.fill), _command("fillRect", *box)
    commands = [_command("beginPath"), *_outline(shape)]
    if shape.fill:
        commands += _set("fill_style", shape.fill), _command("fill")
    if shape.stroke:
        commands += _set("stroke_style", shape.stroke), _set("line_width", shape.line)
        commands.append(_command("stroke"))
    return tuple(commands)


def _outline(shape: Rect | Circle | Path) -> list[_Command]:
    if isinstance(shape, Circle):
        return [_command("arc", shape.x, shape.y, shape.radius, 0, tau)]
    if isinstance(shape, Path):
        return [_command(_STEPS[letter], *numbers) for letter, numbers in path_steps(shape.d)]
    left, top, right, bottom = shape.x, shape.y, shape.x + shape.width, shape.y + shape.height
    radius = min(shape.radius, shape.width / 2, shape.height / 2)
    if radius <= 0:
        return [_command("rect", left, top, shape.width, shape.height)]
    return [
        _command("moveTo", left + radius, top),
        _command("arcTo", right, top, right, bottom, radius),
        _command("arcTo", right, bottom, left, bottom, radius),
        _command("arcTo", left, bottom, left, top, radius),
        _command("arcTo", left, top, right, top, radius),
    ]
