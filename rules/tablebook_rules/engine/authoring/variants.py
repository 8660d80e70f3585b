"""Makes a variant ready to play. The designer's classes are left as they are.

Before each of them goes a layer that holds its steps under watch, and before the game one that
holds the usual steps. So `super()` always meets a layer, whichever class it leads to.
"""

from collections.abc import Mapping
from dataclasses import replace
from inspect import cleandoc, isfunction, isgeneratorfunction
from typing import Any, NoReturn

from ..core.measures import Measure
from ..core.options import Options, describe, read_options
from ..core.steps import ANYTHING, Step, Steps
from ..core.tabletop import Kit
from ..play.rules import (
    Rules,
    as_method,
    declared_steps,
    inspector_of,
    parts_for_steps,
    variant_of,
    vary,
)
from ..text.errors import TablebookError
from ..text.language import _
from ..text.phrases import Phrases, joined
from ..text.rulebook import read_rules
from ..text.variant import Variant
from . import lineage, numbers
from .code import checksum
from .inspector import Inspector, Mistake, NamedMistake
from .proofreading import SPECIAL, mistakes, unknown_fields
from .watch import do_nothing, tracked, watched, with_tracked_verbs

_WORDS = {*SPECIAL, "rulebook", "phrases"} - {"player_numbers", "table_numbers"}


class _Adopted(Rules[Any]):
    """What a variant's rules do differently from any other's."""

    _written: Rules[Any]
    _own_phrases: Phrases
    _replaced: dict[str, Step]

    def _new_kit(self, changes: Mapping[str, Any]) -> Kit:
        """Each game has its own copy of the rules, so that `self.wound` is that game's number."""
        bound, options = _twin(self, type(self)), read_options(self.options, changes)
        game = lineage.game_class(type(self))
        written = {
            name for kind in lineage.variant_classes(type(self._written)) for name in vars(kind)
        }
        for name in type(options).model_fields:
            if not callable(getattr(self, name, None)) and (
                name in written or not hasattr(game, name)
            ):
                vars(bound)[name] = getattr(options, name)
        kit = super(_Adopted, bound)._new_kit(changes)
        steps = Steps(kit.steps)
        steps.update({step.function: getattr(bound, name) for name, step in self._replaced.items()})
        steps.replaced, steps.rules = frozenset(self._replaced), bound
        steps.off = frozenset(n for n in self._replaced if getattr(self._written, n) is None)
        return replace(kit, steps=steps)

    def with_cards(self, cards: Any) -> Rules[Any]:
        return adopted(self._written.with_cards(cards))

    def own_phrases(self) -> Phrases:
        return joined(standard(self).own_phrases(), self._own_phrases)

    def __setattr__(self, name: str, value: object) -> None:
        """One variant serves many games, and undo does not know of it."""
        if self.built_in and name != "_usual_kit":
            text = _("a variant cannot keep self.{name}. Keep it on the table, as table.{name}.")
            raise Mistake(text.format(name=name))
        vars(self)[name] = value

    def __reduce__(self) -> tuple[Any, ...]:
        return adopted, (self._written,)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


def _twin(rules: Any, kind: type) -> Any:
    twin: Any = object.__new__(kind)
    vars(twin).update(vars(rules), _usual_kit=None)
    return twin


def standard(rules: Rules[Any]) -> Rules[Any]:
    """The game that a variant changes, with the same cards."""
    if not isinstance(rules, _Adopted):
        return rules
    game: Rules[Any] = _twin(rules._written, lineage.game_class(type(rules)))
    return game


def adopted(rules: Rules[Any]) -> Rules[Any]:
    """The rules as they are played: a variant is proofread and put under watch."""
    classes = [] if variant_of(rules) else lineage.variant_classes(type(rules))
    if not classes:
        return rules
    game, steps = _twin(rules, lineage.game_class(type(rules))), lineage.steps_of(rules)
    for kind in _checked(classes, game):
        for mistake in mistakes(kind, classes, steps, game.options.model_fields):
            _refuse(kind, mistake)
    phrases = lineage.own_phrases(classes, game.phrases)
    rewrites = tuple(lineage.rewrites(classes, steps, game.phrases))
    new_rules = {rule.id: rule.text for rule in read_rules(phrases.rulebook("en")).values()}
    try:
        options = numbers.options_model(rules, classes, rewrites, new_rules)
    except TablebookError as error:
        _refuse(classes[0], str(error))
    if game.built_in:
        texts = " ".join([*new_rules.values(), *(each.text for each in rewrites)])
        for mistake in unknown_fields(texts, describe(options)):
            _refuse(classes[0], mistake)
    ready = _twin(rules, _layered(classes, game, steps, phrases))
    vars(ready).update(
        _on_the_table(rules, classes),
        options=options,
        phrases=joined(game.phrases, phrases),
        private_parts=parts_for_steps(rules, [each.step for each in rewrites]),
        _written=rules,
        _own_phrases=phrases,
        _replaced={each.step: steps[each.step] for each in rewrites if each.step},
    )
    code = [(n, v) for c in classes for n, v in vars(c).items() if _is_code(n, v, options)]
    variant = Variant(
        **lineage.signed(classes[0], classes),
        text=cleandoc(classes[0].__doc__ or ""),
        class_name=classes[0].__name__,
        code=checksum(code),
        rewrites=rewrites,
    )
    vary(ready, variant, describe(game.options))
    return ready  # type: ignore[no-any-return]


def _checked(classes: list[type], game: Rules[Any]) -> list[type]:
    """An unsigned subclass of a designer's own game is plain Python, with Python's own errors."""
    is_signed = any(lineage.own(kind, "author") for kind in classes)
    return classes if is_signed or game.built_in else []


def _is_code(name: str, value: object, options: type[Options]) -> bool:
    """A saved game has its own words and options, so a change to those changes nothing in it."""
    is_number = name in options.model_fields and not callable(value)
    is_aside = name in _WORDS or isinstance(value, Measure)
    return not (name.startswith(("__", "_abc")) or is_aside or is_number)


def _refuse(kind: type, cause: str) -> NoReturn:
    text = _("The variant {name}: {cause}")
    raise NamedMistake(text.format(name=kind.__name__, cause=cause)) from None


def _layered(
    classes: list[type], game: Rules[Any], steps: Mapping[str, Step], phrases: Phrases
) -> type:
    bases: list[type] = []
    for kind in classes:
        inspector = inspector_of(game, Inspector)(
            kind, events=phrases.events, prompts=phrases.prompts
        )
        layer = {}
        for name in vars(kind).keys() & steps.keys():
            step, method = steps[name], vars(kind)[name]
            if isfunction(method) and not _checked(classes, game):
                continue
            if lineage.is_rewrite(kind, name):
                method = method or do_nothing
                asks = step.asks or (step.gives is ANYTHING and isgeneratorfunction(method))
                layer[name] = tracked(watched(method, name, inspector, step.gives, asks))
            elif step.gives is not ANYTHING:
                layer[name] = _passed_on(kind, name)
        bases += [type("Layer", (), layer), kind]
    usual = as_method if declared_steps(game) else lambda function: function
    layer = {name: tracked(usual(step.function)) for name, step in steps.items()}
    bases += [type("Layer", (), layer), type(game)]
    return type(classes[0].__name__, (_Adopted, *bases), {"__module__": __name__, "rulebook": ""})


def _passed_on(kind: type, name: str) -> property:
    """An option's default must not hide the step that has the same name."""
    return property(lambda self: getattr(super(kind, self), name))


def _on_the_table(rules: Rules[Any], classes: list[type]) -> dict[str, Any]:
    shared, each = (numbers.starting(classes, kind) for kind in ("table_numbers", "player_numbers"))
    listed = [name for kind in type(rules).__mro__[::-1] for name in vars(kind).get("numbers", ())]
    names = tuple(dict.fromkeys([*listed, *shared, *each]))
    parts: dict[str, Any] = {"numbers": rules.numbers if isinstance(rules.numbers, str) else names}
    if names and "seats" in {*rules.public_parts, *rules.private_parts}:
        parts["public_parts"] = {**rules.public_parts, **numbers.view_parts(names)}
    if isinstance(rules.table, type):
        tracking = with_tracked_verbs(rules.table, inspector_of(rules, Inspector).table_verbs)

        class WatchedTable(tracking):  # type: ignore[misc, valid-type]
            def __init__(self, *facts: Any) -> None:
                super().__init__(*facts)
                numbers.lay_out(self, shared, each)

        parts["table"] = WatchedTable
    return parts
