"""The memory of a very large study."""

from tests.bench.studies import run


def measure():
    seconds, peak = run(100_000)
    result = f"{peak:.0f} MB, in {seconds:.0f} s"
    yield "100,000 Dragon bot games: the main process's peak", result, "under 1 GB", peak < 1024
