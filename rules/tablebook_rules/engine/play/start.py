"""How a game begins: the arguments of `new_game`, checked."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..core.chance import Chance, Outcome
from ..core.dice import SIX, Face, is_face, misfit
from ..core.events import Event
from ..core.maps import map_of
from ..core.options import whole
from ..core.seats import SEATS
from ..core.tabletop import Kit, Tabletop
from ..text.errors import BadOption, BadPosition
from ..text.language import _
from .rules import Rules, is_plain, variant_of
from .run import UNCOPIED_LENGTH, Past, Run, preserved

TYPED = "typed"


@dataclass(frozen=True)
class Start:
    """All that decides a game, but for the choices."""

    rules: Rules[Any]
    kit: Kit
    players: int
    seed: int
    position: Mapping[str, Any] | None
    dice: list[Face] | str

    def run(
        self,
        listener: Callable[[Event], object] | None = None,
        log: list[Outcome] | None = None,
        recorded: Sequence[Outcome] = (),
    ) -> Run:
        """Set the game up, and play to its first question."""
        table = self._empty_table(recorded)
        table.listener, table.chance.log = listener, log
        if self.position is None:
            # An empty table is quicker to make again than to copy, and most games never need to.
            lay_table: Callable[[], Tabletop] = partial(self._empty_table, tuple(recorded))
        else:
            self.rules.arrange(table, self.position)
            table.is_set_up = True
            lay_table = preserved(table)
        return Run(self.rules, table, lay_table, UNCOPIED_LENGTH, Past(lay_table))

    def _empty_table(self, recorded: Sequence[Outcome]) -> Tabletop:
        dice = () if isinstance(self.dice, str) else self.dice
        chance = Chance(self.seed, dice, typed=self.dice == TYPED)
        chance.repeat(recorded)
        table: Tabletop = self.rules.table(SEATS[: self.players], self.kit, chance)
        if board := map_of(self.rules):
            table.map = board
        return table


def checked_start(
    rules: Rules[Any],
    players: int | None,
    seed: int | None,
    options: Mapping[str, Any] | None,
    position: Mapping[str, Any] | None,
    dice: Sequence[Face] | str | None,
) -> Start:
    kit = rules.kit(options)
    rules = kit.steps.rules or rules
    count = count_players(rules, whole(players), position)
    rules.check_options(kit.options, count)
    position = position if position is None else deepcopy(dict(position))
    return Start(rules, kit, count, checked_seed(seed), position, _checked_dice(dice, rules))


def checked_seed(seed: int | None) -> int:
    # Short enough to read out, and to survive a spreadsheet.
    number = secrets.randbelow(10**12) if seed is None else whole(seed)
    if type(number) is not int or number < 0:
        text = _("The seed must be a whole number, 0 or more, not {seed!r:.60}.")
        raise BadOption(text.format(seed=seed))
    if number.bit_length() > 256:
        raise BadOption(_("The seed is too long: it must be below 2**256."))
    return number


def count_players(rules: Rules[Any], players: Any, position: Any) -> int:
    if position is not None and not isinstance(position, Mapping):
        text = _("A position must be a dict, not {position!r:.60}.")
        raise BadPosition(text.format(position=position))
    allowed = {"id": rules.id, "low": rules.players[0], "high": rules.players[-1]}
    seats = position.get("seats") if position else None
    if isinstance(seats, Mapping) and is_plain(rules, "arrange"):
        # It lists only the seats that it changes.
        last = max((SEATS.index(seat) + 1 for seat in seats if seat in SEATS), default=0)
        if players is None and last:
            players = next((count for count in rules.players if count >= last), None)
    elif isinstance(seats, Mapping):
        if players is not None and players != len(seats):
            text = _("The position has {seats} seats, but players={players!r}.")
            raise BadPosition(text.format(seats=len(seats), players=players))
        if len(seats) not in rules.players:
            text = _(
                "The game {id!r} is for {low} to {high} players, but the position seats {seats}."
            )
            raise BadPosition(text.format(seats=len(seats), **allowed))
        return len(seats)
    if players is None:
        return 4 if 4 in rules.players else rules.players[0]
    if type(players) is not int or players not in rules.players:
        text = _("The game {id!r} is for {low} to {high} players, not {players!r:.60}.")
        raise BadOption(text.format(players=players, **allowed))
    return players


def _checked_dice(dice: Any, rules: Rules[Any]) -> list[Face] | str:
    if dice is None:
        return []
    if isinstance(dice, str) and dice == TYPED:
        return TYPED
    if isinstance(dice, str) or not hasattr(dice, "__iter__"):
        text = _("Dice must be a list of numbers, or {typed!r}, not {dice!r:.60}.")
        raise BadOption(text.format(typed=TYPED, dice=dice))
    values = [whole(die) for die in dice]
    # A designer's rules may roll any die, so each is checked again when its turn comes.
    is_six_sided = rules.built_in and not variant_of(rules)
    for die in values:
        if not is_face(die) or (is_six_sided and die not in SIX):
            raise misfit(die, SIX)
    return values
