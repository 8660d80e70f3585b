"""Checks that copies, undoing and saved games are exact."""

from typing import Any

from tablebook_rules.engine.core.seats import REFEREE, viewers
from tablebook_rules.engine.play.game import Game, history_of, rules_of, run_of, start_of
from tablebook_rules.engine.records.record import Record, content_of
from tablebook_rules.engine.records.savefile import parse
from tablebook_rules.engine.text.language import _

from .trial import Trial, every_view, latest_events, require, require_same

# How far a copy or a branch is followed.
_ONWARD = 20


def check_copy(game: Game, trial: Trial, whole: Game) -> None:
    """A copy looks the same, goes the same way as the `whole` game, and leaves this one alone."""
    before, copy = every_view(game), game.copy()
    require_same(before, every_view(copy), _("A copy differs."))
    # Early in a game, a copy is played from the set-up. Later ones start from a snapshot.
    from_snapshot = Game(start_of(game), run_of(game).moment().tightened().resume(), None)
    require_same(before, every_view(from_snapshot), _("A copy from a snapshot differs."))
    _follow(copy, trial, whole, _("A copy goes another way."))
    require_same(before, every_view(game), _("Playing a copy changed the original."))


def check_undo(game: Game, trial: Trial) -> None:
    if not game.steps:
        return
    copy, after = game.copy(), _everything(game)
    copy.undo()
    before = _everything(copy)
    copy.redo()
    require_same(after, _everything(copy), _("Redo gives another position."))
    copy.undo()
    copy.play(trial.choices[trial.step - 1])
    require_same(after, _everything(copy), _("The same choice goes differently after undo."))
    copy.undo()
    require_same(before, _everything(copy), _("Undo gives another position."))


def _everything(game: Game) -> dict[str, Any]:
    return {"views": every_view(game), "events": latest_events(game, REFEREE), "step": game.steps}


def reopened(game: Game) -> Record:
    """The game after a trip through the bytes of its file."""
    return Record(parse(content_of(game.record()), _("the saved game")), rules_of(game))


def check_saved_step(record: Record, game: Game) -> None:
    step = game.steps
    for viewer in viewers(game.seats):
        saved, live = dict(record.view(step, viewer)), dict(game.view(viewer))
        require_same(live, saved, _("{viewer}'s saved view differs."), viewer=viewer)
        events = [event.to_dict() for event in record.events(viewer, step)]
        fault = _("{viewer}'s saved events differ.")
        require_same(latest_events(game, viewer), events, fault, viewer=viewer)


def check_saved_game(record: Record, trial: Trial, whole: Game) -> None:
    require_same(trial.choices, record.choices, _("The saved choices differ."))
    difference = record.check()
    trial.step = difference.step if difference else trial.rng.randrange(len(record) + 1)
    require(difference is None, _("check() reports a difference. {found}"), found=difference)
    branch = record.branch(trial.step)
    check_saved_step(record, branch)
    _follow(branch, trial, whole, _("A branch goes another way."))
    check_saved_step(record, branch)


def _follow(game: Game, trial: Trial, whole: Game, otherwise: str) -> None:
    steps = list(history_of(whole).head.lineage())[::-1]
    for step in steps[trial.step + 1 : trial.step + 1 + _ONWARD]:
        game.play(trial.choices[step.number - 1])
        now = history_of(game).head
        then, told = ([event.to_dict() for event in s.events] for s in (step, now))
        require_same((then, step.outcomes), (told, now.outcomes), otherwise)
