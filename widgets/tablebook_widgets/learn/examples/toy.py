"""A picture with a few knobs, for trying one rule out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from tablebook_widgets.base.frame import set_choices
from tablebook_widgets.base.markup import render
from tablebook_widgets.base.panel import Panel
from tablebook_widgets.drawing import Scene, Spot


@dataclass(frozen=True)
class Knob:
    """A menu. `values` gives its (label, value) pairs in the current language."""

    label: str
    values: Callable[[], Sequence[tuple[str, str]]]
    start: str


@dataclass(frozen=True)
class Toy:
    """`draw` takes the knobs' values. A spot with the focus "knob=value" turns that knob."""

    knobs: Mapping[str, Knob]
    draw: Callable[[Mapping[str, str]], Scene]
    draw_tall: Callable[[Mapping[str, str]], Scene] | None = None


class ToyPanel(Panel):
    def __init__(self, toy: Toy, language: str | None = None) -> None:
        super().__init__(language)
        self._toy = toy
        self._values = {name: knob.start for name, knob in toy.knobs.items()}
        ui = self._ui
        self._menus = {
            name: ui.menu(knob.label, partial(self._values.__setitem__, name))
            for name, knob in toy.knobs.items()
        }
        self._picture, self._caption = ui.surface(self._click), ui.html()
        knobs = ui.bar(*self._menus.values())
        self.children = [knobs, self._picture.widget, self._caption, ui.notice_box, ui.style]
        self.refresh()

    def _click(self, spot: Spot) -> None:
        name, _equals, value = (spot.focus or "").partition("=")
        if name in self._values:
            self._values[name] = value

    def _draw(self) -> None:
        for name, menu in self._menus.items():
            set_choices(menu, self._toy.knobs[name].values(), self._values[name])
        draw = (self._ui.tall and self._toy.draw_tall) or self._toy.draw
        self._picture.paint(draw(self._values))
        self._caption.value = render("hint", text=self._picture.scene.caption)

    def _still(self) -> Scene:
        return self._picture.scene

    def __repr__(self) -> str:
        return "<Example: run this cell to use it>"
