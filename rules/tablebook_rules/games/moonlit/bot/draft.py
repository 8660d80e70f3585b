"""Set-up, and choosing among drawn cards."""

from tablebook_rules.engine.core.questions import subject

from .paths import nearest
from .situation import Situation
from .worth import encounter_worth, item_worth, strength

_STARTS_WEIGHED = 8


def _leaning(now: Situation, base: float) -> str:
    """The stronger card is likelier, but all get played: a balance study needs games of each."""
    weights = [max(1, base + strength(now.cards[subject(c)])) for c in now.choices]
    return now.rng.choices(now.choices, weights)[0]


def character(now: Situation) -> str:
    return _leaning(now, 0)


def identity(now: Situation) -> str:
    return _leaning(now, 10)


def start(now: Situation) -> str:
    """Near chests, and away from the others."""
    chests = [square for square, token in now.view["tokens"].items() if token == "chest"]
    others = [square for square in now.pawns if square]

    def promise(choice: str) -> float:
        here = subject(choice)
        return min(8, nearest(now.grid, here, others, 8)) - nearest(now.grid, here, chests, 0)

    squares = now.rng.sample(now.choices, min(_STARTS_WEIGHED, len(now.choices)))
    return max(squares, key=promise)


def keep(now: Situation) -> str:
    faces = {choice: subject(choice) for choice in now.choices}
    if not all(face in now.cards for face in faces.values()):
        return ""
    match now.cards[faces[now.choices[0]]]["group"]:
        case "identities":
            return identity(now)
        case "encounters":
            return max(faces, key=lambda choice: encounter_worth(now, faces[choice]))
        case "items":
            return max(faces, key=lambda choice: item_worth(now, faces[choice]))
    return ""
