"""An exported game steps through in a browser that has no network."""

from playwright.sync_api import expect

import tablebook as tb
from tests.browser.lab import NOTEBOOKS
from tests.rules.engine.records.test_people import evening


def test_an_exported_game_steps_through_offline(lab):
    record = tb.load(NOTEBOOKS / "samples/moonlit-bot-game.jsonl")
    path = tb.write_replay(record, "game.html", tb.REFEREE).resolve()
    page = lab.browser.new_context(offline=True, viewport={"width": 1366, "height": 640}).new_page()
    page.goto(path.as_uri())
    opening = page.locator("main > svg").screenshot()
    page.get_by_role("button", name="Step ›").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#place")).to_have_text(f"2 / {len(record)}")
    page.get_by_role("button", name="End", exact=True).click()
    expect(page.locator("#log button").last).to_have_text(str(record.events(tb.REFEREE)[-1]))
    expect(page.locator("main")).to_be_in_viewport(ratio=1)
    assert page.locator("main > svg").screenshot() != opening
    page.locator("#log button").last.click()
    expect(page.locator(".rule:visible h3")).to_contain_text(record.events()[-1].rule)


def test_an_exported_game_opens_at_the_step_in_its_address(lab):
    address = tb.write_replay(evening().record(), "game.html", tb.REFEREE).resolve().as_uri()
    page = lab.browser.new_context(offline=True).new_page()
    page.goto(f"{address}#step=2")
    expect(page.locator("#place")).to_have_text("2 / 3")
    expect(page.locator("#moment")).to_contain_text("Turn 1")
    expect(page.locator("#log .whisper")).to_have_text("Mei (A), to B alone: Back me")
    for step, shown in ("999", "3 / 3"), ("x", "0 / 3"):
        page.goto(f"{address}#step={step}")
        expect(page.locator("#place")).to_have_text(shown)
    page.get_by_label("Comments and flags").select_option(index=1)
    expect(page.locator("#log .flag.new")).to_have_text("B: ⚑ Confusing")
