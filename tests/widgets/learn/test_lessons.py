"""Every lesson is solved and failed, and the course is used as a learner and a teacher would."""

import json
import re
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from random import Random

import pytest

import tablebook as tb
from tablebook_rules.engine.text.language import speaking
from tablebook_widgets.games.moonlit.toys import clearing, pawn
from tablebook_widgets.learn.lessons import attempts, check_lesson, lessons_of
from tablebook_widgets.learn.lessons.gentle_bot import gentle_bot
from tests.games import GAMES
from tests.widgets.screen import (
    TO_DEPLOY,
    TO_VOTE,
    button,
    choice_buttons,
    html,
    live_widgets,
    notice,
    pick,
    press,
    skirmish,
    text,
)

TAUGHT = [game for game in GAMES if find_spec(f"tablebook_widgets.games.{game}.lessons")]
EVERY = [lesson for game in TAUGHT for lesson in lessons_of(game)]
CHIPS, COUNTERS, *_, VOTES, _BATTLE, _DEAD, PUZZLE = lessons_of("dragon")


def play(panel, *choices):
    for choice in choices:
        panel._ui.safely(panel._pad.on_choice, choice)


@pytest.mark.parametrize("lesson", EVERY, ids=repr)
def test_each_lesson_is_solved_by_its_solution_and_not_by_its_wrong_answer(lesson, tmp_path):
    check_lesson(lesson)
    course = tb.Lessons(tb.Lesson.load(lesson.save(tmp_path / "lesson.json")))
    play(course, *lesson.solution)
    assert lesson.success in text(course)
    assert not choice_buttons(course)
    assert not button(course, "Carry on ›").disabled
    course.close()


@pytest.mark.parametrize("game", TAUGHT)
def test_a_course_is_short_and_ends_in_a_puzzle(game):
    assert 6 <= len(lessons_of(game)) <= 8
    assert lessons_of(game)[-1].puzzle


def test_the_dragon_puzzle_has_one_plan():
    winning = [a.made[:3] for a in attempts.Attempt(PUZZLE)._onward() if a.is_solved]
    assert set(winning) == {("answer spearman-9", "answer cavalry-7", "answer infantry-9")}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"solution": ["pass"]}, "does not meet"),
        ({"solution": ["attack Z"]}, "illegal move"),
        ({"wrong": ["attack C"]}, "may still be met"),
        ({"goal": {"view": {"seats.C.life": 1}}}, "before the learner moves"),
        ({"goal": {"evnt": "died"}}, "A goal is like"),
        ({"rule": "D99"}, "no rule"),
        ({"seat": "H"}, "no seat"),
        ({"solution": "attack C"}, "solution"),
    ],
)
def test_a_faulty_lesson_is_refused_in_either_language(change, cause):
    with pytest.raises(tb.TablebookError, match=cause):
        tb.Lessons(replace(CHIPS, **change))
    with pytest.raises(tb.TablebookError, match=r"课程|目标|找不到") as caught:
        tb.Lessons(replace(CHIPS, **change), language="zh")
    assert not re.search("[a-z]+ [a-z]+", str(caught.value))


def test_a_wrong_move_gets_the_reason_and_is_taken_back_and_the_next_gets_the_hint():
    course = tb.Lessons(COUNTERS)
    steps = course.game.steps
    press(course, "Cavalry 10")
    assert notice(course) == f"{COUNTERS.why} Your move is taken back. D5"
    assert course.game.steps == steps
    press(course, "Mage 8")
    assert COUNTERS.hint in notice(course)
    press(course, "Reset", "Mage 8")
    assert COUNTERS.hint not in notice(course)


def test_an_illegal_move_gets_the_rules_reason_and_another_good_order_succeeds():
    course = tb.Lessons(VOTES)
    play(course, "vote attacker", "deploy infantry-10")
    assert "Swamp" in notice(course)
    play(course, "deploy mage-9", "deploy cavalry-8", "deploy spearman-7", "done")
    assert "Well done!" in text(course)


@pytest.mark.parametrize(
    ("title", "mistake"),
    [("From afar", "use pistol"), ("One blow before dawn", "drop dagger up")],
)
def test_a_mistake_with_a_whole_turn_still_to_play_is_caught_at_once(title, mistake):
    course = tb.Lessons(next(lesson for lesson in EVERY if lesson.title == title))
    play(course, mistake)
    assert "Your move is taken back." in notice(course)


def test_a_mistake_too_deep_to_see_is_taken_back_once_it_shows(monkeypatch):
    course = tb.Lessons(PUZZLE)
    steps = course.game.steps
    monkeypatch.setattr(attempts, "_SEARCH", 1)
    play(course, "answer cavalry-7")
    assert course.game.steps > steps
    monkeypatch.undo()
    play(course, "answer infantry-9")
    assert course.game.steps == steps


def test_the_first_game_holds_the_bots_for_each_new_rule_and_writes_nothing(tmp_path, monkeypatch):
    class OwnTable(tb.Table):
        pass

    monkeypatch.chdir(tmp_path)
    before = live_widgets()
    course = tb.Lessons(CHIPS, first_table=OwnTable)
    press(course, "Play a first game ›")
    table, explained, held = course._table, [], False
    assert isinstance(table, OwnTable)
    while table.game.steps < 30:
        if table._guide._unread:
            explained.append(table._guide._unread[0])
            assert ("A new rule" if explained[1:] else "How to win") in text(course)
            held = held or table._match.bot_is_asked
            press(course, "Got it")
        else:
            play(table, table.game.question.choices[-1])
    assert held
    assert explained[0] == "D23"
    assert {"D10", "D11"} <= set(explained)
    assert len(explained) == len(set(explained))
    pick(table, "Language", "zh")
    assert "你的第一局" in text(course)
    assert not list(tmp_path.iterdir())
    course.close()
    assert live_widgets() <= before


class Stubborn:
    def __init__(self, choice):
        self.choice = choice

    def choose(self, view, rng):
        return self.choice


def gentle_choices(game, wanted, learner):
    bot, view = gentle_bot(game.id, Stubborn(wanted), learner), game.view(game.question.seat)
    return [bot.choose(view, Random(seed)) for seed in range(100)]


def ambush(dice=()):
    """A has a Pistol. B is next to A, and C is in nobody's line."""
    a = pawn("red-riding-hood", "c3", items=[{"card": "pistol"}])
    seats = {"A": a, "B": pawn("stepmother", "d3", "noble"), "C": pawn("alice", "a6", "police")}
    return tb.new_game("moonlit", seed=1, position=clearing(6, {"f6": "chest"}, **seats), dice=dice)


@pytest.mark.parametrize(
    ("start", "blow", "mercy"),
    [
        (lambda: skirmish("accept", "accept"), "attack B", "pass"),
        (ambush, "attack B", "end"),
        (ambush, "use pistol", "end"),
    ],
)
def test_a_gentle_bot_mostly_spares_the_learner_and_nobody_else(start, blow, mercy):
    assert 50 < gentle_choices(start(), blow, "B").count(mercy) < 100
    assert set(gentle_choices(start(), blow, "C")) == {blow}


def test_a_gentle_bot_breaks_off_a_melee_with_the_learner():
    game = ambush(dice=(4, 4, 5, 2, 6, 1))
    game.play("attack B")
    assert set(gentle_choices(game, "continue", "B")) == {"stop"}
    assert set(gentle_choices(game, "continue", "C")) == {"continue"}


def test_a_gentle_bot_backs_the_learner_unless_it_is_their_enemy():
    seats = {"A": {}, "B": {"location": 4}, "C": {"location": 9}}
    game = tb.new_game("dragon", seed=1, position={"seats": seats}, dice=[1, 2])
    for choice in ("accept", *TO_VOTE):
        game.play(choice)
    assert set(gentle_choices(game, "vote attacker", "B")) == {"vote attacker"}
    game.play("vote attacker")
    game.play("vote defender")
    assert game.question.seat == "C"
    assert set(gentle_choices(game, "vote attacker", "B")) == {"vote defender"}
    assert set(gentle_choices(game, "vote defender", "A")) == {"vote attacker"}


def test_a_lesson_from_a_replay_has_the_recorded_answer_and_keeps_text_as_text():
    record = skirmish(*TO_DEPLOY).record()
    words = "<img src=x> {seat} & co"
    lesson = tb.Lesson.from_replay(record, 4, words, title=words, why=words, success=words)
    assert (lesson.seat, list(lesson.solution)) == ("B", ["vote defender"])
    course = tb.Lessons([lesson], language="zh")
    for choice in ("vote attacker", "vote attacker", "vote defender"):
        play(course, choice)
        assert text(course).count(words) == 3
        assert "<img" not in html(course)
    assert button(course, "提示").disabled
    with pytest.raises(tb.TablebookError, match="No move was made"):
        tb.Lesson.from_replay(record, 5, "Too late")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda saved: saved[:-20], "not a lesson in JSON"),
        (lambda saved: "[" * 100_000, "not a lesson in JSON"),
        (lambda saved: "[]", "not a Tablebook lesson"),
        (lambda saved: saved + " " * 2**20, "limit is 1 MB"),
        (lambda saved: saved.replace('"version": 1', '"version": 2'), "version 2"),
        (lambda saved: saved.replace('"hint"', '"hnit"'), "Did you mean 'hint'"),
        (lambda saved: saved.replace('"dragon"', '"os"'), "no game"),
        (lambda saved: json.dumps(json.loads(saved) | {"text": 3}), "text"),
        (lambda saved: saved.replace("attack C", "pass", 1), "does not meet"),
    ],
)
def test_a_spoilt_file_names_its_fault(spoil, cause, tmp_path):
    path = CHIPS.save(tmp_path / "lesson.json")
    path.write_text(spoil(path.read_text("utf-8")), "utf-8")
    with pytest.raises(tb.BadFile, match=cause):
        tb.Lesson.load(path)
    with speaking("zh"), pytest.raises(tb.BadFile) as caught:
        tb.Lesson.load(path)
    assert not re.search("[a-z]+ [a-z]+", caught.value.cause)


def test_the_frozen_version_1_lesson_opens_whole():
    path = Path(__file__).parent / "samples/lesson-v1.json"
    saved, lesson = json.loads(path.read_text("utf-8")), tb.Lesson.load(path)
    assert saved["version"] == 1
    assert (lesson.title, lesson.position) == ("Last one standing", saved["position"])
    assert list(lesson.solution) == saved["solution"]
    lesson.check()
