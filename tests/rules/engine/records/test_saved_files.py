"""Saved games as they turn up: cut off, edited, foreign, or through another editor."""

import json
import warnings
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tablebook as tb
from tablebook_rules.library import load_bytes
from tests.rules.engine.games import TOY, contents, played

SAMPLE = Path(__file__).parent / "samples" / "dragon-v1.jsonl"


def small_file():
    game = played(4)
    game.undo()
    record = game.record()
    record.comment(1, "好棋")
    return record._encoded()


DATA = small_file()
TEXT = DATA.decode()
ROWS = TEXT.splitlines()


def opened(data):
    return load_bytes(data.encode() if isinstance(data, str) else data, "night.jsonl", TOY)


def edited(row, **changes):
    rows = ROWS[:]
    rows[row] = json.dumps(json.loads(rows[row]) | changes)
    return "\n".join(rows) + "\n"


def rewritten(**how):
    return "".join(json.dumps(json.loads(row), **how) + "\n" for row in ROWS)


def test_the_frozen_sample_of_version_1_opens_whole():
    """Never write this file again: it stands for the games that people have saved."""
    record = tb.load(SAMPLE)
    assert (record.game, record.seats, record.seed) == ("dragon", ("A", "B"), 7)
    assert record.choices == [
        *("accept", "accept", "attack B", "vote attacker", "vote defender"),
        *("deploy mage-9", "done", "done"),
    ]
    assert [line.choices for line in record.branches] == [["accept", "accept", "pass"]]
    assert [(c.step, c.text) for c in record.comments] == [(3, "An early attack. 进攻！")]
    assert record.view(8, "B")["seats"]["B"]["life"] == 4
    assert record.view(8, "B")["battle"]["sides"]["attacker"]["hidden"] == [None]
    assert record.view(8, "A")["battle"]["sides"]["attacker"]["hidden"] == ["mage-9"]
    assert all(str(event) for event in record.events(tb.REFEREE))
    assert len(contents(record)[0][3]) == 9 * 4


HARMLESS = {
    "BOM": TEXT.encode("utf-8-sig"),
    "CRLF": TEXT.replace("\n", "\r\n"),
    "CR": TEXT.replace("\n", "\r"),
    "no last line end": TEXT.rstrip(),
    "blank lines": "\n" + TEXT.replace("\n", " \n\n"),
    "sorted, spaced and escaped": rewritten(sort_keys=True),
    "padded with zeros": DATA + bytes(64),
    **{name: TEXT.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "gbk")},
}


@pytest.mark.parametrize("name", HARMLESS)
def test_how_an_editor_saves_it_makes_no_difference(name):
    assert contents(opened(HARMLESS[name])) == contents(opened(DATA))


def test_whole_numbers_may_lose_or_gain_a_point():
    class Halves(type(TOY)):
        public_parts = {"share": lambda table: 1.0}

    text = played(2, Halves()).record()._encoded().decode()
    assert '["share"],1]' in text
    pointed = text.replace('["share"],1]', '["share"],1.0]').replace('"id":1,', '"id":1.0,')
    assert contents(opened(pointed)) == contents(opened(text))


BAD = {
    "empty": ("", 1, "empty"),
    "only a mark": (b"\xef\xbb\xbf\r\n", 1, "empty"),
    "only a header": (ROWS[0] + "\n", 2, "cut off"),
    "CSV": ("id,attack\nmulan,3\n", 1, "not a saved Tablebook game"),
    "notebook": ('{\n "cells": []\n}\n', 1, "not a saved Tablebook game"),
    "other JSON Lines": ('{"a": 1}\n{"a": 2}\n', 1, "not a saved Tablebook game"),
    "picture": (
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10\0\0\0\x10\x08\x06\0\0\0\x1f\xf3\xffa",
        1,
        "not text",
    ),
    "newer": (edited(0, version=3, players="new"), 1, "newer Tablebook"),
    "no version": (edited(0, version="1"), 1, "not a version"),
    "players": (edited(0, players=3), 1, "viewers do not fit"),
    "options": (edited(0, options={"turns": 2}), 1, "edited"),
    "choice": (edited(2, choice="fly"), 3, "edited"),
    "kind": (edited(2, kind="spell"), 3, "kind"),
    "parent": (edited(6, parent=99), 7, "not an earlier step"),
    "line missing": ("\n".join(ROWS[:2] + ROWS[3:]), 3, "missing, repeated or out of order"),
    "line broken": ("\n".join([*ROWS[:2], ROWS[2][:30], *ROWS[3:]]), 3, "not valid JSON"),
    "two games": (TEXT + TEXT, len(ROWS) + 1, "kind"),
    "deep": (ROWS[0] + "\n" + "[" * 100_000 + "\n", 2, "nested too deeply"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_named_with_its_line_and_cause(name):
    data, line, cause = BAD[name]
    with pytest.raises(tb.BadFile, match=f"^night.jsonl, line {line}: .*{cause}"):
        opened(data)


@pytest.mark.parametrize(("path", "cause"), [("none.jsonl", "no such file"), (".", "folder")])
def test_no_file_there(path, cause):
    with pytest.raises(tb.BadFile, match=cause):
        tb.load(path)


def test_a_file_over_the_limit_is_refused_unread(monkeypatch):
    with Path("big.jsonl").open("wb") as file:
        file.truncate(64 * 1024 * 1024 + 1)
    monkeypatch.setattr(Path, "read_bytes", lambda _: pytest.fail("it was read"))
    with pytest.raises(tb.BadFile, match=r"big\.jsonl: .*the limit is 64 MB"):
        tb.load("big.jsonl")


def test_a_file_cut_at_any_byte_opens_to_its_last_whole_line():
    # Lines: header, start, four choices, an undo, a comment.
    steps_in = {2: 0, 3: 1, 4: 2, 5: 3, 6: 4, 7: 3, 8: 3}
    ends = [place for place, byte in enumerate(DATA) if byte == ord("\n")]
    for size in range(len(DATA) + 1):
        whole_lines = sum(end <= size for end in ends)
        if whole_lines < 2:
            with pytest.raises(tb.BadFile, match="cut off" if size else "empty"):
                opened(DATA[:size])
            continue
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            assert len(opened(DATA[:size])) == steps_in[whole_lines]
        in_mid_line = size not in ends and size - 1 not in ends
        assert [warning.category for warning in caught] == [tb.CutOffWarning] * in_mid_line


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_cut_file_that_an_editor_has_saved_again(encoding):
    text = "\r\n".join([*ROWS[:4], ROWS[4][:20], ""])
    with pytest.warns(tb.CutOffWarning, match="line 5: .*up to step 2"):
        assert len(opened(text.encode(encoding))) == 2


@pytest.mark.parametrize("padding", [0, 64])
@pytest.mark.parametrize("kept", [1, 2, 4, 5])
def test_a_file_cut_inside_a_character_keeps_its_earlier_words(kept, padding):
    again = ROWS[-1].replace('"id":6', '"id":7').encode()
    cut = again[: again.index("好".encode()) + kept]
    with pytest.warns(tb.CutOffWarning, match="line 9"):
        record = opened(DATA + cut + bytes(padding))
    assert [comment.text for comment in record.comments] == ["好棋"]


def opens_or_is_refused(data):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", tb.CutOffWarning)
        try:
            record = load_bytes(data, "night.jsonl")
        except tb.BadFile:
            return
    assert contents(load_bytes(record._encoded(), "again.jsonl")) == contents(record)
    assert record.result is None
    assert all(str(event) for event in record.events(record.viewers[-1]))
    try:
        record.check()
        record.branch()
    except tb.TablebookError:
        pass


SEEDED = settings(max_examples=150, derandomize=True, deadline=None, database=None)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 12) | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)


@SEEDED
@given(st.integers(0, 10**6), st.integers(0, 40), st.binary(max_size=4))
def test_changed_bytes(place, count, new):
    data = SAMPLE.read_bytes()
    place %= len(data)
    opens_or_is_refused(data[:place] + new + data[place + count :])


@SEEDED
@given(st.data())
def test_changed_values(data):
    lines = [json.loads(row) for row in SAMPLE.read_bytes().splitlines()]
    # The lines without a checksum are where an edit can get through.
    del lines[0]["sum"]
    unsummed = [line for line in lines if "sum" not in line]
    place = data.draw(st.sampled_from([lines[0], *unsummed]) | st.sampled_from(lines))
    key = data.draw(st.sampled_from(list(place)))
    while isinstance(place[key], dict) and place[key] and data.draw(st.booleans()):
        place, key = place[key], data.draw(st.sampled_from(list(place[key])))
    if data.draw(st.booleans()):
        place[key] = data.draw(JSON)
    else:
        del place[key]
    opens_or_is_refused("".join(json.dumps(line) + "\n" for line in lines).encode())
