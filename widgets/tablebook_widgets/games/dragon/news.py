"""What a Dragon player most needs to hear of: battles, life, prestige and deaths."""

from collections.abc import Iterator, Sequence

from tablebook_rules.engine.core.events import Event
from tablebook_rules.engine.text.language import N_
from tablebook_rules.games.dragon.text.phrases import PHRASES
from tablebook_widgets.table.news import (
    ASIDE,
    ATTACKED,
    DIED,
    GRAVE,
    NOTABLE,
    Digest,
    Line,
    Witness,
)

_CAPTURED = N_("{seat} captured {prey}.")
_DREW = N_("{seat} drew {card|=a card|*=#}.")
_MOVED = N_("{seat} moved to the {to:location} ({to}).")
_PERSONAL = ("discarded", "no_prestige")


def _stories(events: Sequence[Event], witness: Witness) -> Iterator[Line]:
    # Where the battle under way began, and its sides.
    began, seat, target = None, None, None
    prey: list[object] = []
    for place, event in enumerate(events):
        data = event.data
        if event.kind == "attacked":
            began, seat, target = place, data.get("seat"), data.get("target")
        elif event.kind in ("battle_won", "battle_drawn") and began is not None:
            end = {seat: "won", target: "lost"}.get(data.get("seat"), "drawn")
            yield witness.tells(place, ATTACKED, NOTABLE, seat=seat, target=target, end=end)
            began = None
        elif event.kind == "hunted":
            prey += [data.get("prey")] if data.get("caught") else []
            if prey and [later.kind for later in events[place + 1 : place + 2]] != ["hunted"]:
                yield witness.tells(place, _CAPTURED, ASIDE, seat=data.get("seat"), prey=prey)
                prey = []
        elif event.kind in ("drew", "moved") and data.get("seat") == witness.view.viewer:
            facts = {key: data.get(key) for key in ("seat", "card", "to")}
            yield witness.tells(place, _DREW if event.kind == "drew" else _MOVED, ASIDE, **facts)
        elif event.kind.startswith("duel_") and witness.view.viewer in (seat, target):
            # Someone in the battle is asked again after each duel, and wants its outcome.
            if not any(
                later.kind.startswith(("duel_", "battle_")) for later in events[place + 1 :]
            ):
                yield Line(place, str(event), ASIDE, False)
        elif event.kind == "gifted" and witness.view.viewer in (data.get("seat"), data.get("to")):
            yield Line(place, str(event), NOTABLE, True)
        elif event.rule == "D24":
            is_mine = witness.view.viewer in (data.get("seat"), data.get("to"))
            if is_mine or event.kind in ("pact_accepted", "promise_broken"):
                is_news = is_mine and not event.kind.endswith("lapsed")
                yield Line(place, str(event), GRAVE if is_news else ASIDE, is_mine)
        elif event.kind == "died":
            yield witness.tells(place, DIED, GRAVE, seat=data.get("seat"))
    if began is not None:
        yield witness.tells(began, ATTACKED, NOTABLE, seat=seat, target=target)


DIGEST = Digest(
    _stories,
    changes={
        "gained_life": ("life", 1),
        "lost_life": ("life", -1),
        "gained_prestige": ("prestige", 1),
        "lost_prestige": ("prestige", -1),
    },
    routine={*PHRASES.events} - {*_PERSONAL},
    personal=_PERSONAL,
)
