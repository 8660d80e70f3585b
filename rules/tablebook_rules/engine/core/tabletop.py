"""The state of a game, as plain data, and what every game does with it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from operator import attrgetter
from random import Random
from types import EllipsisType
from typing import Any, ClassVar, NoReturn, overload

from ..text.errors import TablebookError
from ..text.language import _
from ..text.phrases import Words
from .cards import UNKNOWN, Box, C, Card, Zone
from .chance import Chance
from .clues import Clue, after_mixing
from .dice import Face, die_faces, sides_as_rule, typed_choices
from .events import Event
from .maps import checked_space, map_of
from .pieces import Piece, new_piece
from .piles import faces_for_pile
from .questions import Ask, Flow, subject
from .seats import EVERYONE, EYES, PUBLIC, REFEREE, REFEREE_ONLY, SPECTATOR
from .secret import Secret, V
from .steps import Steps

UNFINISHED = "unfinished"


@dataclass(frozen=True)
class Result:
    """How a game ended. An unfinished game has no winners and no points."""

    winners: list[str]
    points: dict[str, float]
    ending: str

    def to_dict(self) -> dict[str, Any]:
        return {"winners": list(self.winners), "points": dict(self.points), "ending": self.ending}


class GameOver(Exception):
    """Unwinds the rules from wherever the game ended."""


@dataclass(frozen=True)
class Kit:
    """What stays the same all game: the options, the cards in the box, and the words."""

    options: Any
    box: Box
    words: Words
    steps: Steps = field(default_factory=Steps, kw_only=True)


@dataclass(frozen=True)
class Habits:
    """How a game is written down at a real table. Answers are by kind of question."""

    # The rule that says which cards the game has.
    box_rule: str = ""
    # Answers that let something go by, and that nobody writes down. "" is the first choice.
    unspoken: Mapping[str, str] = field(default_factory=dict)
    # Answers that are understood once the notes go on to something else.
    closing: Mapping[str, str] = field(default_factory=dict)
    # Answers that are understood only once the notes name another seat.
    yielding: Mapping[str, str] = field(default_factory=dict)
    # Verbs whose unknown card the rules go on to ask for.
    showing: tuple[str, ...] = ()
    # Verbs that take a list, as `card hermit mage-3` does. In `rounds`, it goes round the table.
    lists: tuple[str, ...] = ()
    rounds: tuple[str, ...] = ()
    # The word for a whole `lay_out`, and what to say if its list is wrong.
    layout: str = ""
    layout_fault: str = ""
    # By verb: the zone that it picks from while there are cards in it, and not the seat's own.
    sources: Mapping[str, str] = field(default_factory=dict)
    # The cards that the notes may call by their names.
    named: Callable[[Any], Iterable[str]] = attrgetter("box.counts")
    # A few statements that show the notation.
    example: str = "roll 3 4"


class Tabletop:
    """Everything on the table. A game subclasses it and adds its own pieces.

    All that outlasts a turn, and every secret, belongs here and not in a rule's locals.
    """

    # Only a game with habits has unknown cards: its rules must `show` each face that they need.
    habits: ClassVar[Habits | None] = None
    _secrets: tuple[Secret[Any], ...] = ()
    _made_pieces: tuple[Piece, ...] = ()
    # The rules' map, in a game that has one. `set_up` may lay another before it makes pieces.
    map: Any

    def __init__(self, seats: tuple[str, ...], kit: Kit, chance: Chance) -> None:
        self.seats = seats
        self.kit = kit
        self.chance = chance
        self.zones: dict[str, Zone[Any]] = {}
        self.clues: list[Clue] = []
        self.turn = seats[0]
        self.turn_number = 0
        self.sealed: dict[str, list[str]] | None = None
        self.result: Result | None = None
        self.ending_rule = ""
        self.is_set_up = False
        self.listener: Callable[[Event], object] | None = None

    def zone(self, kind: str, owner: str | None = None, seen_by: int = 0) -> Zone[Any]:
        """Make a place for cards. Those in `seen_by` see every card that is put there."""
        zone: Zone[Any] = Zone(kind, owner, seen_by)
        self.zones[zone.name] = zone
        return zone

    def pile(
        self,
        kind: str,
        /,
        owner: str | None = None,
        seen_by: int = 0,
        cards: Iterable[str] | None = None,
        **columns: Any,
    ) -> Zone[Any]:
        """A shuffled zone with every card of the box that is not yet on the table.

        It takes only these `cards`, if they are listed, or those with these values in `columns`.
        """
        faces = faces_for_pile(self.kit.box, self.unaccounted(), cards, columns)
        zone = self.zone(kind, owner, seen_by)
        # All know which cards went in, and samples must keep to that.
        is_whole_box = len(faces) == sum(self.kit.box.counts.values())
        known = REFEREE_ONLY if is_whole_box else EVERYONE
        zone.extend(self.kit.box.card(face, known) for face in faces)
        self.shuffle(zone)
        for card in zone:
            card.known |= seen_by
        return zone

    def card(self, face: str) -> Any:
        """A card with this face, and with its columns if it is from a sheet. It lies nowhere."""
        return self.kit.box.card(face)

    def secret(self, value: V, among: Iterable[V], seen_by: int = 0) -> Secret[V]:
        """Hide something that is not a card. Samples draw it again from `among`."""
        secret = Secret(value, among, seen_by)
        self._secrets += (secret,)
        return secret

    def piece(
        self, kind: str, owner: str | None = None, at: str | None = None, seen_by: int = EVERYONE
    ) -> Piece:
        """Make a piece, on a space or off the map. It is face down unless everyone sees it."""
        self._check_owner(owner)
        piece = new_piece(kind, owner, at, seen_by, map_of(self), self._made_pieces)
        self._made_pieces += (piece,)
        return piece

    def pieces(
        self,
        *,
        owner: str | EllipsisType | None = ...,
        at: str | EllipsisType | None = ...,
        kind: str | EllipsisType = ...,
    ) -> list[Piece]:
        """The pieces that fit, oldest first. `at=None` finds those off the map."""
        if owner is not ...:
            self._check_owner(owner)
        if at is not ... and at is not None and (board := map_of(self)):
            checked_space(board, at)
        return [
            piece
            for piece in self._made_pieces
            if owner in (..., piece.owner) and at in (..., piece.at) and kind in (..., piece.kind)
        ]

    def _check_owner(self, owner: str | None) -> None:
        if owner is not None and owner not in self.seats:
            text = _("A piece's owner must be None or one of {seats}, not {given!r:.40}.")
            raise TablebookError(text.format(seats=", ".join(self.seats), given=owner))

    def cards(self) -> list[Any]:
        return list(chain.from_iterable(self.zones.values()))

    def faces(self, cards: Iterable[Card]) -> list[str]:
        """The different faces among the cards, in display order."""
        # Written out, since most questions about cards begin here.
        faces = set()
        for card in cards:
            faces.add(card.face)
        return sorted(faces, key=self.kit.box.rank.__getitem__)

    def take(self, zone: list[C], face: str) -> C:
        """Remove a card with this face, one that all have seen if there is such a copy.

        Playing the unseen copy would show that there were two.
        """
        found = None
        for card in zone:
            if card.face == face and (found is None or card.known & ~found.known & PUBLIC):
                found = card
        assert found is not None, f"no {face} to take"
        zone.remove(found)
        return found

    def shuffle(self, cards: list[C]) -> None:
        """Mix the cards face down. People still remember which faces went in."""
        if self.chance.typed and self.habits:
            for card in cards:
                card.face, card.known = UNKNOWN, REFEREE_ONLY
            return
        if self.clues or {card.known for card in cards} - {REFEREE_ONLY}:
            watching = [EYES[viewer] for viewer in (*self.seats, SPECTATOR)]
            self.clues = after_mixing(self.clues, cards, watching)
            for card in cards:
                card.known = REFEREE_ONLY
        cards[:] = self.chance.shuffled(cards)

    def unaccounted(self) -> Counter[str]:
        """The faces that the unknown cards have between them."""
        return Counter(self.kit.box.counts) - Counter(card.face for card in self.cards())

    def fits(self, zone: Zone[Any]) -> Collection[str]:
        """The faces that an unknown card in this zone could have, to judge by its back."""
        return self.kit.box.counts

    def show(
        self, card: Card, among: Collection[str], rule: str, mistaken: Sequence[Card] = ()
    ) -> Flow[None]:
        """Ask the referee what an unknown card is. It may stay unknown if that is `among` them.

        It may also be one of the `mistaken`, which is then the unknown one in its place.
        """
        if card.face != UNKNOWN:
            return

        def choices() -> list[str]:
            if card.face != UNKNOWN:
                return [f"card {card.face}"]
            possible = {*self.unaccounted(), *[c.face for c in mistaken]}
            faces = [face for face in among if face in possible or face == UNKNOWN]
            return [f"card {face}" for face in self.kit.box.in_order(faces)]

        if choices() == [f"card {UNKNOWN}"]:
            return
        card.face = subject((yield Ask(REFEREE, "card", choices, rule)))
        if twin := next((other for other in mistaken if other.face == card.face), None):
            twin.face = UNKNOWN

    def place_of(self, question: Ask, verb: str, face: str) -> str | None:
        """For a choice that goes by a card's place: the place of a card that the notes name."""
        return None

    def guess_promised(self, rng: Random) -> None:
        """For a sample: name the unknown cards that play has already told something about."""

    def deduce(self, cards: Sequence[Card]) -> None:
        """Those who can work out one of these cards, from what they saw of the rest, know it."""
        for clue in [clue.narrowed() for clue in self.clues]:
            certain = len(clue.faces) == len(clue.cards) and len(set(clue.faces)) == 1
            for card in clue.cards if certain else ():
                if card in cards:
                    card.known |= clue.eyes

    @overload
    def roll(self, seat: str, rule: str = "", *, sides: int = 6) -> Flow[int]: ...
    @overload
    def roll(self, seat: str, rule: str = "", *, faces: Sequence[Face]) -> Flow[Any]: ...
    def roll(
        self, seat: str, rule: str = "", *, sides: int = 6, faces: Sequence[Face] | None = None
    ) -> Flow[Any]:
        """Roll one die, or ask what a real one showed. It has `sides` numbers, or these `faces`."""
        if isinstance(rule, int) and str(rule) not in self.kit.words.rules:
            raise sides_as_rule(rule)
        if sides == 6 and faces is None and not self.chance.typed:
            return self.chance.die()
        die = die_faces(sides, faces)
        if not self.chance.typed:
            return self.chance.face(die)
        shown = typed_choices(die)
        return shown[(yield Ask(REFEREE, "die", list(shown), rule, seat))]

    def roll_dice(
        self,
        count: int,
        seat: str,
        rule: str = "",
        *,
        sides: int = 6,
        faces: Sequence[Face] | None = None,
    ) -> Flow[list[Any]]:
        """Roll several dice, one after another."""
        is_usual = sides == 6 and faces is None and type(rule) is str
        if is_usual and not self.chance.typed:
            return self.chance.dice(count)
        # A table's own `roll` may know only the usual die.
        die: dict[str, Any] = (
            {} if sides == 6 and faces is None else {"sides": sides, "faces": faces}
        )
        dice = []
        for _die in range(count):
            dice.append((yield from self.roll(seat, rule, **die)))
        return dice

    def pick(
        self, names: Sequence[str], rule: str = "", what: str | None = None, **about: Any
    ) -> Flow[str]:
        """One of the names at random, or the one that came up on a real table.

        `what` and `about` are facts for the prompt, which is "pick RULE" or else "pick".
        """
        if self.chance.typed:
            choices = [f"pick {name}" for name in names]
            return subject(
                (yield Ask(REFEREE, "pick", choices, rule, about={"what": what, **about}))
            )
        return names[self.chance.pick(len(names))]

    def lay_out(self, names: Sequence[str], rule: str = "") -> Flow[list[str]]:
        """The names in a random order that all can see."""
        if not self.chance.typed:
            return self.chance.shuffled(names)
        order: list[str] = []
        while left := [name for name in names if name not in order]:
            if len(left) > 1:
                left = [(yield from self.pick(left, rule, number=len(order) + 1, count=len(names)))]
            order += left
        return order

    def announce(self, rule: str, kind: str, /, **data: Any) -> None:
        """Tell everyone what happened. The data must be ready for JSON."""
        if self.listener is not None:
            self.listener(Event(rule, kind, data, self.kit.words))

    def confide(
        self, audience: str, secret: dict[str, Any], rule: str, kind: str, /, **data: Any
    ) -> None:
        """Tell everyone what happened, and only the seats in `audience` the secret part."""
        if self.listener is not None:
            self.listener(Event(rule, kind, data, self.kit.words, secret, audience))

    def whisper(self, audience: str, rule: str, kind: str, /, **data: Any) -> None:
        """Tell the seats in `audience`. The others do not learn that anything happened."""
        if self.listener is not None:
            self.listener(Event(rule, kind, data, self.kit.words, None, audience))

    def begin_turn(self, seat: str, rule: str = "") -> None:
        self.turn = seat
        self.turn_number += 1
        if self.listener is not None:
            self.announce(rule, "turn", seat=seat, number=self.turn_number)

    def finish(
        self, winners: Sequence[str], points: Mapping[str, float], ending: str, rule: str = ""
    ) -> NoReturn:
        """End the game at once."""
        self.result = Result(list(winners), dict(points), ending)
        self.ending_rule = rule
        self.announce(rule, "ended", winners=list(winners), ending=ending)
        raise GameOver
