"""The game's names, log lines, prompts and buttons."""

from tablebook_rules.engine.text.language import N_
from tablebook_rules.engine.text.phrases import Phrases
from tablebook_rules.engine.text.rulebook import packaged

from ..options import PLACES

_PLACE_NAMES = {
    "lair": N_("Dragon's Lair"),
    "swamp": N_("Swamp"),
    "mountains": N_("Mountains"),
    "forest": N_("Forest"),
    "tavern": N_("Tavern"),
    "market": N_("Market"),
    "volcano": N_("Volcano"),
    "spring": N_("Spring of Life"),
}

_NAMES = {
    "infantry": N_("Infantry"),
    "spearman": N_("Spearman"),
    "cavalry": N_("Cavalry"),
    "mage": N_("Mage"),
    "dragon": N_("Dragon"),
    "red-dragon": N_("Red Dragon"),
    "green-dragon": N_("Green Dragon"),
    "white-dragon": N_("White Dragon"),
    "hermit": N_("Hermit"),
    "attacker": N_("the attacker"),
    "defender": N_("the defender"),
    "stat-life": N_("life"),
    "stat-prestige": N_("prestige"),
    "setting-sealed": N_("Both at once"),
    "setting-attacker_first": N_("The attacker first"),
    "setting-anyone": N_("Anyone"),
    "setting-dead": N_("Only the dead"),
    "setting-nobody": N_("Nobody"),
    "setting-discard": N_("To the discards"),
    "setting-hand": N_("Back to hand"),
    "setting-duel": N_("Any win"),
    "setting-type": N_("Wins by type only"),
    "pact-truce": N_("a truce"),
    "pact-backing": N_("backing in a vote"),
    "pact-gift": N_("a gift in return for backing"),
    "promise-truce": N_("keep the peace with"),
    "promise-backing": N_("vote for"),
    "promise-gift": N_("give the wounded to"),
    "zone-hidden": N_("Face-down troops"),
    "ending-goal": N_("The goal of a house rule is met."),
    "ending-last_survivor": N_("Only one player is left alive."),
} | {f"location-{number}": _PLACE_NAMES[place] for number, place in PLACES.items()}

_EVENTS = {
    "ring_laid": N_("The ring is laid: {ring}."),
    "dealt": N_("{seat} is dealt {count|1=1 card|*=# cards}{cards|=|*=: #}."),
    "drew": N_("{seat} draws {card|=a card|*=#}."),
    "reshuffled": N_("The deck is empty, so the discards ({count}) are shuffled into a new one."),
    "deck_empty": N_("There is no card left to draw."),
    "rolled": N_("{seat} rolls {dice}: that is {total}, the {total:location}."),
    "rolled_dice": N_("{seat} rolls {dice}, for a total of {total}."),
    "rolled_recovery": N_("{seat} rolls {total} for {card} to recover."),
    "rerolled": N_("{seat} pays {paid|0=with life|*=# prestige} for a reroll."),
    "moved": N_("{seat} moves to the {to:location} ({to})."),
    "discarded": N_("{seat} discards {card}."),
    "gained_life": N_("{seat} gains {amount} life, and has {life}."),
    "lost_life": N_("{seat} loses {amount} life, and has {life}."),
    "gained_prestige": N_("{seat} gains {amount} prestige, and has {prestige}."),
    "lost_prestige": N_("{seat} loses {amount} prestige, and has {prestige}."),
    "no_prestige": N_("{seat} has no prestige to lose, and pays with life."),
    "passed": N_("{seat} does not attack."),
    "attacked": N_("{seat} attacks {target}."),
    "voted": N_(
        "{seat}{dead|True=, though dead,|*=} backs {side} with {weight|1=1 vote|*=# votes}."
    ),
    "tallied": N_("The votes: {attacker} for the attacker, {defender} for the defender."),
    "hid": N_(
        "{seat} deploys {count|0=nothing|1=1 card face down|*=# cards face down}{cards|=|*=: #}."
    ),
    "showed": N_("{seat} deploys {cards|=nothing|*=#}."),
    "led": N_("{seat} leads {card}."),
    "answered": N_("{seat} answers with {card}."),
    "duel_won": N_(
        "{seat}'s {card:bare} beats {beaten}, which {spared|True=returns to hand|*=dies}."
    ),
    "duel_tied": N_("{card} meets {card}, and both {spared|True=return to hand|*=die}."),
    "duel_drawn": N_("{card} meets {other}, and both {spared|True=return to hand|*=die}."),
    "duel_split": N_("Neither wins: {card} returns to hand, and {other} dies."),
    "recovery": N_("{seat}'s {card:bare} {recovered|True=is fresh again|*=stays wounded}."),
    "rallied": N_("Neither side has fresh troops, so all the wounded are fresh again."),
    "battle_won": N_("{seat} wins the battle."),
    "battle_drawn": N_("The battle is a draw."),
    "wounded_left": N_("{seat}'s wounded {to|hand=return to hand|*=are discarded}: {cards}."),
    "gifted": N_("{seat} gives {to} the wounded: {cards}."),
    "lined_up": N_("{seat} lines up {card} for the hunt."),
    "hunted": N_("{seat}'s {card:bare} {caught|True=captures|*=misses} {prey}."),
    "died": N_("{seat} dies{cards|=|*=, and discards #}."),
    "pact_offered": N_("{private|True=In private, |*=}{seat} offers {to} {pact:pact}."),
    "pact_accepted": N_(
        "{private|True=In private, |*=}{to} accepts {seat}'s offer of {pact:pact}."
    ),
    "pact_declined": N_(
        "{private|True=In private, |*=}{to} declines {seat}'s offer of {pact:pact}."
    ),
    "pact_lapsed": N_("{seat}'s {private|True=private |*=}offer to {to} of {pact:pact} lapses."),
    "promise_kept": N_(
        "{seat} keeps the {private|True=private |*=}promise to {promise:promise} {to}."
    ),
    "promise_broken": N_(
        "{seat} breaks the {private|True=private |*=}promise to {promise:promise} {to}."
    ),
    "promise_lapsed": N_(
        "{seat}'s {private|True=private |*=}promise to {promise:promise} {to} lapses."
    ),
}

_PROMPTS = {
    "pick D8": N_("Which location comes next in the ring{number|=|*= (#}{count|=|*= of #)}?"),
    "reroll": N_(
        "{roller} rolled {total}{purpose|move= to move|*=}{card|=|*= for # to recover}. "
        "Accept it, or pay for a reroll?"
    ),
    "discard": N_("Choose a card to discard."),
    "attack": N_("{replaced.choices|True=Choose what to do.|*=Attack a player in range, or pass.}"),
    "vote": N_("Back the attacker or the defender{sealed|False=|*=, in secret}."),
    "deploy": N_("Pick your troops, then press Done."),
    "lead": N_("Lead a fresh troop."),
    "answer": N_("Answer with a fresh troop."),
    "gift": N_(
        "{replaced.gift|True=Choose what becomes of your wounded."
        "|*=Give your wounded to a player to gain life, or discard them.}"
    ),
    "hunt": N_("Choose the next troop in line for the hunt."),
    "pact": N_("Offer a pact, answer an offer, or wait."),
}

_CHOICES = {
    "accept": N_("Accept"),
    "reroll": N_("Reroll"),
    "discard wounded": N_("Discard the wounded"),
    "discard": "{subject}",
    "attack": N_("Attack {subject}"),
    "pass": N_("Pass"),
    "vote": N_("Back {subject}"),
    "deploy": "{subject}",
    "done": N_("Done"),
    "lead": "{subject}",
    "answer": "{subject}",
    "gift": N_("Give to {subject}"),
    "hunt": "{subject}",
    "wait": N_("Say nothing"),
    "offer truce": N_("Offer {subject} a truce"),
    "offer backing": N_("Offer {subject} your backing"),
    "offer gift": N_("Offer {subject} a gift for backing"),
    "offer private truce": N_("Offer {subject} a truce, in private"),
    "offer private backing": N_("Offer {subject} your backing, in private"),
    "offer private gift": N_("Offer {subject} a gift for backing, in private"),
    "accept truce": N_("Accept {subject}'s truce"),
    "accept backing": N_("Accept {subject}'s backing"),
    "accept gift": N_("Back {subject} for a gift"),
    "decline truce": N_("Decline {subject}'s truce"),
    "decline backing": N_("Decline {subject}'s backing"),
    "decline gift": N_("Decline {subject}'s gift for backing"),
}

PHRASES = Phrases(
    N_("Dragon-Slaying Hooligans"), _NAMES, _EVENTS, _PROMPTS, _CHOICES, packaged(__package__)
)
