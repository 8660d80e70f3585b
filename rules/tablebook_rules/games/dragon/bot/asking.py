"""What the bot learns of a variant by asking its steps. Every table here is a sample's."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import partial
from itertools import product
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from tablebook_rules.bots.imagining import OUT_OF_PLACE, Narrowed
from tablebook_rules.engine.core.questions import Flow
from tablebook_rules.engine.core.snapshot import snapshot
from tablebook_rules.engine.core.tabletop import GameOver
from tablebook_rules.engine.text.errors import TablebookError

from ..options import Location, new_places
from ..rules import battle, dice, duels, spoils, turn
from ..rules.state import Battle, DragonTable, Player
from ..rules.view_parts import ATTACKER, Side
from .cards import Ratings, ratings, usually_takes, usually_wins
from .rivals import Terms
from .values import loss

T = TypeVar("T")

DUELS = frozenset({"type_beats", "value_beats", "hermit_beats"})
PENALTIES = frozenset({"penalty", "shortfall"})
ARMIES = frozenset({"vote_weight", "army_limit", "deployable"})

# By rules, which under a variant are one kit's own, and then by the number of players.
_ratings: WeakKeyDictionary[Any, dict[int, Ratings]] = WeakKeyDictionary()


def card_ratings(view: Narrowed) -> Ratings:
    """The cards' merits on a table just set up, so that they hold for every game of a study."""
    if view.replaced.isdisjoint({*DUELS, "captures"}):
        return ratings(view.options)
    known, players = _ratings.setdefault(view.rules, {}), len(view["seats"])
    if players not in known:
        table, options = view.new_table(), view.options
        wins = partial(
            _or_else,
            lambda a, b: duels.verdict(table, a, b).winner == 0,
            partial(usually_wins, options),
        )
        takes = partial(
            _or_else, partial(table.steps[spoils.captures], table), partial(usually_takes, options)
        )
        known[players] = Ratings(view.options, wins, takes)
    return known[players]


def _or_else(asked: Callable[..., T], usual: Callable[..., T], *facts: str) -> T:
    """A step may need a battle to be under way."""
    try:
        return asked(*facts)
    except TablebookError:
        return usual(*facts)


def duel_ratings(view: Narrowed, mine: list[str], theirs: list[str], leads: bool) -> Ratings:
    """The same, put right for these cards in this battle: the ground may change who wins."""
    usual = card_ratings(view)
    if view.replaced.isdisjoint(DUELS):
        return usual
    table, rated = view.scratch_table(), copy(usual)
    rated.margin = usual.margin | {face: usual.margin[face].copy() for face in mine}
    for face, enemy in product(mine, theirs):
        winner = duels.verdict(table, *((face, enemy) if leads else (enemy, face))).winner
        edge = 0 if winner is None else 1 if (winner == 0) == leads else -1
        if edge * usual.margin[face][enemy] <= 0:
            rated.margin[face][enemy] = edge
    return rated


def attack_terms(view: Narrowed, table: DragonTable, seat: str) -> Terms:
    """How a battle against this seat would be fought, and what losing it would cost each side."""
    steps, me, target = table.steps, table.players[view.viewer], table.players[seat]
    table.battle = Battle(me.seat, seat)
    table.attacker.player, table.defender.player = me, target
    armies = {army.side: army for army in (table.attacker, table.defender)}
    allowed = steps[battle.deployable](table, me)
    tolls = None
    if not view.replaced.isdisjoint(PENALTIES):
        tolls = _defeat(table, ATTACKER), _defeat(table, table.defender.side)
    return Terms(
        {s: steps[battle.vote_weight](table, player) for s, player in table.players.items()},
        sum(card.face in allowed for card in me.hand),
        lambda side, votes: steps[battle.army_limit](table, armies[side], votes),
        tolls,
    )


def _defeat(table: DragonTable, side: Side) -> tuple[int, int]:
    """The life and prestige that a side would lose by a defeat."""
    table = snapshot(table)
    army = table.attacker if side == ATTACKER else table.defender
    life, prestige = army.player.life, army.player.prestige
    _run_through(table.steps[spoils.penalty](table, army))
    return life - army.player.life, prestige - army.player.prestige


def _run_through(flow: Flow[None], pick: int = 0) -> None:
    """Answer every question with its first choice, or with -1 its last."""
    with suppress(GameOver, StopIteration, *OUT_OF_PLACE):
        asked = next(flow)
        for _question in range(20):
            asked = flow.send(asked.choices[pick])


def rolled_place(view: Narrowed) -> Location | None:
    """What a designer's `arrive` would do to the roller's chips, found by trying it."""
    about = view.question.about
    new = new_places(view.options).get(about["total"]) if about["purpose"] == "move" else None
    if not (new and new.is_scripted):
        return None
    sample, tried = view.scratch_table(), []
    before = sample.players[about["roller"]]
    for pick in 0, -1:
        table = snapshot(sample)
        roller = table.players[before.seat]
        _run_through(turn.move(table, roller, about["total"]), pick)
        tried.append((before.life - roller.life, before.prestige - roller.prestige))
    life, prestige = min(tried, key=lambda lost: loss(before.life, before.prestige, *lost))
    return Location.model_construct(life=-life, prestige=-prestige)


def reroll_price(view: Narrowed) -> float:
    """In points of life, for a living player."""
    table = view.scratch_table()
    me: Player = table.players[view.viewer]
    life, prestige = me.life, me.prestige
    with suppress(GameOver):
        table.steps[dice.pay_for_reroll](table, me, "D11")
    return loss(life, prestige, life - me.life, prestige - me.prestige)
