"""“Rewrite this rule” gives a cell that runs, and that changes nothing until it is edited."""

import re
from functools import cache
from html import unescape
from random import Random

import pytest

import tablebook as tb
from tablebook.workshop.house_rules.pages import pages_of
from tablebook.workshop.house_rules.starter import starter, steps_for
from tablebook_rules.engine.text.language import speaking
from tablebook_rules.library import find_rules
from tests.games import GAMES
from tests.kuhn import Kuhn
from tests.tablebook.workshop.test_house_rules_form import choose, type_in
from tests.widgets.screen import html, pick, press, text

RULES = {game: find_rules(game) for game in GAMES} | {"kuhn": Kuhn()}


def variant_in(cell):
    """The class that a cell defines. Its last line, which opens a Lobby, is left out."""
    names = {"__name__": "__main__", "Kuhn": Kuhn}
    exec(cell.rpartition("\n")[0], names)
    return names[re.search(r"(?m)^class (\w+)", cell)[1]]


def course(rules):
    events, rng = [], Random(1)
    game = tb.new_game(rules, seed=2, record=False, listener=events.append)
    for _choice in range(400):
        if game.question:
            game.play(rng.choice(game.question.choices))
    return [event.to_dict() for event in events], game.view(tb.REFEREE).to_dict()


@cache
def usual_course(game):
    return course(RULES[game])


def cell_in(form):
    return unescape(re.search("(?s)<pre>(.*)</pre>", html(form))[1])


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("game", RULES)
def test_the_cells_of_all_the_steps_play_as_the_standard_game(game, language):
    with speaking(language):
        cells = [starter(RULES[game], step) for step in tb.steps(RULES[game])["step"]]
    together = type("Together", tuple(map(variant_in, cells)), {})
    (events, view), (usual_events, usual_view) = course(together()), usual_course(game)
    assert events == usual_events
    # A variant's view may have more parts, for the board's sake.
    assert {part: view[part] for part in usual_view} == usual_view


@pytest.mark.parametrize("game", RULES)
def test_every_rule_has_a_page_and_every_step_is_on_one(game):
    rules = RULES[game]
    paged = {page.rule for chapter in pages_of(rules) for page in chapter}
    assert paged >= {rule.id for rule in tb.rulebook(rules).values() if rule.is_numbered}
    assert {step for rule in paged for step in steps_for(rules, rule)} == {*tb.steps(rules)["step"]}


@pytest.mark.parametrize(("language", "words"), [("en", "loses 7 life"), ("zh", "失去 7 点生命")])
def test_the_docstring_keeps_its_fields(language, words):
    with speaking(language):
        variant = variant_in(starter(RULES["dragon"], "penalty"))
    assert words in tb.rulebook(variant(), language, {"defender_penalty": 7})["D19"].text


def test_the_form_gives_a_cell_for_the_chosen_step_with_its_own_changes():
    form = tb.HouseRulesForm("dragon")
    choose(form, "Chapter", "Play")
    choose(form, "Which one", "D8")
    type_in(form, "Starting life", 3)
    choose(form, "Chapter", "The battle")
    choose(form, "Which one", "D13")
    press(form, "Rewrite this rule")
    assert "return (yield from super().ballots(table, voters))" in cell_in(form)
    assert "yield from fight(table, attacker, defender)" in text(form)
    assert "yield from discard(table, player, count=…)" in text(form)
    pick(form, "Which step", "vote_weight")
    assert "yield" not in text(form)
    assert "change_life(table" in text(form)
    assert re.search(r"player Player, with .*life", text(form))
    assert cell_in(form).endswith("tb.Lobby(MyVoteWeight(), options={'life': 3})")
    exec(cell_in(form), {"__name__": "__main__"})


def test_a_variant_s_form_builds_on_that_variant():
    first = variant_in(starter(RULES["dragon"], "penalty"))
    cell = starter(find_rules(first()), "penalty")
    assert "class MyPenaltyAgain(MyPenalty):" in cell
    exec(cell, {"__name__": "__main__", "MyPenalty": first})


def test_the_list_of_steps_shows_whole_and_in_chinese():
    steps = tb.steps("moonlit")
    for shown in steps, steps[steps["asks"]]:
        assert all(does in unescape(shown._repr_html_()) for does in shown["does"])
    with speaking("zh"):
        assert not any(does.isascii() for does in tb.steps("dragon")["does"])


def test_the_form_of_a_game_of_one_s_own_gives_cells_too():
    form = tb.HouseRulesForm(Kuhn())
    choose(form, "Which one", "K2")
    press(form, "Rewrite this rule")
    exec(cell_in(form), {"__name__": "__main__", "Kuhn": Kuhn})
    assert "Ask(seat, kind, choices, rule)" in text(form)
