"""Which rules and cards a test reaches, found by running it and watching the game's code."""

import re
import sys
from importlib import import_module
from inspect import signature
from itertools import product
from pathlib import Path

from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.core.tabletop import Tabletop
from tablebook_rules.games.moonlit.cards.hooks import Definition
from tablebook_rules.games.moonlit.own_cards.proofreading import KINDS, hooks_of

# Each of these is told the rule that it acts under.
CITING = {verb.__code__ for verb in (Tabletop.announce, Tabletop.confide, Ask.__init__)}
ACTING = {hook for kind in KINDS for hook in hooks_of(kind)} - {"can_use", "plans", "hurt_odds"}
RULES_CODE = re.compile(r"tablebook_rules\.games\.\w+\.(rules|cards)\.")


def written_tests(game):
    """Each test function in the game's folder, by its name."""
    for path in sorted((Path(__file__).parent / game).glob("test_*.py")):
        module = import_module(f"{__package__}.{game}.{path.stem}")
        yield from (pair for pair in vars(module).items() if pair[0].startswith("test_"))


def cases(test):
    """The arguments of each run that pytest makes of it. There are none if it may be skipped."""
    marks = getattr(test, "pytestmark", [])
    if any(mark.name != "parametrize" for mark in marks):
        return
    for rows in product(*[mark.args[1] for mark in marks]):
        case = {}
        for mark, row in zip(marks, rows, strict=True):
            names = mark.args[0]
            case |= {names: row} if isinstance(names, str) else dict(zip(names, row, strict=True))
        # One that needs a fixture is for pytest alone to run.
        if case.keys() == signature(test).parameters.keys():
            yield case


def whose(frame):
    """The rule or card that a call belongs to, if any.

    A rule's code is a function whose docstring begins with its id, and a card's is its hooks.
    """
    code = frame.f_code
    if code in CITING:
        return frame.f_locals["rule"]
    if not RULES_CODE.match(frame.f_globals.get("__name__", "")):
        return None
    if isinstance(card := frame.f_locals.get("self"), Definition):
        # A card that is only looked over has not been played, unless it has nothing else to do.
        is_bare = not any(map(callable, vars(type(card)).values()))
        return getattr(card, "card", card).id if code.co_name in ACTING or is_bare else None
    cited = re.match(r"([A-Z]\d+)[:.]", str(next(iter(code.co_consts), "")))
    return cited and cited[1]


def reaches(rule, test, case):
    """Whether a passing run of the test comes to one of the rule's events, questions or code."""
    seen, before = [], sys.gettrace()

    def watch(frame, _event, _value):
        if whose(frame) == rule:
            seen.append(frame.f_code)
            sys.settrace(before)

    sys.settrace(watch)
    try:
        test(**case)
    finally:
        sys.settrace(before)
    return bool(seen)


def unplayed(rules, tests):
    """The rules that no test is both named for and seen to reach."""
    return [
        rule
        for rule in rules
        if not any(
            reaches(rule, test, case)
            for name, test in tests
            if f"_{rule.lower().replace('-', '_')}_" in f"{name}_"
            for case in cases(test)
        )
    ]
