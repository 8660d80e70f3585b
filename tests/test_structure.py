"""Beyond import-linter's layers: no circles, no private reaches, no game in shared code."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import tablebook as tb
from tablebook_rules.library import find_rules
from tests.games import GAMES

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("rules/tablebook_rules", "widgets/tablebook_widgets", "tablebook")
SOURCE = {
    path.relative_to(ROOT): ast.parse(path.read_text("utf-8"))
    for package in PACKAGES
    for path in (ROOT / package).rglob("*.py")
}


NODES = [(path, node) for path, tree in SOURCE.items() for node in ast.walk(tree)]


def nodes(kind):
    return [(path, node) for path, node in NODES if isinstance(node, kind)]


def is_private(name):
    return re.fullmatch(r"_[a-z]\w*[^_]", name)


def test_no_module_is_in_a_circle_of_imports():
    graph = grimp.build_graph(*(Path(package).name for package in PACKAGES), cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(SOURCE)


def test_no_folder_reaches_for_another_s_private_names():
    defined = {(path.parent, n.name) for path, n in nodes(ast.FunctionDef)}
    defined |= {(path.parent, n.id) for path, n in nodes(ast.Name) if isinstance(n.ctx, ast.Store)}
    own = [(path, n) for path, n in nodes(ast.Attribute) if ast.unparse(n.value) == "self"]
    defined |= {(path.parent, n.attr) for path, n in own if isinstance(n.ctx, ast.Store)}
    ours = {name for _folder, name in defined} - {"_rows", "_replace"}  # openpyxl and named tuples
    reaches = [
        f"{path}:{n.lineno} {n.attr}"
        for path, n in nodes(ast.Attribute)
        if is_private(n.attr) and n.attr in ours and (path.parent, n.attr) not in defined
        if ast.unparse(n.value) not in ("self", "cls", "super()")
    ]
    reaches += [
        f"{path}:{n.lineno} {name.name}"
        for path, n in nodes(ast.ImportFrom)
        for name in n.names
        if name.name[0] == "_" != name.name
        and n.level != 1
        and (n.module or "").startswith("tablebook_")
    ]
    assert not reaches, "\n".join(reaches)


def test_shared_code_names_no_game_and_no_card():
    words = {*GAMES}
    for game in GAMES:
        words |= {*find_rules(game).kit().box.counts}
        words |= {rule.id for rule in tb.rulebook(game).values()}
    named = [
        f"{path.as_posix()}: {n.value}"
        for path, n in nodes(ast.Constant)
        if "games" not in path.parts and isinstance(n.value, str) and n.value in words
    ]
    # A released function has this game as its default.
    assert named == ["widgets/tablebook_widgets/learn/gallery.py: moonlit"]
