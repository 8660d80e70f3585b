"""What lies on the table, and how the cards in play are consulted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, TypeVar

from tablebook_rules.engine.core import cards
from tablebook_rules.engine.core.cards import UNKNOWN, Zone
from tablebook_rules.engine.core.chance import Chance
from tablebook_rules.engine.core.questions import Ask, Flow
from tablebook_rules.engine.core.seats import EVERYONE, EYES, PUBLIC, REFEREE_ONLY, seats_in
from tablebook_rules.engine.core.tabletop import Habits, Kit, Tabletop

from .catalogue import MoonlitKit
from .grid import grid_of
from .options import MoonlitOptions, board_size
from .view_parts import Outcome

T = TypeVar("T")

OBSTACLES = frozenset(("tree", "stone"))
STATS = ("attack", "speed", "hp")
_TRAY = 12


class Card(cards.Card):
    """`marks` holds what the rules remember of it, such as who dropped it. Values are plain."""

    __slots__ = ("marks", "up")

    def __init__(self, face: str, known: int = REFEREE_ONLY, up: bool = False) -> None:
        self.face = face
        self.known = known
        self.up = up
        self.marks: dict[str, Any] = {}

    @property
    def dropped_in_round(self) -> int | None:
        """For a card on the ground: the round in which it was dropped, if it was."""
        return self.marks.get("round")

    def turn_up(self) -> None:
        self.up, self.known = True, EVERYONE

    def copy(self) -> "Card":
        twin = Card(self.face, self.known, self.up)
        twin.marks.update(self.marks)
        return twin


@dataclass(frozen=True)
class Change:
    """A bonus that outlasts its card's effect: for good, or `for_turn`."""

    source: str
    stat: str
    amount: int
    for_turn: bool = False


@dataclass(eq=False)
class Player:
    """A dead player's `square` is their corpse's. It is "" before set-up, and with no corpse."""

    seat: str
    items: Zone[Card]
    identity_card: Zone[Card]
    character: str = ""
    square: str = ""
    heading: str | None = None
    hp: int = 0
    max_hp: int = 0
    alive: bool = True
    revealed: bool = False
    deaths: int = 0
    revivals: int = 0
    master: str | None = None
    copied: str | None = None
    hurt_by: str | None = None
    conditions: dict[str, Any] = field(default_factory=dict)
    changes: list[Change] = field(default_factory=list)
    # The ids of the cards whose hooks work for this player. `Table.refresh` keeps it true.
    powers: tuple[str, ...] = ()
    team: str | None = None
    is_neutral: ClassVar[bool] = False

    @property
    def identity(self) -> str | None:
        """The revealed identity. An unrevealed player has none (M20)."""
        return self.identity_card[0].face if self.revealed else None

    @property
    def eyes(self) -> int:
        """Who sees what this player sees: a thrall's master does too."""
        return EYES[self.seat] | (EYES[self.master] if self.master else 0)


@dataclass(eq=False)
class Piece(Player):
    """A neutral piece. `seat` is its id, such as "wolf-2", and `character` is its card's."""

    is_neutral: ClassVar[bool] = True

    @property
    def eyes(self) -> int:
        return 0


PLAYER_PARTS = frozenset(part.name for part in fields(Player))

_BACKS = {"encounter_deck": "encounters", "encounter": "encounters", "laid": "encounters"}
_BACKS |= {"identity": "identities", "box": "identities"}


def _left(count: int, spent: bool) -> int:
    return max(count - 1, 0) if spent else max(count, 1)


class Table(Tabletop):
    kit: MoonlitKit
    habits = Habits(
        "M6",
        unspoken={"duel": "no", "challenge": "no", "heading": "", "card": f"card {UNKNOWN}"},
        closing={"identity": f"identity {UNKNOWN}", "give": "done"},
        yielding={"turn": "end"},
        lists=("identity", "keep", "give", "discard"),
        rounds=("vote",),
        sources={"keep": "drawn"},
        named=lambda kit: kit.printed,
        example="pick a3 f7; A: move; roll 3; to c4; card pistol",
    )
    # The kind of deck that the cards in `drawn` came from.
    drawn_from = "item_deck"
    # Whether a scenario has formed teams, and whether all the living were then in one.
    has_teams = all_together = False

    def __init__(self, seats: tuple[str, ...], kit: Kit, chance: Chance) -> None:
        super().__init__(seats, kit, chance)
        self.options: MoonlitOptions = kit.options
        self.steps = kit.steps
        self.grid = grid_of(board_size(self.options, len(seats)))
        self.tokens: dict[str, str] = {}
        self.flood: dict[str, str] = {}
        self.ground: dict[str, Zone[Card]] = {}
        self.laid: dict[str, Zone[Card]] = {}
        self.item_deck: Zone[Card] = self.zone("item_deck")
        self.encounter_deck: Zone[Card] = self.zone("encounter_deck")
        self.encounter: Zone[Card] = self.zone("encounter", seen_by=EVERYONE)
        self.drawn: Zone[Card] = self.zone("drawn")
        self.aside: Zone[Card] = self.zone("aside")
        self.lost: Zone[Card] = self.zone("lost")
        self.box: Zone[Card] = self.zone("box")
        self.players = {
            s: Player(s, self.zone("items", s, EYES[s]), self.zone("identity", s, EYES[s]))
            for s in seats
        }
        # The neutral pieces, the fallen included.
        self.pieces: dict[str, Player] = {}  # type: ignore[assignment]
        self.order = list(seats)
        self.next_place = 0
        self.round = 0
        self.explored = False
        self.scenario: str | None = None
        self.waiting_scenario = self.options.first_scenario
        # What a scenario keeps track of, in the open.
        self.notes: dict[str, Any] = {}
        self.moves_left = self.actions_left = 1
        self.has_moved = False
        self.this_turn: dict[str, int] = {}
        self.tray: tuple[Outcome, ...] = ()
        self.tray_is_stale = False

    @property
    def acted(self) -> bool:
        """No action is left. Setting it spends one, and clearing it leaves at least one."""
        return not self.actions_left

    @acted.setter
    def acted(self, spent: bool) -> None:
        self.actions_left = _left(self.actions_left, spent)

    @property
    def moved(self) -> bool:
        """As `acted`, for moves."""
        return not self.moves_left

    @moved.setter
    def moved(self, spent: bool) -> None:
        self.moves_left, self.has_moved = _left(self.moves_left, spent), spent

    def card(self, card_id: str) -> Any:
        """A card's definition, with this game's numbers."""
        return self.kit.inert if card_id == UNKNOWN else self.kit.cards[card_id]

    def place_of(self, question: Ask, verb: str, face: str) -> str | None:
        cards: Sequence[Card] = ()
        holder = ""
        if verb == "pickup" and question.kind == "turn":
            cards = self.ground.get(self.players[question.actor].square, ())
        elif verb == question.kind == "request":
            partner = question.about["partner"]
            cards, holder = self.players[partner].items, f"{partner}#"
        elif verb == question.kind == "look" and face.endswith(f"#{UNKNOWN}"):
            owner = face[:-2]
            held = self.players.get(owner.upper())
            cards = held.items if held else self.ground.get(owner, ())
            holder, face = f"{held.seat if held else owner}#", UNKNOWN
        places = [f"{holder}{n}" for n, card in enumerate(cards, 1) if card.face == face]
        return next((place for place in places if f"{verb} {place}" in question.choices), None)

    def fits(self, zone: Zone[Any]) -> list[str]:
        kind = self.drawn_from if zone is self.drawn else zone.kind
        return self.kit.groups[_BACKS.get(kind, "items")]

    def living(self) -> list[Player]:
        return [player for player in self.players.values() if player.alive]

    def neutrals(self) -> list[Player]:
        """The neutral pieces that are on the board."""
        return [piece for piece in self.pieces.values() if piece.alive]

    def pawns(self) -> list[Player]:
        """All that stands on the board: the living players, and then the neutral pieces."""
        return self.living() + self.neutrals() if self.pieces else self.living()

    def pawn(self, name: str) -> Player:
        """A player by seat, or a neutral piece by id."""
        return self.pieces.get(name) or self.players[name]

    def living_from(self, seat: str) -> list[Player]:
        """The living in turn order, starting with this seat."""
        place = self.order.index(seat)
        everyone = [self.players[s] for s in self.order[place:] + self.order[:place]]
        return [player for player in everyone if player.alive]

    def lord(self, player: Player) -> Player:
        """Whom a player counts as: a thrall counts as its master."""
        return self.players[player.master] if player.master else player

    def pawn_at(self, square: str) -> Player | None:
        pawns = self.pawns() if self.pieces else self.players.values()
        for pawn in pawns:
            if pawn.square == square and pawn.alive:
                return pawn
        return None

    def beside(self, player: Player) -> list[Player]:
        # A loop, since on this hot path a comprehension that finds nothing costs much more.
        near, found = self.grid.neighbours[player.square], []
        for other in self.players.values():
            if other.square in near and other.alive:
                found.append(other)
        return found

    def within_reach(self, player: Player) -> list[Player]:
        """The players and neutral pieces on the next squares."""
        if not self.pieces:
            return self.beside(player)
        near = self.grid.neighbours[player.square]
        return [other for other in self.pawns() if other.square in near]

    def obstacles(self) -> set[str]:
        return {square for square, token in self.tokens.items() if token in OBSTACLES}

    def blocked(self, mover: Player | None = None) -> set[str]:
        """M8: the squares that cannot be entered."""
        blocked = self.obstacles()
        blocked.update(self.flood)
        for pawn in self.pawns() if self.pieces else self.players.values():
            if pawn.alive and pawn is not mover:
                blocked.add(pawn.square)
        return blocked

    def pile(self, piles: dict[str, Zone[Card]], square: str) -> Zone[Card]:  # type: ignore[override]
        """The cards on a square, in `ground` (items) or `laid` (encounters left there)."""
        if square not in piles:
            piles[square] = self.zone("ground" if piles is self.ground else "laid", square)
        return piles[square]

    def tidy(self, piles: dict[str, Zone[Card]], square: str) -> None:
        if square in piles and not piles[square]:
            del self.zones[piles.pop(square).name]

    def first_time(self, player: Player, what: str, times: int = 1) -> bool:
        """Count something that is limited each turn, and say whether it was still allowed."""
        key = f"{player.seat} {what}"
        self.this_turn[key] = self.this_turn.get(key, 0) + 1
        return self.this_turn[key] <= times

    def has_done(self, player: Player, what: str) -> bool:
        return f"{player.seat} {what}" in self.this_turn

    def refresh(self, player: Player) -> None:
        """After a player's cards or conditions change. M5: HP follows max HP up, and is capped."""
        powers = [player.character, player.copied, player.identity]
        powers += [card.face for card in player.items if card.up]
        powers += [*player.conditions, None if player.is_neutral else self.scenario]
        player.powers = tuple(dict.fromkeys(filter(None, powers)))
        before, player.max_hp = player.max_hp, self.stat(player, "hp")
        if player.hp and player.max_hp > before:
            player.hp += player.max_hp - before
        elif player.max_hp < before:
            player.hp = min(player.hp, player.max_hp)

    def stat(self, player: Player, name: str) -> int:
        if not player.character:
            return 0
        value: int = getattr(self.kit.cards[player.character], name)
        # `adjust`, written out, since this is asked so often.
        hooks = self.kit.hooks["stat"]
        for power in player.powers:
            if power in hooks:
                value = hooks[power](self, player, value, name)
        for change in player.changes:
            if change.stat == name:
                value += change.amount
        return value if value > 0 else 0

    def may(self, player: Player, what: str) -> bool:
        is_free = self.kit.hooks["may"].keys().isdisjoint(player.powers)
        return is_free or self.adjust(player, "may", True, what)

    def adjust(self, player: Player, hook: str, value: T, *facts: Any) -> T:
        """Pass a value through the hook of each of the player's powers."""
        hooks = self.kit.hooks[hook]
        for power in player.powers:
            if power in hooks:
                value = hooks[power](self, player, value, *facts)
        return value

    def fire(self, player: Player, hook: str, *facts: Any) -> Flow[None]:
        """Let each of the player's powers act on something that happened."""
        hooks, deaths = self.kit.hooks[hook], player.deaths
        for power in player.powers:
            # An earlier power may have taken this one away, or cost the player their life.
            if (
                power in hooks
                and power in player.powers
                and (player.alive or player.deaths == deaths)
            ):
                yield from hooks[power](self, player, *facts) or ()

    def fire_all(self, hook: str, *facts: Any) -> Flow[None]:
        """The same for everyone alive, starting with the player whose turn it is."""
        cards = self.kit.hooks[hook].keys()
        for player in self.living_from(self.turn):
            if player.alive and not cards.isdisjoint(player.powers):
                yield from self.fire(player, hook, *facts)

    def ask(
        self,
        player: Player,
        kind: str,
        choices: Sequence[str] | Callable[[], Sequence[str]],
        rule: str,
        /,
        **about: Any,
    ) -> Ask:
        """A question for whoever plays this pawn."""
        return Ask(player.master or player.seat, kind, choices, rule, player.seat, about)

    def confirm(self, player: Player, kind: str, rule: str, /, **about: Any) -> Flow[bool]:
        return (yield self.ask(player, kind, ("yes", "no"), rule, **about)) == "yes"

    def audience(self, *players: Player) -> str:
        """The seats that see what these players do."""
        return "".join([player.seat + (player.master or "") for player in players])

    def tell(self, card: Card, rule: str, kind: str, /, **data: Any) -> None:
        """Announce something about a card, naming it only to those who know it."""
        if card.known & PUBLIC:
            self.announce(rule, kind, card=card.face, **data)
        elif self.listener is not None:
            self.confide(seats_in(card.known, self.seats), {"card": card.face}, rule, kind, **data)

    def report(self, rule: str, kind: str, /, **data: Any) -> None:
        """Announce a roll or its outcome, and leave it in the dice tray for all to see."""
        self.announce(rule, kind, **data)
        earlier = () if self.tray_is_stale else self.tray[1 - _TRAY :]
        self.tray = (*earlier, {"rule": rule, "kind": kind, "data": data})
        self.tray_is_stale = False
