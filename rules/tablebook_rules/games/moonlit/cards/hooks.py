"""The kinds of card, and the hooks by which a card changes the game.

A card is a class. Its whole-number attributes become options, and it overrides the hooks that it
needs. A hook works for `me`: the player who has the character, the revealed identity, the face-up
item or the condition. A scenario's hooks work for every player. A hook that returns `Effect` may be
a plain function, or a generator that asks and rolls with `yield from`.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, ClassVar, TypeAlias

from tablebook_rules.engine.authoring.own_cards import CardWords
from tablebook_rules.engine.core.questions import Flow

from ..rules.checks import Check
from ..rules.combat import melee
from ..rules.health import Blow
from ..rules.movement import Routes
from ..rules.neutrals import step_towards
from ..rules.odds import Plan
from ..rules.state import Card, Player, Table
from ..rules.teams import usual_winners

Effect: TypeAlias = Flow[None] | None


class Definition(CardWords):
    """What all cards share."""

    # A name that takes no "the" in the log.
    proper_name = False
    blank = False
    # The conditions that it can put on players, and the neutral pieces that it can place.
    brings: ClassVar[Sequence[type["Condition | Neutral"]]] = ()

    # Hooks that adjust a value, and return it.

    def stat(self, table: Table, me: Player, value: int, name: str) -> int:
        """My "attack", "speed" or "hp" (max HP)."""
        return value

    def may(self, table: Table, me: Player, allowed: bool, what: str) -> bool:
        """Whether I may "move" or "attack"."""
        return allowed

    def may_take(self, table: Table, me: Player, allowed: bool, card: Card) -> bool:
        """Whether I may pick up this card."""
        return allowed

    def steps(self, table: Table, me: Player, steps: int) -> int:
        """How far I may move, after weight."""
        return steps

    def routes(self, table: Table, me: Player, routes: Routes, steps: int) -> Routes:
        """Where my move may end, and facing which way."""
        return routes

    def combat_dice(self, table: Table, me: Player, count: int) -> int:
        """How many dice I roll, keeping the highest, in attack checks and speed contests."""
        return count

    def backstab(self, table: Table, me: Player, factor: int) -> int:
        """What my backstab's damage is multiplied by."""
        return factor

    def draw_count(self, table: Table, me: Player, count: int) -> int:
        """How many cards I choose from when I draw one."""
        return count

    def hurt_odds(self, table: Table, me: Player, odds: Fraction) -> Fraction:
        """The chance that a hit does me damage, for the odds on the board."""
        return odds

    def choices(self, table: Table, me: Player, choices: list[str]) -> list[str]:
        """What I may do in my turn. `perform` hears any choice that the rules do not know."""
        return choices

    # Hooks for things that happen to me.

    def perform(self, table: Table, me: Player, choice: str) -> Effect:
        """I made a choice that a `choices` hook added."""

    def turn_starts(self, table: Table, me: Player) -> Effect:
        """Before I do anything in my turn."""

    def before_damage(self, table: Table, me: Player, blow: Blow) -> Effect:
        """I am about to take `blow.amount`, which may be changed."""

    def attacked(self, table: Table, me: Player, attacker: Player) -> Effect:
        """I was attacked, hit or miss. Damage is done; death is yet to come."""

    def hit(self, table: Table, me: Player, victim: Player) -> Effect:
        """My attack hit."""

    def after_melee(self, table: Table, me: Player) -> Effect:
        """I came through a whole melee alive."""

    def dropped(self, table: Table, me: Player, card: Card, willingly: bool) -> Effect:
        """I dropped a card, by choice or otherwise."""

    def dying(self, table: Table, me: Player) -> Effect:
        """I am at 0 HP."""

    def cheat_death(self, table: Table, me: Player) -> Effect:
        """After `dying`, if this death can be escaped. I live on if I have HP afterwards."""

    def corpse_attacked(self, table: Table, me: Player) -> Effect:
        """For a condition that `outlives` me: with this hook, my corpse can be attacked."""

    def revived(self, table: Table, me: Player) -> Effect:
        """For a condition that `outlives` me: I am being brought back."""

    # Hooks for things that happen to anyone, while I am alive.

    def any_check(self, table: Table, me: Player, check: Check) -> Effect:
        """A check's dice have been seen, and may still be changed."""

    def any_pickup(self, table: Table, me: Player, player: Player, card: Card) -> Effect:
        """A player took a card from the ground."""

    def any_gain(self, table: Table, me: Player, player: Player, card: Card) -> Effect:
        """A player gained an item: drawn, picked up or traded."""


HOOKS = tuple(n for n, v in vars(Definition).items() if callable(v) and not n.startswith("_"))


class Character(Definition):
    group = "characters"
    title = ""
    attack = 2
    speed = 4
    hp = 4

    def can_use(self, table: Table, me: Player) -> bool:
        """Whether `skill` is on offer. It is offered once a turn at most."""
        return type(self).skill is not Character.skill

    def skill(self, table: Table, me: Player) -> Effect:
        """What the choice `skill` does."""

    def plans(self, table: Table, me: Player) -> Iterable[Plan]:
        """The skill's reach and odds, for the board."""
        return ()


class Identity(Definition):
    group = "identities"
    attack = 0
    speed = 0
    hp = 0

    def stat(self, table: Table, me: Player, value: int, name: str) -> int:
        bonus: int = getattr(self, name)
        return value + bonus


class Item(Definition):
    group = "items"
    weight = 0
    copies = 2
    one_use = False
    # "free", "action", or "attack": an action that the trapped cannot take.
    cost = "free"
    # Its hooks are its whole effect, so `use` only turns it face up.
    worn = False

    def can_use(self, table: Table, me: Player, card: Card) -> bool:
        return not card.up if self.worn else type(self).use is not Item.use

    def use(self, table: Table, me: Player, card: Card) -> Effect:
        """What `use` does, once the card is face up."""

    def picked_up(self, table: Table, me: Player, card: Card) -> Effect:
        """I took this card from the ground, whichever way up it lay."""

    def plans(self, table: Table, me: Player) -> Iterable[Plan]:
        """The weapon's reach and odds, for the board."""
        return ()


class Encounter(Definition):
    group = "encounters"
    copies = 2
    compulsory = False

    def happen(self, table: Table, me: Player, card: Card) -> Effect:
        """Carry it out. The card then goes under its deck, unless it is left on the board."""


class Scenario(Definition):
    group = "scenarios"
    # Its place among the 36 timelines: (category, number).
    slot: tuple[int, int]
    has_goal = False

    def begin(self, table: Table) -> Effect:
        """The timeline has been rolled."""

    def round_ends(self, table: Table) -> Effect:
        """Everyone has had a turn."""

    def winners(self, table: Table) -> list[Player] | None:
        """With `has_goal`: who has met it. Unless overridden, it is to be the last side left."""
        return usual_winners(table)

    def slain(self, table: Table, piece: Player, killer: Player | None) -> Effect:
        """A neutral piece has fallen. `killer` is whoever last damaged it."""


class Neutral(Definition):
    """A piece that nobody plays. Its hooks work for each one of it on the board."""

    group = "neutrals"
    attack = 2
    speed = 4
    hp = 4
    # It hunts the players and fights on, and the bots are against it.
    hostile = True

    def act(self, table: Table, me: Player) -> Flow[None]:
        """My turn, after each round."""
        if self.hostile:
            step_towards(table, me, table.living())
            near = [p for p in table.living_from(table.order[0]) if p in table.beside(me)]
            if near and table.may(me, "attack"):
                yield from melee(table, me, min(near, key=lambda player: player.hp))


class Condition(Definition):
    """A state that a card puts a player in, such as being trapped. `card` is that card."""

    group = "conditions"
    card: Any
    outlives = False
