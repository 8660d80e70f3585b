"""A game on phones, in several real browser contexts."""

from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

import tablebook as tb
from tablebook_rules.bots import make_bot
from tablebook_rules.engine.play.game import rules_of
from tests.browser.boards import button
from tests.browser.phones import choice, command, phone
from tests.tablebook.host.seats import without_tickets
from tests.widgets.screen import TO_DEPLOY, skirmish

LONG = {"timeout": 60_000}


def hosted(*arguments, **settings):
    return closing(tb.Host(*arguments, pace=0, **settings))


def next_to_choose(host, pages, rng):
    """A seat that is asked, and what a bot would say there; or None at the end."""
    room = host._room
    while True:
        with room.lock:
            if host.game.question is None:
                return None
            if room.awaited:
                seat = room.awaited[-1]
                view = room.match.when_asked(seat).view(seat)
                wanted = make_bot("heuristic", rules_of(host.game)).choose(view, rng)
                return seat, wanted, room.match.ticket(seat)
        pages["A"].wait_for_timeout(10)


GLADE = {"size": 6, "tokens": {"a6": "chest"}}
GLADE["seats"] = {seat: {"square": f"{column}2"} for seat, column in zip("ABC", "bde", strict=True)}


@pytest.mark.parametrize(
    ("name", "short"), [("dragon", {"options": {"life": 1}}), ("moonlit", {"position": GLADE})]
)
def test_a_whole_game_is_played_and_rated(lab, name, short):
    game, rng = tb.new_game(name, 3, seed=4, **short), Random(0)
    with hosted(game, {"C": "heuristic"}) as host:
        pages = {"A": phone(lab.browser, host.links["A"])}
        pages["B"] = phone(lab.browser, host.links["B"], locale="zh-CN")
        while asked := next_to_choose(host, pages, rng):
            seat, wanted, ticket = asked
            offered = pages[seat].locator(f'[data-ticket="{ticket}"]')
            choice(offered, wanted).first.tap()
            expect(offered).to_have_count(0, **LONG)
        expect(pages["A"].locator("#heading")).to_contain_text("Game over")
        expect(pages["B"].locator("#heading")).to_contain_text("游戏结束")
        pages["A"].get_by_label("4/5").check()
        pages["A"].locator("#rating button").tap()
        expect(pages["A"].locator("#notice")).to_contain_text("rating is saved")
        for page in pages.values():
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            assert page.errors == []
        record = tb.load(host.autosave_path)
    assert sum(seconds is not None for seconds in record.seconds) > 8
    assert (record.result, record.ratings["A"].stars, record.check()) == (game.result, 4, None)


def test_twin_games_send_a_seat_the_same(lab):
    def traffic(hand, *deployed):
        with hosted(skirmish(*TO_DEPLOY, ours=hand)) as host:
            a, b = (phone(lab.browser, host.links[seat]) for seat in "AB")
            for wanted in (*(f"deploy {card}" for card in deployed), "done"):
                choice(a, wanted).tap()
            expect(a.locator("#heading")).to_contain_text("In secret")
            choice(b, "deploy mage-7").tap()
            expect(choice(b, "deploy mage-7")).to_have_count(0)
            return without_tickets(message for message in b.traffic if message != "pong")

    assert traffic(("red-dragon", "mage-5"), "red-dragon", "mage-5") == traffic(
        ("hermit", "mage-3")
    )


def test_double_taps_two_tabs_and_a_held_key_play_once(lab):
    game = skirmish(*TO_DEPLOY, ours=("red-dragon", "mage-5"), theirs=("mage-7", "mage-8"))
    with hosted(game) as host:
        a, twin, b = (phone(lab.browser, host.links[seat]) for seat in "AAB")
        # Both tabs press at one instant of the same clock.
        press = """([choice, at]) => {
          const button = document.querySelector(`[data-choice="${choice}"]`);
          setTimeout(() => button.click(), at - Date.now());
        }"""
        at = a.evaluate("Date.now() + 400")
        with host._room.lock:
            a.evaluate(press, ["deploy red-dragon", at])
            twin.evaluate(press, ["deploy mage-5", at])
            a.wait_for_timeout(600)
        expect(a.locator("[data-choice]")).to_have_count(2)
        expect(twin.locator("[data-choice]")).to_have_count(2)
        assert game.steps == len(TO_DEPLOY) + 1

        box = choice(b, "deploy mage-7").bounding_box()
        b.mouse.click(box["x"] + 9, box["y"] + 9, click_count=2, delay=40)
        expect(choice(b, "deploy mage-8")).to_be_enabled()
        assert host._room.match.held("B") == ("deploy mage-7",)
        b.keyboard.press("Shift")
        choice(b, "deploy mage-8").focus()
        for _ in range(12):
            b.keyboard.down("Enter")
            b.wait_for_timeout(50)
        b.keyboard.up("Enter")
        assert host._room.match.held("B")[:2] == ("deploy mage-7", "deploy mage-8")
        assert "done" not in host._room.match.held("B")


def test_a_page_comes_back_from_lost_wifi_a_reload_and_a_kill(lab):
    with command("dragon", "--players=2", "--seed=1", "--name=A=Mei", seats="AB") as links:
        a, b = (phone(lab.browser, links[seat]) for seat in "AB")
        away = b.locator(".if-away")
        b.context.set_offline(True)
        expect(away).to_be_visible(**LONG)
        expect(choice(b, "accept")).to_be_disabled()
        a.get_by_role("button", name="Talk").tap()
        a.get_by_label("What you say").fill("<b>still there?</b>")
        a.keyboard.press("Enter")
        expect(a.get_by_label("What you say")).to_have_value("")
        b.context.set_offline(False)
        expect(b.locator("#overheard")).to_contain_text("Mei <b>still there?</b>", **LONG)
        choice(b, "accept").tap()
        expect(b.locator("[data-choice]")).to_have_count(0)
        b.reload()
        expect(b.locator("#heading")).to_contain_text("Waiting for the others")
    expect(away).to_be_visible(**LONG)
    (autosave,) = Path("saved-games").glob("*.jsonl")
    with command(str(autosave), seats="AB") as again:
        assert again == links
        expect(away).to_be_hidden(**LONG)
        choice(a, "accept").tap()
        expect(b.locator("#log")).to_contain_text("moves to")
    assert tb.load(autosave).choices[:2] == ["accept", "accept"]


def test_a_large_map_opens_on_the_pawn_and_pans_and_zooms(lab):
    position = {"size": 14, "seats": {"A": {"square": "n14"}, "B": {"square": "a1"}}}
    with hosted(tb.new_game("moonlit", seed=1, position=position), {"B": "random"}) as host:
        page = phone(lab.browser, host.links["A"])
        fingers, box = page.context.new_cdp_session(page), page.locator("#lens").bounding_box()

        def columns():
            letters = page.locator("#board text").all_text_contents()
            return "".join(each for each in letters if len(each) == 1 and each.islower())

        def touch(*ways):
            before = columns()
            for step in range(9):
                points = [
                    {"x": box["x"] + start + (end - start) * step / 8, "y": box["y"] + 150, "id": n}
                    for n, (start, end) in enumerate(ways)
                ]
                kind = "touchMove" if step else "touchStart"
                fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
            page.wait_for_timeout(300)
            while columns() == before:
                page.wait_for_timeout(50)
            return columns()

        assert columns() == "fghijklmn"
        assert touch((20, 300)) < "f"
        assert touch((40, 140), (280, 180)) == "abcdefghijklmn"
        assert len(touch((140, 40), (180, 280))) == 9
        assert host.game.steps == 0


def test_a_notebook_hosts_while_a_cell_runs(lab):
    notebook = lab.new(
        "import tablebook as tb\ngame = tb.new_game('dragon', 2, seed=1)\n"
        "host = tb.Host(game, {'B': 'heuristic'}, pace=0)\nhost"
    ).run_all()
    panel = notebook.output(0)
    link = panel.get_by_role("link").first.get_attribute("href")
    busy = "while not game.names: pass"
    kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
    notebook.page.evaluate(f"code => void {kernel}.requestExecute({{code}})", busy)
    page = phone(lab.browser, link)
    expect(panel.get_by_text("Joined")).to_be_visible(**LONG)
    page.get_by_label("What should the others call you?").fill("小美")
    page.keyboard.press("Enter")
    expect(panel.locator(".tb-prompt")).to_contain_text("Waiting for 小美", **LONG)
    button(panel, "New link").first.click()
    expect(page.locator("body")).to_contain_text("Ask for the link again", **LONG)
