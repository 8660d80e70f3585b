"""Freeze what a release promises, for tests/released. Run it at a release, and at no other time.

    python tools/freeze_release.py                     write tests/released/frozen/
    python tools/freeze_release.py "dragon random 2p"  print one case's facts, to diff

It describes whichever Tablebook Python imports. For another checkout, put that checkout and its
rules/ and widgets/ on PYTHONPATH.
"""

import json
import sys
from collections.abc import Mapping
from contextlib import chdir
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

TESTS = Path(__file__).resolve().parents[1] / "tests"


def one_a_line(entries: Mapping[str, object]) -> str:
    rows = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items()]
    return "{\n" + ",\n".join(rows) + "\n}\n"


def main(cases: list[str]) -> None:
    # Not as `tests.released`, which the other checkout's tests would hide.
    sys.path.append(str(TESTS))
    games, names, commands = (
        import_module(f"released.{n}") for n in ("games", "names", "commands")
    )
    if cases:
        for case in cases:
            for aspect, fact in games.CASES[case]():
                print(aspect, games.written(fact))
        return
    with TemporaryDirectory() as scratch, chdir(scratch):
        texts = {
            "names.txt": "".join(f"{line}\n" for line in names.lines(names.roots())),
            "commands.json": one_a_line(commands.commands()),
            "games.json": one_a_line({case: games.digests(case) for case in games.CASES}),
        }
    for name, text in texts.items():
        (TESTS / "released" / "frozen" / name).write_text(text, "utf-8")
    print(f"Froze {Path(names.tb.__file__).parent}")


if __name__ == "__main__":
    main(sys.argv[1:])
