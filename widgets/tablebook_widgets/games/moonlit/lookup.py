"""For look-up: chiefly, positions for the cards that bots seldom or never bring into play."""

from tablebook_rules.engine.text.language import N_
from tablebook_widgets.learn.lookup.extras import Extras, Prepared

from .toys import GLADE, clearing, glade, pawn

_SCENARIOS = ("eruption", "tsunami", "earthquake", "deep-freeze", "heat", "zombie-tide", "rabies")

_THREE_APART = clearing(
    8,
    GLADE,
    A=pawn("snow-white", "b2"),
    B=pawn("ugly-duckling", "g3", "noble"),
    C=pawn("red-riding-hood", "d7", "police"),
)
_BAIT = ("move", "to c1", "heading south", "end", "move", "to c3", "heading west", "pickup 1")

_PREPARED = {
    **{card: Prepared(_THREE_APART | {"scenario": card}) for card in _SCENARIOS},
    "alice": Prepared(
        glade(A=pawn("alice", "b3"), B=pawn("mulan", "f2", "noble"), C=pawn("ji-gong", "d4", hp=0)),
        ("skill", "target C"),
    ),
    "stepmother": Prepared(
        glade(
            A=pawn("stepmother", "c3", items=[{"card": "dagger"}]),
            B=pawn("snow-white", "e3", "noble"),
        ),
        ("drop dagger up", *_BAIT),
        (3, 3),
    ),
    "landmine": Prepared(
        glade(A=pawn("alice", "c3", items=[{"card": "landmine"}]), B=pawn("mulan", "e3", "noble")),
        ("drop landmine down", *_BAIT),
        (3, 3),
    ),
    "werewolf": Prepared(
        glade(
            A=pawn("alice", "c2", "werewolf"),
            B=pawn("mulan", "c3", "noble", heading="north"),
        ),
        ("reveal", "attack B"),
        (5, 3, 1, 4, 6, 1),
    ),
    "dagger": Prepared(
        glade(
            A=pawn("alice", "c2", items=[{"card": "dagger"}]),
            B=pawn("snow-white", "c3", "noble", heading="north"),
        ),
        ("use dagger", "attack B"),
        (5, 3),
    ),
    "mulan": Prepared(
        glade(A=pawn("mulan", "c3"), B=pawn("alice", "d3", "noble"), C=pawn("snow-white", "f4")),
        ("attack B",),
        (5, 2),
    ),
}

EXTRAS = Extras(
    prepared=_PREPARED,
    remarks={"mulan": N_("This character has no skill, so the example shows her in a fight.")},
    blanks=lambda kit: [card for card, printed in kit.printed.items() if printed.get("blank")],
)
