"""Checking a folder of saved games against new rules."""

from pathlib import Path

import pytest
from typer.testing import CliRunner

import tablebook as tb
from tablebook.cli import app
from tablebook.workshop.house_rules.checks import summary
from tablebook_rules.engine.text.language import speaking


def save(name, *choices, options=None):
    """A, with 3 prestige, has rolled and may pay to roll again (D11)."""
    seats = {seat: {"prestige": 3, "hand": []} for seat in "ABC"}
    position = {"ring": list(range(2, 13)), "seats": seats}
    game = tb.new_game("dragon", seed=1, position=position, dice=[1, 2, 2, 2], options=options)
    for choice in choices:
        game.play(choice)
    game.save(f"games/{name}.jsonl")


@pytest.fixture(autouse=True)
def _games(_scratch_folder):
    save("calm", "accept")
    save("dear", "accept", "reroll", options={"reroll_cost": 2})
    save("old/usual", "reroll")


def outcomes(options):
    games = tb.check_folder("games", options).fillna({"step": -1})
    return {game.file: (game.outcome, game.step) for game in games.itertuples()}


def run(*words):
    result = CliRunner().invoke(app, ["check", *words])
    return result.exit_code, result.output


def test_a_dict_adds_to_the_saved_rules_and_house_rules_replace_them():
    assert outcomes({"gift_life": 2})["dear.jsonl"] == ("same", -1)
    assert outcomes(tb.HouseRules("dragon"))["dear.jsonl"] == ("differs", 2)
    assert outcomes({"reroll_cost": 2}) == {
        "calm.jsonl": ("same", -1),
        "dear.jsonl": ("same", -1),
        "old/usual.jsonl": ("differs", 1),
    }


@pytest.mark.parametrize("options", [{"gift_life": 2}, tb.HouseRules("dragon", {"gift_life": 2})])
def test_bad_files_and_other_games_are_listed(options):
    Path("games/eggs.jsonl").write_text("eggs\n")
    tb.new_game("moonlit", seed=1).save("games/forest.jsonl")
    save(".ipynb_checkpoints/calm")
    games = tb.check_folder("games", options).set_index("file")
    assert len(games) == 5
    assert games.outcome["eggs.jsonl"] == "not checked"
    assert "eggs.jsonl" in games.detail["eggs.jsonl"]
    assert games.outcome["forest.jsonl"] == "other game"
    assert games.outcome["calm.jsonl"] == "same"


def test_the_command_says_which_and_where():
    assert run("games")[0] == 0
    tb.HouseRules("dragon", {"reroll_cost": 3}).save("new.toml")
    code, said = run("games", "--rules", "new.toml", "--option", "reroll_cost=1")
    assert code == 1
    assert "dear.jsonl: differs at step 2 of 2" in said
    assert "replace" in said
    assert "Differs: 1. Same: 2." in said


def test_the_summary_is_in_chinese_too():
    options = {"reroll_cost": 2}
    with speaking("zh"):
        lines = summary(tb.check_folder("games", options), "games", options)
    assert "reroll_cost=2" in lines[0]
    assert "old/usual.jsonl：从第 1 步起不同（共 1 步）" in lines
    assert lines[-1] == "不同：1 局。相同：2 局。"


def test_the_command_does_not_pass_what_it_could_not_check():
    Path("empty").mkdir()
    Path("games/eggs.jsonl").write_text("eggs\n")
    for words, cause in [
        (["games"], "eggs.jsonl: not checked"),
        (["empty"], "no saved games"),
        (["nowhere"], "no folder"),
        (["games", "--option", "lif=3"], "Did you mean 'life'"),
        (["games", "--rules", "lost.toml"], "no such file"),
    ]:
        code, said = run(*words)
        assert (code, cause in said) == (2, True), said
