"""What each viewer sees, and dealing again what they do not."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from tablebook_rules.engine.core.cards import UNKNOWN
from tablebook_rules.engine.core.changes import plain_copy
from tablebook_rules.engine.core.clues import deal_again
from tablebook_rules.engine.core.seats import EYES
from tablebook_rules.engine.core.view_parts import in_pieces

from .combat import targets
from .hands import is_used, why_not_take
from .movement import back_of, weight
from .odds import Plan, melee_plan
from .state import STATS, Card, Player, Table
from .view_parts import Held, PlanPart, Printed, Seat, Sheet, Spent

_UNNOTED = {UNKNOWN: Printed(group="items", weight=0, attack=0, speed=0, hp=0)}


def _cards(cards: list[Card], eyes: int) -> list[Held]:
    seen: list[Held] = []
    for card in cards:
        face = card.face if card.known & eyes else None
        seen.append({"card": face, "face": "up" if card.up else "down"})
    return seen


def _attack_and_speed(table: Table, player: Player) -> tuple[int, int]:
    """`table.stat` for both in one pass, since a bot reads them of every seat at most questions."""
    if not player.character:
        return 0, 0
    character, hooks = table.kit.cards[player.character], table.kit.hooks["stat"]
    attack, speed = character.attack, character.speed
    for power in player.powers:
        if power in hooks:
            attack = hooks[power](table, player, attack, "attack")
            speed = hooks[power](table, player, speed, "speed")
    for change in player.changes:
        attack += change.amount if change.stat == "attack" else 0
        speed += change.amount if change.stat == "speed" else 0
    return attack if attack > 0 else 0, speed if speed > 0 else 0


def _seat(table: Table, player: Player, eyes: int, with_items: bool = True) -> Seat:
    held = player.identity_card
    attack, speed = _attack_and_speed(table, player)
    seat: Seat = {
        "character": player.character or None,
        "identity": held[0].face if len(held) == 1 and held[0].known & eyes else None,
        "revealed": player.revealed,
        "square": player.square or None,
        "heading": player.heading,
        "hp": player.hp,
        "max_hp": player.max_hp,
        "attack": attack,
        "speed": speed,
        "alive": player.alive,
        "items": _cards(player.items, eyes) if with_items and player.items else [],
        "master": player.master,
        "copied": player.copied,
        "conditions": player.conditions.copy(),
    }
    if table.has_teams and (team := table.lord(player).team):
        seat["team"] = team
    if not with_items:
        del seat["items"]  # type: ignore[misc]
    return seat


def _outline(table: Table, eyes: int) -> dict[str, Seat]:
    """The seats, without the items of any but the viewer's."""
    return {s: _seat(table, p, eyes, EYES[s] == eyes) for s, p in table.players.items()}


@in_pieces(lambda table, eyes, seat: _seat(table, table.players[seat], eyes), _outline)
def _seats(table: Table, eyes: int) -> dict[str, Seat]:
    return {seat: _seat(table, player, eyes) for seat, player in table.players.items()}


def neutrals(table: Table) -> dict[str, Seat]:
    """A part of the view only in games that have such cards."""
    return {piece.seat: _seat(table, piece, 0) for piece in table.neutrals()}


def _sheet(table: Table, player: Player) -> Sheet:
    attack, speed, hp = (list(_sources(table, player, name)) for name in STATS)
    load, back = table.steps[weight](table, player), back_of(table, player)
    return {"attack": attack, "speed": speed, "hp": hp, "weight": load, "back": back}


def _sources(table: Table, player: Player, name: str) -> Iterator[list[Any]]:
    if not player.character:
        return
    value = getattr(table.card(player.character), name)
    yield [player.character, value]
    hooks = table.kit.hooks["stat"]
    for power in player.powers:
        if power in hooks and (bonus := hooks[power](table, player, value, name) - value):
            value += bonus
            yield [power, bonus]
    totals: dict[str, int] = {}
    for change in player.changes:
        if change.stat == name:
            totals[change.source] = totals.get(change.source, 0) + change.amount
    yield from ([source, amount] for source, amount in totals.items() if amount)


def _plans_of(table: Table, eyes: int, choice: str) -> list[PlanPart]:
    return _plans(table, eyes, choice)[choice]


@in_pieces(_plans_of)
def _plans(table: Table, eyes: int, only: str | None = None) -> dict[str, list[PlanPart]]:
    """The attacks of the pawn whose turn it is, by the choice that begins each."""
    player = table.players[table.turn]
    if not table.round or not player.alive:
        return {}
    plans: dict[str, list[Plan]] = {
        f"attack {other.seat}": [melee_plan(table, player, other)]
        for other in table.steps[targets](table, player)
        if other is not player and only in (None, f"attack {other.seat}")
    }
    for face in table.faces([card for card in player.items if card.known & eyes]):
        if only in (None, f"use {face}"):
            plans[f"use {face}"] = list(table.card(face).plans(table, player))
    for character in filter(None, (player.character, player.copied)):
        if only in (None, "skill"):
            plans.setdefault("skill", []).extend(table.card(character).plans(table, player))
    for choice, ways in plans.items() if table.steps.replaced else ():
        verb, _space, face = choice.partition(" ")
        for plan in ways:
            plan.follow_steps(
                table, player, {"attack": "M13", "use": face}.get(verb, player.character)
            )
    return {choice: [*map(_plan, ways)] for choice, ways in plans.items() if ways}


def _plan(plan: Plan) -> PlanPart:
    return {"then": plan.then, "squares": plan.squares, "targets": plan.targets}


def _spent_piece(table: Table, eyes: int, key: str) -> Any:
    return table.acted if key == "acted" else dict(_spent(table, eyes))[key]


@in_pieces(_spent_piece)
def _spent(table: Table, eyes: int) -> Spent:
    player = table.players[table.turn]
    here = table.ground.get(player.square, ()) if player.eyes & eyes else ()
    used = [n for n, card in enumerate(player.items) if card.known & eyes and is_used(table, card)]
    return {
        "moved": table.moved,
        "acted": table.acted,
        "done": list(table.this_turn),
        "used": used,
        "barred": [why_not_take(table, player, card) for card in here],
    }


PUBLIC_PARTS: dict[str, Callable[[Table], Any]] = {
    "size": lambda table: table.grid.size,
    "round": lambda table: table.round,
    "order": lambda table: table.order[:],
    "scenario": lambda table: table.scenario,
    "notes": lambda table: plain_copy(table.notes),
    "explored": lambda table: table.explored,
    "tokens": lambda table: table.tokens.copy(),
    "flood": lambda table: table.flood.copy(),
    "laid": lambda table: {s: [card.face for card in pile] for s, pile in table.laid.items()},
    "encounter": lambda table: table.encounter[0].face if table.encounter else None,
    "sheets": lambda table: {
        p.seat: _sheet(table, p) for p in (*table.players.values(), *table.neutrals())
    },
    "tray": lambda table: list(table.tray),
    "cards": lambda table: (
        table.kit.printed | _UNNOTED if table.chance.typed else table.kit.printed
    ),
}
PRIVATE_PARTS: dict[str, Callable[[Table, int], Any]] = {
    "seats": _seats,
    "ground": lambda table, eyes: {
        square: _cards(pile, eyes) for square, pile in table.ground.items()
    },
    "item_deck": lambda table, eyes: table.item_deck.seen(eyes)[::-1],
    "encounter_deck": lambda table, eyes: table.encounter_deck.seen(eyes)[::-1],
    "drawn": lambda table, eyes: table.drawn.seen(eyes),
    "aside": lambda table, eyes: table.aside.seen(eyes),
    "dealt": lambda table, eyes: {
        s: p.identity_card.seen(eyes) for s, p in table.players.items() if len(p.identity_card) > 1
    },
    "spent": _spent,
    "plans": _plans,
}


def redeal(table: Table, eyes: int, rng: Random) -> None:
    """Items, encounters and identities have different backs, so each is dealt among its own."""
    groups: dict[str, list[Card]] = {"items": [], "encounters": [], "identities": []}
    for card in table.cards():
        groups[table.card(card.face).group].append(card)
    for cards in groups.values():
        deal_again(cards, table.clues, eyes, rng)
