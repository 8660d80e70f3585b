"""What a game must supply. The contracts are stated here, and the conformance suite tests them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import wraps
from inspect import Parameter, cleandoc, signature
from random import Random
from typing import Any, Generic, Protocol, TypeAlias, TypeVar, cast

from ..core.chance import Chance
from ..core.clues import deal_again
from ..core.measures import check_names
from ..core.observer import Observer
from ..core.options import Option, Options, describe, flatten, read_options
from ..core.questions import Ask, Flow
from ..core.sheet import box_of, counts_in, phrases_of
from ..core.steps import Step, Steps
from ..core.tabletop import Kit, Tabletop
from ..text.errors import Reason, TablebookError
from ..text.language import _
from ..text.phrases import Phrases, Words, joined
from ..text.variant import Variant
from .base_view import View
from .sheets import rows_of, take_in_sheets
from .upcalls import hooks

T = TypeVar("T", bound=Tabletop)
K = TypeVar("K")


class Bot(Protocol):
    """A player that is a program. It sees its seat's view, and never the game."""

    def choose(self, view: View, rng: Random) -> str:
        """One of `view.question.choices`. All randomness must come from `rng`."""
        ...


# One bot for all seats, a list in seat order, or a dict by seat. None is a human.
Bots: TypeAlias = str | Bot | Mapping[str, str | Bot | None] | Sequence[str | Bot | None] | None


class Rules(ABC, Generic[T]):
    """A game's definition. It holds no state, so one instance serves every game played."""

    id: str
    players: range
    table: Callable[[tuple[str, ...], Kit, Chance], T] = cast(Any, Tabletop)
    options: type[Options] = Options
    phrases: Phrases = Phrases()
    # Markdown, or Markdown by language, with a heading such as "## K1 The deal" for each rule.
    rulebook: str | Mapping[str, str] = ""
    # Attributes of the table that everyone can see: each a number, or a dict of them by seat.
    numbers: tuple[str, ...] = ()
    # A game with more turns than this, or a turn with more choices, is taken to be endless.
    longest = 10_000

    # The parts of a view, by key. Each is built afresh from what may be seen, and is ready for
    # JSON. A private part gets the viewer's eyes, and shows None for what they do not know.
    # A game with no "seats" part also gets "seats", "numbers" and "zones", for the plain board.
    public_parts: Mapping[str, Callable[[T], Any]] = {}
    private_parts: Mapping[str, Callable[[T, int], Any]] = {}
    # By the name of an option that is off by default: the private part that views gain with it.
    # While it is off, neither a view nor a saved game mentions it.
    optional_rules: Mapping[str, Callable[[T, int], Any]] = {}
    # Kinds of question that are chances to deal. A search leaves them to the heuristic bot.
    table_talk: tuple[str, ...] = ()
    # Parts that only restate the options. A house rule that never comes into play changes these
    # and nothing else, so checking a saved game passes over them.
    printed_parts: tuple[str, ...] = ()
    # Kinds of event by which the rules tell something of a secret without showing a card, as
    # "has no spades" does. At any other step, the conformance suite takes that for a leak.
    revealing_events: tuple[str, ...] = ()

    # It comes with Tablebook, so it is not watched for mistakes, and saved games omit its words.
    built_in = False
    _usual_kit: Kit | None = None
    # A built-in game's steps, each of which becomes a method, and its kind of Inspector.
    _steps: Mapping[str, Step] = {}
    _inspector: Any = None
    # Makes a bot that deals, from its loyalty and grudge, in a game with the option `pacts`.
    _negotiator: Callable[[float, float], Bot] | None = None
    # By name: some steps, and a private part that views gain when any of those is replaced.
    _step_parts: Mapping[str, tuple[tuple[str, ...], Callable[[T, int], Any]]] = {}
    # On a variant that is ready to play: its words, and the options of the game that it changes.
    _variant: Variant | None = None
    _standard_options: Mapping[str, Option] = {}

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        check_names(cls)
        for name, step in vars(cls).get("_steps", {}).items():
            setattr(cls, name, vars(cls).get(name) or as_method(step.function))
        if type(count := vars(cls).get("players")) is int:
            cls.players = range(count, count + 1)
        if text := cls.rulebook:
            books = {"en": text} if isinstance(text, str) else dict(text)
            first = next(iter(books.values()))
            cls.phrases = replace(
                cls.phrases, rulebook=lambda language: _(cleandoc(books.get(language, first)))
            )
        take_in_sheets(cls)

    def __getstate__(self) -> dict[str, Any]:
        rows_of(self)  # A sheet's rows go along, so that its file need not.
        return {name: value for name, value in vars(self).items() if name != "_usual_kit"}

    def box(self, options: Any) -> Mapping[str, int]:
        """How many cards there are of each face."""
        return counts_in(options) if rows_of(self) else {}

    def set_up(self, table: T) -> Flow[None] | None:
        """Prepare an empty table for the first turn. It may ask questions."""
        return None

    @abstractmethod
    def take_turn(self, table: T) -> Flow[None]:
        """Play the next turn. Every game must reach `table.finish` in the end."""

    def check_options(self, options: Any, players: int) -> None:
        """Raise BadOption if the options, each possible alone, cannot be played together."""

    def arrange(self, table: T, position: Mapping[str, Any]) -> None:
        """Lay out a position on an empty table, in place of `set_up`, or raise BadPosition.

        By default: the usual set-up, then the position's changes to numbers, cards and pieces.
        """
        hooks["arrange"](self, table, position)

    def edit(self, table: T, words: list[str], question: Ask) -> bool:
        """Make a referee's edit while `question` waits, or raise BadPosition.

        Return True if the turn under way is dropped, and `take_turn` is to begin the next.
        """
        return bool(hooks["edit"](self, table, words))

    def with_cards(self, cards: Sequence[Any]) -> "Rules[T]":
        """The game with a designer's own cards in it. This definition stays as it is."""
        raise TablebookError(_("The game {id!r} takes no new cards.").format(id=self.id))

    def own_cards(self) -> dict[str, dict[str, Any]]:
        """The data of the cards that are not built in, by id, for a saved game's header."""
        return {}

    def own_phrases(self) -> Phrases:
        """The words that a saved game must carry, because they do not come with Tablebook."""
        return Phrases() if self.built_in else self._with_sheet(self.phrases)

    def redeal(self, table: T, eyes: int, rng: Random) -> None:
        """Change at random what the eyes cannot see, in a way that the truth has no part in.

        What was declared with `table.secret` has been drawn again already.
        """
        deal_again(table.cards(), table.clues, eyes, rng)

    def explain(self, view: View, choice: str) -> Reason | None:
        """Why a choice that is not on offer is illegal, judged from the asked seat's view."""
        return None

    def heuristic_bot(self) -> Bot | None:
        """A bot that plays as a sensible person would."""
        return None

    def outlook(self, table: T) -> Mapping[str, float] | None:
        """A quick guess at each seat's chance of winning, which lets a search stop early."""
        return None

    def observer(self) -> Observer[T]:
        """A fresh observer, to take a study's notes on one game."""
        return Observer()

    def kit(self, changes: Mapping[str, Any] | None = None) -> Kit:
        if changes is None or changes == {}:
            self._usual_kit = self._usual_kit or self._new_kit({})
            return self._usual_kit
        return self._new_kit(changes)

    def _new_kit(self, changes: Mapping[str, Any]) -> Kit:
        hooks["check_definition"](self)
        options = read_options(self.options, changes)
        described = {**describe(self.options), **self._standard_options}
        settings = flatten(options.model_dump())
        phrases = self._with_sheet(self.phrases)
        words = Words(phrases, settings, described, self._variant, self.own_cards())
        steps = Steps({step.function: step.function for step in self._steps.values()})
        return Kit(options, box_of(self.box(options), rows_of(self), options), words, steps=steps)

    def _with_sheet(self, phrases: Phrases) -> Phrases:
        """The cards' entries follow the rules, and the game's own names for them hold."""
        if not (rows := rows_of(self)):
            return phrases
        return joined(joined(phrases, phrases_of(rows)), Phrases(names=phrases.names))


def as_method(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def method(self: object, *facts: Any, **more: Any) -> Any:
        return function(*facts, **more)

    usual, first = signature(function), Parameter("self", Parameter.POSITIONAL_OR_KEYWORD)
    vars(method)["__signature__"] = usual.replace(parameters=[first, *usual.parameters.values()])
    return method


def is_plain(rules: Rules[Any], method: str) -> bool:
    """Whether the game leaves `arrange` or `edit` to the default."""
    return getattr(type(rules), method) is getattr(Rules, method)


def declared_steps(rules: Rules[Any]) -> Mapping[str, Step]:
    return rules._steps


def parts_for_steps(rules: Rules[Any], replaced: Collection[str]) -> dict[str, Any]:
    """The private parts of a view, with those that these replaced steps call for."""
    wanted = rules._step_parts.items()
    more = {name: part for name, (steps, part) in wanted if any(s in replaced for s in steps)}
    return {**rules.private_parts, **more}


def inspector_of(rules: Rules[Any], usual: type[K]) -> type[K]:
    return rules._inspector or usual


def negotiator_of(rules: Rules[Any]) -> Callable[[float, float], Bot] | None:
    return rules._negotiator


def variant_of(rules: Rules[Any]) -> Variant | None:
    return rules._variant


def vary(rules: Rules[Any], variant: Variant, standard_options: Mapping[str, Option]) -> None:
    vars(rules).update(_variant=variant, _standard_options=standard_options)
