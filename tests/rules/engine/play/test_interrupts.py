"""Ctrl-C at any line leaves the game as it was, or as it would have become."""

import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

import tablebook as tb
import tablebook_rules
from tablebook_rules.engine.play.game import set_heading
from tests.rules.engine.games import play_on, truth
from tests.rules.toy import Toy

# An interrupt that lands while a dropped generator is closed is printed, and not raised.
pytestmark = pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")

RULES = str(Path(tablebook_rules.__file__).parent)


class Editable(Toy):
    def edit(self, table, words, question):
        table.scores["A"] += 1
        if words != ["point"]:
            raise tb.BadPosition("No such edit.")
        return False


GAME = Editable()


def interrupted(action, game, place):
    """Interrupt at the `place`th line, counting each twice at most. False if there are fewer."""
    visits = {}

    def trace(frame, event, _):
        nonlocal place
        if not frame.f_code.co_filename.startswith(RULES):
            return None
        line = frame.f_code, frame.f_lineno
        visits[line] = visits.get(line, 0) + (event == "line")
        if event == "line" and visits[line] <= 2 and (place := place - 1) < 0:
            raise KeyboardInterrupt
        return trace

    usual = sys.gettrace()
    sys.settrace(trace)
    try:
        action(game)
    except KeyboardInterrupt:
        pass
    finally:
        sys.settrace(usual)
    return place < 0


def everything(game):
    """The position, a copy's, the file, what can be redone, and how the game goes on."""
    found = [truth(game), game.question, truth(game.copy())]
    if game._history is not None:
        found += [game.steps, game.record()._encoded()]
        with suppress(tb.TablebookError):
            game.redo()
    return [*found, truth(play_on(game, 2))]


def refused_edit(game):
    with suppress(tb.BadPosition):
        game.edit("nonsense")


ACTIONS = {
    "play": lambda game: game.play(game.question.choices[0]),
    "edit": lambda game: game.edit("point"),
    "refused edit": refused_edit,
    "undo": lambda game: game.undo(),
    "redo": lambda game: game.redo(),
    "record": lambda game: game.record(),
    "save": lambda game: game.save("game.jsonl"),
}


def under_way(record, turns=2):
    """At the first turn's last vote: partly written down, and with a step to redo."""
    game = tb.new_game(GAME, 2, seed=1, options={"turns": turns}, record=record)
    game.play("keep")
    if record:
        # Or twins that were begun in different seconds would save differently.
        set_heading(game, {"started_at": "2026-01-01T00:00:00+00:00"})
        game.record()
    game.play("yes")
    if record:
        game.play("no")
        game.undo()
    return game


@pytest.mark.parametrize(
    ("name", "record", "turns"),
    [
        *[(name, True, 2) for name in ACTIONS],
        *[(name, False, 2) for name in ("play", "edit", "refused edit")],
        ("play", True, 1),
        ("play", False, 1),
    ],
)
def test_an_interrupt_at_any_line_leaves_a_whole_game(name, record, turns, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ACTIONS[name](done := under_way(record, turns))
    allowed = everything(under_way(record, turns)), everything(done)
    for place in count():
        if not interrupted(ACTIONS[name], game := under_way(record, turns), place):
            break
        assert everything(game) in allowed, place
    assert place > 10


def test_more_interrupts_do_not_cut_the_recovery_short(monkeypatch):
    game, presses = under_way(True), [KeyboardInterrupt] * 3
    # Before the patch, which changes the checksum of the rules' code.
    untouched = everything(under_way(True))

    def draw(self, table, seat):
        if presses:
            raise presses.pop()
        Toy.draw(self, table, seat)

    monkeypatch.setattr(Editable, "draw", draw)
    with pytest.raises(KeyboardInterrupt):
        game.play("yes")
    assert not presses
    assert everything(game) == untouched
