"""The form's "Rewrite this rule": a cell to copy, beside its arguments and the verbs."""

from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from functools import cached_property
from importlib.resources import files
from inspect import signature
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

from tablebook.workshop.steps import verbs, what_it_does
from tablebook_rules.engine.authoring.lineage import steps_of
from tablebook_rules.engine.authoring.variants import standard
from tablebook_rules.engine.core.steps import Step
from tablebook_rules.engine.core.tabletop import Tabletop
from tablebook_rules.engine.play.game import table_of
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.library import new_game
from tablebook_rules.packs import part_of
from tablebook_widgets.base.frame import Frame, set_choices, show
from tablebook_widgets.base.markup import templates

from .starter import starter, steps_for

_KINDS = {
    int: N_("a whole number"),
    str: N_("text"),
    bool: N_("True or False"),
    NoneType: "None",
}
_NO_STEP = N_(
    "No step plays this rule, so there is nothing to rewrite. Change its numbers here, or write "
    "cards of your own."
)


class Rewriter:
    """It stays open from page to page. Its `button` goes above the page, where nothing moves it."""

    def __init__(self, ui: Frame, rules: Rules[Any]) -> None:
        self._rules, self._is_open = rules, False
        self._handles: Mapping[str, str] = part_of(rules.id, "handles") or {}
        self.button = ui.button("", self._toggle)
        self._steps = ui.menu(N_("Which step"), lambda _step: None)
        self._does, self._sheet = ui.html("tb-grow"), ui.html()
        script = ui.page_script("copy.js", files(__package__))
        self._top = ui.bar(self._steps, self._does, script)
        self.widget = ui.column(self._top, self._sheet).add_class("tb-house-block")
        self._macros: Any = templates(__package__, ".").get_template("rewriter.html").module

    def _toggle(self) -> None:
        self._is_open = not self._is_open

    def draw(self, rule: str, options: Mapping[str, Any]) -> None:
        self.button.description = _("Hide the cell") if self._is_open else _("Rewrite this rule")
        show(self.widget, self._is_open)
        if not self._is_open:
            return
        names = steps_for(self._rules, rule)
        show(self._steps, len(names) > 1)
        show(self._sheet, bool(names))
        if not names:
            self._does.value, self._sheet.value = self._macros.told(_(_NO_STEP)), ""
            return
        name = self._steps.value if self._steps.value in names else names[0]
        set_choices(self._steps, [(each, each) for each in names], name)
        step = steps_of(self._rules)[name]
        self._does.value = self._macros.told(_(what_it_does(step.function)))
        self._sheet.value = self._macros.sheet(
            starter(self._rules, name, options),
            list(self._arguments(step)),
            step,
            {
                call: does
                for call, does in verbs(self._rules).items()
                if step.asks or "yield" not in call
            },
        )

    def _arguments(self, step: Step) -> Iterator[tuple[str, str]]:
        for name, parameter in signature(step.function).parameters.items():
            if name == "table":
                yield name, _("the table, with {parts}").format(parts=self._table_parts)
            elif name != "self":
                yield name, _kind(parameter.annotation, self._handles)

    @cached_property
    def _table_parts(self) -> str:
        """Those that the game's pack lists, or else all that the game adds to a bare table."""
        table = table_of(new_game(standard(self._rules), seed=1))
        bare = Tabletop(table.seats, table.kit, table.chance)
        own = self._handles.get("table", "").split() or sorted({*dir(table)} - {*dir(bare)})
        return _parts(table, [*own, "seats", "turn", "turn_number", "options"])


def _parts(thing: object, names: list[str]) -> str:
    shown = (name for name in dict.fromkeys(names) if name[0] != "_")
    return ", ".join(f"`{name}{'()' * callable(getattr(thing, name, None))}`" for name in shown)


def _kind(annotation: Any, handles: Mapping[str, str]) -> str:
    """An argument's type in words, or nothing if there are none for it."""
    if isinstance(annotation, UnionType):
        return " / ".join(filter(None, (_kind(each, handles) for each in get_args(annotation))))
    if get_origin(annotation) in (list, tuple):
        return _("a list, each {kind}").format(kind=_kind(get_args(annotation)[0], handles) or "…")
    if isinstance(annotation, type) and (
        is_dataclass(annotation) or annotation.__name__ in handles
    ):
        listed = handles.get(annotation.__name__, "").split()
        parts = _parts(
            annotation,
            listed or [*getattr(annotation, "__dataclass_fields__", ()), *vars(annotation)],
        )
        return _("{kind}, with {parts}").format(kind=annotation.__name__, parts=parts)
    return _(_KINDS[annotation]) if annotation in _KINDS else ""
