import gc
import sys

import pytest

import tablebook as tb
from tablebook_widgets.base.panel import Panel
from tablebook_widgets.demo.page import Demo


@pytest.mark.parametrize("panel", ["Table", "Editor", "Replay", "Scribe", "Lessons"])
def test_a_wrong_argument_gives_one_error_and_no_more(panel, monkeypatch):
    later = []
    monkeypatch.setattr(sys, "unraisablehook", later.append)
    with pytest.raises(TypeError, match="nonsense"):
        getattr(tb, panel)("dragon", nonsense=1)
    gc.collect()
    assert later == []


def test_no_panel_is_more_than_two_below_panel():
    assert issubclass(tb.Editor, Panel)
    assert issubclass(Demo, Panel)
    second = [kind for first in Panel.__subclasses__() for kind in first.__subclasses__()]
    assert [third for kind in second for third in kind.__subclasses__()] == []
