"""Pictures and DataFrames for the engine. What makes them is imported on first use."""

from types import ModuleType

from tablebook_rules.engine.play.upcalls import hooks
from tablebook_rules.engine.play.views import View
from tablebook_rules.engine.records.record import Record


def _picture(view: View) -> object:
    from tablebook_widgets.table.presentation import picture

    return picture(view)


def _replay_page(record: Record, viewer: str) -> str:
    from tablebook.export.saved_game import replay_page

    return replay_page(record, viewer)


def _frames_module() -> ModuleType:
    from tablebook import _frames

    return _frames


def supply() -> None:
    hooks.update(
        picture=_picture,
        replay_page=_replay_page,
        frame=lambda record, by: _frames_module().log_frame(record, by),
        secrets=lambda found, seats: _frames_module().secrets_frame(found, seats),
        deductions=lambda zones: _frames_module().deductions_frame(zones),
    )
