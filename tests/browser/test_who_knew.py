"""A designer asks who knew what, and sends one player their own copy."""

from playwright.sync_api import expect

import tablebook as tb
from tests.browser.boards import button


def test_secrets_and_deductions_are_shown_and_a_view_is_exported(lab):
    code = "import tablebook as tb\ntb.Replay('samples/dragon-bot-game.jsonl', viewer=tb.REFEREE)"
    notebook = lab.new(code).run_all()
    replay = notebook.output(0)
    button(replay, "Secrets").click()
    first_hand = replay.locator(".tb-secrets:visible ol").first
    expect(first_hand.locator(".tb-seat")).to_have_text(["A"] * 6)
    replay.get_by_label("View").select_option("Seat B")
    button(replay, "Deductions").click()
    titles = replay.locator(".tb-secrets:visible h4")
    expect(titles).to_have_text(["A's hand", "C's hand", "D's hand", "Deck"])
    button(replay, "Export this view").click()
    expect(replay).to_contain_text("dragon-bot-game-B.jsonl")
    assert tb.load(notebook.folder / "saved-games/dragon-bot-game-B.jsonl").seed is None
