"""Which cards the heuristic bot deploys, plays and throws away (D10, D14, D15)."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from random import Random

from tablebook_rules.engine.core.cards import UNKNOWN
from tablebook_rules.engine.core.options import by_options
from tablebook_rules.engine.core.questions import Ask, subject
from tablebook_rules.engine.play.views import answers_given

from ..cards.troops import DRAGONS, HERMIT, box, duel, is_capture, troop
from ..options import DragonOptions, location
from ..rules.view_parts import ATTACKER, DEFENDER, DragonView, SeatPart
from .reading import armies_in, fighter, seat_in, sides_of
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


@by_options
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
    if ban is None:
        return seat["hand"]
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
    side, other = sides_of(view, question.seat)
    armies, threats = armies_in(view), troops_of(seat_in(view, fighter(view, other)), options)
    enemies = min(armies[other]["limit"] or 0, len(threats))
    if side == DEFENDER and options.deployment == "attacker_first":
        enemies = len(armies[other]["chosen"])
    given = answers_given(view, question.seat)
    if len(given) >= enemies + RESERVES:
        return "done"
    if not given:
        me = seat_in(view, question.seat)
        troops = min(len(troops_of(me, options)), armies[side]["limit"] or 0)
        odds = win_chance(side, troops, enemies)
        if odds < HOPELESS and defeat(me, side, options) < DEATH:
            return "done"
    rated, offered = rated or ratings(options), question.choices[:-1]
    if not enemies:
        return best({choice: rated.hunting[_troop_in(choice)[0]] for choice in offered}, rng)
    known, chosen = [*filter(None, threats)], [_troop_in(choice)[1] for choice in given]
    scores = {}
    for choice in offered:
        face, kind = _troop_in(choice)
        score = rated.worth[face]
        if known:
            score += KNOWN_CARD * (sum(map(rated.margin[face].__getitem__, known)) / len(threats))
        scores[choice] = score - SAME_KIND * chosen.count(kind) if kind in chosen else score
    return best(scores, rng, DEPLOY_WHIM)


@cache
def _troop_in(choice: str) -> tuple[str, str]:
    """The id and the kind of the troop that a choice names."""
    return subject(choice), troop(subject(choice)).kind


def lead(
    view: DragonView,
    options: DragonOptions,
    question: Ask,
    rng: Random,
    rated: Ratings | None = None,
) -> str:
    """Lead the card that does best against the defender's best answer."""
    answers = armies_in(view)[DEFENDER]["fresh"]
    rated = rated or ratings(options)
    scores = {choice: _worst_trade(rated, subject(choice), answers) for choice in question.choices}
    return best(scores, rng)


def answer(
    view: DragonView,
    options: DragonOptions,
    question: Ask,
    rng: Random,
    rated: Ratings | None = None,
) -> str:
    """Win as cheaply as possible, or else give up the least."""
    led = armies_in(view)[ATTACKER]["duelling"]
    assert led
    rated = rated or ratings(options)
    scores = {choice: _worst_trade(rated, subject(choice), [led]) for choice in question.choices}
    return best(scores, rng)


def _worst_trade(rated: Ratings, face: str, enemies: list[str]) -> float:
    margin, worth, trades = rated.margin[face], rated.worth, []
    for enemy in enemies:
        trades.append(margin[enemy] + THRIFT * (worth[enemy] - worth[face]))
    return min(trades)
