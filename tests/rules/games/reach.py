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

# Each of these is told the rule that it acts under.
CITING = {verb.__code__ for verb in (Tabletop.announce, Tabletop.confide, Ask.__init__)}
RULES_CODE = re.compile(r"tablebook_rules\.games\.\w+\.(rules|cards)\.")


def written_tests(game):
    """Each test function in the game's folder, by its name."""
    for path in sorted((Path(__file__).parent / game).glob("test_*.py")):
        module = import_module(f"{__package__}.{game}.{path.stem}")
        yield from (pair for pair in vars(module).items() if pair[0].startswith("test_"))


def cases(test):
    """The arguments of each run that pytest makes of it. None, if it may be skipped or fail."""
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


def reached(test, case):
    """The rules whose events, questions or code a passing run of the test came to.

    A rule's code is a function whose docstring begins with its id, and a card's is its methods.
    """
    found = set()

    def watch(frame, event, _value):
        if event != "call":
            return
        code = frame.f_code
        if code in CITING:
            found.add(frame.f_locals["rule"])
        elif RULES_CODE.match(frame.f_globals.get("__name__", "")):
            if isinstance(card := frame.f_locals.get("self"), Definition):
                found.add(getattr(card, "card", card).id)
            elif cited := re.match(r"([A-Z]\d+)[:.]", str(next(iter(code.co_consts), ""))):
                found.add(cited[1])

    before = sys.getprofile()
    sys.setprofile(watch)
    try:
        test(**case)
    finally:
        sys.setprofile(before)
    return found


def unplayed(rules, tests):
    """The rules that no test is both named for and seen to reach."""
    return [
        rule
        for rule in rules
        if not any(
            rule in reached(test, case)
            for name, test in tests
            if f"_{rule.lower().replace('-', '_')}_" in f"{name}_"
            for case in cases(test)
        )
    ]
