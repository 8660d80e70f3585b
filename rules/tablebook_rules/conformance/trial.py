"""One seeded game under test, and the error that says where it failed."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Any

from tablebook_rules.engine.authoring.mistakes import BadQuestion
from tablebook_rules.engine.authoring.undeclared import UndeclaredSecret
from tablebook_rules.engine.core.events import as_seen
from tablebook_rules.engine.core.seats import viewers
from tablebook_rules.engine.play.game import Game, Listener, begin, history_of
from tablebook_rules.engine.play.start import Start
from tablebook_rules.engine.text.errors import TablebookError
from tablebook_rules.engine.text.language import _
from tablebook_rules.engine.text.prose import sentences


class ConformanceError(TablebookError):
    """A game breaks a contract. To see it, start a game with `seed` and play `choices`."""

    def __init__(self, text: str, check: str = "", seed: int = 0, choices: tuple[str, ...] = ()):
        super().__init__(text)
        self.check, self.seed, self.choices = check, seed, choices
        self.step = len(choices)


class Broken(Exception):
    """What a check found. The trial adds where."""


@dataclass
class Trial:
    start: Start
    rng: Random
    choices: list[str] = field(default_factory=list)
    # Every choice that was ever on offer: most are illegal at any one time.
    notations: set[str] = field(default_factory=set)
    step: int = 0

    def new_game(self, record: bool = True, listener: Listener | None = None) -> Game:
        return begin(self.start, record, listener)

    def fresh_seed(self) -> int:
        return self.rng.getrandbits(32)

    def probes(self) -> list[str]:
        """Things that a player might try, legal or not."""
        known = sorted(self.notations)
        some = self.rng.sample(known, min(len(known), 12))
        return ["", "no such choice", *some, *[f"{c.partition(' ')[0]} nothing" for c in some[:3]]]

    @contextmanager
    def checking(self, check: str) -> Iterator[None]:
        try:
            yield
        except ConformanceError:
            raise
        except Broken as fault:
            raise self._failure(check, str(fault)) from None
        except BadQuestion as fault:
            raise self._failure("questions", str(fault)) from None
        except UndeclaredSecret as fault:
            raise self._failure("secrets", str(fault)) from None
        except Exception as error:
            cause = _("The rules raised {error!r}.").format(error=error)
            raise self._failure(check, cause) from error

    def _failure(self, check: str, cause: str) -> ConformanceError:
        start = self.start
        where = {"players": start.players, "seed": start.seed, "step": self.step}
        text = _(
            "The game {game!r} fails the check {check!r} "
            "({players} players, seed {seed}, step {step}). {cause}"
        ).format(game=start.rules.id, check=check, cause=cause, **where)
        return ConformanceError(text, check, start.seed, tuple(self.choices[: self.step]))


def require(condition: object, otherwise: str, **facts: object) -> None:
    """`otherwise` is a sentence, with a field for each of the `facts`."""
    if not condition:
        raise Broken(otherwise.format(**facts))


def require_same(one: Any, other: Any, otherwise: str, **facts: object) -> None:
    if one != other:
        raise Broken(sentences(otherwise.format(**facts), _first_difference(one, other)))


def _first_difference(one: Any, other: Any, path: str = "") -> str:
    """In words, the first place where two unequal things differ."""
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        key = next(key for key in one if one[key] != other[key])
        return _first_difference(one[key], other[key], f"{path}.{key}")
    if type(one) is type(other) and isinstance(one, list | tuple) and len(one) == len(other):
        place = next(place for place in range(len(one)) if one[place] != other[place])
        return _first_difference(one[place], other[place], f"{path}.{place}")
    text = _("One has {one!r:.200}, and the other {other!r:.200}.")
    if path:
        text = _("At {path}, one has {one!r:.200}, and the other {other!r:.200}.")
    return text.format(path=path[1:], one=one, other=other)


def every_view(game: Game) -> dict[str, Any]:
    return {viewer: game.view(viewer).to_dict() for viewer in viewers(game.seats)}


def latest_events(game: Game, viewer: str) -> list[Mapping[str, Any]]:
    """What the viewer saw happen in the last step."""
    return [event.to_dict() for event in as_seen(history_of(game).head.events, viewer)]
