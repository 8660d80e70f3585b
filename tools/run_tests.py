"""Run pytest and then the notebooks. With arguments, run only pytest, on those."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]


def pytest(*arguments: str, **settings: str) -> int:
    # The tests' own files are UTF-8, whatever Windows's code page is.
    env = {**os.environ, "PYTHONUTF8": "1", **settings}
    # Loading `tests` first keeps bytecode, for the notebooks' kernels too.
    command = [sys.executable, "-m", "pytest", "-p", "tests", *arguments]
    return subprocess.call(command, cwd=ROOT, env=env)


def notebooks(source: Path) -> int:
    """They run in a copy, because they save games beside themselves."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        copy = Path(scratch, "notebooks")
        shutil.copytree(source, copy, ignore=shutil.ignore_patterns(".*", "saved-games"))
        return pytest(
            *("--nbval", "--nbval-current-env", "--nbval-cell-timeout=300"),
            *("-n", "2", "--dist", "loadscope", f"--rootdir={scratch}", str(copy)),
            TABLEBOOK_RAISE="1",
            TABLEBOOK_GAMES="16",
        )


if __name__ == "__main__":
    if sys.argv[1:]:
        sys.exit(pytest(*sys.argv[1:]))
    # In the folders' order, the slow browser tests come first, and each worker starts one lab.
    in_order = ("-n", "2", "--dist", "loadfile", "--no-loadscope-reorder")
    sys.exit(pytest(*in_order) or notebooks(ROOT / "notebooks"))
