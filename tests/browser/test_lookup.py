"""A player misspells a rule, takes the suggestion, and watches the rule in play."""

from playwright.sync_api import expect

from tests.browser.boards import button


def test_a_rule_is_found_and_shown_in_play(lab):
    lookup = lab.new("import tablebook as tb\ntb.RuleLookup('moonlit')").run_all().output(0)
    lookup.get_by_role("textbox").fill("bakstab")
    button(lookup, "backstab").click()
    expect(lookup.locator(".tb-found h3")).to_have_text("M16 · Backstab")
    lookup.get_by_label("Rules found").select_option(label="Dagger")
    expect(lookup.locator(".tb-found h3")).to_have_text("Dagger")
    button(lookup, "See it in play").click()
    expect(lookup.locator(".tb-log")).to_contain_text("It is a backstab")
