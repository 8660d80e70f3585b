"""Loading the public names on first use."""

import ast
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name


def on_first_use(file: str) -> tuple[Callable[[str], object], Callable[[], list[str]], list[str]]:
    """`__getattr__`, `__dir__` and `__all__` for each `from module import name as name` in a file.

    lazy-loader's `attach_stub` does the same, but only for names from inside the one package.
    """
    homes = {
        alias.name: node.module
        for node in ast.walk(ast.parse(Path(file).read_bytes()))
        if isinstance(node, ast.ImportFrom)
        for alias in node.names
        if alias.asname == alias.name
    }

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module 'tablebook' has no attribute {name!r}")
        return resolve_name(f"{homes[name]}:{name}")

    return find, lambda: sorted(homes), sorted(homes)
