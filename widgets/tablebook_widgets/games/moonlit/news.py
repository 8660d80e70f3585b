"""What a Moonlit player most needs to hear of: fights, HP, deaths and thralls."""

from collections.abc import Iterator, Sequence

from tablebook_rules.engine.core.events import Event
from tablebook_rules.engine.text.language import N_
from tablebook_rules.games.moonlit.text.phrases import RULE_EVENTS
from tablebook_widgets.table.news import ATTACKED, DIED, GRAVE, NOTABLE, Digest, Line, Witness

_SHOT = N_("{seat} shot at {target}.")
_MISSED = N_("{seat} missed {target}.")
_DUELLED = N_("{seat} duelled {target}, and {won|True=won|*=lost}.")
_MY_MASTER = N_("You are back as {master}'s thrall: {master} now plays your pawn.")
_MY_THRALL = N_("{seat} is back as your thrall: you now play that pawn too.")
_FALLS = ("died", "neutral_slain", "stood_up")
# Told as the log tells them, as are the events of cards.
_NOTABLE = ("revealed", "scenario_began", "explored", "teamed", "neutral_slain", "thrall_fell")
_MINOR = ("used", "used_skill", "voted", "neutral_placed", "flooded", "answered_trade")
_PERSONAL = ("gained", "picked_up", "met", "teleported", "stat_changed", "backstabbed")


def _stories(events: Sequence[Event], witness: Witness) -> Iterator[Line]:
    shooter = rival = None
    # A weapon has been used, and nothing has yet said at whom.
    is_firing = False
    for place, event in enumerate(events):
        kind, seat, target = event.kind, event.data.get("seat"), event.data.get("target")
        if kind == "attacked":
            yield _melee(events, place, witness)
        elif kind == "aimed":
            shooter = seat
        elif target and (kind in ("shot_at", "flew") or (kind == "struck" and is_firing)):
            yield witness.tells(place, _SHOT, NOTABLE, seat=seat or shooter, target=target)
        elif kind == "missed" and event.rule != "M14" and witness.view.viewer in (seat, target):
            yield witness.tells(place, _MISSED, NOTABLE, seat=seat, target=target)
        elif kind == "duelled":
            rival = target
        elif kind == "duel_decided":
            won = event.data.get("won")
            yield witness.tells(place, _DUELLED, NOTABLE, seat=seat, target=rival, won=won)
        elif kind == "died":
            yield witness.tells(place, DIED, GRAVE, seat=seat)
        elif kind == "revived":
            yield _revival(event, place, witness)
        elif kind in _NOTABLE:
            yield Line(place, str(event), NOTABLE, seat == witness.view.viewer)
        if kind in ("used", "attacked", "aimed", "shot_at", "struck", "turn", "round"):
            is_firing = kind == "used"


def _melee(events: Sequence[Event], began: int, witness: Witness) -> Line:
    """It is won if just one of the two falls. It is news for as long as blows are struck."""
    seat, target = events[began].data.get("seat"), events[began].data.get("target")
    last, fallen = began, set()
    for place, event in enumerate(events[began + 1 :], began + 1):
        if event.kind in ("turn", "round", "attacked", "stopped", "used", "used_skill", "moved"):
            break
        if event.kind == "struck":
            last = place
        elif event.kind in _FALLS and event.data.get("seat") in (seat, target):
            fallen.add(event.data.get("seat"))
    end = "won" if fallen == {target} else "lost" if fallen == {seat} else None
    return witness.tells(last, ATTACKED, NOTABLE, seat=seat, target=target, end=end)


def _revival(event: Event, place: int, witness: Witness) -> Line:
    seat, master, me = event.data.get("seat"), event.data.get("master"), witness.view.viewer
    if master and me in (seat, master):
        phrase = _MY_MASTER if me == seat else _MY_THRALL
        return witness.tells(place, phrase, GRAVE, seat=seat, master=master)
    return Line(place, str(event), GRAVE, me == seat)


DIGEST = Digest(
    _stories,
    changes={"damaged": ("hp", -1), "lost_hp": ("hp", -1), "healed": ("hp", 1)},
    routine={*RULE_EVENTS} - {*_MINOR, *_PERSONAL},
    personal=_PERSONAL,
)
