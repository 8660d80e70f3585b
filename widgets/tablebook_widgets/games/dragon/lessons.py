"""The lessons of Dragon-Slaying Hooligans."""

from typing import Any

from tablebook_rules.engine.text.language import N_
from tablebook_widgets.learn.lessons import Lesson

from .examples import _table


def _defence(theirs: list[str], ours: list[str], life: int = 5) -> dict[str, Any]:
    """B rolls the Lair and attacks A. Both deploy these cards, and B leads them in order."""
    position = _table(
        "mage-4",
        A={"life": life, "prestige": 3, "location": 6, "hand": ours},
        B={"prestige": 2, "location": 9, "hand": theirs},
        C={"prestige": 0, "location": 12},
    )
    prelude = ["accept", "accept", "attack A", "vote attacker", "vote defender"]
    for army in (theirs, ours):
        prelude += [*(f"deploy {card}" for card in army), "done"]
    return {
        "position": position | {"turn": "B"},
        "dice": [1, 1],
        "prelude": prelude,
        "replies": [f"lead {card}" for card in theirs] * len(theirs),
    }


_CHIPS = Lesson(
    "dragon",
    title=N_("Last one standing"),
    text=N_(
        "Welcome, hooligan! You are A, and the last player alive wins. Red chips (the "
        "heart) are life, and also how many steps round the ring you can reach. Blue "
        "chips (the shield) are prestige. Someone here is down to their last life: attack "
        "them."
    ),
    position=_table(
        "mage-4",
        A={"location": 5},
        B={"life": 4, "prestige": 2, "location": 7},
        C={"life": 1, "location": 2},
    ),
    dice=[1, 2],
    prelude=["accept", "accept", "accept"],
    goal={"choices": ["attack C"]},
    solution=["attack C"],
    wrong=["attack B"],
    rule="D3",
    hint=N_("Read the hearts above the ring: C's shows 1."),
    why=N_("Look for the player with just 1 life."),
    success=N_("A beaten defender loses 1 life, so C has every reason to worry."),
)


_COUNTERS = Lesson(
    "dragon",
    title=N_("Every troop has its counter"),
    text=N_(
        "Cards fight one against one. Infantry beats Spearman, Spearman beats Cavalry, "
        "and Cavalry beats Infantry. All three beat a Mage. B has led a Spearman 9 "
        "against you: answer with the card that beats it."
    ),
    **_defence(["spearman-9"], ["infantry-2", "cavalry-10", "mage-8"]),
    goal={"event": "duel_won", "seat": "A"},
    solution=["answer infantry-2"],
    wrong=["answer cavalry-10"],
    rule="D5",
    hint=N_("Forget the numbers. Infantry beats any Spearman."),
    why=N_("A Spearman beats that card: between different types, the numbers do not count."),
    success=N_("Your little 2 beats a 9. Numbers count only between cards of the same type."),
)


_DRAGON = Lesson(
    "dragon",
    title=N_("Slay a Dragon"),
    text=N_(
        "A Dragon beats Infantry, Spearmen and Cavalry, but fears a Mage. A Hermit beats "
        "every other card, yet only sends it home. Killing a Dragon earns 3 prestige, and "
        "here comes one. Earn it!"
    ),
    **_defence(["red-dragon"], ["cavalry-10", "hermit", "mage-1"]),
    goal={"event": "gained_prestige", "seat": "A", "amount": 3},
    solution=["answer mage-1"],
    wrong=["answer hermit"],
    rule="D16",
    hint=N_("Even the weakest Mage kills a Dragon."),
    why=N_("The Dragon would live: Cavalry loses to it, and a Hermit kills nothing."),
    success=N_("A dragon slayer! Your prestige goes from 3 to 6. Next, see what it buys."),
)


_ROLL = Lesson(
    "dragon",
    title=N_("The roll is an address"),
    text=N_(
        "Each turn you draw a card, roll two dice and go straight to the place with that "
        "number. Before you go, anyone may pay 1 prestige for a reroll. You have 1 life, and "
        "have rolled 8. See where that leads, and stay alive."
    ),
    position=_table("mage-4", A={"life": 1, "location": 5}, B={"location": 10}, C={"location": 2}),
    dice=[4, 4, 6, 6],
    goal={"event": "gained_life", "seat": "A"},
    solution=["reroll"],
    wrong=["accept"],
    rule="D11",
    hint=N_("Spend your blue chip: choose Reroll."),
    why=N_("Number 8 is the Volcano, which would take your last life."),
    success=N_(
        "Double six: the Spring of Life! Beware, though: rivals can pay to reroll your "
        "good luck too."
    ),
)


_VOTES = Lesson(
    "dragon",
    title=N_("Votes become armies"),
    text=N_(
        "You have attacked B. Everyone now backs a side in secret, with a vote for each "
        "prestige chip, and each vote lets that side deploy one card. C has promised you "
        "a vote. Cast yours, then deploy three cards. The Swamp, where you stand, bans "
        "Infantry."
    ),
    position=_table(
        "mage-9",
        A={"prestige": 2, "location": 5, "hand": ["infantry-10", "spearman-7", "cavalry-8"]},
        B={"location": 10, "hand": ["cavalry-3"]},
        C={"location": 9},
    ),
    dice=[1, 2],
    prelude=["accept", "accept", "accept", "attack B"],
    replies=["vote defender", "vote attacker", "deploy cavalry-3"],
    goal={"event": "hid", "seat": "A", "count": 3},
    solution=["vote attacker", "deploy spearman-7", "deploy cavalry-8", "deploy mage-9", "done"],
    wrong=["vote defender"],
    rule="D14",
    hint=N_(
        "Back the attacker: that is you. Then pick the Spearman, the Cavalry and the "
        "Mage, and press Done."
    ),
    why=N_("For an army of three you need your own 2 votes as well as C's, and a card for each."),
    success=N_(
        "Three against one, and voting cost you nothing. C kept that promise, but did not have to."
    ),
)


_BATTLE = Lesson(
    "dragon",
    title=N_("One whole battle"),
    text=N_(
        "The attacker leads a card, and the defender answers. The loser dies. The winner "
        "is wounded and sits out, though a card of 6 or less may roll to recover. If both "
        "sides run out of fresh troops, the wounded return. Be the only side with fresh "
        "troops, and you win. Beat B!"
    ),
    **_defence(["cavalry-8", "infantry-8"], ["infantry-10", "spearman-7"]),
    goal={"event": "battle_won", "seat": "A"},
    solution=["answer spearman-7", "answer infantry-10"],
    wrong=["answer infantry-10"],
    rule="D15",
    hint=N_("Spearman beats Cavalry. Keep your Infantry for B's hidden card."),
    why=N_("Cavalry rides down Infantry, even a 10, and the battle would be lost."),
    success=N_(
        "Victory! B, a beaten attacker, loses 1 prestige. A victor's fresh troops then "
        "hunt the deck for new cards."
    ),
)


_DEAD = Lesson(
    "dragon",
    title=N_("The dead still vote"),
    text=N_(
        "Bad news: C has killed you. Good news: the dead keep their prestige, and still "
        "vote. Now C attacks B, who has one life and no prestige at all. Take your "
        "revenge, and save B."
    ),
    position=_table(
        "mage-4",
        A={"life": 0, "prestige": 3},
        B={"life": 1, "prestige": 0, "location": 7, "hand": ["spearman-8"]},
        C={"location": 9, "hand": ["cavalry-9"]},
    )
    | {"turn": "C"},
    dice=[1, 2],
    prelude=["accept", "accept", "attack B", "vote attacker"],
    replies=["deploy cavalry-9", "deploy spearman-8"],
    goal={"event": "battle_won", "seat": "B"},
    solution=["vote defender"],
    wrong=["vote attacker"],
    rule="D22",
    hint=N_("B is the defender, and yours are the only votes B can get."),
    why=N_("Without your votes B could deploy nothing, and C would win the game."),
    success=N_("Your votes gave B an army. Be kind to the dying: they may choose the winner."),
)


_PUZZLE = Lesson(
    "dragon",
    title=N_("Lose a duel, win the battle"),
    text=N_(
        "You are on your last life, and nothing you hold can stop that Dragon. But you "
        "have glimpsed B's hidden cards: next comes Infantry 8, and then Spearman 10. "
        "Only one plan wins this battle. Find it."
    ),
    **_defence(
        ["white-dragon", "infantry-8", "spearman-10"],
        ["infantry-9", "spearman-9", "cavalry-7"],
        life=1,
    ),
    goal={"event": "battle_won", "seat": "A"},
    solution=["answer spearman-9", "answer cavalry-7", "answer infantry-9", "answer cavalry-7"],
    wrong=["answer cavalry-7"],
    rule="D18",
    puzzle=True,
    hint=N_(
        "Which card beats neither of the two to come? Feed it to the Dragon. Then ask "
        "which card alone can beat the Spearman."
    ),
    why=N_("You must win both of the other duels, and that card is needed for a later one."),
    success=N_(
        "The Dragon won twice, and still lost the battle: you had the last fresh troop. "
        "You are ready for a real game."
    ),
)


LESSONS = (_CHIPS, _COUNTERS, _DRAGON, _ROLL, _VOTES, _BATTLE, _DEAD, _PUZZLE)
