"""A designer changes a card in the form, saves the house rules, and plays with them."""

from playwright.sync_api import expect

import tablebook as tb
from tests.browser.boards import button


def test_a_card_is_changed_saved_and_played(lab):
    notebook = lab.new("import tablebook as tb\nform = tb.HouseRulesForm('moonlit')\nform")
    form = notebook.run_all().output(0)
    form.get_by_label("Chapter").select_option("Characters")
    form.get_by_label("Which one").select_option("Mulan, Heroine")
    expect(form).to_contain_text("She has no skill")
    face = form.locator(".tb-house-card img")
    expect(face).to_have_attribute("alt", "Mulan: She has no skill, as written.")
    before = face.get_attribute("src")
    form.get_by_label("Attack", exact=True).fill("5")
    form.get_by_label("Attack", exact=True).press("Enter")
    expect(form.locator(".tb-changed")).to_contain_text("Originally 8")
    expect(face).not_to_have_attribute("src", before)
    form.get_by_placeholder("Name of these house rules").fill("Gentle Mulan")
    button(form, "Save").click()
    expect(form).to_contain_text("Saved as")
    saved = tb.read_house_rules(notebook.folder / "house-rules/Gentle-Mulan.toml")
    assert dict(saved) == {"characters.mulan.attack": 5}
    button(form, "Play with these rules").click()
    expect(button(form, "‹ Back to the house rules")).to_be_visible()
    assert notebook.evaluate("dict(tb.HouseRules.of(form._lobby.table.game))") == dict(saved)
