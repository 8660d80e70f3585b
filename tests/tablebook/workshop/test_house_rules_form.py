"""The house-rules form, used as a person would."""

from pathlib import Path

import ipywidgets as widgets
import pytest

import tablebook as tb
from tablebook_rules.engine.core.options import describe
from tablebook_rules.library import find_rules
from tests.games import GAMES
from tests.widgets.screen import (
    enter,
    labelled,
    live_widgets,
    notice,
    pick,
    press,
    text,
    upload,
    visible,
)

NAME = "Name of these house rules"


def choose(form, menu, label):
    (found,) = labelled(form, widgets.Dropdown, menu)
    found.label = next(shown for shown, _value in found.options if shown.startswith(label))


def type_in(form, label, number):
    (field,) = labelled(form, widgets.IntText, label)
    field.value = number
    return field


@pytest.mark.parametrize("game", GAMES)
def test_every_option_is_on_one_page_of_a_fixed_pool(game):
    before = live_widgets()
    form, seen = tb.HouseRulesForm(game), []
    made = live_widgets()
    for chapter, pages in enumerate(form._pages):
        pick(form, "Chapter", chapter)
        for page in range(len(pages)):
            form._page.value = page
            shown = list(visible(form))
            seen += [row._option.name for row in form._rows if row._widget in shown]
    assert sorted(seen) == sorted(describe(find_rules(game).options))
    assert live_widgets() <= made
    press(form, "Play with these rules")
    form.close()
    assert live_widgets() <= before


def test_a_change_is_marked_previewed_refused_if_impossible_and_undone():
    form = tb.HouseRulesForm("dragon")
    choose(form, "Chapter", "Play")
    choose(form, "Which one", "D8")
    type_in(form, "Starting life", 3)
    assert dict(form.rules) == {"life": 3}
    assert "Originally 5" in text(form)
    assert "A: life 3" in form._board.scene.caption
    assert form._chapter.label == "Play ●"
    assert type_in(form, "Starting life", 0).value == 3
    assert "from 1 to 99" in notice(form)
    press(form, "Restore all")
    assert not form.rules
    press(form, "Undo")
    assert dict(form.rules) == {"life": 3}


def test_a_ruling_can_be_set_to_nothing():
    form = tb.HouseRulesForm("dragon")
    choose(form, "Chapter", "Locations")
    choose(form, "Which one", "Swamp")
    choose(form, "Banned troops", "Not set")
    assert dict(form.rules) == {"locations.swamp.ban": None}


def test_rules_that_cannot_be_played_are_kept_and_explained():
    form = tb.HouseRulesForm("moonlit")
    choose(form, "Fixed board size", "4")
    assert "do not fit on a 4×4 board" in text(form)
    assert form._play.disabled
    choose(form, "Fixed board size", "11")
    assert not form._play.disabled


def test_it_saves_without_replacing_another_file_and_opens():
    theirs = tb.HouseRules("dragon", {"hand": 2}, "Theirs").save("house-rules/Quick.toml")
    form = tb.HouseRulesForm("dragon", {"life": 3})
    enter(form, NAME, "Quick")
    press(form, "Save")
    assert len(list(Path("house-rules").iterdir())) == 2
    assert dict(tb.read_house_rules("house-rules/Quick-2.toml")) == {"life": 3}
    pick(form, "Open house rules", str(theirs))
    assert (dict(form.rules), form.rules.name) == ({"hand": 2}, "Theirs")
    upload(form, "other.toml", b'game = "moonlit"')
    assert "other.toml, line 1: These house rules are for moonlit" in notice(form)
    assert dict(form.rules) == {"hand": 2}


def test_a_lobby_starts_games_under_its_options():
    lobby = tb.Lobby("dragon", options={"life": 3})
    assert "Starting life 5 → 3" in text(lobby)
    pick(lobby, "Players", 3)
    press(lobby, "Start the game")
    assert lobby.table.game.view()["seats"]["C"]["life"] == 3
    lobby.close()


@pytest.mark.parametrize("label", ["Save", "Play with these rules"])
def test_the_click_that_commits_a_refused_number_does_not_hide_the_refusal(label):
    form = tb.HouseRulesForm("dragon")
    choose(form, "Chapter", "Play")
    choose(form, "Which one", "D8")
    type_in(form, "Starting life", 0)
    press(form, label)
    assert "from 1 to 99" in notice(form)
    assert "That change was left out." in notice(form)
    form.close()


def set_life(form, life):
    choose(form, "Chapter", "Play")
    choose(form, "Which one", "D8")
    type_in(form, "Starting life", life)


def lives():
    return {p.name: tb.read_house_rules(p)["life"] for p in Path("house-rules").glob("*.toml")}


def test_names_that_differ_by_a_sign_are_two_files_and_no_autosave_is_left():
    form = tb.HouseRulesForm("dragon")
    for name, life in ("Life +1", 6), ("Life -1", 4), ("12/26", 3):
        set_life(form, life)
        enter(form, NAME, name)
    assert lives() == {"Life +1.toml": 6, "Life -1.toml": 4, "12-26.toml": 3}


@pytest.mark.parametrize("name", ["", "Another name"])
def test_save_updates_the_opened_file(name):
    path = tb.HouseRules("dragon", {"life": 2}, name).save("house-rules/ours.toml")
    form = tb.HouseRulesForm("dragon")
    choose(form, "Open house rules", "ours")
    set_life(form, 3)
    press(form, "Save")
    assert lives() == {"ours.toml": 3}
    form = tb.HouseRulesForm("dragon", tb.read_house_rules(path))
    set_life(form, 4)
    press(form, "Save")
    assert lives() == {"ours.toml": 4}


def test_two_forms_on_one_file_keep_both_versions():
    path = tb.HouseRules("dragon", {"life": 2}).save("house-rules/ours.toml")
    forms = [tb.HouseRulesForm("dragon", tb.read_house_rules(path)) for _ in range(2)]
    for form, life in zip(forms, (3, 4), strict=True):
        set_life(form, life)
        press(form, "Save")
    assert lives() == {"ours.toml": 3, "ours-2.toml": 4}
    assert "holds other work" in notice(forms[1])


def test_a_designers_comments_outlast_saving_and_are_not_doubled():
    path = Path("ours.toml")
    path.write_text('# From Friday\ngame = "dragon"\nlife = 2  # too short?\n')
    for life, language in (3, "zh"), (4, "en"):
        form = tb.HouseRulesForm("dragon", tb.read_house_rules(path))
        set_life(form, life)
        pick(form, "Language", language)
        press(form, "保存" if language == "zh" else "Save")
    saved = path.read_text("utf-8")
    assert saved.endswith("life = 4\n\n# From Friday\n# life = 2  # too short?\n")
    assert tb.read_house_rules(path)["life"] == 4


def test_unsaved_changes_are_offered_when_the_cell_is_run_again():
    set_life(tb.HouseRulesForm("dragon"), 3)
    other = tb.HouseRulesForm("moonlit")
    assert (notice(other), len(other._files.widget.options)) == ("", 1)
    form = tb.HouseRulesForm("dragon")
    assert "never saved" in notice(form)
    choose(form, "Open house rules", "Autosave")
    assert dict(form.rules) == {"life": 3}
    enter(form, NAME, "Short")
    assert lives() == {"Short.toml": 3}
    assert not notice(tb.HouseRulesForm("dragon"))


def test_opening_another_file_keeps_what_was_unsaved():
    tb.HouseRules("dragon", {"life": 2}).save("house-rules/ours.toml")
    form = tb.HouseRulesForm("dragon")
    set_life(form, 3)
    choose(form, "Open house rules", "ours")
    set_life(form, 4)
    press(form, "Save")
    assert sorted(lives().values()) == [3, 4]
