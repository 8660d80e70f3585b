"""The workings of a panel: its controls, language and notice, and callbacks that fail aloud."""

import os
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from importlib.resources.abc import Traversable
from threading import RLock
from typing import Any
from weakref import WeakSet

import ipywidgets as widgets

from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import LANGUAGES, N_, _, current_language, speaking
from tablebook_widgets.drawing import Scene, Spot
from tablebook_widgets.drawing.canvas import Surface, page_script

from .markup import render

Action = Callable[..., object]
# The type of what uploads.js sends in place of a file that Jupyter would drop.
_TOO_LARGE = "tablebook/too-large"


def show(widget: Any, shown: bool) -> None:
    widget.layout.display = None if shown else "none"


def show_only(pages: Iterable[Any], open_page: Any) -> None:
    """Hide the others first. Each change is its own message, and two pages at once would jump."""
    for page in sorted(pages, key=lambda page: page is open_page):
        show(page, page is open_page)


def set_look(widget: Any, look: str, on: bool) -> None:
    (widget.add_class if on else widget.remove_class)(look)


def set_choices(menu: Any, options: Sequence[tuple[str, Any]], value: Any) -> None:
    """Fill a dropdown, telling the browser only what has changed."""
    if tuple(menu.options) != tuple(options):
        menu.options = tuple(options)
    menu.value = value


def _plain_notice(text: str, tone: str, rule: str) -> str:
    return render("notice", text=text, tone=tone)


class Frame:
    """Its widgets are made once and then only updated, since rebuilt ones leak."""

    def __init__(self, language: str | None, draw: Callable[[], None]) -> None:
        self.parts: list[Any] = []
        self._draw, self.is_open = draw, True
        self.notice_html = _plain_notice
        self.still: Callable[[], Scene | None] = lambda: None
        self.on_language: Callable[[], None] = lambda: None
        # Called after a callback of this panel, or of any that it is joined to.
        self.on_change: Callable[[], None] = lambda: None
        with speaking(language):
            self.language = current_language()
        self.labels: list[tuple[Any, str, str]] = []
        self.lock = RLock()
        self.drawing = False
        # Whether the page is narrow, so that boards should be drawn tall.
        self.tall = False
        self.notice: tuple[str, str, str] | None = None
        self.notice_shown: tuple[str, str, str] | None = None
        self._family: WeakSet[Frame] = WeakSet([self])
        self._languages: Any = None
        self.style, self.notice_box = self.html("tb-aside"), self.html()
        self.add_style("style.css", files(__package__))

    def add_style(self, name: str, folder: Traversable) -> None:
        self.style.value += f"<style>{(folder / name).read_text('utf-8')}</style>"

    def page_script(self, name: str, folder: Traversable) -> Any:
        return self.own(page_script((folder / name).read_text("utf-8")))

    def refresh(self) -> None:
        with self.lock, speaking(self.language):
            self.drawing = True
            try:
                for widget, trait, message in self.labels:
                    setattr(widget, trait, _(message))
                if self._languages is not None:
                    self._languages.value = self.language
                self._draw()
                self._draw_notice()
            finally:
                self.drawing = False

    def _draw_notice(self) -> None:
        self.notice_shown = self.notice
        show(self.notice_box, self.notice is not None)
        self.notice_box.value = self.notice_html(*self.notice) if self.notice else ""

    def say(self, text: str, tone: str = "news", rule: str = "") -> None:
        self.notice = (text, tone, rule)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Make a change, in the panel's language and on one thread at a time, then redraw."""
        with self.lock, speaking(self.language):
            self.notice = None
            yield
            self.refresh()

    def safely(self, action: Action, *arguments: Any, keep_notice: bool = False) -> None:
        """Run a callback. Jupyter hides its errors, so they are shown here."""
        with self.lock, speaking(self.language):
            if self.drawing or not self.is_open:
                return
            self.notice = self.notice if keep_notice else None
            try:
                try:
                    action(*arguments)
                except TablebookError as error:
                    self.say(str(error), "trouble")
                self.refresh()
                for frame in list(self._family):
                    frame.on_change()
            except Exception as error:
                cause = traceback.format_exception_only(error)[-1].strip()
                self.say(_("Something went wrong: {cause}").format(cause=cause), "trouble")
                self._draw_notice()
                if os.environ.get("TABLEBOOK_RAISE"):
                    raise

    def own(self, widget: Any, *classes: str) -> Any:
        self.parts.append(widget)
        for name in classes:
            widget.add_class(name)
        return widget

    def labelled(self, widget: Any, label: str, trait: str = "description") -> Any:
        if label:
            self.labels.append((widget, trait, label))
        return widget

    def html(self, *classes: str) -> Any:
        return self.own(widgets.HTML(), *classes)

    def bar(self, *children: Any) -> Any:
        return self.own(widgets.HBox(children), "tb-bar")

    def column(self, *children: Any, look: str = "tb-column") -> Any:
        return self.own(widgets.VBox(children), look)

    def button(self, label: str, action: Action, *classes: str) -> Any:
        button = self.own(widgets.Button(), *classes)
        button.on_click(lambda _button: self.safely(action))
        return self.labelled(button, label)

    def control(self, widget: Any, label: str, action: Action | None, *classes: str) -> Any:
        """Adopt a widget with a value. `action` hears what people set it to, not redraws."""
        if action is not None:
            widget.observe(lambda change: self.safely(action, change["new"]), "value")
        return self.labelled(self.own(widget, *classes), label)

    def menu(self, label: str, action: Action | None, *classes: str) -> Any:
        return self.control(widgets.Dropdown(), label, action, *classes)

    def field(self, hint: str, on_enter: Action) -> Any:
        field = self.labelled(self.own(widgets.Text(), "tb-grow"), hint, "placeholder")
        field.on_msg(lambda _field, message, _buffers: self._on_enter(message, on_enter))
        return field

    def _on_enter(self, message: dict[str, Any], action: Action) -> None:
        if message.get("event") == "submit":
            self.safely(action)

    def uploader(self, kinds: str, on_upload: Callable[[bytes, str], object]) -> Any:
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
        self.labelled(button, N_("Upload"), "tooltip")
        self.control(button, N_("Upload"), receive)
        return self.bar(button, self.page_script("uploads.js", files(__package__)))

    def surface(self, on_click: Callable[[Spot], object]) -> Surface:
        surface: Surface = self.own(Surface(lambda spot: self.safely(on_click, spot)))
        surface.on_shape(self._reshape)
        return surface

    def _reshape(self, tall: bool) -> None:
        if tall != self.tall:
            self.safely(setattr, self, "tall", tall, keep_notice=True)

    def language_menu(self) -> Any:
        names = [(name, code) for code, name in LANGUAGES.items()]
        menu = self._languages = widgets.Dropdown(options=names, value=self.language)
        return self.control(menu, N_("Language"), self.all_speak, "tb-unlabelled", "tb-right")

    def join(self, inner: "Frame") -> None:
        """Take in the frame of a panel inside this one. Any language menu then serves them all."""
        for frame in list(inner._family):
            self._family.add(frame)
            frame._family = self._family

    def all_speak(self, language: str) -> None:
        self._speak(language)
        for frame in set(self._family) - {self}:
            frame.safely(frame._speak, language)

    def _speak(self, language: str) -> None:
        self.language = language
        self.on_language()

    def close(self) -> None:
        self.is_open = False
        for part in self.parts:
            release(part)
            part.close()
        self.parts = []


def release(widget: Any) -> None:
    """A widget's layout and style are widgets too, which closing it leaves open."""
    for helper in (getattr(widget, "layout", None), getattr(widget, "style", None)):
        if helper is not None:
            helper.close()
