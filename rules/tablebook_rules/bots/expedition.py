"""One sample as a tree search plays it: what each seat has seen, and when to stop."""

from collections.abc import Mapping
from math import inf

from tablebook_rules.engine.core.chance import Outcome
from tablebook_rules.engine.core.declared import hideable
from tablebook_rules.engine.core.events import Event
from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.core.seats import PUBLIC
from tablebook_rules.engine.play.game import Game, rules_of, table_of
from tablebook_rules.engine.play.rules import Rules

from .habits import has_outlook
from .verdicts import Verdict, ended, judged

# A rollout that has not ended after this many choices counts as a draw.
_LONGEST = 1000


def is_open(sample: Game) -> bool:
    """Whether everyone can see all that there is."""
    table = table_of(sample)
    return (
        table.sealed is None
        and type(rules_of(sample)).redeal is Rules.redeal
        and all(each.known & PUBLIC for each in hideable(table))
    )


class Expedition:
    def __init__(self, sample: Game) -> None:
        self._sample, self._rules, self._table = sample, rules_of(sample), table_of(sample)
        self._length, self._horizon = 0, inf
        self._outlook: Mapping[str, float] | None = None
        self._events: list[Event] = []
        self._seen = dict.fromkeys(sample.seats, 0)
        # Whether nothing has been hidden so far.
        self.is_open = is_open(sample)
        self._table.listener = self._events.append

    def question(self) -> Ask | None:
        """The next real choice, after any that are forced, or None if it is time to judge."""
        while (question := self._sample.question) and self._outlook is None:
            if not self._length:
                return question
            if self._length >= _LONGEST or self._table.turn_number >= self._rules.longest - 1:
                break
            if len(question.choices) > 1:
                return question
            self.play(question.choices[0])
        return None

    def play(self, choice: str) -> None:
        self._length += 1
        self._sample.play(choice)

    def knowledge(self) -> int:
        """A key to all that the asked seat has seen and done in this sample."""
        question = self._sample.question
        assert question is not None
        seat = question.seat
        # While nothing has been hidden, the choices and the dice say it all.
        view = "" if self.is_open else repr(dict(self._sample.view(seat)))
        self._seen[seat] = hash((self._seen[seat], question, view))
        return self._seen[seat]

    def explore(self, choice: str) -> bool:
        """Play a choice within the tree. Returns whether it would go the same in every sample."""
        question, chance = self._sample.question, self._table.chance
        assert question is not None
        outcomes: list[Outcome] = []
        chance.log = outcomes
        self.play(choice)
        self.question()
        chance.log = None
        self.is_open = self.is_open and is_open(self._sample)
        for seat, before in self._seen.items():
            if self.is_open:
                news: object = choice, outcomes
            else:
                heard = [event.seen_by(seat) for event in self._events]
                news = choice if seat == question.seat else None, heard
            # That a rival was asked at all may be a secret.
            if news != (None, []):
                self._seen[seat] = hash((before, repr(news)))
        self._events.clear()
        return self.is_open and not outcomes

    def wins_at_once(self, choice: str) -> bool:
        """Whether the asked seat would win by this choice, with no luck needed."""
        trial, question = self._sample.copy(), self._sample.question
        assert question is not None
        outcomes: list[Outcome] = []
        table_of(trial).chance.log = outcomes
        trial.play(choice)
        return not outcomes and trial.result is not None and trial.result.winners == [question.seat]

    def stop_after(self, turns: int) -> None:
        """Leave the tree. If the game has an outlook, it is taken once so many turns have begun."""
        self._table.listener = self._watch if has_outlook(self._rules) else None
        self._horizon = self._table.turn_number + turns

    def _watch(self, event: Event) -> None:
        is_time = event.kind == "turn" and self._table.turn_number >= self._horizon
        if is_time and self._outlook is None:
            self._outlook = self._rules.outlook(self._table)

    def verdict(self) -> Verdict:
        seats = self._sample.seats
        if result := self._sample.result:
            return ended(result, seats, self._length)
        outlook = self._outlook or {}
        return judged({seat: outlook.get(seat, 0) for seat in seats}, {}, self._length)
