import gc
import sys

import pytest

import tablebook as tb


@pytest.mark.parametrize("panel", ["Table", "Editor", "Replay", "Scribe", "Lessons"])
def test_a_wrong_argument_gives_one_error_and_no_more(panel, monkeypatch):
    later = []
    monkeypatch.setattr(sys, "unraisablehook", later.append)
    with pytest.raises(TypeError, match="nonsense"):
        getattr(tb, panel)("dragon", nonsense=1)
    gc.collect()
    assert later == []
