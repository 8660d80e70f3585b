"""Dragon-Slaying Hooligans on paper."""

from tablebook.export.edition import Edition
from tablebook_rules.engine.text.language import N_

from .components import cards, chart, crib_notes, pieces
from .figures import figures

_CRIB = {
    "D8": N_(
        "Lay the locations in a random ring. Everyone takes **{life}** life, **{prestige}** "
        "prestige and **{hand}** of the troops."
    ),
    "D9": N_(
        "Draw **{draw}**. Roll two dice, go to the location with that number, and apply it. Then "
        "you may attack."
    ),
    "D11": N_(
        "Before the pawn moves, anyone may pay **{reroll_cost}** prestige for a "
        "reroll.{reroll_with_life|True= Life may pay what prestige cannot, but never your last "
        "life.|False=}"
    ),
    "D12": N_("Name a player within as many steps round the ring as you have life."),
    "D13": N_("Everyone, alive or dead, secretly backs a side. Each prestige is one vote."),
    "D14": N_(
        "Lay at most one card for each vote, and none that your own location bans. "
        "{deployment|sealed=Both choose at once.|attacker_first=The attacker chooses first.} The "
        "defender shows."
    ),
    "D15": N_(
        "The attacker leads, and the defender must answer. The loser dies; the winner is wounded "
        "and sits out."
    ),
    "D5": N_("Infantry › Spearman › Cavalry › Infantry. Mage › Dragon › regulars › Mage."),
    "D6": N_(
        "The higher value wins. Dragons: red › green › white › red. Identical cards both die."
    ),
    "D7": N_("A Hermit beats any other card, which goes back to its owner's hand."),
    "D16": N_(
        "Win with a Dragon: **+{dragon_win_prestige}** prestige. Kill a Dragon: "
        "**+{dragon_kill_prestige}**."
    ),
    "D17": N_(
        "A winner of value **{recovery_value}** or less rolls a die, and is fresh again on its "
        "value or more."
    ),
    "D18": N_(
        "The only side with fresh troops wins. If neither has any, the wounded become fresh; if "
        "there are none, it is a draw."
    ),
    "D19": N_(
        "A beaten defender loses **{defender_penalty}** life; a beaten attacker "
        "**{attacker_penalty}** prestige, or life if they have none. The loser's wounded "
        "{loser_wounded|discard=are discarded|hand=go back to hand}."
    ),
    "D20": N_(
        "The victor discards their wounded, or gives them to another player for **{gift_life}** "
        "life."
    ),
    "D21": N_(
        "Turn up a card for each of the victor's fresh troops. A win {hunt|duel=by type or within"
        " a type|type=by type} captures it. A Hermit {hermit_hunts|False=captures "
        "nothing|True=captures too}."
    ),
    "D22": N_("At 0 life, discard your hand and take off your pawn. You keep your prestige."),
    "D23": N_(
        "The last player alive scores **{points.winner}**, the last to die "
        "**{points.runner_up}**, and the others **{points.others}**."
    ),
}

EDITION = Edition(
    credit=N_("Designed by 怕鼠的猫 (game no. 20090067, 2009)."),
    cover=("infantry-3", "hermit", "cavalry-8", "mage-5", "red-dragon"),
    premise=N_("Rival hooligans roam a ring of locations, and fight with troop cards."),
    outline={
        N_("On your turn you roll to see where you land, and may attack someone in range."): (
            "D9",
            "D10",
            "D12",
        ),
        N_("Before a battle the whole table votes, and each vote allows one troop."): (
            "D13",
            "D14",
        ),
        N_("The troops duel one against one, and the victor hunts for more."): ("D15", "D21"),
        N_("The dead still vote, so mind whom you kill."): ("D13", "D22"),
    },
    goal={
        "D23": N_("Be the last player alive (D23)."),
        "D22": N_("You die at 0 life (D22)."),
    },
    crib=_CRIB,
    tips=(
        N_("**Votes.** Hide an Attacker or a Defender token in your fist. Open all fists at once."),
        N_(
            "**Deploying.** To choose at the same time, pick your troops below the edge of the "
            "table, and lay them down together."
        ),
        N_("**The wounded.** Turn a wounded card sideways, and turn it back when it is fresh."),
    ),
    cards=cards,
    pieces=pieces,
    figures=figures,
    chart=chart,
    charted=("D2",),
    crib_also={
        "D9": (("D2", "D10"), N_("Draw **{draw}**. Move (D10). Then you may attack.")),
        "D12": (("D3",), N_("Name a player within your range (D3).")),
        "D15": (("D5", "D6", "D7"), ""),
        "D19": (("D4",), ""),
    },
    crib_notes=crib_notes,
)
