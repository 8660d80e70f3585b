"""What a notebook shows: a box of widgets, which a Frame works."""

from typing import Any, TypeVar
from weakref import WeakSet

import ipywidgets as widgets

from tablebook_widgets.drawing import Scene, to_img

from .frame import Frame, release

P = TypeVar("P", bound="Panel")


class Panel(widgets.VBox):  # type: ignore[misc]
    """Panels are public, so all that they share is on `_ui`, which they hand to their parts."""

    def __init__(self, language: str | None) -> None:
        super().__init__()
        self._ui = Frame(language, self._draw)
        self._nested: WeakSet[Panel] = WeakSet()
        self.add_class("tb")

    def refresh(self) -> None:
        """Draw again, as after changing the game from another cell."""
        self._ui.refresh()

    def _draw(self) -> None:
        raise NotImplementedError

    def _still(self) -> Scene | None:
        """The picture to show where there is no kernel."""
        return self._ui.still()

    def _nest(self, inner: P) -> P:
        """Take in a panel, which then shares this one's language and closes with it."""
        self._ui.join(inner._ui)
        self._nested.add(inner)
        return inner

    def close(self) -> None:
        """Release every widget in this one."""
        for inner in self._nested:
            inner.close()
        self._ui.close()
        release(self)
        super().close()

    def __del__(self) -> None:
        """ipywidgets holds every open widget, so this one is closed already, or was never made."""

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle: dict[str, Any] = super()._repr_mimebundle_(**options)
        scene = self._still()
        return bundle | ({"text/html": to_img(scene)} if scene else {})

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: run this cell to use it>"


def frame_of(panel: Panel) -> Frame:
    return panel._ui
