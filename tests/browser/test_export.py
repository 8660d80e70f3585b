import re

import pytest

import tablebook as tb

MM = 96 / 25.4


def sheets_printed(page, path):
    page.goto(path.as_uri())
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True)))


def test_the_pages_print_at_their_true_size(lab, tmp_path):
    # The shorter paper, and the longest wording of the crib.
    options = {"reroll_with_life": True, "life": 7, "hand": 6, "draw": 2, "gift_life": 2}
    _rulebook, crib, cards, pieces = tb.export_game(
        "dragon", tmp_path, options=options, paper="letter"
    )
    changed = {"melee": "opposed", "identity_picks": 2, "dodge_roll": 6, "items.pistol.damage": 3}
    moonlit_crib = tb.export_game("moonlit", tmp_path, options=changed, paper="letter")[1]
    with lab.browser.new_context() as context:
        page = context.new_page()
        for each in (crib, moonlit_crib):
            assert sheets_printed(page, each) == 1
            assert page.locator(".crib").evaluate("crib => crib.scrollHeight <= crib.clientHeight")
        assert sheets_printed(page, pieces) == 3
        assert sheets_printed(page, cards) == 2 * 108 / 9
        page.emulate_media(media="print")
        size = page.locator(".sheet > svg > use").first.evaluate(
            """use => {
              const card = document.querySelector(use.getAttribute("href") + " > rect");
              const {a, d} = use.getScreenCTM();
              return [a * card.width.baseVal.value, d * card.height.baseVal.value];
            }"""
        )
    assert size == pytest.approx([63 * MM, 88 * MM], abs=0.2)
