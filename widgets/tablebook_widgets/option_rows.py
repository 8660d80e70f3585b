"""Choosing a value for an option."""

from tablebook_rules.engine.options import Option
from tablebook_rules.engine.words import Words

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
