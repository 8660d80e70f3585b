"""A panel in which a click on a page of figures opens games, and a button leads back."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from typing import Any

import ipywidgets as widgets

from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import sentences
from tablebook_widgets.base.frame import Frame, show
from tablebook_widgets.base.panel import Panel
from tablebook_widgets.base.variants import cautions
from tablebook_widgets.replay.replay import Replay, autosave_of

_LISTENER = (files(__package__) / "report.js").read_text("utf-8")


def listening(panel: Panel, ui: Frame, wanted: Any) -> list[Any]:
    """Hidden widgets by which a clicked row's `data-open` is typed into the field `wanted`."""
    script = {"application/javascript": _LISTENER, "text/plain": ""}
    output = {"output_type": "display_data", "data": script, "metadata": {}}
    hidden = [wanted.add_class("tbr-wanted"), ui.own(widgets.Output(outputs=(output,)))]
    for part in hidden:
        show(part, False)
    panel.add_class("tbr-panel")
    return hidden


@contextmanager
def warnings_told(teller: Frame) -> Iterator[None]:
    """Such as that a variant's code has changed since the study."""
    with cautions() as warned:
        yield
    if warned:
        teller.say(sentences(teller.notice[0] if teller.notice else "", *warned))


def close_replay(replay: Replay, teller: Frame) -> None:
    """`teller` says where any comments on the game were kept."""
    replay.close()
    if kept := autosave_of(replay):
        teller.say(_("Your comments and branches were kept in {path}.").format(path=kept))
