"""The felt, and what the viewer is browsing on it."""

from tablebook_rules.engine.text.language import _
from tablebook_rules.games.dragon.rules.view_parts import DragonView, new_cards_in
from tablebook_widgets.drawing import Rect, Seen
from tablebook_widgets.drawing.sketch import ViewSketch

FELT = "#1d4a3f"
DARK_FELT = "#12332c"
CHALK = "#f3e9cf"
DIM_CHALK = "#b9c9b6"

# The focus that lays out the discard pile in place of a hand.
DISCARDS = "discards"


class Drawing(ViewSketch[DragonView]):
    def __init__(self, view: Seen, focus: str | None = None) -> None:
        super().__init__(view)
        self.seats = self.state["seats"]
        self.new_cards = new_cards_in(self.state)
        self.new_places = {f["number"]: card for card, f in self.new_cards.items() if "number" in f}
        # A focus reads "hand B:2": the row being browsed, and its page.
        self.browsing, _colon, page = (focus or "").partition(":")
        self._page = int(page) if page.isdecimal() else 0

    def page(self, row: str, pages: int) -> int:
        return self._page % pages if self.browsing == row else 0

    def target(self, seat: str) -> str | None:
        """The choice that a click on this seat attempts."""
        return f"{self.verb} {seat}" if self.verb in ("attack", "gift") else None


def ground(width: float, height: float) -> tuple[Rect, ...]:
    """Felt in a wooden frame, so that the picture stands on a light or a dark page."""
    return (
        Rect(0, 0, width, height, "#4a2f1d", radius=14),
        Rect(4, 4, width - 8, height - 8, FELT, "#9c7b3f", 1, 11),
    )


def count_of_cards(count: int) -> str:
    return _("1 card") if count == 1 else _("{count} cards").format(count=count)
