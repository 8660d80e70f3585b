"""How quickly studies run, how they scale, and their memory. Each runs in a new process."""

import json
import subprocess
import sys
from random import Random

from tests.bench import peers

RUN = """
import json, sys, time, tablebook as tb
from tests.bench.seeking import peak_mb
games, jobs = map(int, sys.argv[1:])
simulate, start = tb.simulate, time.perf_counter()
study = simulate("dragon", 4, games, jobs=jobs, progress=False)
print(json.dumps([time.perf_counter() - start, peak_mb()]))
"""


def run(games, jobs=2):
    """Seconds, starting the workers included, and the main process's peak memory."""
    return json.loads(subprocess.check_output([sys.executable, "-c", RUN, str(games), str(jobs)]))


def measure():
    allowed = 2_000_000 / peers.rates({"uno": peers.uno(Random(0))})["uno"]
    alone, pair = run(1000, 1)[0], run(1000)[0]
    target = f"UNO's 2 million decisions: {allowed:.1f} s"
    yield "1,000 Dragon bot games on 2 workers", f"{pair:.1f} s", target, pair <= allowed
    yield "Two workers against one", f"{alone / pair:.2f} ×", "1.7 ×", alone / pair >= 1.7
    tenfold = run(10_000)[0] / pair
    yield "Ten times the games", f"{tenfold:.1f} × as long", "11 × at most", tenfold <= 11
