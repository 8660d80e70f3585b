"""The referee's edits. Each is safe for the rule that waits, or else is refused."""

from functools import partial

from tablebook_rules.engine.core import edits
from tablebook_rules.engine.core.cards import UNKNOWN
from tablebook_rules.engine.core.edits import Edits, dead, free_card, not_now, number, offer, one_of
from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.text.language import N_, _

from ..options import PLACES
from ..rules.chips import die
from ..rules.dice import may_reroll
from ..rules.state import DragonTable, Player, new_numbers
from ..rules.turn import next_player

# The standard questions, whose choices are right again after an edit.
_ASKED_AFRESH = {
    "attack",
    "reroll",
    "discard",
    "vote",
    "deploy",
    "lead",
    "answer",
    "gift",
    "hunt",
    "pact",
    "die",
    "card",
    "pick",
}


def edit(table: DragonTable, words: list[str], question: Ask) -> bool:
    drops_turn = edits.carry_out({**_new_numbers(table), **EDITS}, table, words, question)
    if question.kind == "reroll" and question.choices in (("accept", "reroll"), ("accept",)):
        can_pay = table.steps[may_reroll](table, table.players[question.seat])
        offer(question, ("accept", "reroll") if can_pay else ("accept",))
    return drops_turn


def _new_numbers(table: DragonTable) -> Edits:
    """A variant's numbers are set by name: "gold A 3", "pot 5"."""

    def of_player(name: str, _table: DragonTable, _question: Ask, seat: str, amount: str) -> None:
        setattr(_player(table, seat), name, _signed(amount))

    def of_table(name: str, _table: DragonTable, _question: Ask, amount: str) -> None:
        setattr(table, name, _signed(amount))

    shared, each = new_numbers(table)
    return {f"{name.lower()} NUMBER": partial(of_table, name) for name in shared} | {
        f"{name.lower()} SEAT NUMBER": partial(of_player, name) for name in each
    }


def _signed(word: str) -> int:
    return -number(word[1:]) if word.startswith("-") else number(word)


def _check_not_offered(table: DragonTable, question: Ask, thing: object) -> None:
    """A variant's own question may have listed its choices once and for all."""
    is_own = question.kind not in _ASKED_AFRESH
    if is_own and any(str(thing) in choice.split()[1:] for choice in question.choices):
        raise not_now(
            table, _("The question now being asked offers “{thing}”.").format(thing=thing)
        )


def _life(table: DragonTable, question: Ask, seat: str, amount: str) -> bool:
    player, life = _player(table, seat), number(amount)
    dies = bool(player.life and not life)
    if dies and _fights(table, player):
        raise _in_battle(table, player)
    if dies:
        _check_not_offered(table, question, player.seat)
    if dies and question.kind not in _ASKED_AFRESH and question.seat == player.seat != table.turn:
        raise not_now(table, _("{seat} has yet to answer.").format(seat=player.seat))
    player.life = life
    if not dies:
        return False
    die(table, player, "D22")
    if player.life or player.seat != table.turn or table.battle:
        return False
    # D22: dying on your own turn ends it at once.
    return _turn(table, question, table.steps[next_player](table, player).seat)


def _prestige(table: DragonTable, question: Ask, seat: str, amount: str) -> None:
    player, prestige = _player(table, seat), number(amount)
    decides = question.kind == "vote" and "vote_weight" not in table.steps.replaced
    if decides and bool(prestige) != bool(player.prestige):
        raise not_now(table, _("The vote has begun, and this would change who has a say in it."))
    player.prestige = prestige


def _pawn(table: DragonTable, _question: Ask, seat: str, place: str) -> None:
    player = _at_ease(table, seat)
    if place == "off" and _fights(table, player):
        raise _in_battle(table, player)
    player.location = None if place == "off" else number(place, min(PLACES), max(PLACES))


def _give(table: DragonTable, _question: Ask, seat: str, card: str) -> None:
    hand = _at_ease(table, seat).hand
    hand.put(free_card(table, _face(table, card), table.deck, table.discard))


def _take(table: DragonTable, question: Ask, seat: str, card: str) -> None:
    player = _at_ease(table, seat)
    _check_not_offered(table, question, card)
    table.discard.put(edits.held_card(table, player.hand, _face(table, card)))
    toll = max(place.discard for place in table.locations.values())
    if question.kind == "discard" and question.seat == player.seat and len(player.hand) < toll:
        raise not_now(table, _("{seat} has yet to discard a card.").format(seat=player.seat))


def _top(table: DragonTable, _question: Ask, card: str) -> None:
    table.deck.put(free_card(table, _face(table, card), table.deck, table.discard))


def _ring(table: DragonTable, _question: Ask, one: str, other: str) -> None:
    ring = table.ring
    here, there = (ring.index(number(word, min(PLACES), max(PLACES))) for word in (one, other))
    ring[here], ring[there] = ring[there], ring[here]


def _turn(table: DragonTable, _question: Ask, seat: str) -> bool:
    table.next_seat = _living(table, seat).seat
    for army in table.attacker, table.defender:
        for row in army.hidden, army.fresh, army.duelling, army.wounded, army.hunters:
            army.player.hand.take_all(row)
        army.limit, army.chosen = None, []
        if not army.player.life:
            table.discard.take_all(army.player.hand)
    table.battle = table.last_roll = None
    return True


def _player(table: DragonTable, seat: str) -> Player:
    return table.players[edits.seat_named(table, seat)]


def _living(table: DragonTable, seat: str) -> Player:
    if not (player := _player(table, seat)).life:
        raise dead(player.seat)
    return player


def _at_ease(table: DragonTable, seat: str) -> Player:
    """A player whose hand and location no deployment rests on."""
    player = _living(table, seat)
    if table.battle and table.battle.stage != "vote" and _fights(table, player):
        raise _in_battle(table, player)
    return player


def _fights(table: DragonTable, player: Player) -> bool:
    battle = table.battle
    return battle is not None and player.seat in (battle.attacker, battle.defender)


def _in_battle(table: DragonTable, player: Player) -> Exception:
    return not_now(table, _("{seat} is in the middle of a battle.").format(seat=player.seat))


def _face(table: DragonTable, card: str) -> str:
    is_unnoted = card == UNKNOWN and table.chance.typed
    return card if is_unnoted else one_of(N_("card"), card, table.kit.box.counts)


EDITS: Edits = {
    "life SEAT NUMBER": _life,
    "prestige SEAT NUMBER": _prestige,
    "pawn SEAT LOCATION|off": _pawn,
    "give SEAT CARD": _give,
    "take SEAT CARD": _take,
    "top CARD": _top,
    "swap LOCATION LOCATION": _ring,
    "turn SEAT": _turn,
}
