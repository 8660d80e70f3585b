"""How the bot tells a designer's own cards among its choices, and weighs what they did."""

from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, cast

from tablebook_rules.bots.imagining import OUT_OF_PLACE, Judge
from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.core.snapshot import snapshot
from tablebook_rules.engine.core.tabletop import GameOver
from tablebook_rules.engine.play.views import LiveView, run_behind

from ..rules.health import Blow
from ..rules.state import Player, Table
from .situation import Situation

# The outlook's weights say who tends to win, and not why: by them speed is a fault, and attack is
# nothing. These say what a player would rather have: exponents, and then factors.
_HP, _MAX_HP, _ATTACK, _SPEED, _DICE = 1.0, 0.4, 0.7, 0.3, 0.3
_ITEM, _HINDRANCE = 1.1, 0.8
# The damage of a typical hit.
_BLOW = 3


def is_new(view: LiveView, card: str | None) -> bool:
    return "author" in view["cards"].get(card, ())


def card_added_by(view: LiveView, question: Ask, usual: list[str]) -> dict[str, str]:
    """The choices that the `choices` hooks of new cards add to the usual ones."""
    table, found = cast(Table, run_behind(view).table), dict[str, str]()
    me, hooks = table.players[question.actor], table.kit.hooks["choices"]
    for power in filter(hooks.__contains__, me.powers):
        card = getattr(table.card(power), "card", table.card(power)).id
        with suppress(*OUT_OF_PLACE):
            added = hooks[power](table, me, [*usual]) if is_new(view, card) else ()
            found |= {c: card for c in added if c in question.choices and c not in usual}
    return found


def card_used_by(view: LiveView, question: Ask, choice: str) -> str:
    """The new card that one of the turn's usual choices uses, if any."""
    cards = [choice[4:]] if choice.startswith("use ") else []
    if choice == "skill":
        me = view["seats"][question.actor]
        cards = [c for c in (me["copied"], me["character"]) if c and view["cards"][c].get("active")]
    return next((card for card in cards if is_new(view, card)), "")


def card_met_by(view: LiveView, question: Ask, choice: str) -> str:
    """The new card that is known to lie where this choice picks up or triggers."""
    verb, _space, place = choice.partition(" ")
    if verb not in ("pickup", "trigger"):
        return ""
    here = view["seats"][question.actor]["square"]
    if verb == "pickup":
        card = view["ground"][here][int(place) - 1]["card"]
    else:
        card = None if here in view["tokens"] else view["laid"][here][0]
    return str(card) if is_new(view, card) else ""


def marks(table: Table) -> Any:
    """What may matter later, though it is no gain or loss now."""
    pawns = [
        (p.square, [*p.powers], p.conditions, [c for c in p.changes if c.for_turn])
        for p in table.pawns()
    ]
    return pawns, table.notes, table.tokens, table.moves_left


def judge(view: LiveView) -> Judge:
    assert view.question is not None
    return partial(_share, Situation(view, view.question, Random(0)))


def _share(now: Situation, table: Table, card: str) -> float:
    """The share of all strength that is on the bot's side, as far as it knows its friends."""
    ours = theirs = 0.0
    for pawn in table.pawns():
        strength = _strength(table, pawn, card)
        if pawn.seat == now.seat:
            ours += strength
        elif pawn.is_neutral:
            theirs += strength * table.card(pawn.character).hostile
        elif now.is_friend(pawn.master or pawn.seat):
            ours += strength / 2
        else:
            theirs += strength
    # The 1 keeps HP worth having when no foe is in sight.
    return ours / (1 + ours + theirs)


def _strength(table: Table, pawn: Player, card: str) -> float:
    """The card on trial is worth only what it does, so that using it up is no loss."""
    attack, speed = (max(0, table.stat(pawn, stat)) for stat in ("attack", "speed"))
    body = (1 + pawn.hp) ** _HP * (1 + pawn.max_hp) ** _MAX_HP
    kit = _ITEM ** sum(item.face != card for item in pawn.items)
    held_back = _HINDRANCE ** ("cursed" in pawn.conditions)
    might = (1 + attack) ** _ATTACK * (1 + speed) ** _SPEED
    return float(body * might * kit * held_back * _in_a_fight(table, pawn))


def _in_a_fight(table: Table, pawn: Player) -> float:
    """What cards do to a pawn's dice, its freedom and a blow at it: a quiet table hides these."""
    guards = table.kit.hooks["before_damage"]
    dice = max(1, table.adjust(pawn, "combat_dice", 1)) ** _DICE
    free = _HINDRANCE ** sum(not table.may(pawn, what) for what in ("move", "attack"))
    blow = Blow(_BLOW, pawn.seat, "M13")
    for power in pawn.powers:
        if power in guards and table.card(power).author:
            spare = snapshot(table)
            with suppress(GameOver, *OUT_OF_PLACE):
                next(guards[power](spare, spare.pawn(pawn.seat), blow) or iter(()), 0)
    return float(dice * free * (2 * _BLOW / (_BLOW + max(0, blow.amount))))
