"""Options on a screen: in pages, a row each, and as a list of changes."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
from markupsafe import escape

from tablebook_rules.engine.core.options import Option, describe, flatten
from tablebook_rules.engine.core.tabletop import Kit
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.phrases import Words

from .frame import Frame, set_choices, set_look, show
from .markup import render

_SPAN = 20


def value_choices(option: Option, words: Words, current: object = None) -> list[tuple[str, object]]:
    """A menu's (label, value) pairs. A number's are those near its default, or multiples of it."""
    values: list[object] = list(option.values)
    if not values:
        usual = option.default or 0
        near = {*range(usual - _SPAN, usual + _SPAN + 1)} if usual <= 2 * _SPAN else set()
        near |= {usual * tenths // 10 for tenths in (1, 2, 5, 10, 20, 50)}
        near |= {current} if isinstance(current, int) else set()
        values = [None] if option.default is None else []
        values += sorted(number for number in near if option.low <= number <= option.high)
    return [(words.setting(value), value) for value in values]


def rule_heading(option: Option, words: Words) -> str:
    rule = words.rules.get(option.rule)
    return rule.heading if rule else option.rule


def change_rows(rules: Rules[Any], kit: Kit) -> list[tuple[str, str, str, str]]:
    """Each change from the original, in words: its rule, its title, what it was and what it is."""
    values, words = flatten(kit.options.model_dump()), kit.words
    say = words.setting
    return [
        (rule_heading(o, words), words.option(name), say(o.default), say(values[name]))
        for name, o in describe(rules.options).items()
        if values[name] != o.default
    ]


class OptionRow:
    """A row that shows any one option. `on_change` gets the option's name and its new value."""

    _option: Option

    def __init__(self, ui: Frame, on_change: Callable[[str, object], None]) -> None:
        def change(value: object) -> None:
            on_change(self._option.name, value)

        self._label = ui.html()
        # The menu holds places, since a dropdown takes the value None for no choice at all.
        self._values: list[object] = []
        self._menu = ui.menu("", lambda place: change(self._values[place]), "tb-unlabelled")
        self._number = ui.control(widgets.IntText(), "", change, "tb-unlabelled")
        self._reset = ui.button(N_("Restore"), lambda: change(self._option.default))
        parts = [self._label, self._menu, self._number, self._reset]
        self._widget = ui.own(widgets.HBox(parts), "tb-house-row")

    def showing(self, option: Option, value: object, words: Words) -> Any:
        self._option, changed = option, value != option.default
        has_menu = bool(option.values) or option.default is None
        title = _(option.titles[-1])
        hint = "" if has_menu else _("{low} to {high}").format(low=option.low, high=option.high)
        if changed:
            hint = _("Originally {usual}").format(usual=words.setting(option.default))
        self._label.value = str(escape(title)) + render("hint", text=hint)
        if has_menu:
            choices = value_choices(option, words, value)
            self._values = [choice for _label, choice in choices]
            places = [(label, place) for place, (label, _choice) in enumerate(choices)]
            set_choices(self._menu, places, self._values.index(value))
        else:
            self._number.value = value
        for control, used in ((self._menu, has_menu), (self._number, not has_menu)):
            control.description = title if used else ""
            show(control, used)
        self._reset.layout.visibility = None if changed else "hidden"
        set_look(self._widget, "tb-changed", changed)
        return self._widget
