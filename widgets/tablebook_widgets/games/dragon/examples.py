"""The live examples of the Dragon rulebook."""

from typing import Any

from tablebook_rules.engine.text.language import N_
from tablebook_widgets.learn.examples.toy import Toy
from tablebook_widgets.learn.examples.walkthrough import Walkthrough

from .toys import DUEL, RANGE, RING


def _table(*deck: str, **seats: dict[str, Any]) -> dict[str, Any]:
    return {"ring": RING, "deck": list(deck), "seats": seats}


_TURN = Walkthrough(
    "dragon",
    _table("mage-4", A={"location": 5}, B={"location": 10}, C={"location": 9}),
    dice=[1, 1, 4, 4],
    prelude=[],
    script=[
        ("accept", N_("A has drawn a card and rolled 2: the Dragon's Lair. A is happy with that.")),
        ("reroll", N_("B is not, and pays a prestige chip to have the dice rolled again.")),
        ("accept", N_("Now it is 8, the Volcano. A could pay too, but keeps the chip for voting.")),
        ("accept", N_("B has no prestige left, and is not asked. C accepts, so A must go.")),
    ],
    closing=N_("The roll is an address, not a distance. A has lost a life, and may now attack."),
)

_VOTE = Walkthrough(
    "dragon",
    _table(
        "mage-4",
        A={"prestige": 2},
        B={"prestige": 1, "location": 10},
        C={"prestige": 0, "location": 9},
        D={"prestige": 3, "life": 0},
    ),
    dice=[1, 2],
    prelude=["accept", "accept", "accept", "attack B"],
    script=[
        ("vote attacker", N_("A has attacked B. A's 2 prestige are 2 votes, cast in secret.")),
        ("vote defender", N_("B has 1 vote. C has no prestige, and so has none.")),
        ("vote defender", N_("D is dead, but still has 3 prestige, and backs B.")),
    ],
    closing=N_("Votes are the size of your army: A may deploy 2 cards, and B 4."),
)

_BATTLE = Walkthrough(
    "dragon",
    _table(
        "mage-4",
        A={"prestige": 2, "hand": ["red-dragon", "cavalry-8", "infantry-5"]},
        B={"prestige": 2, "location": 10, "hand": ["mage-2", "infantry-9", "spearman-6"]},
    ),
    dice=[1, 2, 5],
    prelude=["accept", "accept", "attack B", "vote attacker", "vote defender"],
    script=[
        ("deploy red-dragon", N_("Each side has 2 votes. A, in the Swamp, cannot use Infantry.")),
        ("deploy cavalry-8", N_("A picks a second card, still in secret.")),
        ("done", N_("That is A's limit.")),
        ("deploy mage-2", N_("B, in the Mountains, cannot use Spearmen.")),
        ("deploy infantry-9", N_("B picks the other card.")),
        ("done", N_("When both are done, the defender shows and the attacker does not.")),
        ("lead red-dragon", N_("A leads the Dragon.")),
        ("answer mage-2", N_("B sees it, and answers with the one type that kills it.")),
        ("accept", N_("B earns 3 prestige. The Mage's value is 2, and the die shows 5.")),
        ("accept", N_("Nobody pays for a reroll, so the Mage is fresh again.")),
        ("lead cavalry-8", N_("A leads the last card.")),
        ("answer infantry-9", N_("Cavalry beats both of B's cards, but B must answer.")),
    ],
    closing=N_("A has only a wounded card, and B a fresh Mage. B wins, and A loses a prestige."),
)

_HUNT = Walkthrough(
    "dragon",
    _table(
        *("mage-4", "green-dragon", "infantry-6", "mage-9"),
        A={"prestige": 3, "hand": ["red-dragon", "spearman-4", "mage-7"]},
        B={"prestige": 0, "location": 10},
    ),
    dice=[1, 2],
    prelude=[
        *("accept", "attack B", "vote attacker"),
        *("deploy red-dragon", "deploy spearman-4", "deploy mage-7", "done", "done"),
    ],
    script=[
        ("hunt mage-7", N_("B had no votes, so A wins with three fresh troops. They line up.")),
        ("hunt red-dragon", N_("The order is fixed before any card is turned up.")),
        ("hunt spearman-4", N_("With the last in line, each troop meets one card of the deck.")),
    ],
    closing=N_("Each troop that beats its card captures it. All of them go to A's hand."),
)

_ENDING = Walkthrough(
    "dragon",
    _table(
        "mage-4",
        A={"prestige": 0, "life": 2, "hand": ["cavalry-6"]},
        B={"prestige": 1, "life": 1, "location": 10, "hand": ["spearman-1"]},
        C={"prestige": 2, "life": 0},
    ),
    dice=[1, 2],
    prelude=["accept", "accept"],
    script=[
        ("attack B", N_("B is on their last life. A has no prestige, but attacks all the same.")),
        ("vote defender", N_("B has 1 vote.")),
        ("vote attacker", N_("C is dead, and decides the game: 2 votes for A.")),
        ("deploy cavalry-6", N_("So A has an army after all.")),
        ("done", N_("One card will do.")),
        ("done", N_("B holds only a Spearman, which the Mountains ban, and deploys nothing.")),
    ],
    closing=N_("A wins and scores 5. B, the last to die, scores 0, and C scores 2."),
)

EXAMPLES: dict[str, Toy | Walkthrough] = {
    "range": RANGE,
    "duel": DUEL,
    "turn": _TURN,
    "vote": _VOTE,
    "battle": _BATTLE,
    "hunt": _HUNT,
    "ending": _ENDING,
}
