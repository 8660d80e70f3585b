"""The promise to the release: old calls, flags and files work, and seeded games go as they did.

The values in frozen/ were written by the released code, with tools/freeze_release.py. A failure
here is mended in the source, never by freezing again.
"""

import json
from inspect import signature

import pytest

import tablebook as tb

from . import commands, games, names

FROZEN = games.HERE / "frozen"
DIGESTS = json.loads((FROZEN / "games.json").read_text("utf-8"))
# The bots' choices are promised in the standard games alone. Here the search now grows a tree.
IMPROVED = {"own cards", "own cards heuristic", "own game search"}


def test_every_released_name_and_call_still_works():
    roots = names.roots()
    lines = (FROZEN / "names.txt").read_text("utf-8").splitlines()
    broken = [f"{line}: {fault}" for line in lines for fault in names.faults(roots, line)]
    assert not broken, "\n".join(broken)


@pytest.mark.parametrize(
    ("now", "works"),
    [
        (lambda a, b=1, *, c=2: 0, True),
        (lambda a=0, b=1, d=0, c=2, *, e=0: 0, True),
        (lambda a, *, c=2: 0, False),
        (lambda x, b=1, *, c=2: 0, False),
        (lambda a, d=0, b=1, *, c=2: 0, False),
        (lambda a, *, b=1, c=2: 0, False),
        (lambda a, /, b=1, *, c=2: 0, False),
        (lambda a, b=True, *, c=2: 0, False),
        (lambda a, b, *, c=2: 0, False),
        (lambda a, b=1, *, c=2, d: 0, False),
    ],
)
def test_a_signature_may_grow_but_not_change(now, works):
    old = names.read_arguments("(a, b=1, *, c=2)")
    broken = list(names.broken_calls(old, list(signature(now).parameters.values())))
    assert (not broken) == works


def test_every_released_command_and_flag_still_works():
    released, now = json.loads((FROZEN / "commands.json").read_text("utf-8")), commands.commands()
    assert {key: now.get(key) for key in released} == released
    old_commands = {key.split()[0] for key in released}
    added = [key for key in now if key not in released and key.split()[0] in old_commands]
    assert [key for key in added if now[key]["required"]] == []


def test_every_case_is_frozen():
    assert set(games.CASES) == set(DIGESTS)


@pytest.mark.parametrize("case", [case for case in DIGESTS if case not in IMPROVED])
def test_a_seeded_game_goes_as_released(case):
    now = games.digests(case)
    differing = [aspect for aspect in DIGESTS[case] if now.get(aspect) != DIGESTS[case][aspect]]
    assert not differing, (
        f"These differ: {', '.join(differing)}. To see where, run "
        f'`python tools/freeze_release.py "{case}"` on this code and on the release, and diff.'
    )


@pytest.mark.parametrize("title", ["dragon", "moonlit"])
def test_a_real_tables_game_saved_by_the_release_checks(title):
    assert tb.load(games.HERE / "saved" / f"{title}-real.jsonl").check() is None


@pytest.mark.parametrize("title", ["dragon", "moonlit"])
def test_a_whole_game_saved_by_the_release_checks_on_every_line(title):
    record = tb.load(games.HERE / "saved" / f"{title}.jsonl")
    (branch,) = record.branches
    assert record.check() is None
    assert branch.check() is None
    assert record.branch().result == record.result is not None
