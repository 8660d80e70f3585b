"""The public names, each written as a line, and the judge of whether an old line still holds.

tb.load(path, *, game=None)   a call, with the kinds and defaults of its arguments
tb.REFEREE = 'referee'        a constant
tb.BadFile < Exception        a base class
moonlit.roll(…) yields        the same, of one that is called with `yield from`
game.seats                    an attribute; with " settable", a property that can be set
"""

import ast
import inspect
from collections.abc import Mapping
from dataclasses import is_dataclass
from functools import reduce
from inspect import Parameter

import ipywidgets
import pytest

import tablebook as tb
from tablebook import engine, moonlit
from tablebook_rules.bots import hints

from .own import Bids

MODULES = {"tb": tb, "engine": engine, "moonlit": moonlit}
# Only Tablebook makes these: their arguments are internal objects.
MADE_FOR_US = {"tb.Game", "tb.Record", "tb.Study", "tb.View"}
MADE_FOR_US |= {"moonlit.Table", "moonlit.Player", "moonlit.Routes"}
OPERATORS = ["__contains__", "__getitem__", "__iter__", "__len__", "__or__"]
BASES = [Exception, UserWarning, Mapping, list, dict, tuple, ipywidgets.Widget]
NAMED = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
PLACED = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
GATHERING = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def raised(call, *arguments):
    with pytest.raises(tb.TablebookError) as caught:
        call(*arguments)
    return caught.value


def given_to_rules():
    """What a designer's own game is handed."""
    given = {}

    class Spy(Bids):
        def set_up(self, table):
            super().set_up(table)
            given.update(tabletop=table, kit=table.kit, zone=table.deck, card=table.deck[0])

    tb.new_game(Spy(), 2, seed=1)
    given["phrases"] = Spy.phrases
    return given


def given_to_cards():
    """What a designer's own card is handed, and what the verbs give back."""
    given = {}

    class Spy(moonlit.Item):
        """Look around."""

        worn = True

        def routes(self, table, me, routes, steps):
            given["routes"] = routes
            return routes

        def any_check(self, table, me, check):
            given.update(check=check, die=check.dice[0])

        def before_damage(self, table, me, blow):
            given["blow"] = blow

        def turn_starts(self, table, me):
            given.update(forest=table, grid=table.grid, player=me, item=me.items[0])
            given["lane"] = moonlit.lane(table, ["a2"])
            given["plan"] = moonlit.melee_plan(table, me, table.players["B"])
            yield from moonlit.check(table, me, self.id)
            yield from moonlit.land(table, table.players["B"], me, 1, self.id)

    me = {"character": "mulan", "square": "a1", "items": [{"card": "spy", "face": "up"}]}
    position = {"seats": {"A": me, "B": {"character": "alice", "square": "a2"}}}
    tb.new_game("moonlit", seed=1, cards=[Spy], position=position).play("move")
    return given


def returned():
    """One of each kind of object that the public names give."""
    fresh, game = tb.new_game("dragon", 2, seed=1), tb.new_game("dragon", 2, seed=1)
    game.run()
    record = game.record()
    record.comment(0, "A comment")
    small = {"players": 2, "games": 2, "jobs": 1, "progress": False}
    study = tb.simulate("dragon", **small)
    transcript = tb.enter("dragon", "nonsense", 2)
    return {
        "game": game,
        "view": game.view(),
        "saved_view": record.view(0),
        "question": fresh.question,
        "result": game.result,
        "event": game.events()[0],
        "reason": fresh.why_not("nonsense"),
        "record": record,
        "comment": record.comments[0],
        "difference": record.check({"life": 1}),
        "rule": tb.rulebook("dragon")["D1"],
        "transcript": transcript,
        "fault": transcript.fault,
        "illegal_choice": raised(fresh.play, "nonsense"),
        "bad_file": raised(tb.load, "no-such-game.jsonl"),
        "conformance_error": tb.ConformanceError("A fault"),
        "conformance": tb.check_game(Bids(), games=1),
        "search_bot": tb.SearchBot(),
        "house_rules": tb.HouseRules("dragon", {"life": 3}),
        "lesson": tb.Lesson.from_replay(record, 0, text="A lesson"),
        "study": study,
        "standings": study.standings(),
        "comparison": tb.compare("dragon", a={}, b={"life": 2}, **small),
        "sweep": tb.sweep("dragon", {"life": [1, 2]}, **small),
        "balance": tb.balance("dragon", {"life": [1, 2]}, **small),
        "rulings": tb.rulings("dragon", measure=True, **small),
        "ladder": tb.ladder("dragon", budgets=[2], options={"life": 1}, **small),
        "gallery": tb.gallery("moonlit"),
        "example": tb.example("dragon", "duel"),
        "report": study.report(),
        "table": tb.Table(fresh, autosave=False),
        "replay": tb.Replay(record),
        "lobby": tb.Lobby("dragon"),
        "editor": tb.Editor("dragon"),
        "scribe": tb.Scribe("dragon"),
        "lessons": tb.Lessons("dragon"),
        "lookup": tb.RuleLookup("dragon"),
        "form": tb.HouseRulesForm("dragon"),
        "playtest": tb.Playtest("dragon"),
    }


def roots():
    """Everything that a line may start from. It writes to the working folder."""
    from tablebook import _demo  # The demo's notebook, which users have copies of, imports it.

    others = {"hints": hints, "_demo": _demo}
    return MODULES | others | returned() | given_to_rules() | given_to_cards()


def find(roots, path):
    root, *names = path.split(".")
    return reduce(getattr, names, roots[root])


def is_plain(value):
    """Whether its repr is a literal, the same in every run."""
    if type(value) in (tuple, list, dict):
        return all(map(is_plain, value.items() if type(value) is dict else value))
    return value is None or type(value) in (bool, int, float, str)


# Writing the lines


def signature_of(call):
    """A pydantic model that is built late has this signature only until it is first used."""
    is_bare_model = getattr(call, "model_fields", None) == {}
    return inspect.signature(lambda **data: None) if is_bare_model else inspect.signature(call)


def arguments(call):
    """The arguments without annotations. A default that is no literal is written as `...`."""
    try:
        signature = inspect.signature(call)
    except ValueError:  # It is made as its built-in base is.
        return ""
    bare = [
        p.replace(
            annotation=p.empty,
            default=p.default if p.default is p.empty or is_plain(p.default) else ...,
        )
        for p in signature.parameters.values()
        if not p.name.startswith("_")
    ]
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=...")


def members(thing):
    """Its public names, less those that come from Python or a library."""
    kind = thing if isinstance(thing, type) else type(thing)
    foreign = [base for base in kind.__mro__ if not base.__module__.startswith("tablebook")]
    inherited = {name for base in foreign for name in dir(base)}
    if isinstance(thing, ipywidgets.Widget):
        inherited |= set(dir(ipywidgets.VBox()))
    public = [name for name in dir(thing) if name in OPERATORS or not name.startswith("_")]
    return [name for name in public if name not in inherited]


def line(path, owner, name):
    kind = owner if isinstance(owner, type) else type(owner)
    if isinstance(found := getattr(kind, name, None), property):
        return path + (" settable" if found.fset else "")
    value = getattr(owner, name)
    if name in OPERATORS or path in MADE_FOR_US or name == "listener":
        return path
    if inspect.isroutine(value) or (isinstance(value, type) and inspect.ismodule(owner)):
        gives = str(getattr(value, "__annotations__", {}).get("return"))
        return path + arguments(value) + (" yields" if "Generator" in gives else "")
    is_constant = inspect.ismodule(owner) or (owner is kind and not is_dataclass(kind))
    return f"{path} = {value!r}" if is_constant and is_plain(value) and name != "text" else path


def lines(roots):
    classes, written = {}, {}
    for root, module in MODULES.items():
        for name in module.__all__:
            yield line(f"{root}.{name}", module, name)
            if isinstance(value := getattr(module, name), type):
                classes.setdefault(value, f"{root}.{name}")
    for root, name in ("hints", "hint"), ("hints", "win_chances"), ("_demo", "page"):
        yield line(f"{root}.{name}", roots[root], name)
    for kind, path in classes.items():
        for base in BASES + list(classes):
            if base in kind.__mro__[1:]:
                yield f"{path} < {classes.get(base, base.__name__)}"
        written[kind] = members(kind)
        yield from (line(f"{path}.{name}", kind, name) for name in written[kind])
    for root, thing in roots.items():
        if not inspect.ismodule(thing):
            # Not what its class has told already, nor what Bids puts on its own table.
            known = {name for kind in type(thing).__mro__ for name in written.get(kind, ())}
            known |= {"deck", "pile", "hands", "score", "prize"} if root == "tabletop" else set()
            new = [name for name in members(thing) if name not in known]
            yield from (line(f"{root}.{name}", thing, name) for name in new)


# Judging a line


def read_arguments(text):
    tree = ast.parse(f"def call{text}: pass")
    names = {}
    exec(compile(tree, "names.txt", "exec"), names)
    return list(inspect.signature(names["call"]).parameters.values())


def broken_calls(old, new):
    """How a call that suited the `old` parameters could fail, or change, with the `new`."""
    by_name, met = {p.name: p for p in new}, set()
    for place, was in enumerate(old):
        if was.kind in GATHERING:
            if was.kind not in [p.kind for p in new]:
                yield f"{was} is gone"
            elif was.kind is was.VAR_POSITIONAL and new[place].kind is not was.kind:
                yield f"{was} has moved"
            continue
        at_place = new[place] if place < len(new) and new[place].kind in PLACED else None
        now = by_name.get(was.name) if was.kind in NAMED else at_place
        if now is None:
            yield f"{was.name} is gone"
            continue
        met.add(now.name)
        if was.kind in PLACED and now is not at_place:
            yield f"{was.name} has moved"
        if was.kind in NAMED and now.kind not in NAMED:
            yield f"{was.name} cannot be named"
        if was.default is not was.empty and now.default is now.empty:
            yield f"{was.name} is now required"
        elif was.default not in (was.empty, ...) and repr(now.default) != repr(was.default):
            yield f"{was.name} now defaults to {now.default!r}"
    for now in new:
        if now.name not in met and now.default is now.empty and now.kind not in GATHERING:
            yield f"{now.name} is new, and required"


def faults(roots, line):
    """What keeps a released line from holding today."""
    path = line.split("(")[0].split()[0]
    rest = line.removeprefix(path)
    owner, _, name = path.rpartition(".")
    try:
        value = find(roots, path)
    except AttributeError:
        return ["it is gone"]
    if owner in MODULES and name not in MODULES[owner].__all__:
        return ["it is not in __all__"]
    if rest.startswith("("):
        if inspect.isgeneratorfunction(inspect.unwrap(value)) and not rest.endswith(" yields"):
            return ["it now needs `yield from`"]
        now = list(signature_of(value).parameters.values())
        return list(broken_calls(read_arguments(rest.removesuffix(" yields")), now))
    if rest.startswith(" = ") and value != ast.literal_eval(rest[3:]):
        return [f"it is now {value!r}"]
    if rest.startswith(" < "):
        base = {base.__name__: base for base in BASES}.get(rest[3:]) or find(roots, rest[3:])
        return [] if base in value.__mro__ else ["it has lost this base"]
    if rest == " settable" and isinstance(value, property) and value.fset is None:
        return ["it cannot be set"]
    return []
