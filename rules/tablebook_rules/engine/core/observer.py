"""The notes that a study keeps on one game. A game subclasses this to keep more."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, TypeVar

from .events import Event
from .tabletop import Tabletop

T = TypeVar("T", bound=Tabletop)


class Observer(Generic[T]):
    """A method named `on_KIND` hears each event of that kind, with its rule and data.

    A *fact* is something that happened `hits` times in `trials` chances. `facts` holds each by
    (measure, key), with the first step that had a hit, or else the first that had a chance.
    """

    table: T
    # Whether `held` is filled by a look at every question. If not, there is one, after set-up.
    keeps_looking: ClassVar[bool] = True
    # By kind of event.
    _handlers: ClassVar[Mapping[str, Callable[..., None]]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._handlers = _handlers_of(cls)

    def __init__(self) -> None:
        self.step = 0
        self.facts: dict[tuple[str, str], list[int]] = {}
        # Counts that are kept only as a total over the study, such as visits to each square.
        self.tallies: dict[tuple[str, str], int] = {}
        self.leaders: list[tuple[int, str]] = []
        # By seat: the faces of the cards that it has had.
        self.held: defaultdict[str, set[str]] = defaultdict(set)
        self._trailed: set[str] = set()
        self._rules_heard: dict[str, list[int]] = {}

    def traits(self, seat: str) -> Mapping[str, str | None]:
        """What else a seat's results can be grouped by, such as its character."""
        return {}

    def standing(self) -> Mapping[str, float]:
        """Who is ahead, as onlookers would reckon it: a score for each seat still in the game."""
        return {}

    def coverable(self) -> Mapping[str, list[str]]:
        """Each "rule" and "card" that could come into play."""
        # A sheet's cards are in the rulebook, but no event need cite them. `held` counts those.
        kit = self.table.kit
        return {"rule": [r for r in kit.words.rules if r not in kit.box.columns], "card": []}

    def look(self) -> None:
        """Note the cards in each seat's own zones."""
        for zone in self.table.zones.values():
            if zone.owner in self.table.seats:
                self.held[zone.owner].update([card.face for card in zone])

    def hear(self, event: Event) -> None:
        rule = event.rule
        if fact := self._rules_heard.get(rule):
            fact[0] += 1
            fact[1] += 1
        elif rule:
            self._rules_heard[rule] = self.note("rule", rule)
        if handler := self._handlers.get(event.kind):
            handler(self, rule, event.data | event.secret if event.secret else event.data)

    def note(self, measure: str, key: str, hit: bool = True) -> list[int]:
        """Count a chance, and give the fact as it now stands."""
        fact = self.facts.get((measure, key))
        if fact is None:
            fact = self.facts[measure, key] = [0, 0, self.step]
        if hit:
            if not fact[0]:
                fact[2] = self.step
            fact[0] += 1
        fact[1] += 1
        return fact

    def tally(self, measure: str, key: str) -> None:
        self.tallies[measure, key] = self.tallies.get((measure, key), 0) + 1

    def on_turn(self, rule: str, data: dict[str, Any]) -> None:
        """The lead changes only when another seat is ahead alone."""
        scores = self.standing()
        if len(scores) < 2:
            return
        ranked = sorted(scores, key=scores.__getitem__)
        first, second = ranked[-1], ranked[-2]
        if scores[first] > scores[second] and (not self.leaders or self.leaders[-1][1] != first):
            self.leaders.append((self.step, first))
        if scores[ranked[0]] < scores[ranked[1]] and len(scores) == len(self.table.seats):
            self._trailed.add(ranked[0])

    def came_back(self, winners: list[str]) -> bool:
        """Whether a winner was once alone in last place, with everyone still in the game."""
        return not self._trailed.isdisjoint(winners)

    def on_died(self, rule: str, data: dict[str, Any]) -> None:
        self.note("death", data.get("cause", rule))


def _handlers_of(kind: type) -> dict[str, Callable[..., None]]:
    return {name[3:]: getattr(kind, name) for name in dir(kind) if name.startswith("on_")}


Observer._handlers = _handlers_of(Observer)
