"""The live examples of the Moonlit rulebook."""

from tablebook_rules.engine.text.language import N_
from tablebook_widgets.learn.examples.toy import Toy
from tablebook_widgets.learn.examples.walkthrough import Walkthrough

from .toys import GUNS, MOVEMENT, glade, pawn

_MELEE = Walkthrough(
    "moonlit",
    glade(A=pawn("red-riding-hood", "c3"), B=pawn("stepmother", "d3", "noble")),
    dice=[4, 4, 5, 2, 3, 2, 2, 6, 1, 3, 1, 5],
    prelude=[],
    script=[
        ("attack B", N_("A, with attack 3, stands next to B, with attack 2. Each has 5 HP.")),
        ("continue", N_("A hit on a tie, and B hit back. A won the speed contest, and goes on.")),
        ("stop", N_("Both missed. This time B won the speed contest, and has had enough.")),
    ],
    closing=N_("A has 3 HP left, and B has 2. The action is spent, but A may still move."),
)

_BACKSTAB = Walkthrough(
    "moonlit",
    glade(
        A=pawn("alice", "c2", "werewolf", revealed=True, items=[{"card": "dagger"}]),
        B=pawn("mulan", "c3", "noble", heading="north"),
        C=pawn("snow-white", "f4", "police"),
    ),
    dice=[5, 3],
    prelude=[],
    script=[
        ("use dagger", N_("B last moved north. A, right behind her, is about to show a Dagger.")),
        ("attack B", N_("A is a revealed Werewolf: attack 3, times 2, times 3 for the Dagger.")),
    ],
    closing=N_("The first blow deals 18. Even Mulan falls before she can strike back."),
)

_AIM = Walkthrough(
    "moonlit",
    glade(
        A=pawn("snow-white", "b2", items=[{"card": "sniper-rifle"}]),
        B=pawn("stepmother", "b5", "noble"),
        C=pawn("mulan", "d4", "police"),
    ),
    dice=[6, 2],
    prelude=[],
    script=[
        ("use sniper-rifle", N_("A has a Sniper Rifle, and a clear line to B.")),
        ("aim north", N_("A aims north. The shot flies true only on a 3 or a 4.")),
    ],
    closing=N_("A 6 veers right, into C. She rolls 2, fails to dodge, and takes 5 damage."),
)

_MINE = Walkthrough(
    "moonlit",
    glade(A=pawn("alice", "c3", items=[{"card": "landmine"}]), B=pawn("mulan", "e3", "noble")),
    dice=[3, 3],
    prelude=[],
    script=[
        ("drop landmine down", N_("A will drop a Landmine face down, so B sees only a card.")),
        ("move", N_("A leaves the scene.")),
        ("to c1", N_("The card stays on the map.")),
        ("heading south", N_("A's heading is that of her last step.")),
        ("end", N_("Now she waits.")),
        ("move", N_("B would like a free item.")),
        ("to c3", N_("Standing on a mine is safe.")),
        ("heading west", N_("B arrives from the east.")),
        ("pickup 1", N_("Nobody may peek before picking a card up.")),
    ],
    closing=N_("It explodes, and halves B's HP from 8 to 4. The mine goes under the deck."),
)

_REVEAL = Walkthrough(
    "moonlit",
    glade(
        A=pawn("snow-white", "b3", "werewolf"),
        B=pawn("pinocchio", "e3", "werewolf"),
        C=pawn("mulan", "d2", "noble", revealed=True, hp=0),
    ),
    dice=[],
    prelude=[],
    script=[
        (
            "reveal",
            N_("C is dead. A and B are both Werewolves, but neither knows it of the other."),
        ),
        ("end", N_("A has gained 1 attack, 2 speed and 3 HP. B, still hidden, has no identity.")),
        ("reveal", N_("B now sees that there is no need to fight.")),
    ],
    closing=N_("All the living are revealed and alike, so A and B win together."),
)

_LAVA = Walkthrough(
    "moonlit",
    glade(A=pawn("alice", "c1"), B=pawn("mulan", "d2", "noble")) | {"scenario": "eruption"},
    dice=[3],
    prelude=[],
    script=[
        ("move", N_("A is nearest to an edge, so the lava will come from the south. She runs.")),
        ("to c5", N_("Four steps north buy her four rounds.")),
        ("heading north", N_("She does not look back.")),
        ("end", N_("The lava waits for the end of the round.")),
        ("end", N_("B stays where she is, on row 2.")),
        ("end", N_("Row 1 has gone, and its tree with it. Row 2 is next.")),
        ("end", N_("B ignores the warning.")),
    ],
    closing=N_("Lava kills, whatever your HP. A is the last survivor, and wins."),
)

EXAMPLES: dict[str, Toy | Walkthrough] = {
    "movement": MOVEMENT,
    "mine": _MINE,
    "melee": _MELEE,
    "guns": GUNS,
    "backstab": _BACKSTAB,
    "aim": _AIM,
    "reveal": _REVEAL,
    "lava": _LAVA,
}
