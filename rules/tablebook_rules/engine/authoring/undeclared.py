"""Finds secrets that a sample would keep as they are, and so give away.

Each step is played again in other ways: another die, another seat's other choice, another deal.
If the viewer sees no difference from then until now, yet the rules hold something else, that thing
is a secret. Unless a redeal changes it, no sample is made.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from ..core.chance import Outcome
from ..core.declared import hideable, pieces_on, secrets_on
from ..core.events import Event, as_seen
from ..core.questions import Ask
from ..core.seats import EYES, REFEREE
from ..core.snapshot import snapshot
from ..core.tabletop import Tabletop
from ..play.rules import Rules, variant_of
from ..play.run import Action, Edit, Moment, OtherSecrets, Past, Redeal, Repeat, Run, deal_for
from ..play.views import LiveView
from ..text.errors import TablebookError
from ..text.language import _
from ..text.prose import sentences
from .holdings import Holdings, additions, differing, holdings

# Other ways tried for one die, pick, shuffle or choice, and redeals tried for one secret.
_WAYS = _REDEALS = 8
# Other deals tried at each step, to find what it copies out of a card or a declared secret.
_DEALS = 3
# Games played on, and for how many choices, to learn whether a rule's variable still matters.
_TRIES, _ONWARD = 16, 30
# Choices between snapshots: every step is resumed several times.
_TAPE_LENGTH = 8

Entry = str | Action


class UndeclaredSecret(TablebookError):
    """The rules keep something from a viewer that samples cannot draw again."""


@dataclass
class _Sighting:
    """A step: what was played, what the viewer saw of it, and what the rules held after it."""

    entry: Entry | None
    outcomes: list[Outcome]
    seen: object
    question: Ask | None
    after: Moment
    has_secrets: bool
    sealed: object
    table: Holdings
    variables: Holdings


def check_declared(moment: Moment, viewer: str) -> None:
    """Raise UndeclaredSecret if a sample for the viewer would give a secret away."""
    past, rules = moment.reel.past, moment.rules
    if past is None or viewer == REFEREE or (rules.built_in and not variant_of(rules)):
        return
    entries = [*past.entries, *moment.reel.tape[: moment.length]]
    # A sample's own past is not the true one, which was checked when the sample was made.
    if {*map(type, entries)}.isdisjoint((Redeal, OtherSecrets)):
        _Inquiry(moment.rules, past, entries, viewer).hold()


@dataclass(frozen=True)
class _Findings:
    """What one search leaves for the next, so that each step is gone over once."""

    entries: list[Entry]
    truth: list[_Sighting]
    # For each step found clear, the last step that this rests on.
    cleared: dict[int, int]

    def as_far_as(self, entries: list[Entry]) -> tuple[list[_Sighting], dict[int, int]]:
        """Those that still hold, though the game may have been undone since."""
        if entries[: len(self.entries)] == self.entries:
            return self.truth[:], self.cleared.copy()
        pairs = enumerate(zip(entries, self.entries, strict=False))
        shared = next((place for place, (one, other) in pairs if one != other), len(entries))
        cleared = {step: last for step, last in self.cleared.items() if last <= shared}
        return self.truth[: shared + 1], cleared


@dataclass
class _Inquiry:
    rules: Rules[Any]
    past: Past
    entries: list[Entry]
    viewer: str

    def _held(self, table: Tabletop, flow: Any = None) -> tuple[Holdings, Holdings]:
        return (additions if self.rules.built_in else holdings)(table, flow)

    def hold(self) -> None:
        found: _Findings | None = self.past.findings.get(self.viewer)
        if found and found.entries == self.entries:
            return
        self.truth, cleared = (found or _Findings([], [], {})).as_far_as(self.entries)
        if not self.truth:
            self.truth.append(self._set_up(None)[1])
        run = self.truth[-1].after.resume()
        run.tape_length = _TAPE_LENGTH
        self.truth += [self._play(run, entry) for entry in self.entries[len(self.truth) - 1 :]]
        for step in sorted({*range(len(self.truth))} - cleared.keys()):
            if (last := self.clear(step)) is not None:
                cleared[step] = last
        self.past.findings[self.viewer] = _Findings(self.entries, self.truth, cleared)

    def clear(self, step: int) -> int | None:
        """The step by which all other ways of playing this one had come to nothing, if they had."""
        before = self.truth[step - 1] if step else None
        true = self.truth[step]
        # A built-in game has many steps, and only those that move a variant's additions matter.
        was = (before.table, before.variables) if before else ({}, {})
        if self.rules.built_in and was == (true.table, true.variables):
            return step
        is_half_made = before is not None and self._is_half_made(step)
        lasts: list[int | None] = [None] if is_half_made else []
        for other_way in self._other_ways(before, true, is_half_made):
            try:
                run, sighting = other_way()
            except Exception:  # A line of play that breaks is not the one that was seen
                continue
            lasts.append(self._follow(run, sighting, step))
        return None if None in lasts else max(filter(None, lasts), default=step)

    def _is_half_made(self, step: int) -> bool:
        """A move of several questions is announced when its seat has answered the last."""
        seat = _seat(self.truth[step - 1].question)
        rest = range(step, len(self.entries) + 1)
        return seat != self.viewer and all(_seat(self.truth[n].question) == seat for n in rest)

    def _other_ways(
        self, before: _Sighting | None, true: _Sighting, is_half_made: bool
    ) -> Iterator[Callable[[], tuple[Run, _Sighting]]]:
        if before is None:
            yield from (partial(self._set_up, other) for other in _other_chance(true.outcomes))
            return
        if before.question is None or isinstance(true.entry, Edit):
            return
        choice, fork = _choice(true.entry), partial(self._fork, before.after)
        for seed in range(_DEALS if before.has_secrets else 0):
            yield partial(fork, Repeat(choice, true.outcomes), OtherSecrets(self.viewer, seed))
        for outcomes in _other_chance(true.outcomes):
            yield partial(fork, Repeat(choice, outcomes))
        if before.question.seat != self.viewer and not is_half_made:
            choices = before.question.choices
            for place in _nearest(choices.index(choice), len(choices)):
                yield partial(fork, Repeat(choices[place], true.outcomes))

    def _set_up(self, outcomes: list[Outcome] | None) -> tuple[Run, _Sighting]:
        def lay_table() -> Tabletop:
            table = self.past.lay_table()
            if outcomes is not None:
                table.chance.repeat(outcomes)
            return table

        events, log = _listen(table := lay_table())
        run = Run(self.rules, table, lay_table, _TAPE_LENGTH)
        return run, self._sight(run, None, events, log)

    def _fork(
        self, moment: Moment, entry: Repeat, redeal: Redeal | None = None
    ) -> tuple[Run, _Sighting]:
        run = moment.resume()
        if redeal:
            run.do(redeal)
        return run, self._play(run, entry)

    def _play(self, run: Run, entry: Entry) -> _Sighting:
        if not isinstance(entry, Edit) and not (
            run.question and _choice(entry) in run.question.choices
        ):
            raise LookupError(entry)
        events, log = _listen(run.table)
        run.do(entry)
        return self._sight(run, entry, events, log)

    def _sight(
        self, run: Run, entry: Entry | None, events: list[Event], log: list[Outcome]
    ) -> _Sighting:
        run.table.listener = run.table.chance.log = None
        seen = as_seen(events, self.viewer), LiveView(self.viewer, run).to_dict()
        held = repr(run.table.sealed), *self._held(run.table, run.flow)
        has_secrets = type(run.rules).redeal is not Rules.redeal or any(
            not each.known & EYES[self.viewer] for each in hideable(run.table)
        )
        return _Sighting(entry, log, seen, run.question, run.moment(), has_secrets, *held)

    def _follow(self, run: Run, other: _Sighting, step: int) -> int | None:
        """Play another way on. Returns the step where it shows or stops mattering, if it does."""
        while other.seen == (true := self.truth[step]).seen:
            kept = self._kept(differing(true.table, other.table), true, run.table)
            variables = differing(true.variables, other.variables)
            if other.question is None or not (kept or variables or true.sealed != other.sealed):
                break
            if step == len(self.entries):
                if kept or (variables and self._go_apart(true.after, other.after)):
                    raise self._error(kept or variables)
                return None
            step += 1
            try:
                other = self._play(run, self.entries[step - 1])
            except Exception:
                break
        return step

    def _kept(self, names: list[str], true: _Sighting, other: Tabletop) -> list[str]:
        """Those of the names that the game's own `redeal` leaves as they are."""
        for table in (other, true.after.resume().table) if names else ():
            held = self._held(table)[0]
            for seed in range(_REDEALS if names else 0):
                deal_for(self.rules, dealt := snapshot(table), EYES[self.viewer], Random(seed))
                changed = differing(held, self._held(dealt)[0])
                if not (names := [name for name in names if name not in changed]):
                    break
        return names

    def _go_apart(self, *moments: Moment) -> bool:
        """Whether like samples of the two, given the same choices, come to look different."""
        for seed in range(_TRIES):
            (one, other), rng = (moment.resume() for moment in moments), Random(seed)
            for run in one, other:
                run.do(Redeal(self.viewer, seed))
            if _dealt(one.table) != _dealt(other.table):
                continue
            for _choices in range(_ONWARD):
                if one.question is None:
                    break
                if one.question != other.question:
                    return True
                choice = rng.choice(one.question.choices)
                first, second = self._play(one, choice), self._play(other, choice)
                if first.seen != second.seen:
                    return True
                if (first.table, first.variables) == (second.table, second.variables):
                    break
        return False

    def _error(self, names: list[str]) -> UndeclaredSecret:
        text = _(
            "The game {id!r} keeps {names} from {viewer}, but bots, hints and win chances would "
            "see it. Declare it, as in table.code = table.secret(value, among=range(1, 7)), "
            "or take secret choices with ask_sealed. "
            "If it is no secret, announce it, or name it in `numbers`."
        )
        if self.rules.built_in and not names[0].startswith("table."):
            advice = _("If it lists a hand's cards for a question, give Ask a function to do that.")
            text = sentences(text, advice)
        listed = ", ".join(names[:4])
        return UndeclaredSecret(text.format(id=self.rules.id, names=listed, viewer=self.viewer))


def _listen(table: Tabletop) -> tuple[list[Event], list[Outcome]]:
    events: list[Event] = []
    log: list[Outcome] = []
    table.listener, table.chance.log = events.append, log
    return events, log


def _seat(question: Ask | None) -> str | None:
    return question.seat if question else None


def _choice(entry: Entry | None) -> str:
    return entry.choice if isinstance(entry, Repeat) else str(entry)


def _dealt(table: Tabletop) -> object:
    cards = {name: [(c.face, c.known) for c in zone] for name, zone in table.zones.items()}
    kinds = {piece.name: piece.kind for piece in pieces_on(table)}
    return cards, kinds, [secret.value for secret in secrets_on(table)], table.sealed


def _nearest(place: int, count: int) -> list[int]:
    """Other places, neighbours first: they are the likeliest to fit what has been told."""
    others = (place + step * way for step in range(1, count) for way in (1, -1))
    return list(islice((other for other in others if 0 <= other < count), _WAYS))


def _other_chance(outcomes: list[Outcome]) -> Iterator[list[Outcome]]:
    for place, outcome in enumerate(outcomes):
        for other in _other_outcomes(outcome):
            yield [*outcomes[:place], other, *outcomes[place + 1 :]]


def _other_outcomes(outcome: Outcome) -> Iterator[Outcome]:
    if isinstance(outcome, int):
        yield from (place + 1 for place in _nearest(outcome - 1, 6))
    elif "pick" in outcome:
        yield from (outcome | {"pick": place} for place in _nearest(outcome["pick"], outcome["of"]))
    elif (count := len(outcome["shuffle"])) > 1:
        # Cards are dealt from either end, so those are the ones to swap.
        ends = {*range(count)[: _WAYS // 2], *range(count)[-_WAYS // 2 :]}
        for a, b in sorted({(end, b) for end in ends for b in (0, count // 2) if b != end}):
            order = outcome["shuffle"][:]
            order[a], order[b] = order[b], order[a]
            yield {"shuffle": order}
