"""A rule called without `yield from` does nothing, and mypy does not see it."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

import tablebook_rules

CODE = Path(tablebook_rules.__file__).parent
SCOPES = (ast.FunctionDef, ast.Lambda, ast.ClassDef, ast.Module)


def is_flow(function):
    """A hook that returns `Effect` is a rule too, since a card may make it a generator."""
    returns = getattr(function, "returns", None)
    return bool(returns and re.match(r"'?(Flow|Effect)\b", ast.unparse(returns)))


def own_nodes(scope):
    """What a scope holds, without looking into the scopes inside it."""
    for node in ast.iter_child_nodes(scope):
        yield node
        if not isinstance(node, SCOPES):
            yield from own_nodes(node)


def functions(scope):
    return {node.name: node for node in own_nodes(scope) if isinstance(node, ast.FunctionDef)}


def aliases(module):
    """Names that a module gives by assignment, as to a class's plain methods."""
    names = (node for node in own_nodes(module) if isinstance(node, ast.Name))
    return {node.id: node for node in names if isinstance(node.ctx, ast.Store)}


class Module:
    """What one file holds, whatever the others do."""

    def __init__(self, source):
        tree = ast.parse(source)
        nodes = list(ast.walk(tree))
        self.parent = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        self.names = aliases(tree) | functions(tree)
        self.classes = [(n.name, functions(n)) for n in nodes if isinstance(n, ast.ClassDef)]
        self.flows = {n.name for n in nodes if isinstance(n, ast.FunctionDef) and is_flow(n)}
        self.calls = {n: ast.unparse(n.func) for n in nodes if isinstance(n, ast.Call)}


read_module = cache(Module)  # Each slip changes one file of hundreds.


class Package:
    def __init__(self, sources):
        self.modules = {name: read_module(source) for name, source in sources.items()}
        self.parent, self.owners, self.flows = {}, {}, set()
        for name, module in self.modules.items():
            self.parent |= module.parent
            self.flows |= module.flows
            self.owners.setdefault(Path(name).stem, {}).update(module.names)
        for module in self.modules.values():
            for name, methods in module.classes:
                self.owners.setdefault(name.lower(), {}).update(methods)

    def scopes(self, node):
        while node := self.parent.get(node):
            if isinstance(node, SCOPES):
                yield node

    def imported(self, module, name):
        """The functions of each module that this one takes the name from."""
        return [
            self.owners.get((node.module or "").rpartition(".")[2], {})
            for node in ast.walk(module)
            if isinstance(node, ast.ImportFrom) and name in [alias.name for alias in node.names]
        ]

    def calls_a_flow(self, call, called):
        """Names decide. A plain namesake is let off if it is in scope, or named by its owner."""
        *owners, name = called.split(".")
        if name not in self.flows:
            return False
        if owners in ([], ["self"]):
            scopes = [s for s in self.scopes(call) if isinstance(s, ast.ClassDef) == bool(owners)]
            near = [functions(scope) for scope in scopes]
            near += [] if owners else self.imported(scopes[-1], name)
        else:
            near = [self.owners.get(owners[-1].lstrip("_").lower(), {})]
        return next((is_flow(found[name]) for found in near if name in found), True)

    def is_run(self, call):
        """Under `yield from`, or handed on: returned by a non-generator, or kept as `flow`."""
        user = self.parent[call]
        while isinstance(user, ast.BoolOp | ast.IfExp):
            user = self.parent[user]
        if isinstance(user, ast.Return):
            body = own_nodes(next(self.scopes(call)))
            return not any(isinstance(node, ast.Yield | ast.YieldFrom) for node in body)
        if isinstance(user, ast.Call):  # a referee's edit or a bot's trial, which asks nobody
            return ast.unparse(user.func) in ("at_once", "_run_through")
        if isinstance(user, ast.Assign):
            return ast.unparse(user.targets[0]).endswith("flow")
        return isinstance(user, ast.YieldFrom | ast.Lambda)

    def forgotten(self):
        return [
            f"{name}:{call.lineno}: {called}"
            for name, module in self.modules.items()
            for call, called in module.calls.items()
            if self.calls_a_flow(call, called) and not self.is_run(call)
        ]


def rules_sources():
    paths = sorted(CODE.rglob("*.py"))
    return {path.relative_to(CODE).as_posix(): path.read_text(encoding="utf-8") for path in paths}


def test_no_yield_from_is_forgotten():
    assert Package(rules_sources()).forgotten() == []


@pytest.mark.parametrize("call", ["fight", "take_effect", "table.lay_out"])
def test_a_slip_in_the_real_rules_is_found(call):
    sources, name = rules_sources(), "games/dragon/rules/turn.py"
    sources[name] = sources[name].replace(f"yield from {call}(", f"{call}(")
    assert [slip.split(": ")[1] for slip in Package(sources).forgotten()] == [call]


@pytest.mark.parametrize(
    ("file", "call"),
    [
        ("rules/turn.py", "item.use"),
        ("rules/turn.py", "table.card(character).skill"),
        ("rules/turn.py", "table.card(table.scenario).round_ends"),
        ("rules/hands.py", "table.card(card.face).picked_up"),
        ("rules/exploration.py", "table.card(card.face).happen"),
        ("rules/exploration.py", "table.card(scenario).begin"),
        ("cards/scenarios.py", "super().begin"),
        ("cards/encounters.py", "super().struggle"),
    ],
)
def test_a_slip_on_a_hook_is_found(file, call):
    sources, name = rules_sources(), f"games/moonlit/{file}"
    sources[name] = sources[name].replace(f"yield from {call}(", f"{call}(")
    assert {slip.split(": ")[1] for slip in Package(sources).forgotten()} == {call}


@pytest.mark.parametrize(
    ("line", "slips"),
    [
        ("roll()", 1),
        ("total = roll()", 1),
        ("yield roll()", 1),
        ("table.roll()", 1),
        ("yield from move(roll())", 1),
        ("yield ask; return roll()", 1),
        ("yield from roll()", 0),
        ("yield from roll() or ()", 0),
        ("return roll()", 0),
        ("flow = roll()", 0),
        ("hook(lambda: roll())", 0),
        ("table.chance.roll()", 0),
    ],
)
def test_what_counts_as_a_slip(line, slips):
    dice = "def roll() -> Flow[int]: ...\nclass Chance:\n def roll(self) -> int: ..."
    sources = {"dice.py": dice, "turn.py": f"def turn(): {line}"}
    assert len(Package(sources).forgotten()) == slips
