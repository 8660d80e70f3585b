"""What every Tablebook widget shares: style, language, safe callbacks and cleaning up."""

import os
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.resources.abc import Traversable
from threading import RLock
from typing import Any, TypeVar
from weakref import WeakSet

import ipywidgets as widgets

from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import LANGUAGES, N_, _, current_language, speaking
from tablebook_widgets.drawing import Scene, Spot, to_img
from tablebook_widgets.drawing.canvas import Surface, page_script

from .markup import TEMPLATES, render

Action = Callable[..., object]
P = TypeVar("P", bound="Panel")
# The type of what uploads.js sends in place of a file that Jupyter would drop.
_TOO_LARGE = "tablebook/too-large"


def show(widget: Any, shown: bool) -> None:
    widget.layout.display = None if shown else "none"


def set_look(widget: Any, look: str, on: bool) -> None:
    (widget.add_class if on else widget.remove_class)(look)


def set_choices(menu: Any, options: Sequence[tuple[str, Any]], value: Any) -> None:
    """Fill a dropdown, telling the browser only what has changed."""
    if tuple(menu.options) != tuple(options):
        menu.options = tuple(options)
    menu.value = value


class Panel(widgets.VBox):  # type: ignore[misc]
    """Its widgets are made once and then only updated, since rebuilt ones leak."""

    def __init__(self, language: str | None) -> None:
        self._parts: list[Any] = []
        super().__init__()
        with speaking(language):
            self._language = current_language()
        self._labels: list[tuple[Any, str, str]] = []
        self._lock = RLock()
        self._drawing = False
        self._notice: tuple[str, str, str] | None = None
        self._notice_shown: tuple[str, str, str] | None = None
        self._family: WeakSet[Panel] = WeakSet([self])
        self._languages: Any = None
        self.add_class("tb")
        self._style, self._notice_box = self._html("tb-aside"), self._html()
        self._add_style("style.css")

    def _add_style(self, name: str, folder: Traversable = TEMPLATES) -> None:
        self._style.value += f"<style>{(folder / name).read_text('utf-8')}</style>"

    def _page_script(self, name: str) -> Any:
        return self._own(page_script((TEMPLATES / name).read_text("utf-8")))

    def refresh(self) -> None:
        """Draw again, as after changing the game from another cell."""
        with self._lock, speaking(self._language):
            self._drawing = True
            try:
                for widget, trait, message in self._labels:
                    setattr(widget, trait, _(message))
                if self._languages is not None:
                    self._languages.value = self._language
                self._draw()
                self._draw_notice()
            finally:
                self._drawing = False

    def _draw(self) -> None:
        raise NotImplementedError

    def _still(self) -> Scene | None:
        """The picture to show where there is no kernel."""
        return None

    def _draw_notice(self) -> None:
        self._notice_shown = self._notice
        show(self._notice_box, self._notice is not None)
        self._notice_box.value = self._notice_html(*self._notice) if self._notice else ""

    def _notice_html(self, text: str, tone: str, rule: str) -> str:
        return render("notice", text=text, tone=tone)

    def _say(self, text: str, tone: str = "news", rule: str = "") -> None:
        self._notice = (text, tone, rule)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Make a change, in the panel's language and on one thread at a time, then redraw."""
        with self._lock, speaking(self._language):
            self._notice = None
            yield
            self.refresh()

    def _safely(self, action: Action, *arguments: Any, keep_notice: bool = False) -> None:
        """Run a callback. Jupyter hides its errors, so they are shown here."""
        with self._lock, speaking(self._language):
            if self._drawing or self.comm is None:
                return
            self._notice = self._notice if keep_notice else None
            try:
                try:
                    action(*arguments)
                except TablebookError as error:
                    self._say(str(error), "trouble")
                self.refresh()
            except Exception as error:
                cause = traceback.format_exception_only(error)[-1].strip()
                self._say(_("Something went wrong: {cause}").format(cause=cause), "trouble")
                self._draw_notice()
                if os.environ.get("TABLEBOOK_RAISE"):
                    raise

    def _own(self, widget: Any, *classes: str) -> Any:
        self._parts.append(widget)
        for name in classes:
            widget.add_class(name)
        return widget

    def _labelled(self, widget: Any, label: str, trait: str = "description") -> Any:
        if label:
            self._labels.append((widget, trait, label))
        return widget

    def _html(self, *classes: str) -> Any:
        return self._own(widgets.HTML(), *classes)

    def _bar(self, *children: Any) -> Any:
        return self._own(widgets.HBox(children), "tb-bar")

    def _column(self, *children: Any, look: str = "tb-column") -> Any:
        return self._own(widgets.VBox(children), look)

    def _button(self, label: str, action: Action, *classes: str) -> Any:
        button = self._own(widgets.Button(), *classes)
        button.on_click(lambda _button: self._safely(action))
        return self._labelled(button, label)

    def _control(self, widget: Any, label: str, action: Action | None, *classes: str) -> Any:
        """Adopt a widget with a value. `action` hears what people set it to, not redraws."""
        if action is not None:
            widget.observe(lambda change: self._safely(action, change["new"]), "value")
        return self._labelled(self._own(widget, *classes), label)

    def _menu(self, label: str, action: Action | None, *classes: str) -> Any:
        return self._control(widgets.Dropdown(), label, action, *classes)

    def _field(self, hint: str, on_enter: Action) -> Any:
        field = self._labelled(self._own(widgets.Text(), "tb-grow"), hint, "placeholder")
        field.on_msg(lambda _field, message, _buffers: self._on_enter(message, on_enter))
        return field

    def _on_enter(self, message: dict[str, Any], action: Action) -> None:
        if message.get("event") == "submit":
            self._safely(action)

    def _uploader(self, kinds: str, on_upload: Callable[[bytes, str], object]) -> Any:
        """A button that takes one file. `on_upload` gets its content and its name."""
        button = widgets.FileUpload(accept=kinds)

        def receive(uploads: tuple[Any, ...]) -> None:
            if uploads:
                button.value = ()  # so that the same file can be sent again
                name = uploads[0]["name"]
                if uploads[0]["type"] == _TOO_LARGE:
                    text = _(
                        "{name} was not uploaded: it is over 10 MB. "
                        "In a notebook, open it by its path instead."
                    )
                    raise TablebookError(text.format(name=name))
                on_upload(bytes(uploads[0]["content"]), name)

        # The style sheet shows the tooltip, because the widget adds "(0)" to its description.
        self._labelled(button, N_("Upload"), "tooltip")
        self._control(button, N_("Upload"), receive)
        return self._bar(button, self._page_script("uploads.js"))

    def _surface(self, on_click: Callable[[Spot], object]) -> Surface:
        surface: Surface = self._own(Surface(lambda spot: self._safely(on_click, spot)))
        return surface

    def _language_menu(self) -> Any:
        names = [(name, code) for code, name in LANGUAGES.items()]
        menu = self._languages = widgets.Dropdown(options=names, value=self._language)
        return self._control(menu, N_("Language"), self._all_speak, "tb-unlabelled", "tb-right")

    def _nest(self, inner: P) -> P:
        """Take in a panel that is shown inside this one. Any language menu then serves them all."""
        for panel in list(inner._family):
            self._family.add(panel)
            panel._family = self._family
        return inner

    def _all_speak(self, language: str) -> None:
        self._speak(language)
        for panel in set(self._family) - {self}:
            panel._safely(panel._speak, language)

    def _speak(self, language: str) -> None:
        self._language = language

    def close(self) -> None:
        """Release every widget in this one."""
        for part in (*self._parts, self):
            for helper in (getattr(part, "layout", None), getattr(part, "style", None)):
                if helper is not None:
                    helper.close()
            if part is not self:
                part.close()
        self._parts = []
        super().close()

    def __del__(self) -> None:
        """ipywidgets holds every open widget, so this one is closed already, or was never made."""

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle: dict[str, Any] = super()._repr_mimebundle_(**options)
        scene = self._still()
        return bundle | ({"text/html": to_img(scene)} if scene else {})

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: run this cell to use it>"
