"""The folder that `tablebook new` writes: a small game that plays at once."""

import json
import re
from importlib.metadata import distributions
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from jinja2 import Environment, StrictUndefined
from pathvalidate import is_valid_filename

from tablebook_rules.engine.records.files import cannot_write, write_whole
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _, current_language
from tablebook_rules.packs import PACKS

from .loading import GAME_FILE, GAME_NOTEBOOK

_TEMPLATES = (GAME_FILE, "cards.csv", "test_game.py", "README.md", "binder/requirements.txt")
_CELL = re.compile(r"^%% (markdown|code)\n", re.MULTILINE)


def write_starter(folder: Path) -> list[Path]:
    """If any of its files is there already, none is written."""
    name = folder.resolve().name
    if not is_valid_filename(name, platform="universal") or not re.search(r"[^\W_]", name):
        text = _("{name!r:.80} cannot name a game. Use letters or digits, as in my-game.")
        raise TablebookError(text.format(name=name))
    contents = {folder / file: text for file, text in _contents(name).items()}
    try:
        if taken := [path for path in contents if path.exists() or path.is_symlink()]:
            text = _("{file} is there already, so nothing was written. Choose another name.")
            raise TablebookError(text.format(file=taken[0]))
        (folder / "binder").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from None
    for path, text in contents.items():
        # Without the mark, Excel misreads Chinese.
        write_whole(path, text.encode("utf-8-sig" if path.suffix == ".csv" else "utf-8"))
    return list(contents)


def _contents(name: str) -> dict[str, str]:
    words = re.findall(r"[^\W_]+", name)
    game, title = "-".join(words).lower(), " ".join(word[0].upper() + word[1:] for word in words)
    kind = title.replace(" ", "")
    facts = {
        "id": f"my-{game}" if game in PACKS and PACKS[game].part("rules").built_in else game,
        "title": title,
        "kind": kind if kind.isascii() and kind[0].isalpha() and kind not in _TAKEN else "MyGame",
        "source": _source(),
        "language": current_language(),
        # A designer reads and edits these files, so each is in one language, with no catalogue.
        "say": lambda en, zh: zh if current_language() == "zh" else en,
    }
    jinja = Environment(undefined=StrictUndefined, keep_trailing_newline=True, trim_blocks=True)

    def filled(file: str) -> str:
        template = files(__package__) / "templates" / f"{Path(file).name}.jinja"
        return jinja.from_string(template.read_text(encoding="utf-8")).render(facts)

    return {file: filled(file) for file in _TEMPLATES} | {
        GAME_NOTEBOOK: _notebook(filled(GAME_NOTEBOOK), title),
        "demo.ipynb": demo_notebook(f"./{GAME_FILE}", title),
        "binder/runtime.txt": "python-3.11\n",
    }


# Names that game.py uses for something else.
_TAKEN = {"Ask", "Bot", "Grid", "Options", "Phrases", "Rules", "Sheet", "True", "False", "None"}
_TAKEN |= {"EYES", "EVERYONE", "Numbers"}


def _source() -> str:
    """The repository that this Tablebook was installed from, without any password; or ""."""
    for installed in distributions(name="tablebook"):
        origin = json.loads(installed.read_text("direct_url.json") or "{}")
        url = urlsplit(origin.get("url", ""))
        if url.scheme == "https" and (commit := origin.get("vcs_info", {}).get("commit_id")):
            return f"git+https://{url.netloc.rpartition('@')[2]}{url.path}@{commit}"
    return ""


def demo_notebook(game: str, title: str) -> str:
    """The notebook that Voila serves as the demo of one game."""
    return _notebook(f"%% code\nfrom tablebook._demo import page\n\npage({game!r})", title)


def _notebook(script: str, title: str) -> str:
    from nbformat import v4

    parts = _CELL.split(script)[1:]
    make: dict[str, Any] = {"markdown": v4.new_markdown_cell, "code": v4.new_code_cell}
    cells = [make[kind](text.strip()) for kind, text in zip(parts[::2], parts[1::2], strict=True)]
    kernel = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
    about = {"kernelspec": kernel, "language_info": {"name": "python"}, "title": title}
    return f"{v4.writes(v4.new_notebook(cells=cells, metadata=about))}\n"
