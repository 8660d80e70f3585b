"""Measure every speed and memory target: `make bench`, or `make bench ARGS="playouts clicks"`."""

import platform
import sys
from importlib import import_module
from pathlib import Path

PARTS = ("playouts", "coverage", "seeking", "clicks", "studies", "memory", "demo", "alliances")
PARTS += ("strength", "first_game", "hand_overs", "host", "lookup", "speedup", "tree_search")
PARTS += ("same_games",)


def main(parts):
    if unknown := set(parts) - set(PARTS):
        sys.exit(f"There is no benchmark {min(unknown)!r}. Choose from: {', '.join(PARTS)}.")
    sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
    print(f"Python {platform.python_version()} on {platform.machine()}\n")
    print("| Measure | Result | Target | Met |\n|---|---|---|---|")
    missed = 0
    for part in parts or PARTS:
        for measure, result, target, met in import_module(f"tests.bench.{part}").measure():
            verdict = "" if met is None else "yes" if met else "NO"
            print(f"| {measure} | {result} | {target} | {verdict} |", flush=True)
            missed += met is False
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
