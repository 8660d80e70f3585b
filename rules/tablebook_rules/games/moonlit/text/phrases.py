"""The names, log lines, prompts and buttons of the rules. Each card brings its own."""

from tablebook_rules.engine.text.language import N_
from tablebook_rules.engine.text.phrases import Phrases

from ..cards.packing import Cards
from ..cards.scenarios import CATEGORIES
from .rulebook import entries, rulebook

_NAMES = {
    "north": N_("north"),
    "northeast": N_("northeast"),
    "east": N_("east"),
    "southeast": N_("southeast"),
    "south": N_("south"),
    "southwest": N_("southwest"),
    "west": N_("west"),
    "northwest": N_("northwest"),
    "tree": N_("Tree"),
    "stone": N_("Stone"),
    "chest": N_("Chest"),
    "encounter": N_("Encounter"),
    "lava": N_("Lava"),
    "water": N_("Water"),
    "chasm": N_("A chasm"),
    "aim": N_("aim"),
    "dodge": N_("dodge"),
    "thrall": N_("Thrall"),
    "position": N_("Set by the position"),
    "stat-attack": N_("attack"),
    "stat-speed": N_("speed"),
    "stat-hp": N_("max HP"),
    "setting-three": N_("Draw some, keep one"),
    "setting-free": N_("Pick freely"),
    "setting-random": N_("At random"),
    "setting-exchange": N_("Blow for blow"),
    "setting-opposed": N_("One opposed roll"),
    "setting-reroll": N_("Roll again"),
    "setting-nothing": N_("Nothing happens"),
    "zone-items": N_("{owner}'s items"),
    "zone-identity": N_("{owner}'s identity"),
    "zone-ground": N_("On the ground at {owner}"),
    "zone-item_deck": N_("Item deck"),
    "zone-encounter_deck": N_("Encounter deck"),
    "zone-drawn": N_("Just drawn"),
    "zone-aside": N_("Set aside"),
    "zone-lost": N_("Destroyed"),
    "ending-last_standing": N_("One side is left standing."),
    "ending-scenario": N_("The scenario's goal is met."),
    "ending-house_rule": N_("A house rule ends the game."),
    "ending-team": N_("The team wins together."),
    "ending-defeat": N_("Everyone loses together."),
    "ending-draw": N_("Nobody is left alive."),
} | {f"category-{number}": name for number, name in enumerate(CATEGORIES, 1)}

RULE_EVENTS = {
    "board_laid": N_("The board is {size} squares across."),
    "became": N_("{seat} is {card}."),
    "scatter_redone": N_("The stones cut the board apart, so the scatter is redone."),
    "scattered": N_(
        "Scattered: {stone} stones, {tree} trees, {chest} chests and {encounter} encounters."
    ),
    "placed": N_("{seat} starts at {square}."),
    "rolled_order": N_("{seats} roll for the turn order: {values}."),
    "ordered": N_("The turn order is {order}."),
    "wished": N_("{seat} picks {cards|=in secret|*=#}."),
    "dealt_identity": N_("{seat} is dealt {cards|=their identity|*=#}."),
    "kept_identity": N_("{seat} keeps {card|=one identity|*=#}."),
    "round": N_("Round {number} begins."),
    "rolled": N_("{seat} rolls {values} ({why})."),
    "rolled_move": N_(
        "{seat} rolls {die}{weight|0=|*= with weight #}, and may take {steps|1=1 step|*=# steps}."
    ),
    "moved": N_("{seat} moves to {square}, heading {heading}."),
    "walked": N_("{seat} moves from {start} to {square}."),
    "stayed": N_("{seat} stays put."),
    "teleported": N_("{seat} lands on {square} ({why})."),
    "chopped": N_("{seat} fells the tree at {square}."),
    "triggered": N_("{seat} {token|chest=opens the chest|*=turns up the encounter} at {square}."),
    "met": N_("{seat} meets {card:the}."),
    "declined": N_("{seat} declines {card:the}."),
    "deck_empty": N_("There is no card left to draw."),
    "drew": N_("{seat} draws {count|1=1 card|*=# cards}{cards|=|*=: #}."),
    "gained": N_("{seat} gains {card:the|=a face-down item}."),
    "shuffled_back": N_("The rest are shuffled back into the deck."),
    "dropped": N_("{seat} drops {card:the|=an item} at {square}, {up|True=face up|*=face down}."),
    "picked_up": N_("{seat} picks up {card:the|=a face-down item}."),
    "used": N_("{seat} uses {card:the}."),
    "used_skill": N_("{seat} uses the skill of {card}."),
    "proposed": N_("{seat} offers {partner} {gives|=nothing|*=#} for {asks|=nothing|*=#}."),
    "answered_trade": N_("{seat} {agreed|True=agrees|*=refuses}."),
    "revealed": N_("{seat} is revealed: {identity}."),
    "attacked": N_("{seat} attacks {target}."),
    "attacked_corpse": N_("{seat} attacks {target}'s corpse."),
    "backstabbed": N_("It is a backstab{factor|1=|*=, for ×# damage}."),
    "struck": N_("{seat} strikes at {target}: {first} against {second}."),
    "missed": N_("{seat} misses {target}."),
    "damaged": N_("{seat} takes {amount} damage, and has {hp} HP."),
    "raced": N_("Speed: {seat} has {first}, and {target} has {second}."),
    "stopped": N_("{seat} stops the fight."),
    "aimed": N_("{seat} aims {weapon:the} {direction}."),
    "shot_at": N_("{target} is in the line of fire."),
    "flew": N_(
        "The shot {veer|-1=veers left|1=veers right|*=flies true}, "
        "{direction}, and meets {target|=nobody|*=#}."
    ),
    "duelled": N_("{seat} duels {target}: {first} against {second}."),
    "duel_decided": N_("{seat} {won|True=wins|*=loses} the duel."),
    "sided": N_("{seat} votes {aye|True=for|*=against}."),
    "voted": N_(
        "The dice give {ayes} for and {noes} against, so the vote {carried|True=carries|*=fails}."
    ),
    "healed": N_("{seat} regains {amount} HP, and has {hp} ({why})."),
    "lost_hp": N_("{seat} loses {amount} HP, and has {hp} ({why})."),
    "stat_changed": N_("{seat}'s {stat:stat} is now {now} ({why})."),
    "died": N_("{seat} dies at {square}."),
    "thrall_fell": N_("{seat} falls with their master, {master}."),
    "revived": N_("{seat} comes back to life at {square}{master|=|*=, as the thrall of #}."),
    "explored": N_("The map is fully explored, so everyone must reveal."),
    "scenario_began": N_("A scenario begins: {card}."),
    "teamed": N_("Team {team}: {seats}."),
    "neutral_placed": N_("{seat} appears at {square}, with {hp} HP."),
    "neutral_slain": N_("{seat} falls at {square}{killer|=|*=, slain by #}."),
    "flooded": N_("{stuff} takes {count} more squares."),
}

_PROMPTS = {
    "pick M2": N_("Which character was drawn{seat|=|*= for #}{number|=|*= (#}{count|=|*= of #)}?"),
    "pick M3": N_("{what}{number|=|*= #}{count|=|*= of #}: which square did it land on?"),
    "character": N_("Choose your character."),
    "start": N_("Choose the square to start on."),
    "identity": N_("Pick an identity in secret. All picks are shuffled and dealt back."),
    "keep": N_("Choose a card to keep{left|1=|*= (# to go)}."),
    "turn": N_(
        "{actor} may move{replaced.moves|True=|*= once}, act{replaced.actions|True=|*= once}, "
        "and do any number of free things."
    ),
    "destination": N_("Choose the square to go to."),
    "heading": N_("Choose the last step. Your back is to the other way."),
    "aim": N_("Aim {weapon:the}."),
    "target": N_("Choose a target ({why})."),
    "fight": N_("{actor} is the faster. Go on fighting {rival}?"),
    "encounter": N_("Carry out {card:the}?"),
    "offer": N_("What will you offer {partner}?"),
    "request": N_("What will you ask of {partner}?"),
    "trade": N_("{partner} offers {gives|=nothing|*=#} for {asks|=nothing|*=#}. Agree?"),
    "vote": N_("{proposer} would start a scenario. Are you for it?"),
}

_CHOICES = {
    "character": "{subject}",
    "identity": "{subject}",
    "keep": N_("Keep {subject}"),
    "start": N_("Start at {subject}"),
    "move": N_("Move"),
    "attack corpse": N_("Attack {subject}'s corpse"),
    "attack": N_("Attack {subject}"),
    "chop": N_("Chop {subject}"),
    "trigger": N_("Trigger"),
    "pickup": N_("Pick up card {subject}"),
    "drop": N_("Drop {1} {2|up=face up|*=face down}"),
    "use": N_("Use {subject}"),
    "skill": N_("Use skill"),
    "trade": N_("Trade with {subject}"),
    "reveal": N_("Reveal"),
    "end": N_("End turn"),
    "to": N_("Go to {subject}"),
    "heading": N_("Head {subject}"),
    "aim": N_("Aim {subject}"),
    "target": N_("Target {subject}"),
    "continue": N_("Fight on"),
    "stop": N_("Stop"),
    "offer nothing": N_("Nothing"),
    "offer": "{subject}",
    "request nothing": N_("Nothing"),
    "request": "{subject}",
}


def own_phrases(cards: Cards) -> Phrases:
    """Those of these cards alone, with their entries for the rulebook."""
    bare = Phrases(rulebook=lambda _language: entries(cards))
    return _with_cards(bare, cards)


def phrases(cards: Cards) -> Phrases:
    title = N_("Strange Tales of the Moonlit Night")
    rules = Phrases(
        title, _NAMES, RULE_EVENTS, _PROMPTS, _CHOICES, lambda language: rulebook(cards, language)
    )
    return _with_cards(rules, cards)


def _with_cards(base: Phrases, cards: Cards) -> Phrases:
    names, events = dict(base.names), dict(base.events)
    prompts, choices = dict(base.prompts), dict(base.choices)
    for card in (*cards, *[condition for each in cards for condition in each.brings]):
        names[card.id] = card.name
        if card.proper_name:
            names[f"article-{card.id}"] = "{name}"
        if title := getattr(card, "title", ""):
            names[f"title-{card.id}"] = title
        events |= card.says
        prompts |= card.asks
        choices |= card.buttons
    return Phrases(base.title, names, events, prompts, choices, base.rulebook)
