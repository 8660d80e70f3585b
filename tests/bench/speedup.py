"""Studies beside the same studies at an earlier commit, which git unpacks for the run."""

import io
import json
import os
import subprocess
import sys
import tarfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[2]
EARLIER, TARGET = "e89d029", 0.7
PACKAGES = ("tablebook", "rules", "widgets")

# Plays the study that each line asks for, and answers with its times and its games' digests.
SERVE = """
import json, os, sys, time, tablebook as tb
assert tb.__file__.startswith(os.getcwd()), tb.__file__
simulate = tb.simulate
for line in sys.stdin:
    game, games, seed, jobs, set_up = json.loads(line)
    cpu, clock = time.process_time(), time.perf_counter()
    study = simulate(game, games=games, seed=seed, jobs=jobs, progress=False, **set_up)
    times = {"cpu": time.process_time() - cpu, "clock": time.perf_counter() - clock}
    print(json.dumps([times, list(study.games["digest"])]), flush=True)
"""


@contextmanager
def unpacked(commit):
    packed = subprocess.check_output(["git", "archive", commit, *PACKAGES], cwd=ROOT)
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(packed)) as archive:
        archive.extractall(folder, filter="data")
        yield Path(folder).resolve()


@contextmanager
def player(tree):
    """A function that plays a study in a process of its own, with the code in `tree`."""
    paths = os.pathsep.join(map(str, (tree, tree / "rules", tree / "widgets")))
    with subprocess.Popen(
        [sys.executable, "-c", SERVE],
        cwd=tree,
        env=os.environ | {"PYTHONPATH": paths},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def play(*study, players=4, **set_up):
            print(
                json.dumps([*study, set_up | {"players": players}]), file=process.stdin, flush=True
            )
            return json.loads(process.stdout.readline())

        yield play


def side_by_side(trees, game, games, rounds, jobs):
    """Each tree's seconds. They take turns, so that a busy machine slows both alike."""
    spent = [0.0, 0.0]
    with ExitStack() as stack:
        players = [stack.enter_context(player(tree)) for tree in trees]
        for play in players:
            play(game, 1, 0, 1)
        for seed in range(1, rounds + 1):
            digests = []
            for side in (0, 1) if seed % 2 else (1, 0):
                times, played = players[side](game, games, seed, jobs)
                spent[side] += times["cpu" if jobs == 1 else "clock"]
                digests.append(played)
            assert digests[0] == digests[1], f"The two played different games of {game}."
    return spent


def measure():
    with unpacked(EARLIER) as earlier:
        for how, size in (
            ("400 {} bot games in one process, CPU time", (20, 20, 1)),
            ("1,000 {} bot games on 2 new workers, by the clock", (1000, 1, 2)),
        ):
            for game in "dragon", "moonlit":
                before, now = side_by_side((earlier, ROOT), game, *size)
                result = f"{now:.1f} s against {before:.1f} s, {now / before:.2f} ×"
                target = f"{TARGET} × {EARLIER}"
                yield how.format(game.title()), result, target, now / before <= TARGET
