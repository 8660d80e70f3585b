"""Entering a game that was played on a real table, from the notes that somebody kept."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any

from ..core.cards import UNKNOWN
from ..core.questions import Ask
from ..core.seats import REFEREE
from ..core.tabletop import Habits
from ..core.unknown_cards import none_left
from ..play.game import Game, begin, go_to, history_of, rules_of, start_of, table_of
from ..play.history import Step
from ..play.rules import Rules, is_plain
from ..play.start import TYPED, Start, checked_start
from ..records.files import MEGABYTE, decode, read_bytes
from ..text.errors import BadPosition, IllegalChoice, Reason, TablebookError, unknown
from ..text.language import N_, _
from .notation import Notation, Statement

LIMIT_MB = 1
# More answers than this are never left out in a row. It stops a game that is all forced.
_MOST_UNSAID = 200


@dataclass(frozen=True)
class Fault:
    """The line, from 1, at which the notes could not be followed. `rule` is "" if none applies."""

    line: int
    reason: str
    rule: str

    def __str__(self) -> str:
        text = _("Line {line}: {reason}").format(line=self.line, reason=self.reason)
        return f"{text} ({self.rule})" if self.rule else text


@dataclass(frozen=True, repr=False)
class Transcript:
    """The whole `text`, the `game` up to any line at fault, and the `fault`, if any."""

    text: str
    game: Game
    fault: Fault | None

    def __repr__(self) -> str:
        if self.fault:
            return str(self.fault)
        done = _("All entered: {steps} steps. The game is over.")
        more = _("All entered: {steps} steps. The game goes on.")
        return (more if self.game.question else done).format(steps=self.game.steps)


def real_start(
    rules: Rules[Any],
    players: int | None,
    options: Mapping[str, Any] | None,
    position: Mapping[str, Any] | None,
) -> Start:
    # One seed for all, so that the same notes always give the same game.
    return checked_start(rules, players, 0, options, position, TYPED)


def read_notes(text: str | PathLike[str]) -> str:
    if isinstance(text, str) and ("\n" in text or not text.lower().endswith(".txt")):
        return text
    if not isinstance(text, str | PathLike):
        message = _("The notes must be text or a file's name, not {text!r:.60}.")
        raise TablebookError(message.format(text=text))
    return decode(read_bytes(text, LIMIT_MB), str(text))


def follow(start: Start, text: str, to_the_end: bool = True) -> Transcript:
    """Run the whole text. `to_the_end` gives the unwritten answers that would end the game."""
    if len(text) > LIMIT_MB * MEGABYTE:
        message = _("The notes are longer than the limit of {limit_mb} MB.")
        raise TablebookError(message.format(limit_mb=LIMIT_MB))
    reader = _Reader(begin(start))
    line, line_began = 0, reader.mark()
    for statement in Notation(table_of(reader.game)).statements(text):
        before = reader.mark()
        if statement.line != line:
            line, line_began = statement.line, before
        try:
            reader.read(statement)
        except (IllegalChoice, BadPosition) as error:
            reader.take_back(before)
            if reader.has_just_seen(statement):
                continue
            reader.take_back(line_began)
            reason = error.reason if isinstance(error, IllegalChoice) else Reason("", str(error))
            return Transcript(text, reader.game, Fault(statement.line, reason.text, reason.rule))
    if to_the_end:
        before = reader.mark()
        reader.let_pass({**reader.habits.unspoken, **reader.habits.closing}, forced=True)
        if reader.game.question is not None:
            reader.take_back(before)
    else:
        reader.let_pass(reader.silences, forced=True)
    return Transcript(text, reader.game, None)


def is_dealt_by_seed(game: Game) -> bool:
    """Whether its rules know nothing of unknown cards, so that the notes must correct the deal."""
    table = table_of(game)
    return bool(table.zones) and not table.habits and is_plain(rules_of(game), "edit")


class _Reader:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.habits = table_of(game).habits or Habits()
        self._history = history_of(game)
        # Chances to deal come round every turn, and nobody wants to click through them.
        talk = rules_of(game).table_talk
        self.silences = {k: said for k, said in self.habits.unspoken.items() if k in talk}

    def mark(self) -> tuple[Step, int]:
        return self._history.head, len(self._history.unwritten)

    def take_back(self, mark: tuple[Step, int]) -> None:
        """Return to the mark, and leave no branch in the saved game."""
        step, written = mark
        go_to(self.game, step)
        del self._history.unwritten[written:]

    def has_just_seen(self, statement: Statement) -> bool:
        """Whether it names a card that came to light unasked, since it was known already."""
        verb, face = statement.words[0], statement.words[-1]
        events, question = self._history.head.events, self.game.question
        if verb != "card" or (question and question.kind == "card"):
            return False
        facts = [fact for event in events for fact in event.data.values()]
        return any(fact == face or (isinstance(fact, list) and face in fact) for fact in facts)

    def let_pass(self, answers: Mapping[str, str], forced: bool = False) -> None:
        for _step in range(_MOST_UNSAID):
            question = self.game.question
            if question is None or not (choice := _unsaid(question, answers, forced)):
                return
            self.game.play(choice)

    def read(self, statement: Statement) -> None:
        verb, *rest = statement.words
        if verb in ("edit", "ok"):
            self.let_pass(self.habits.unspoken)
            if verb == "edit":
                self.game.edit(" ".join(rest))
            return
        if verb == "card" and is_dealt_by_seed(self.game) and not self._asks_for_card():
            self._note(statement.seat, " ".join(rest))
            return
        missed: Reason | None = None
        for _step in range(_MOST_UNSAID):
            if (question := self.game.question) is None:
                break
            theirs = statement.seat in (None, question.seat, question.actor)
            theirs = theirs or question.actor == REFEREE
            if theirs and self._answer(question, statement):
                return
            if not theirs and _is_about(question, verb):
                missed = missed or self._out_of_turn(question, statement)
            answers = {**self.habits.unspoken, **self.habits.closing}
            if not theirs:
                answers |= self.habits.yielding
            if not (choice := _unsaid(question, answers, forced=True)):
                missed = missed or (None if theirs else self._out_of_turn(question, statement))
                break
            self.game.play(choice)
        raise IllegalChoice(missed or self._refusal(statement.words))

    def _answer(self, question: Ask, statement: Statement) -> bool:
        """Play the statement, or refuse it, if it is meant for this question."""
        words = statement.words
        if words[0] == question.kind and words[1:] in (["yes"], ["no"]):
            words = words[1:]
        if len(words) == 2 and (place := table_of(self.game).place_of(question, *words)):
            words = [words[0], place.lower()]
        offered = {choice.lower(): choice for choice in question.choices}
        if statement.last and set(offered) != {" ".join(words), f"pick {statement.last}"}:
            raise IllegalChoice(Reason(question.rule, _(self.habits.layout_fault)))
        if choice := offered.get(" ".join(words)):
            self.game.play(choice)
        elif not table_of(self.game).habits and words[2:] and " ".join(words[:2]) in offered:
            # A game with no habits has not said which of its verbs take a list, so any may.
            for word in words[1:]:
                self.read(Statement(statement.line, None, [words[0], word]))
        elif self._names_unknown(question, words):
            self._name_and_play(question, words)
        elif is_dealt_by_seed(self.game) and self._plays_once_named(question, words):
            pass
        elif words[2:] and words[0] == self.habits.unspoken.get(question.kind):
            # A later question's choice that begins with this one's unspoken answer.
            return False
        elif _is_about(question, words[0]) and f"card {UNKNOWN}" not in offered:
            raise IllegalChoice(self._refusal(words))
        else:
            return False
        return True

    def _asks_for_card(self) -> bool:
        return self.game.question is not None and _is_about(self.game.question, "card")

    def _note(self, seat: str | None, face: str) -> None:
        table, question = table_of(self.game), self.game.question
        holder = seat or (question.actor if question and question.actor != REFEREE else table.turn)
        self.game.edit(f"note {holder} {face}")

    def _plays_once_named(self, question: Ask, words: list[str]) -> bool:
        """A card that is played was in the hand, whatever the seed had dealt there."""
        faces = {face.lower() for face in start_of(self.game).kit.box.counts}
        face, before = next((word for word in words[1:] if word in faces), None), self.mark()
        if face is None or question.seat == REFEREE:
            return False
        try:
            self._note(question.actor, face)
            self.game.play(" ".join(words))
        except (BadPosition, IllegalChoice):
            self.take_back(before)
            return False
        return True

    def _names_unknown(self, question: Ask, words: list[str]) -> bool:
        if question.seat == REFEREE or len(words) < 2:
            return False
        is_card = words[1] in start_of(self.game).kit.box.counts
        return is_card and " ".join([words[0], UNKNOWN, *words[2:]]) in question.choices

    def _name_and_play(self, question: Ask, words: list[str]) -> None:
        verb, face = words[:2]
        table = table_of(self.game)
        if verb in self.habits.showing:
            self.game.play(f"{verb} {UNKNOWN}")
            words = ["card", face]
        elif not table.unaccounted()[face]:
            raise IllegalChoice(Reason(self.habits.box_rule, none_left(table, face)))
        else:
            source = self.habits.sources.get(verb, "")
            holder = source if table.zones.get(source) else question.actor
            try:
                self.game.edit(f"note {holder} {face}")
            except BadPosition as error:
                raise IllegalChoice(Reason(question.rule, str(error))) from None
        if self.game.why_not(" ".join(words)):
            raise IllegalChoice(self._refusal(words))
        self.game.play(" ".join(words))

    def _out_of_turn(self, question: Ask, statement: Statement) -> Reason:
        text = _("{seat} cannot do that now. The game is waiting for {actor}. {prompt}")
        view = self.game.view(REFEREE)
        prompt = view.words.prompt(view["question"])
        words = text.format(seat=statement.seat, actor=question.actor, prompt=prompt)
        return Reason(question.rule, words)

    def _refusal(self, words: list[str]) -> Reason:
        table, question = table_of(self.game), self.game.question
        names, face = table.kit.box.counts, words[-1]
        if question is not None and words[0] == question.kind == "card" and len(words) == 2:
            if face in names and not table.unaccounted()[face]:
                return Reason(self.habits.box_rule, none_left(table, face))
            if face in names or face == UNKNOWN:
                text = _("The card that came to light here cannot be {card}.")
                return Reason(question.rule, text.format(card=table.kit.words.name(face)))
        takes_card = question is not None and (
            words[0] == "card" or f"{words[0]} {UNKNOWN}" in question.choices
        )
        if takes_card and len(words) == 2 and face not in (*names, UNKNOWN):
            return Reason(self.habits.box_rule, unknown(N_("card"), face, names))
        return self.game.why_not(" ".join(words)) or Reason("", _("Too much was left out here."))


def _is_about(question: Ask, verb: str) -> bool:
    """Whether a statement with this verb can only be an answer to this question."""
    return verb in (question.kind, *[choice.partition(" ")[0] for choice in question.choices])


def _unsaid(question: Ask, answers: Mapping[str, str], forced: bool) -> str | None:
    if question.kind in answers:
        choice = answers[question.kind] or question.choices[0]
        if choice in question.choices:
            return choice
    return question.choices[0] if forced and len(question.choices) == 1 else None
