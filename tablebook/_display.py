"""Pictures and DataFrames for the engine. What makes them is imported on first use."""

from types import ModuleType

from tablebook_rules.engine.play.upcalls import hooks
from tablebook_rules.engine.play.views import View


def _picture(view: View) -> object:
    from tablebook_widgets.table.presentation import picture

    return picture(view)


def _frames_module() -> ModuleType:
    from tablebook import _frames

    return _frames


def supply() -> None:
    hooks.update(
        picture=_picture,
        frame=lambda record, by: _frames_module().log_frame(record, by),
        secrets=lambda found, seats: _frames_module().secrets_frame(found, seats),
        deductions=lambda zones: _frames_module().deductions_frame(zones),
    )
