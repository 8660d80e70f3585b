"""A designer changes a card in the form, saves the house rules, and plays with them."""

import pytest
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
    saved = tb.read_house_rules(notebook.folder / "house-rules/Gentle Mulan.toml")
    assert dict(saved) == {"characters.mulan.attack": 5}
    button(form, "Play with these rules").click()
    expect(button(form, "‹ Back to the house rules")).to_be_visible()
    assert notebook.evaluate("dict(tb.HouseRules.of(form._lobby.table.game))") == dict(saved)


def open_set_up(lab, width=1366):
    cell = "import tablebook as tb\nform = tb.HouseRulesForm('dragon')\nform"
    notebook = lab.new(cell, viewport={"width": width, "height": 900}).run_all()
    form = notebook.output(0)
    form.get_by_label("Chapter").select_option("Play")
    form.get_by_label("Which one").select_option("D8 · Set-up")
    # The rule's text is drawn after its fields.
    expect(form.locator("p > b").first).to_contain_text("D8")
    return notebook, form


def places(form):
    return form.locator(".tb button, .tb select, .tb input").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect()).map(box => [box.x, box.y, box.width])"
    )


@pytest.mark.parametrize("width", [1366, 800])
def test_no_control_moves_when_a_number_is_taken_or_refused(lab, width):
    _notebook, form = open_set_up(lab, width)
    life = form.get_by_label("Starting life")
    life.click()
    before = places(form)
    for number, sign in ("3", "Originally 5"), ("0", "from 1 to 99"), ("5", "No changes"):
        life.fill(number)
        life.blur()
        expect(form).to_contain_text(sign)
        assert places(form) == before


@pytest.mark.parametrize(
    ("label", "sign"), [("Save", "Saved as"), ("Play with these rules", "Back to the house rules")]
)
def test_a_slow_click_straight_after_typing_counts(lab, label, sign):
    notebook, form = open_set_up(lab)
    form.get_by_label("Starting life").fill("3")
    button(form, label).hover()
    notebook.page.mouse.down()
    # The button is held until the form has been drawn again.
    expect(form.locator(".tb-house-changes")).to_contain_text("Starting life")
    notebook.page.wait_for_timeout(100)
    notebook.page.mouse.up()
    expect(form).to_contain_text(sign)
    assert notebook.evaluate("dict(form.rules)") == {"life": 3}


def test_the_cell_that_rewrites_a_rule_is_copied_and_runs(lab):
    cell = "import tablebook as tb\ntb.HouseRulesForm('dragon')"
    notebook = lab.new(cell, permissions=["clipboard-read"]).run_all()
    form = notebook.output(0)
    form.get_by_label("Which one").select_option("D4 · Prestige")
    button(form, "Rewrite this rule").click()
    button(form, "Copy").click()
    expect(form).to_contain_text("Copied")
    notebook.execute(notebook.page.evaluate("navigator.clipboard.readText()"))
    assert "Your name" in notebook.evaluate("tb.rulebook(MyShortfall())['D4'].text")
