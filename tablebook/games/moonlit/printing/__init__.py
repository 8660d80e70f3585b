"""Strange Tales of the Moonlit Night on paper."""

from tablebook.export.edition import Edition
from tablebook_rules.engine.text.language import N_

from .cards import cards, chart
from .figures import figures
from .pieces import pieces

_CRIB = {
    "M1": N_(
        "Squares across: {board_size|=**10** for 2–3 players, **12** for 4–5, **14** for "
        "6–8|*=**#**}."
    ),
    "M2": N_(
        "Easy: pick freely. Medium: draw **{draft_size}**, keep one. Hard: one at random. This "
        "game: **{draft|three=medium|free=easy|random=hard}**."
    ),
    "M3": N_(
        "For each player, scatter stones ×**{tokens.stone}**, trees ×**{tokens.tree}**, chests "
        "×**{tokens.chest}** and encounters ×**{tokens.encounter}**. Choose squares, then scatter"
        " that ×**{second_scatter}**."
    ),
    "M4": N_("Everyone rolls a die, and the highest goes first."),
    "M5": N_(
        "Everyone secretly picks **{identity_picks}**. Shuffle, deal back, keep one. It works "
        "once revealed, which is allowed {hidden_rounds|0=from the start|*=after round **#**}."
    ),
    "M7": N_(
        "One move and one action, in either order. Attacking or chopping a tree is the action. "
        "Items, skills and trades are usually free."
    ),
    "M8": N_(
        "Roll a die. Move up to your speed, less one for each point of face-up weight above the "
        "die. No diagonals. Your last step is your heading."
    ),
    "M10": N_(
        "Trigger the token that you stand on. A chest gives an item, face down. An encounter may "
        "be declined unless it is compulsory."
    ),
    "M11": N_(
        "A used item stays face up, and works once a turn. A one-use item goes under the deck."
    ),
    "M13": N_(
        "Both roll. If the striker's die is at least the target's, the striker's attack is dealt "
        "as damage."
    ),
    "M14": N_(
        "{melee|exchange=The attacker makes a check, then the target|opposed=Both roll: the "
        "higher deals damage, and a tie hurts both}. Then the higher die plus speed decides "
        "whether to go on."
    ),
    "M16": N_(
        "Attack from directly behind the target's heading. Cards may multiply the first blow."
    ),
    "M17": N_(
        "Pick one of eight directions and roll: 1–2 veers left, 3–4 flies true, 5–6 veers right. "
        "Dodge on **{dodge_roll}** or more. Nobody strikes back."
    ),
    "M18": N_(
        "**Duel:** the higher die wins. **Vote:** each living player takes a side and rolls; the "
        "larger sum carries, and the proposer's side carries a tie."
    ),
    "M19": N_("At 0 HP you leave a corpse, and your items drop on its square."),
    "M20": N_("Win when you alone are alive, or all the living have revealed your identity."),
    "M21": N_("When the last chest or encounter token is gone, everyone reveals."),
    "M22": N_("If a triggered scenario has a goal, meet that goal to win instead."),
}

EDITION = Edition(
    credit=N_(
        "The designer is unnamed, calls this an unfinished first draft, and asks that it not be "
        "misappropriated."
    ),
    cover=("pit-trap", "dagger", "werewolf", "ugly-duckling", "alice"),
    premise=N_("You are a fairy-tale character in a moonlit forest."),
    outline={
        N_("In secret you are also a Werewolf, a Vampire or something else."): ("M5",),
        N_("On your turn you move and act, to explore the board and to fight."): ("M7",),
        N_("Revealing your identity wakes its powers, and shows whose side you are on."): (
            "M5",
            "M20",
        ),
    },
    goal={
        "M20": N_(
            "Be the last identity standing: you win when you alone are alive, or when all the "
            "living have revealed your identity (M20)."
        ),
        "M22": N_(
            "{first_scenario|=A scenario may begin during play|*=This game begins with the "
            "scenario #}. If it has a goal, meet that goal to win instead (M22)."
        ),
    },
    crib=_CRIB,
    tips=(
        N_(
            "**The board.** Join its parts by the names of the squares, with a1 at the bottom left."
        ),
        N_("**Scattering.** Drop the tokens on the board, and slide each to a free square."),
        N_(
            "**Identities.** Give everyone a full set to pick from. Put the cards that were not "
            "picked away, face down and unseen."
        ),
        N_(
            "**Players.** Keep your HP chips and any condition markers on your slip, and pencil in "
            "your numbers as they change. Point an arrow beside your pawn to show its heading."
        ),
        N_(
            "**Cards on the ground.** Put a numbered marker on the square, and its twin on the "
            "cards, beside the board."
        ),
        N_(
            "**Lava, water and chasms.** Mark only the newest row or ring, corners first. All that "
            "lies behind it is gone too."
        ),
        N_("**The mutant.** Shuffle the living players' corpse markers face down, and draw one."),
    ),
    cards=cards,
    pieces=pieces,
    figures=figures,
    chart=chart,
)
