"""Check the style, the types and the imports. Run it with `uv run --extra dev`."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CHECKS = ("ruff check", "ruff format --check", "mypy", "lint-imports")

if __name__ == "__main__":
    sys.exit(max(abs(subprocess.call(check.split(), cwd=ROOT)) for check in CHECKS))
