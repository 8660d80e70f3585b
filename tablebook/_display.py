"""Pictures and DataFrames for the engine, and the Lobby's Host. Each is imported on first use."""

import sys
from types import ModuleType
from typing import Any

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


def _host(*arguments: Any, **settings: Any) -> object:
    from tablebook.host.panel import Host

    return Host(*arguments, **settings)


def _hosted_game(game_id: str) -> object:
    # If nothing has been hosted, the server's libraries need not be loaded.
    panel = sys.modules.get("tablebook.host.panel")
    return panel and panel.hosted_game(game_id)


def supply() -> None:
    hooks.update(
        host=_host,
        hosted_game=_hosted_game,
        picture=_picture,
        replay_page=_replay_page,
        frame=lambda record, by: _frames_module().log_frame(record, by),
        secrets=lambda found, seats: _frames_module().secrets_frame(found, seats),
        deductions=lambda zones: _frames_module().deductions_frame(zones),
    )
