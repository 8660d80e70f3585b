"""What lies on the table."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random

from tablebook_rules.engine.core.cards import UNKNOWN, Card, Zone
from tablebook_rules.engine.core.chance import Chance
from tablebook_rules.engine.core.questions import Ask, subject
from tablebook_rules.engine.core.seats import EVERYONE, EYES
from tablebook_rules.engine.core.tabletop import Habits, Kit, Tabletop
from tablebook_rules.engine.core.unknown_cards import guess, guess_picks
from tablebook_rules.engine.text.language import N_

from ..cards.troops import unbanned
from ..options import PLACES, DragonOptions, location, new_places
from .view_parts import ATTACKER, DEFENDER, PactKind, Roll, Side

# The distance between two locations, by how far apart they lie going one way round.
SHORTER_WAY = [min(steps, len(PLACES) - steps) for steps in range(len(PLACES))]


@dataclass(eq=False)
class Player:
    seat: str
    life: int
    prestige: int
    hand: Zone
    location: int | None = None


@dataclass(eq=False)
class Army:
    """One side of the battlefield. Fresh troops lie face down in `hidden`, or face up."""

    side: Side
    player: Player
    hidden: Zone
    fresh: Zone
    duelling: Zone
    wounded: Zone
    hunters: Zone
    limit: int | None = None
    chosen: list[str] = field(default_factory=list)
    # The troops that could be deployed in this battle.
    allowed: frozenset[str] = frozenset()

    @property
    def can_fight(self) -> bool:
        return len(self.fresh or self.hidden) > 0


@dataclass
class Battle:
    """The course of a battle. Its cards are in the table's two armies."""

    attacker: str
    defender: str
    stage: str = "vote"
    votes: dict[str, tuple[Side, int]] | None = None
    victor: Side | None = None
    duels: list[tuple[str, str, Side | None]] = field(default_factory=list)
    # The attacker's cards that all saw go back to hand.
    spared: list[str] = field(default_factory=list)
    hunts: list[tuple[str, str, bool]] = field(default_factory=list)
    # Kept only in a variant: votes cast in the open, and each side spared in a duel.
    open_votes: tuple[tuple[str, Side], ...] = ()
    sent_back: tuple[tuple[int, Side], ...] = ()


@dataclass(frozen=True)
class Offer:
    """D24. `OfferPart` explains the fields."""

    seat: str
    to: str
    pact: PactKind
    private: bool
    until: int

    @property
    def offered_by(self) -> str:
        return self.seat


@dataclass(frozen=True)
class Promise:
    """One player's half of a pact. `PromisePart` explains the fields."""

    seat: str
    to: str
    pact: PactKind
    private: bool
    until: int
    promise: PactKind
    offered_by: str
    due: bool


class DragonTable(Tabletop):
    # Set on a table only once somebody deals.
    offers: tuple[Offer, ...] = ()
    promises: tuple[Promise, ...] = ()
    habits = Habits(
        "D1",
        unspoken={"reroll": "accept", "card": f"card {UNKNOWN}", "pact": "wait"},
        closing={"attack": "pass", "deploy": "done"},
        showing=("lead", "answer", "hunt"),
        lists=("deploy", "hunt", "discard"),
        rounds=("vote",),
        layout="ring",
        layout_fault=N_("List each place in the ring once."),
        example="roll 3 4; A: attack B; card hermit",
    )

    def __init__(self, seats: tuple[str, ...], kit: Kit, chance: Chance) -> None:
        super().__init__(seats, kit, chance)
        self.options: DragonOptions = kit.options
        self.steps = kit.steps
        # A designer's code may do what the standard rules never would.
        self.is_varied = bool(kit.steps.replaced or new_places(self.options))
        self.locations = {number: location(self.options, number) for number in PLACES}
        bans = (None, *[place.ban for place in self.locations.values()])
        allowed = unbanned(tuple(kit.box.counts), bans)
        self.unbanned = dict(zip((None, *self.locations), allowed, strict=True))
        self.ring = list(PLACES)
        self.deck: Zone = self.zone("deck")
        self.discard = self.zone("discard", seen_by=EVERYONE)
        self.players = {seat: self._sit_down(seat) for seat in seats}
        circle = tuple(self.players.values())
        self._around = {seat: circle[place:] + circle[:place] for place, seat in enumerate(seats)}
        self.attacker, self.defender = self._muster(ATTACKER), self._muster(DEFENDER)
        self.next_seat = seats[0]
        self.last_roll: Roll | None = None
        self.battle: Battle | None = None
        self.last_battle: Battle | None = None

    def _sit_down(self, seat: str) -> Player:
        hand = self.zone("hand", seat, seen_by=EYES[seat])
        return Player(seat, self.options.life, self.options.prestige, hand)

    def _muster(self, side: Side) -> Army:
        rows = ("fresh", "duelling", "wounded", "hunters")
        hidden = self.zone("hidden", side)
        face_up = [self.zone(row, side, seen_by=EVERYONE) for row in rows]
        return Army(side, self.players[self.seats[0]], hidden, *face_up)  # type: ignore[arg-type]

    def around_from(self, player: Player) -> tuple[Player, ...]:
        """Everyone, living or dead, in seat order from this player."""
        return self._around[player.seat]

    def living(self) -> list[Player]:
        return [player for player in self.players.values() if player.life]

    def fresh_choices(self, army: Army, verb: str) -> list[str]:
        return [f"{verb} {face}" for face in self.faces(army.fresh + army.hidden)]

    def take_fresh(self, army: Army, face: str) -> Card:
        """A face-up copy goes first, which keeps a face-down one secret."""
        is_face_up = face in [card.face for card in army.fresh]
        return self.take(army.fresh if is_face_up else army.hidden, face)

    def sent_home(self) -> list[Card]:
        """D7: the cards that all saw a Hermit send back to the attacker's hand in this battle."""
        hand, home = self.attacker.player.hand[:], []
        for face in self.battle.spared if self.battle else ():
            # A variant may have taken it away again.
            if any(card.face == face for card in hand):
                home.append(self.take(hand, face))
        return home

    def turn_up(self, army: Army, card: Card) -> Iterable[Ask]:
        """Show a troop. On a real table, it may be one that was thought to be still in the hand."""
        if card.face != UNKNOWN:
            return ()
        home = self.sent_home()
        held = [other for other in army.player.hand if other not in home]
        return self.show(card, army.allowed, "D14", held)

    def guess_promised(self, rng: Random) -> None:
        """Troops that were deployed unknown become ones that could be deployed."""
        for army in (self.attacker, self.defender) if self.battle else ():
            guess(self, army.hidden, army.allowed, rng)
            given = (self.sealed or {}).get(army.player.seat, [])
            picks = [subject(choice) for choice in given if choice.startswith("deploy ")]
            guess_picks(self, army.player.hand, picks or army.chosen, army.allowed, rng)
            given[: len(picks)] = [f"deploy {face}" for face in picks]


def new_numbers(table: DragonTable) -> tuple[list[str], list[str]]:
    """The names of a variant's numbers: those on the table, and those on each player."""
    names = table.steps.rules.numbers if table.steps.rules else ()
    each = [name for name in names if hasattr(table.players[table.seats[0]], name)]
    return [name for name in names if hasattr(table, name)], each


def distance(ring: list[int], start: int, end: int) -> int:
    """The steps between two locations on `table.ring`, the shorter way round."""
    return SHORTER_WAY[ring.index(start) - ring.index(end)]
