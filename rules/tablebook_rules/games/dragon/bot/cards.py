"""Which cards the heuristic bot deploys, plays and throws away (D10, D14, D15)."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from random import Random

from tablebook_rules.engine.core.cards import UNKNOWN
from tablebook_rules.engine.core.questions import Ask, subject

from ..cards.troops import DRAGONS, HERMIT, box, duel, is_capture, troop
from ..options import DragonOptions, location
from ..rules.view_parts import ATTACKER, DEFENDER, DragonView, SeatPart, battle_in, sides_for
from .values import DEATH, best, defeat, win_chance

Judge = Callable[[str, str], bool]

# In duels won.
PRESTIGE_WON = 0.3
RECOVERY = 0.8
SPARED = 0.3  # a Hermit's victim lives to fight another battle
THRIFT = 0.3  # the reluctance to use up the very best card

FAVOURITE = 2  # how much likelier than its share of the deck a Dragon or Hermit is to be deployed
KNOWN_CARD = 0.4  # the weight of a hand that has been seen, against the general guess
SAME_KIND = 0.15  # a mixed army has an answer to more
DEPLOY_WHIM = 0.3  # an army that never varies is easy to counter
HOPELESS = 0.02  # below this chance, fighting only feeds the enemy
RESERVES = 3  # troops beyond the enemy's number, who will mostly go hunting


def usually_wins(options: DragonOptions, face: str, enemy: str) -> bool:
    return duel(face, enemy, options).winner == 0


def usually_takes(options: DragonOptions, hunter: str, prey: str) -> bool:
    return is_capture(duel(hunter, prey, options), options)


class Ratings:
    """Each card's merits under one set of options, given who wins a duel and takes in a hunt."""

    def __init__(self, options: DragonOptions, wins: Judge, takes: Judge) -> None:
        deck = box(options)
        gain = {(a, b): _duel_gain(a, b, options) if wins(a, b) else 0 for a in deck for b in deck}
        # How far ahead one card comes out against another.
        self.margin = {a: {b: gain[a, b] - gain[b, a] for b in deck} for a in deck}
        met = {b: n * (FAVOURITE if troop(b).value is None else 1) for b, n in deck.items()}
        # From 0 for the worst card to 1 for the best: in a battle, and in a hunt.
        self.worth = _scaled({a: sum(n * self.margin[a][b] for b, n in met.items()) for a in deck})
        self.hunting = _scaled({a: sum(n * takes(a, b) for b, n in deck.items()) for a in deck})
        # A card that nobody noted counts as a middling one.
        self.worth[UNKNOWN] = self.hunting[UNKNOWN] = 0.5
        self.margin[UNKNOWN] = dict.fromkeys(deck, 0.0)
        for margins in self.margin.values():
            margins[UNKNOWN] = 0.0


@lru_cache(maxsize=16)
def ratings(options: DragonOptions) -> Ratings:
    return Ratings(options, partial(usually_wins, options), partial(usually_takes, options))


def _duel_gain(face: str, enemy: str, options: DragonOptions) -> float:
    if face == HERMIT:
        return 1 - SPARED
    prestige = options.dragon_win_prestige * (face in DRAGONS)
    prestige += options.dragon_kill_prestige * (enemy in DRAGONS)
    return 1 + PRESTIGE_WON * prestige + RECOVERY * recovery_chance(face, options)


def _scaled(scores: Mapping[str, float]) -> dict[str, float]:
    low, high = min(scores.values()), max(scores.values())
    return {face: (score - low) / (high - low or 1) for face, score in scores.items()}


def recovery_chance(face: str, options: DragonOptions) -> float:
    """D17: the chance that this card is fresh again after a win."""
    value = troop(face).value
    return (7 - value) / 6 if value and value <= options.recovery_value else 0


def troops_of(seat: SeatPart, options: DragonOptions) -> list[str | None]:
    """The cards in a hand that could be deployed, as far as is known."""
    ban = None if seat["location"] is None else location(options, seat["location"]).ban
    return [face for face in seat["hand"] if face is None or troop(face).kind != ban]


def discard(
    view: DragonView,
    options: DragonOptions,
    question: Ask,
    rng: Random,
    rated: Ratings | None = None,
) -> str:
    worth = (rated or ratings(options)).worth
    return best({choice: -worth[subject(choice)] for choice in question.choices}, rng)


def deploy(
    view: DragonView,
    options: DragonOptions,
    question: Ask,
    rng: Random,
    rated: Ratings | None = None,
) -> str:
    battle, seats = battle_in(view), view["seats"]
    sealed = view["question"] and view["question"]["sealed"]
    assert sealed
    side, other = sides_for(battle, question.seat)
    me, threats = seats[question.seat], troops_of(seats[battle[other]], options)
    enemies = min(battle["sides"][other]["limit"] or 0, len(threats))
    if side == DEFENDER and options.deployment == "attacker_first":
        enemies = len(battle["sides"][other]["chosen"])
    chosen = [troop(subject(c)).kind for c in sealed[question.seat]]
    if len(chosen) >= enemies + RESERVES:
        return "done"
    if not chosen:
        troops = min(len(troops_of(me, options)), battle["sides"][side]["limit"] or 0)
        odds = win_chance(side, troops, enemies)
        if odds < HOPELESS and defeat(me, side, options) < DEATH:
            return "done"
    rated = rated or ratings(options)
    faces = {choice: subject(choice) for choice in question.choices[:-1]}
    if not enemies:
        return best({choice: rated.hunting[face] for choice, face in faces.items()}, rng)
    known = [face for face in threats if face]
    scores = {}
    for choice, face in faces.items():
        counter = sum(rated.margin[face][seen] for seen in known) / len(threats)
        repeats = chosen.count(troop(face).kind)
        scores[choice] = rated.worth[face] + KNOWN_CARD * counter - SAME_KIND * repeats
    return best(scores, rng, DEPLOY_WHIM)


def lead(
    view: DragonView,
    options: DragonOptions,
    question: Ask,
    rng: Random,
    rated: Ratings | None = None,
) -> str:
    """Lead the card that does best against the defender's best answer."""
    answers = battle_in(view)["sides"][DEFENDER]["fresh"]
    rated = rated or ratings(options)
    scores = {
        choice: min(_trade(rated, subject(choice), face) for face in answers)
        for choice in question.choices
    }
    return best(scores, rng)


def answer(
    view: DragonView,
    options: DragonOptions,
    question: Ask,
    rng: Random,
    rated: Ratings | None = None,
) -> str:
    """Win as cheaply as possible, or else give up the least."""
    led = battle_in(view)["sides"][ATTACKER]["duelling"]
    assert led
    rated = rated or ratings(options)
    return best({choice: _trade(rated, subject(choice), led) for choice in question.choices}, rng)


def _trade(rated: Ratings, face: str, enemy: str) -> float:
    return rated.margin[face][enemy] + THRIFT * (rated.worth[enemy] - rated.worth[face])
