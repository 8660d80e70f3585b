"""Studies of variants: in their files, on the command line, and in every "what if?"."""

import json
import zipfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

import tablebook as tb
from tablebook.cli import app
from tablebook.dragon import Dragon
from tests.tablebook.playtest.test_study import SAMPLES, assert_same, study
from tests.widgets.screen import notice, pick, press

SOURCE = (SAMPLES / "bloody.py").read_text()
RULE = "A beaten player loses 2 life, attacker or not."
FEW = {"games": 2, "jobs": 1, "progress": False}


def bloody(old="", new=""):
    """As a notebook's cell defines it."""
    cell = {"__name__": "__main__"}
    exec(SOURCE.replace(old, new), cell)
    return cell["BloodyDefeats"]()


def header(path):
    return json.loads(zipfile.ZipFile(path).read("study.json"))


@pytest.fixture
def saved():
    return study(bloody(), 2, options={"wound": 2}).save("bloody.study")


def run(*words):
    result = CliRunner().invoke(app, words)
    return result.exit_code, result.output


def test_only_a_variant_needs_the_second_format_and_it_carries_no_code(saved):
    assert header(study(games=1).save("plain.study"))["version"] == 1
    assert header(saved)["version"] == 2
    assert "change_life" not in str(header(saved))
    assert header(tb.load_study(saved).save("again.study")) == header(saved)


def test_the_frozen_version_2_study_reports_without_its_variant():
    opened = tb.load_study(SAMPLES / "dragon-v2.study")
    assert (len(opened), opened.options) == (3, {"wound": 2})
    assert "Bloody Defeats, by A tester" in repr(opened)
    assert opened.frequency("rule").loc["H1", "rate"] == 0
    page = opened.report().save("report.html").read_text()
    for words in "Bloody Defeats, by A tester", RULE, "Scars are for show.", "Starting life (3)":
        assert words in page
    with pytest.raises(tb.TablebookError, match=r"game=BloodyDefeats\(\)"):
        opened.record(0)


@pytest.mark.filterwarnings("error")
def test_its_games_open_with_the_variant_whatever_its_defaults_are_now(saved):
    record = tb.load_study(saved, game=bloody("life = 3", "life = 9"), bots="heuristic").record(1)
    assert (record.options["life"], record.options["wound"]) == (3, 2)


def test_changed_code_is_told(saved):
    opened = tb.load_study(saved, game=bloody("-self.wound", "0 - self.wound"))
    with pytest.warns(tb.VariantWarning, match="code of BloodyDefeats has changed"):
        opened.record(0)
    report = opened.report()
    report._wanted.value = "0:0:1"
    assert "code of BloodyDefeats has changed" in notice(report)
    with pytest.raises(tb.TablebookError, match="code of BloodyDefeats has changed"):
        tb.load_study(saved, game=bloody("-self.wound", "0")).record(0)


def test_a_standard_study_stays_standard_when_given_a_variant():
    played = study(games=1)
    opened = tb.load_study(played.save("plain.study"), game=bloody())
    assert repr(opened) == repr(played)
    assert opened.record(0).choices == played.record(0).choices


def test_every_question_takes_a_variant_and_its_numbers():
    variant, short = bloody(), {"max_turns": 4}
    sweep = tb.sweep(variant, {"wound": [1, 3]}, options=short, **FEW)
    assert [each.record(0).options["wound"] for each in sweep.studies] == [1, 3]
    balance = tb.balance(variant, {"wound": [1, 2]}, trials=2, options=short, **FEW)
    ladder = tb.ladder(variant, [1], options={"max_turns": 1}, **FEW | {"games": 1})
    for answer in sweep, balance, ladder:
        assert "Bloody Defeats, by A tester" in answer._repr_html_()
    assert tb.who_wins(tb.new_game(variant, 2, seed=1), 2)["n"].tolist() == [2, 2]


def test_a_ruling_that_a_variant_replaces_is_not_listed():
    class NoHunt(Dragon):
        hunt = None

    assert set(tb.rulings(NoHunt()).option) <= set(tb.rulings("dragon").option)
    assert "pacts" not in set(tb.rulings("dragon").option)
    assert "max_turns" in set(tb.rulings(NoHunt()).option)
    assert "deployment" in set(tb.rulings(bloody()).option)


def test_check_finds_where_an_old_game_would_first_differ():
    Path("bloody.py").write_text(SOURCE.replace("life = 3", ""))
    record = study(games=1, options={"max_turns": 12}).record(0)
    record.save("games/old.jsonl")
    tb.new_game("moonlit", 2, seed=1).save("games/other.jsonl")
    steps = range(len(record) + 1)
    beaten = next(n for n in steps if any(e.rule == "D19" for e in record.events("referee", n)))
    code, output = run("check", "games", "--variant", "bloody.py", "--option", "wound=2")
    assert code == 1
    assert f"old.jsonl: differs at step {beaten} " in output
    assert "other.jsonl: other game" in output
    assert "Bloody Defeats, by A tester" in output
    assert tb.check_folder("games", bloody()).step[0] == 0


def test_simulate_and_export_take_a_variant():
    Path("two.py").write_text(SOURCE + "\nclass Other(Dragon):\n    hand = 2\n")
    how = ("--variant", "two.py:BloodyDefeats", "--option", "wound=2")
    assert run("simulate", "dragon", "--games=2", "--jobs=1", "--out=a.study", *how)[0] == 0
    assert_same(tb.load_study("a.study"), study(bloody(), 2, players=4, options={"wound": 2}))
    assert run("export", "dragon", "pages", "--players=2", *how)[0] == 0
    assert RULE in Path("pages/dragon-rulebook.html").read_text()


@pytest.mark.parametrize(
    ("source", "named", "cause"),
    [
        (SOURCE + "\nclass Other(Dragon):\n    hand = 2\n", "v.py", "BloodyDefeats, Other"),
        (SOURCE, "v.py:BloodyDefeat", "Did you mean 'BloodyDefeats'"),
        (SOURCE, "v.py", "of dragon, not of moonlit"),
        (SOURCE, "w.py", "w.py"),
        (SOURCE, "v.toml", "FILE.py:Name"),
        ("x = 1", "v.py", "defines no variant"),
        ("\n1 / 0", "v.py", "v.py:2 could not be run. ZeroDivisionError"),
        ("\nclass", "v.py", "v.py:2 could not be run. SyntaxError"),
    ],
)
def test_a_bad_variant_file_is_named(source, named, cause):
    Path("v.py").write_text(source)
    code, output = run("simulate", "moonlit", "--variant", named)
    assert code == 1
    assert cause in output


PIKES = """
from tablebook.dragon import Troop

class Pikeman(Troop):
    "He holds the line."
    copies = 9
    beats = ["cavalry"]

NEW_CARDS = [Pikeman]
"""


@pytest.mark.parametrize("variant", ["", SOURCE])
def test_a_file_named_on_the_command_line_brings_its_new_cards(variant):
    Path("pikes.py").write_text(variant + PIKES)
    flags = "--variant pikes.py --games 2 --jobs 1 --option troops.pikeman.copies=7 --out p.study"
    assert run("simulate", "dragon", *flags.split())[0] == 0
    opened = tb.load_study("p.study")
    assert opened.options == {"troops.pikeman.copies": 7}
    assert ("Bloody Defeats" in repr(opened)) == bool(variant)


def test_the_panel_compares_own_cards_with_the_usual_rules():
    cell = {"__name__": "__main__"}
    exec(PIKES, cell)
    with pytest.raises(tb.TablebookError, match="Name the game"):
        tb.Playtest(cards=cell["NEW_CARDS"])
    panel = tb.Playtest("dragon", cards=cell["NEW_CARDS"])
    assert [menu.label for menu in panel._sides] == [
        "The usual rules",
        "The usual rules, with the new cards",
    ]
    pick(panel, "Change a rule", "troops.pikeman.copies")
    pick(panel, "Games", 100)
    press(panel, "Compare with the usual rules")
    panel._worker.join(120)
    assert "pikeman" in panel.result.b.record(0).branch().view()["cards"]
    assert "cards" not in panel.result.a.record(0).branch().view()
