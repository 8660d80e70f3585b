"""A saved game carries its cards with it."""

from pathlib import Path

import tablebook as tb

SAMPLE = Path(__file__).parents[2] / "engine" / "records" / "samples" / "moonlit-v1.jsonl"


def test_the_frozen_sample_of_version_1_opens_whole():
    """Never write this file again: it stands for the games that people have saved."""
    record = tb.load(SAMPLE)
    assert (record.game, record.seats, record.seed) == ("moonlit", ("A", "B"), 7)
    assert record.choices == ["trigger", "reveal", "use dagger", "attack B"]
    assert [(c.step, c.text) for c in record.comments] == [(4, "From behind. 背刺！")]
    drawn = [record.view(1, viewer)["seats"]["A"] for viewer in "AB"]
    assert [(a["items"][0]["card"], a["identity"]) for a in drawn] == [
        ("dagger", "werewolf"),
        (None, None),
    ]
    assert [record.view(step, "B")["seats"]["B"]["hp"] for step in range(5)] == [4, 4, 4, 4, 0]
    assert record.view(4, "B")["cards"]["dagger"]["factor"] == 3
    assert any("54 damage" in str(event) for event in record.events(tb.REFEREE))
