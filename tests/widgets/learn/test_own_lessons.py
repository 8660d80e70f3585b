"""Lessons of a designer's own game."""

import sys

import pytest

import tablebook as tb
from tablebook_widgets.learn.lessons import lessons_of
from tests.own_game import Market

DRAW = {"title": "Stock up", "text": "Draw a card.", "solution": ["draw"], "wrong": ["pass"]}


def test_a_lesson_needs_only_its_words_and_its_solution():
    course = tb.Lessons(tb.Lesson(Market(), **DRAW))
    course._ui.safely(lambda: course._attempt("pass"))
    assert course.game.steps == 0
    course._ui.safely(lambda: course._attempt("draw"))
    assert course._solved == {0}
    course._turn(1)
    assert course._table.game.id == "market"


def test_the_class_names_its_own_game_by_id():
    game = Market()
    game.lessons = [tb.Lesson("market", **DRAW)]
    assert tb.Lessons(game).game.question.kind == "trade"
    game.lessons = [tb.Lesson("dragon", **DRAW)]
    with pytest.raises(tb.TablebookError, match="lesson of 'dragon', not of 'market'"):
        tb.Lessons(game)


@pytest.mark.parametrize("lessons", [None, 3, ["algebra"]])
def test_with_no_lessons_the_course_is_the_first_game(lessons):
    game = Market()
    game.lessons = lessons
    course = tb.Lessons(game)
    assert course.game is course._table.game
    assert "Each rule is shown" in course._progress.value


def test_a_file_holds_the_id_and_opens_with_the_game(tmp_path):
    path = tb.Lesson(Market(), **DRAW).save(tmp_path / "one.json")
    assert '"game": "market"' in path.read_text()
    assert list(tb.Lesson.load(path, Market()).solution) == ["draw"]
    with pytest.raises(tb.BadFile, match="pass the game itself"):
        tb.Lesson.load(path)


def test_files_beside_the_game_come_in_the_order_of_their_numbers(tmp_path, monkeypatch):
    (tmp_path / "lessons").mkdir()
    for name in "10-last", "9-first":
        tb.Lesson(Market(), **DRAW | {"title": name}).save(tmp_path / "lessons" / f"{name}.json")
    monkeypatch.setattr(sys.modules[Market.__module__], "__file__", str(tmp_path / "game.py"))
    assert [each.title for each in lessons_of(Market())] == ["9-first", "10-last"]


def test_a_replay_of_an_own_game_makes_a_lesson():
    game = tb.new_game(Market(), seed=3)
    game.play("draw")
    assert list(tb.Lesson.from_replay(game.record(), 0, "What now?").solution) == ["draw"]
