"""The felt, and what the viewer is browsing on it."""

from tablebook_rules.engine.text.language import _
from tablebook_rules.games.dragon.cards.troops import HERMIT
from tablebook_rules.games.dragon.rules.view_parts import (
    CoursePart,
    Side,
    VariantView,
    new_cards_in,
)
from tablebook_widgets.drawing import Rect, Seen, Spot
from tablebook_widgets.drawing.sketch import ViewSketch

FELT = "#1d4a3f"
DARK_FELT = "#12332c"
CHALK = "#f3e9cf"
DIM_CHALK = "#b9c9b6"

# The focus that lays out the discard pile in place of a hand.
DISCARDS = "discards"


class Drawing(ViewSketch[VariantView]):
    def __init__(self, view: Seen, focus: str | None = None, tall: bool = False) -> None:
        super().__init__(view)
        self.tall = tall
        self.seats = self.state["seats"]
        self.new_cards = new_cards_in(self.state)
        self.new_places = {f["number"]: card for card, f in self.new_cards.items() if "number" in f}
        # A focus reads "hand B:2": the row being browsed, and its page.
        # On a phone it may end "|mage-4" or "|7": the card or location being read.
        self.unread, _bar, self.reading = (focus or "").partition("|")
        self.readable: set[str] = set()
        self.browsing, _colon, page = self.unread.partition(":")
        self._page = int(page) if page.isdecimal() else 0

    def page(self, row: str, pages: int) -> int:
        return self._page % pages if self.browsing == row else 0

    def let_read(self, x: float, y: float, width: float, height: float, thing: str | None) -> None:
        """On a phone, a tap here holds up this card or location, or puts it down again."""
        if self.tall and thing:
            self.readable.add(thing)
            focus = self.unread if thing == self.reading else f"{self.unread}|{thing}"
            self.spots.append(Spot(x, y, width, height, focus=focus))

    def changed(self, *steps: str) -> bool:
        """Whether a variant replaces any of these steps, so that the usual words may not hold."""
        variant = self.words.variant
        return variant is not None and any(each.step in steps for each in variant.rewrites)

    def ending_in(self, thing: object) -> list[str]:
        """In a variant: the choices such as "rob B" or "walk 5" that end in this.

        On a phone they are left to the page's buttons, which say what they do.
        """
        if self.tall or not (self.words.variant and self.asked):
            return []
        return [choice for choice in self.choices if choice.endswith(f" {thing}")]

    def target(self, seat: str) -> str | None:
        """The choice that a click on this seat attempts."""
        usual = f"{self.verb} {seat}" if self.verb in ("attack", "gift") else None
        own = self.ending_in(seat)
        return own[0] if len(own) == 1 else usual

    def place_target(self, number: int) -> str | None:
        """The choice that a click on this location attempts.

        "bid 2" is about no location, to judge by "bid 1".
        """
        ring = self.state["ring"]
        verbs = {choice.rpartition(" ")[0] for n in ring for choice in self.ending_in(n)}
        for choice in self.choices:
            verb, _space, last = choice.rpartition(" ")
            if last.isdecimal() and int(last) not in ring:
                verbs.discard(verb)
        attempts = [f"{verb} {number}" for verb in verbs]
        legal = [choice for choice in attempts if choice in self.choices]
        return next((found[0] for found in (legal, attempts) if len(found) == 1), None)

    def offer_also(self, x: float, y: float, width: float, height: float, choice: str) -> None:
        """Among a variant's own choices, each keeps a button that says what it does."""
        is_plain = all(each == f"{self.kind} {s}" for s in self.seats for each in self.ending_in(s))
        if is_plain and choice.startswith(("attack ", "gift ")):
            self.offer(x, y, width, height, choice)
        else:
            self.spots.append(Spot(x, y, width, height, choice))

    def is_spared(self, battle: CoursePart, duel: int, side: Side) -> bool:
        """Whether this side's card, if it did not win this duel, went back to hand."""
        if "spared" in self.state:
            return duel in self.state["spared"][side]
        fought = battle["duels"][duel]
        return (fought["answer"] if side == "attacker" else fought["lead"]) == HERMIT


def ground(width: float, height: float) -> tuple[Rect, ...]:
    """Felt in a wooden frame, so that the picture stands on a light or a dark page."""
    return (
        Rect(0, 0, width, height, "#4a2f1d", radius=14),
        Rect(4, 4, width - 8, height - 8, FELT, "#9c7b3f", 1, 11),
    )


def count_of_cards(count: int) -> str:
    return _("1 card") if count == 1 else _("{count} cards").format(count=count)
