"""Strange Tales of the Moonlit Night in eight steps."""

from typing import Any

from tablebook_rules.engine.text.language import N_
from tablebook_widgets.learn.lessons import Lesson

from .toys import clearing, pawn

_WOODS = {"a6": "tree", "b6": "tree", "f1": "tree", "a4": "stone", "f6": "chest"}


def _glade(tokens: dict[str, str], **seats: dict[str, Any]) -> dict[str, Any]:
    return clearing(6, _WOODS | tokens, **seats)


def _first_round(tokens: dict[str, str], **seats: dict[str, Any]) -> dict[str, Any]:
    """Nobody may reveal yet, so the learner's numbers stay as the text gives them."""
    return _glade(tokens, **seats) | {"round": 1}


def _face_up(card: str) -> dict[str, str]:
    return {"card": card, "face": "up"}


_B_FALLS = {"event": "died", "seat": "B"}

_IDENTITY = Lesson(
    "moonlit",
    title=N_("Who you are"),
    text=N_(
        "Welcome to the woods. You are A, and everyone can see your character: Snow White, with "
        "attack 1, speed 5 and 4 HP. Only you know your identity, which is your team. You are a "
        "Werewolf! Its gifts sleep until you show it, so press Reveal."
    ),
    position=_glade({}, A=pawn("snow-white", "c3", "werewolf"), B=pawn("pinocchio", "e5")),
    goal={"choices": ["reveal"]},
    solution=("reveal",),
    hint=N_("Press the yellow button marked Reveal."),
    success=N_(
        "You now have attack 2, speed 7 and 7 HP. But everyone knows your team, for good. "
        "In a real game you may reveal from round 2."
    ),
    rule="M5",
    wrong=("end",),
    why=N_("A hidden identity gives you nothing yet."),
)

_WEIGHT = Lesson(
    "moonlit",
    title=N_("Travel light"),
    text=N_(
        "Each turn you may move once and act once. Your speed is how many steps you may walk. But "
        "first you roll a die, and lose a step for each point of weight above the roll. Alice has "
        "speed 4, her Talisman weighs 3, and she will roll a 1. Get her to the chest on d2, four "
        "steps away."
    ),
    position=_first_round(
        {"d2": "chest", "b2": "tree"},
        A=pawn("alice", "a1", items=[_face_up("talisman")]),
        B=pawn("pinocchio", "e5", "noble"),
    ),
    goal={"event": "moved", "seat": "A", "square": "d2"},
    solution=("drop talisman up", "move", "to d2", "heading north"),
    hint=N_(
        "Dropping is free. Click the Talisman among your items (on a phone, below the map), "
        "and drop it. Then press Move and click d2."
    ),
    success=N_(
        "Only face-up items weigh anything. Your last step is your heading, "
        "and it tells the others where your back is."
    ),
    rule="M8",
    wrong=("move",),
    why=N_("You need all four steps to reach d2, and the Talisman would cost you two."),
    dice=(1,),
)

_MINE = Lesson(
    "moonlit",
    title=N_("A chest, and a nasty surprise"),
    text=N_(
        "You are standing on a chest. Press Trigger to take its item: a Landmine! Mulan picks up "
        "any face-down card that she can reach. Drop it for her, walk away, and end your turn."
    ),
    position=_first_round({"c3": "chest"}, A=pawn("alice", "c3"), B=pawn("mulan", "e3", "noble"))
    | {"item_deck": ["landmine"]},
    goal={"choices": ["trigger", "drop landmine down"], "view": {"seats.B.hp": 4}},
    solution=("trigger", "drop landmine down", "move", "to c1", "heading south", "end"),
    hint=N_(
        "Press Trigger. Click the Landmine among your items (on a phone, below the map), and "
        "drop it face down. Move to any other square, then End turn."
    ),
    success=N_("Bang! The mine halves her HP, from 8 to 4. Chests are safe; gifts may not be."),
    rule="landmine",
    wrong=("trigger", "drop landmine up"),
    why=N_("The mine must lie face down on the chest's square, with you out of the way."),
    dice=(3, 3),
    replies=("move", "to c3", "heading west", "pickup 1"),
)

_MELEE = Lesson(
    "moonlit",
    title=N_("Blow for blow"),
    text=N_(
        "Attack a neighbour and you both roll: you hit if your die is at least theirs. Then they "
        "strike back, and a die plus speed decides who may call a halt. You have attack 3, and B "
        "has 5 HP. The label over B gives your chance to hit, and the damage. Attack, and see "
        "the fight through."
    ),
    position=_first_round({}, A=pawn("red-riding-hood", "c3"), B=pawn("stepmother", "d3", "noble")),
    goal=_B_FALLS | {"choices": ["attack B", "continue"]},
    solution=("attack B", "continue"),
    hint=N_("Press Attack B. When you win the speed contest, press Fight on."),
    success=N_("Two hits of 3 bring her down. It cost you 2 HP: a melee is seldom free."),
    rule="M14",
    wrong=("attack B", "stop"),
    why=N_("B is right beside you, and it takes two hits to bring her down."),
    dice=(4, 4, 5, 2, 3, 2, 6, 1),
)

_BACKSTAB = Lesson(
    "moonlit",
    title=N_("From behind"),
    text=N_(
        "Mulan has attack 8 and 8 HP, so never fight her fairly. But she is heading north, and "
        "your Dagger triples a first blow from directly behind. A small blade marks the square "
        "behind each pawn. Slip round, and strike."
    ),
    position=_first_round(
        {},
        A=pawn("red-riding-hood", "b4", items=[_face_up("dagger")]),
        B=pawn("mulan", "d4", "noble", heading="north"),
    ),
    goal=[{"event": "backstabbed", "seat": "A"}, _B_FALLS],
    solution=("move", "to d3", "heading east", "attack B"),
    hint=N_("Her back is to the south. Move to d3, then attack."),
    success=N_("Attack 3, tripled, is 9: she falls before she can turn. Mind your own back, too."),
    rule="M16",
    wrong=("move", "to c4", "heading east", "attack B"),
    why=N_("Only a Dagger from the square directly behind her is enough."),
    dice=(3, 5, 3, 6, 1),
)

_RANGE = Lesson(
    "moonlit",
    title=N_("From afar"),
    text=N_(
        "Nobody knows that your face-down card is a Pistol. It deals 2 damage, up to six squares "
        "along a row or column, and nobody strikes back. Mulan has 2 HP left, but a stone is in "
        "the way. Find a clear line, and fire."
    ),
    position=_first_round(
        {"c2": "stone"},
        A=pawn("alice", "b2", items=[{"card": "pistol"}]),
        B=pawn("mulan", "f2", "noble", hp=2),
    ),
    goal=_B_FALLS | {"view": {"seats.A.items.0.face": "up"}},
    solution=("move", "to d2", "heading north", "use pistol", "aim east"),
    hint=N_("Move round the stone to d2, use the Pistol from your items, and aim east."),
    success=N_(
        "A clean hit. Using an item reveals it: the Pistol now stays face up, and weighs 1."
    ),
    rule="M15",
    wrong=("end",),
    why=N_("The shot needs a straight line to Mulan, with no tree or stone in it."),
    dice=(4, 5, 2),
)

_ENDGAME = Lesson(
    "moonlit",
    title=N_("The last secret"),
    text=N_(
        "You win as the last one alive, or when all the living have revealed the same identity. "
        "You are a Villager, and B is not telling. But once the last chest or encounter is gone, "
        "everyone must reveal. Go and open the chest on f6."
    ),
    position=_glade(
        {},
        A=pawn("snow-white", "d5"),
        B=pawn("pinocchio", "b2"),
        C=pawn("mulan", "d2", "werewolf", revealed=True, hp=0),
    )
    | {"item_deck": ["life-potion"]},
    goal={"event": "ended", "ending": "last_standing"},
    solution=("move", "to f6", "heading north", "trigger"),
    hint=N_("Move to f6, then press Trigger."),
    success=N_(
        "B was a Villager all along, so you win together! Any other identity would have meant "
        "a fight to the finish."
    ),
    rule="M21",
    wrong=("end",),
    why=N_("B will keep the secret for as long as that chest stays shut."),
    dice=(3,),
)

_PUZZLE = Lesson(
    "moonlit",
    title=N_("One blow before dawn"),
    text=N_(
        "Mulan is a Noble with 11 HP, heading west, and one blow from her would finish you. You "
        "are Alice, secretly a Werewolf, with a heavy Talisman and a face-down Dagger. Your move "
        "will roll a 1, and your first blow will hit. Win this turn."
    ),
    position=_glade(
        {"d3": "tree", "e5": "stone"},
        A=pawn("alice", "b2", "werewolf", items=[_face_up("talisman"), {"card": "dagger"}]),
        B=pawn("mulan", "e4", "noble", revealed=True, heading="west"),
    ),
    goal=_B_FALLS,
    solution=(
        *("reveal", "drop talisman up", "use dagger"),
        *("move", "to f4", "heading north", "attack B"),
    ),
    hint=N_(
        "Her back is six steps away. A Werewolf is faster and doubles a backstab, "
        "a Dagger works only face up, and the Talisman only slows you."
    ),
    success=N_("Attack 3, doubled and then tripled: 18! You are ready for the woods."),
    rule="M16",
    wrong=("reveal", "drop talisman up", "move", "to f4", "heading north", "attack B"),
    why=N_("That way Mulan survives. You need one blow of 11 or more."),
    dice=(1, 4, 3, 6, 1),
    puzzle=True,
)

LESSONS = (_IDENTITY, _WEIGHT, _MINE, _MELEE, _BACKSTAB, _RANGE, _ENDGAME, _PUZZLE)
