"""Set-up, and choosing among drawn cards."""

from tablebook_rules.engine.core.questions import subject

from .situation import Scene
from .worth import encounter_worth, item_worth, strength

_STARTS_WEIGHED = 8


def _leaning(scene: Scene, base: float) -> str:
    """The stronger card is likelier, but all get played: a balance study needs games of each."""
    weights = [max(1, base + strength(scene.cards[subject(c)])) for c in scene.choices]
    return scene.rng.choices(scene.choices, weights)[0]


def character(scene: Scene) -> str:
    return _leaning(scene, 0)


def identity(scene: Scene) -> str:
    return _leaning(scene, 10)


def start(scene: Scene) -> str:
    """Near chests, and away from the others."""
    distance = scene.grid.distance
    chests = [square for square, token in scene.view["tokens"].items() if token == "chest"]
    others = [square for square in scene.pawns if square]

    def promise(choice: str) -> float:
        here = subject(choice)
        room = min([8, *[distance(here, square) for square in others]])
        return room - min([distance(here, square) for square in chests], default=0)

    squares = scene.rng.sample(scene.choices, min(_STARTS_WEIGHED, len(scene.choices)))
    return max(squares, key=promise)


def keep(scene: Scene) -> str:
    faces = {choice: subject(choice) for choice in scene.choices}
    if not all(face in scene.cards for face in faces.values()):
        return ""
    match scene.cards[faces[scene.choices[0]]]["group"]:
        case "identities":
            return identity(scene)
        case "encounters":
            return max(faces, key=lambda choice: encounter_worth(scene, faces[choice]))
        case "items":
            return max(faces, key=lambda choice: item_worth(scene, faces[choice]))
    return ""
