"""Seeking in a long replay, its memory, and whether widgets leak."""

import gc
import json
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from ipywidgets.widgets.widget import _instances

import tablebook as tb

STEPS = 10_000


def long_game(steps):
    # Nobody dies of a battle, so that it lasts.
    lasting = {"life": 99, "defender_penalty": 0, "attacker_penalty": 0, "max_turns": 10_000}
    game = tb.new_game("dragon", players=4, seed=1, options=lasting)
    rng, bot = Random(1), game._start.rules.heuristic_bot()
    for _ in range(steps):
        game.play(bot.choose(game.view(game.question.seat), rng))
    return game


def seek(path):
    """Run in a process of its own, so that the peak memory is the replay's."""
    start = time.perf_counter()
    replay = tb.Replay(path, viewer=tb.REFEREE)
    opened, times = time.perf_counter() - start, []
    for step in Random(0).sample(range(STEPS), 300):
        start = time.perf_counter()
        replay.step = step
        times.append(1000 * (time.perf_counter() - start))
    print(json.dumps([opened, median(times), sorted(times)[284], peak_mb()]))


def peak_mb():
    # On Linux, ru_maxrss carries over the parent's peak.
    status = Path("/proc/self/status")
    if status.exists():
        return int(status.read_text().split("VmHWM:")[1].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024**2


def leaked_widgets(steps):
    table = tb.Table(long_game(0), viewer=tb.REFEREE, autosave=False, skip_forced=False)
    gc.collect()
    before = len(_instances)
    for _ in range(steps):
        table._ui.safely(table._pad._pick, table.game.question.choices[0])
    assert table.game.steps == steps
    gc.collect()
    return len(_instances) - before


def measure():
    with TemporaryDirectory() as folder:
        path = long_game(STEPS).save(Path(folder) / "long.jsonl")
        size = path.stat().st_size / 1024**2
        root = {"PYTHONPATH": str(Path(__file__).resolve().parents[2])}
        output = subprocess.check_output([sys.executable, __file__, path], env=os.environ | root)
    opened, middle, slow, peak = json.loads(output)
    yield f"Opening a {STEPS:,}-step game ({size:.1f} MB) in Replay", f"{opened:.1f} s", "", None
    result = f"{middle:.1f} ms median, {slow:.1f} ms at the 95th percentile"
    yield "Seeking in it, with the redraw in Python", result, "under 20 ms", middle < 20
    yield "Peak memory of that process", f"{peak:.0f} MB", "under 200 MB", peak < 200
    leaked = leaked_widgets(1000)
    yield "Widgets leaked over 1,000 steps", leaked, "0", leaked == 0


if __name__ == "__main__":
    seek(sys.argv[1])
