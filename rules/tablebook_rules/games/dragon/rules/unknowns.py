"""Troops that nobody has noted, in a game from a real table."""

from random import Random

from tablebook_rules.engine.core.cards import UNKNOWN, Card
from tablebook_rules.engine.core.questions import Flow, subject
from tablebook_rules.engine.core.seats import REFEREE_ONLY
from tablebook_rules.engine.core.unknown_cards import guess

from ..cards.troops import troop
from .state import Army, Table
from .views import sent_home


def _deployable(table: Table, army: Army) -> list[str]:
    ban = table.ban(army.player)
    return [face for face in table.kit.box.counts if troop(face).kind != ban]


def _spare(table: Table, army: Army, chosen: list[str]) -> list[Card]:
    """The hand, less the troops that were chosen by name."""
    spare = army.player.hand[:]
    for face in chosen:
        if face != UNKNOWN:
            table.take(spare, face)
    return spare


def lay_unseen(table: Table, army: Army) -> None:
    """If more troops went face down than the hand has unknown cards, any could have gone."""
    spare, allowed = _spare(table, army, army.chosen), _deployable(table, army)
    if army.chosen.count(UNKNOWN) > [card.face for card in spare].count(UNKNOWN):
        for card in spare:
            if card.face in allowed:
                card.face, card.known = UNKNOWN, army.player.hand.seen_by | REFEREE_ONLY


def show_chosen(table: Table, army: Army) -> Flow[None]:
    """D14: the defender's troops are shown, so each must be named."""
    lay_unseen(table, army)
    while UNKNOWN in army.chosen:
        spare = _spare(table, army, army.chosen)
        card = table.take(spare, UNKNOWN)
        yield from table.show(card, _deployable(table, army), "D14", spare)
        army.chosen[army.chosen.index(UNKNOWN)] = card.face
    army.chosen = table.kit.box.in_order(army.chosen)


def show_troop(table: Table, army: Army, card: Card) -> Flow[None]:
    """A face-down troop is turned up. It may be one that was thought to be still in the hand."""
    home = sent_home(table)
    held = [other for other in army.player.hand if other not in home]
    yield from table.show(card, _deployable(table, army), "D14", held)


def guess_armies(table: Table, rng: Random) -> None:
    """For a sample: troops that were deployed unknown become ones that could be deployed."""
    if table.battle is None:
        return
    for army in table.attacker, table.defender:
        allowed = _deployable(table, army)
        guess(table, army.hidden, allowed, rng)
        given = (table.sealed or {}).get(army.player.seat, [])
        picks = [subject(choice) for choice in given if choice.startswith("deploy ")]
        faces = picks or army.chosen
        if UNKNOWN not in faces:
            continue
        spare = [card for card in _spare(table, army, faces) if card.face in (UNKNOWN, *allowed)]
        laid = rng.sample(spare, faces.count(UNKNOWN))
        guess(table, laid, allowed, rng)
        faces[:] = [laid.pop().face if face == UNKNOWN else face for face in faces]
        given[: len(picks)] = [f"deploy {face}" for face in picks]
