"""Bring the Chinese catalogue into step with the messages in the source."""

import ast
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment
from jinja2.ext import extract_from_ast

from tablebook.workshop.steps import descriptions
from tablebook_rules.packs import PACKS

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("rules/tablebook_rules", "widgets/tablebook_widgets", "tablebook")
CATALOGUE = "rules/tablebook_rules/locale/zh.po"
DESCRIBER = "tablebook/workshop/steps.py"
# Babel's own header holds dates, which would change at every run.
HEADER = b"""\
# Tablebook in Simplified Chinese. `make translations` keeps the list of messages current.
msgid ""
msgstr ""
"Language: zh\\n"
"MIME-Version: 1.0\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Content-Transfer-Encoding: 8bit\\n"

"""


def marked(source: bytes) -> Iterator[str]:
    # Babel's own extractor misses calls inside f-strings on Python 3.11.
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        match call:
            case ast.Call(func=ast.Name(id="_" | "N_"), args=[ast.Constant(value=str(text))]):
                yield text


def marked_in_template(source: bytes) -> Iterator[str]:
    for _line, _function, text in extract_from_ast(Environment().parse(source.decode()), ("_",)):
        if isinstance(text, str):
            yield text


def messages(root: Path) -> Catalog:
    """Every message marked with `_` or `N_`, with the files that use it."""
    catalogue, readers = Catalog(locale="zh"), {".py": marked, ".html": marked_in_template}
    for package in PACKAGES:
        for path in sorted(p for p in (root / package).rglob("*") if p.suffix in readers):
            for text in readers[path.suffix](path.read_bytes()):
                catalogue.add(text, locations=[(path.relative_to(root).as_posix(), 0)])
    # The docstrings of steps and verbs are shown as they are written, and so are messages too.
    for game in PACKS if (root / DESCRIBER).exists() else ():
        for text in descriptions(game):
            catalogue.add(text, locations=[(DESCRIBER, 0)])
    return catalogue


def update(root: Path) -> Catalog:
    """Rewrite the catalogue. A translation is kept only for exactly the same message."""
    path, catalogue = root / CATALOGUE, messages(root)
    old = read_po(BytesIO(path.read_bytes())) if path.exists() else Catalog()
    for message in catalogue:
        # Fields are {named}; Babel takes a plain "50% of" for a format.
        message.flags.discard("python-format")
        if message.id and message.id in old:
            message.string = old[message.id].string
            message.user_comments = old[message.id].user_comments
    body = BytesIO()
    write_po(body, catalogue, width=0, omit_header=True, include_lineno=False)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes((HEADER + body.getvalue()).rstrip() + b"\n")
    return catalogue


if __name__ == "__main__":
    entries = [message for message in update(ROOT) if message.id]
    missing = sum(not message.string for message in entries)
    print(f"{CATALOGUE}: {len(entries)} messages, {missing} to translate")
