"""The kernel's end of demo.js: the page's address, and what the visitor's browser keeps."""

from collections.abc import Callable, Iterable, Mapping
from importlib.resources import files
from typing import Any, TypeVar

import ipywidgets as widgets
from markupsafe import Markup
from pydantic import BaseModel, Field, ValidationError

from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import N_, _
from tablebook_widgets.base.frame import Frame, show

M = TypeVar("M", bound=BaseModel)

# The characters in one item, and what goes either way in place of a longer one. demo.js has both.
_MOST, _TOO_LONG = 250_000, "!"
_ITEM = Markup('<i data-key="{}" data-text="{}"></i>')
_UNOPENED = Markup('<i data-key="{}"></i>')
_ADDRESS = Markup('<i data-visit="{}" data-address="{}" data-language="{}"></i>')
_ALARMS = Markup(
    '<div class="tb-alarm tb-if-unkept" role="status">{unkept}</div>'
    '<div class="tb-alarm tb-if-lost" role="alert"><b>{lost}</b>'
    '<p class="tb-if-kept">{kept}</p><p class="tb-if-silent">{silent}</p>'
    '<button class="tb-reconnect">{again}</button></div>'
)
_WORDS = {
    "unkept": N_(
        "This browser cannot keep your place, so reloading or closing this page may lose the "
        "game. Download it to keep it."
    ),
    "lost": N_("The connection was lost."),
    "kept": N_("Your place is kept in this browser."),
    "silent": N_(
        "The server does not answer. Check your network and try again, or open the link that "
        "brought you here."
    ),
    "again": N_("Reconnect"),
}
DAMAGED = N_("What this browser had kept of this page could not be read, so it starts afresh.")


class Visit(BaseModel):
    """The browser has come to an address. The first time, it brings what it has kept."""

    number: int = Field(ge=1)
    address: str = Field(max_length=200)
    languages: list[str] = Field(default=[], max_length=50)
    kept: dict[str, str] = {}


class Browser:
    def __init__(self, ui: Frame, keys: Iterable[str], on_visit: Callable[[Visit], None]) -> None:
        self._on_visit = on_visit
        self._kept: dict[str, str] = {}
        # In JupyterLab no visit ever comes: the kernel outlasts the page there.
        self.visits = 0
        self.found_damage = False
        # One widget an item, so that only what has changed is sent.
        self._items = {key: ui.html() for key in keys}
        for key, item in self._items.items():
            item.value = str(_UNOPENED.format(key))
        self._address, self.alarms = ui.html(), ui.html("tb-alarms")
        self._address.value = str(_ADDRESS.format(0, "", ui.language))
        inbox = ui.control(widgets.Text(), "", self._hear)
        self.widget: Any = ui.column(inbox, *self._items.values(), self._address, look="tb-browser")
        show(self.widget, False)
        self.script = ui.page_script("demo.js", files(__package__))

    def _hear(self, message: str) -> None:
        try:
            visit = Visit.model_validate_json(message)
        except ValidationError:
            raise TablebookError(_(DAMAGED)) from None
        self.visits = visit.number
        self._kept |= {key: text for key, text in visit.kept.items() if key in self._items}
        self._on_visit(visit)

    def item(self, key: str) -> str:
        """As it came. It is empty if there was none."""
        text = self._kept.get(key, "")
        return text if len(text) <= _MOST else _TOO_LONG

    def recall(self, key: str, shape: type[M], use: Callable[[M], object]) -> bool:
        """Put an item to use, once, if there is one. False if it was damaged."""
        text, self._kept[key] = self.item(key), ""
        try:
            if text:
                use(shape.model_validate_json(text))
        # Whatever it raises it would raise after every reload, and so lock the visitor out.
        except Exception:
            self.found_damage = True
            return False
        return True

    def keep(self, address: str, language: str, items: Mapping[str, str]) -> None:
        """An empty item is forgotten, and one that is not given stays as it is."""
        for key, text in items.items():
            fitting = text if len(text) <= _MOST else _TOO_LONG
            self._items[key].value = str(_ITEM.format(key, fitting))
        self._address.value = str(_ADDRESS.format(self.visits, address, language))

    def draw(self) -> None:
        if self.visits:
            self.alarms.value = str(_ALARMS.format(**{k: _(text) for k, text in _WORDS.items()}))
