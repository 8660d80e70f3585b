"""Reading no more of a view than a choice needs."""

from tablebook_rules.engine.play.views import piece_of

from ..rules.view_parts import ArmyPart, DragonView, SeatPart, Side


def seat_in(view: DragonView, seat: str) -> SeatPart:
    part: SeatPart = piece_of(view, "seats", seat)
    return part


def fighter(view: DragonView, side: Side) -> str:
    """The seat that fights on this side of the battle."""
    seat: str = piece_of(view, "battle", side)
    return seat


def armies_in(view: DragonView) -> dict[Side, ArmyPart]:
    armies: dict[Side, ArmyPart] = piece_of(view, "battle", "sides")
    return armies
