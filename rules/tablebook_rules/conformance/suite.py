"""Plays seeded games, with cheap checks at every step and dear ones at a few."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from tablebook_rules.bots import Bots, seat_bots
from tablebook_rules.bots.driver import bot_choices
from tablebook_rules.engine.authoring.undeclared import check_declared
from tablebook_rules.engine.core.events import Event
from tablebook_rules.engine.core.seats import REFEREE, SPECTATOR
from tablebook_rules.engine.play.game import Game, history_of, run_of
from tablebook_rules.engine.play.rules import Rules
from tablebook_rules.engine.play.start import checked_seed, checked_start
from tablebook_rules.engine.text.errors import BadOption
from tablebook_rules.engine.text.language import _
from tablebook_rules.library import find_rules

from . import exactness, play, sampling, secrecy
from .trial import Trial, every_view, require, require_same

# Games that are searched for undeclared secrets at every step, for every viewer.
_SEARCHED = 2


@dataclass
class Report:
    """How much was checked. `inspected` counts the steps given the dear checks, by question."""

    games: int = 0
    steps: int = 0
    saved_steps: int = 0
    twin_steps: int = 0
    inspected: Counter[str] = field(default_factory=Counter)

    def __repr__(self) -> str:
        text = _("Every check passed. Games played: {games:,}. Steps: {steps:,}.")
        return text.format(games=self.games, steps=self.steps)


def check_game(
    game: str | Rules[Any],
    *,
    players: int | Iterable[int] | None = None,
    games: int = 50,
    options: Mapping[str, Any] | None = None,
    position: Mapping[str, Any] | None = None,
    bots: Bots = "random",
    seed: int = 0,
    inspect: int = 2,
    saved: int = 3,
) -> Report:
    """Play `games` games, going round the player counts, and raise ConformanceError at a fault.

    In each, `inspect` steps get the dear checks. `saved` of the games are also saved, opened
    and compared at every step. Seats without a bot choose at random.
    With a `position`, every game starts there, and one that names its seats sets their number.
    """
    rules, first_seed = find_rules(game), checked_seed(seed)
    seated = isinstance(position, Mapping) and position.get("seats")
    wanted = rules.players if players is None and not seated else players
    counts: list[int | None] = list(wanted) if isinstance(wanted, Iterable) else [wanted]
    for name, number, least in ("games", games, 1), ("inspect", inspect, 0), ("saved", saved, 0):
        if type(number) is not int or number < least:
            text = _("{name} must be a whole number, {least} or more, not {value!r:.40}.")
            raise BadOption(text.format(name=name, least=least, value=number))
    if not counts:
        raise BadOption(_("There must be at least one player count to check."))
    report, variety = Report(), sampling.Variety()
    to_save = Random(first_seed).sample(range(games), min(saved, games))
    for index in range(games):
        count, game_seed = counts[index % len(counts)], first_seed + index
        start = checked_start(rules, count, game_seed, options, position, None)
        trial = Trial(start, Random(f"conformance {game_seed}"))
        whole, kinds = _play_through(trial, bots)
        stops = _steps_to_inspect(kinds, inspect, report.inspected, trial.rng)
        _play_again(trial, whole, stops, index in to_save, report, variety)
        with trial.checking("samples vary"):
            variety.check()
        report.games += 1
        report.steps += len(trial.choices)
    return report


def _play_through(trial: Trial, bots: Bots) -> tuple[Game, list[str]]:
    """The finished game, and the kind of question at each step."""
    with trial.checking("choices play"):
        game = trial.new_game()
    players = seat_bots(bots, trial.start.rules, game.seats)
    choices = bot_choices(game, players)
    kinds: list[str] = []
    while True:
        with trial.checking("cards"):
            play.check_cards(game)
        with trial.checking("questions"):
            play.check_question(game)
            require(trial.step < sampling.STEP_LIMIT, _("The game does not end."))
        if (question := game.question) is None:
            return game, [*kinds, "the end"]
        kinds.append(question.kind)
        trial.notations.update(question.choices)
        with trial.checking("choices play"):
            is_bots = question.seat in players
            choice = next(choices) if is_bots else trial.rng.choice(question.choices)
            trial.choices.append(choice)
            trial.step += 1
            game.play(choice)


def _steps_to_inspect(kinds: list[str], count: int, done: Counter[str], rng: Random) -> set[int]:
    """Take the kinds of question inspected least so far, or the common ones would get it all."""
    stops: set[int] = set()
    for _stop in range(min(count, len(kinds))):
        left = [step for step in range(len(kinds)) if step not in stops]
        kind = min(dict.fromkeys(kinds[step] for step in left), key=done.__getitem__)
        stops.add(rng.choice([step for step in left if kinds[step] == kind]))
        done[kind] += 1
    return stops


def _play_again(
    trial: Trial,
    whole: Game,
    stops: set[int],
    save: bool,
    report: Report,
    variety: sampling.Variety,
) -> None:
    trial.step = 0
    heard: list[Event] = []
    with trial.checking("repeatable"):
        game, quick = trial.new_game(), trial.new_game(False, heard.append)
    with trial.checking("json"):
        play.check_json(game)
    # A position leaves less to the deal, and it is the same in every game.
    if save or report.games < (10 if trial.start.position is None else 1):
        with trial.checking("secrets"):
            secrecy.check_deal(game, trial)
    with trial.checking("save and load"):
        record = exactness.reopened(whole) if save else None
    for step, choice in enumerate([*trial.choices, None]):
        trial.step = step
        if report.games < _SEARCHED:
            with trial.checking("secrets"):
                for viewer in (*game.seats, SPECTATOR):
                    check_declared(run_of(game).moment(), viewer)
        if step in stops:
            _inspect(game, trial, whole, report, variety)
        if step in stops or choice is None:
            with trial.checking("record=False"):
                fault = _("The game differs without a history.")
                require_same(every_view(game), every_view(quick), fault)
        if record is not None:
            with trial.checking("save and load"):
                exactness.check_saved_step(record, game)
        if choice is None:
            break
        if game.question and game.question.sealed and (save or step in stops):
            with trial.checking("sealed answers"):
                secrecy.play_sealed(game.copy(), choice)
        with trial.checking("repeatable"):
            game.play(choice)
            quick.play(choice)
    with trial.checking("repeatable"):
        fault = _("The same seed and choices give another game.")
        require_same(whole.events(REFEREE), game.events(REFEREE), fault)
        require_same(every_view(whole), every_view(game), fault)
    with trial.checking("record=False"):
        require_same(history_of(game).events(), heard, _("A listener hears other events."))
    if record is not None:
        with trial.checking("save and load"):
            exactness.check_saved_game(record, trial, whole)
        report.saved_steps += len(record)


def _inspect(
    game: Game, trial: Trial, whole: Game, report: Report, variety: sampling.Variety
) -> None:
    with trial.checking("json"):
        play.check_json(game)
    with trial.checking("copy"):
        exactness.check_copy(game, trial, whole)
    with trial.checking("undo"):
        exactness.check_undo(game, trial)
    with trial.checking("choices play"):
        play.check_offered(game)
    with trial.checking("illegal choices"):
        play.check_illegal(game, trial)
    # The seat that is asked has choices and errors to compare; the others have more to miss.
    everyone = (*game.seats, SPECTATOR)
    asked = game.question.seat if game.question else None
    viewer = asked if asked and trial.rng.random() < 0.4 else trial.rng.choice(everyone)
    with trial.checking("secrets"):
        report.twin_steps += secrecy.check_twins(game, viewer, trial)
    with trial.checking("samples"):
        sampling.check_sample(game, viewer, trial, variety)
        if trial.rng.random() < 0.25:
            sampling.check_sample_ends(game, viewer, trial)
