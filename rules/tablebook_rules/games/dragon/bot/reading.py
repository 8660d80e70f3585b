"""Reading no more of a view than a choice needs."""

from tablebook_rules.engine.play.views import piece_of

from ..rules.view_parts import ATTACKER, DEFENDER, ArmyPart, DragonView, SeatPart, Side


def seat_in(view: DragonView, seat: str) -> SeatPart:
    part: SeatPart = piece_of(view, "seats", seat)
    return part


def fighter(view: DragonView, side: Side) -> str:
    """The seat that fights on this side of the battle."""
    seat: str = piece_of(view, "battle", side)
    return seat


def sides_of(view: DragonView, seat: str) -> tuple[Side, Side]:
    """The side that this seat fights on, and then the other."""
    return (ATTACKER, DEFENDER) if seat == fighter(view, ATTACKER) else (DEFENDER, ATTACKER)


def armies_in(view: DragonView) -> dict[Side, ArmyPart]:
    armies: dict[Side, ArmyPart] = piece_of(view, "battle", "sides")
    return armies
