"""Supplies what the engine's lower layers call upward for. See engine/play/upcalls.py."""

from .bots import run_bots
from .engine.authoring.mistakes import check_definition, watched
from .engine.authoring.plain_positions import arrange
from .engine.authoring.plain_referee import catch_up, edit
from .engine.authoring.undeclared import check_declared
from .engine.authoring.variants import standard
from .engine.play.game import sampled
from .engine.play.upcalls import hooks
from .engine.records.record import record_of

hooks.update(
    run_bots=run_bots,
    check_definition=check_definition,
    watched=watched,
    check_declared=check_declared,
    record_of=record_of,
    sampled=sampled,
    standard=standard,
    arrange=arrange,
    edit=edit,
    catch_up=catch_up,
)
