"""Games on phones: what each seat is asked, and what it is shown."""

from random import Random

import pytest

import tablebook as tb
from tablebook.dragon import Dragon
from tests.kuhn import Kuhn
from tests.tablebook.host.seats import Seat, without_tickets
from tests.widgets.screen import TO_DEPLOY, TO_VOTE, notice, pick, press, sent, skirmish, text


def sit(host, seats="ABC"):
    return [Seat(host.links[seat]) for seat in seats]


def made(host):
    return tuple(host.game.record().choices)


def test_only_human_seats_and_the_spectator_have_links(hosting):
    game = tb.new_game("dragon", 4, seed=1)
    host = hosting(game, bots={"D": "heuristic"})
    assert host.game is game
    assert list(host.links) == ["A", "B", "C", "spectator"]
    assert len({link.rpartition("/")[2] for link in host.links.values()}) == 4
    assert all(link.startswith("http://127.0.0.1:") for link in host.links.values())


def test_sealed_choices_in_any_order_make_the_record_of_seat_order(hosting):
    host = hosting(skirmish(*TO_VOTE))
    a, b, _c = sit(host)
    b.choose("vote defender")
    assert (made(host), b.choices) == (TO_VOTE, [])
    a.choose("vote attacker")
    b.choose("deploy mage-7", "done")
    a.choose("deploy red-dragon", "done")
    in_order = skirmish(*TO_DEPLOY, "deploy red-dragon", "done", "deploy mage-7", "done")
    assert made(host)[: in_order.steps] == tuple(in_order.record().choices)
    assert host.game.record().events(tb.REFEREE, in_order.steps) == in_order.record().events(
        tb.REFEREE, in_order.steps
    )
    assert all(seconds is not None for seconds in host.game.record().seconds[3 : in_order.steps])


def test_a_reroll_is_offered_to_all_and_the_first_taker_in_seat_order_pays(hosting):
    host = hosting(skirmish())
    a, b, c = sit(host)
    assert [a.choices, b.choices, c.choices] == [["accept", "reroll"]] * 2 + [[]]
    b.choose("reroll")
    assert made(host) == ()
    a.choose("reroll")
    assert [host.game.view()["seats"][seat]["prestige"] for seat in "AB"] == [1, 2]
    # B's answer was to the old roll, so B is asked about the new one.
    b.choose("reroll")
    a.choose("accept")
    assert made(host) == ("reroll", "accept", "reroll")
    assert [host.game.view()["seats"][seat]["prestige"] for seat in "AB"] == [1, 1]


def test_a_player_who_says_not_to_be_asked_is_not(hosting):
    host = hosting(skirmish())
    a, b, _c = sit(host)
    b.send("offers", when="never")
    assert b.choices == []
    a.choose("accept")
    assert made(host) == ("accept", "accept")
    host.close()
    assert Seat(hosting(host.autosave_path).links["B"]).parts["settings"].count('"never" selected')


def test_a_forced_sealed_choice_is_not_asked_early_either(hosting):
    host = hosting(skirmish(*TO_VOTE, "vote attacker", "vote attacker"))
    a, b, _c = sit(host)
    assert "done" in a.choices
    assert b.choices == []


@pytest.mark.parametrize("watcher", ["B", "C", "spectator"])
def test_twin_games_that_differ_in_a_secret_send_the_others_the_same(hosting, watcher):
    def traffic(hand, *deployed):
        host = hosting(skirmish(*TO_DEPLOY, ours=hand))
        a, other = Seat(host.links["A"]), Seat(host.links[watcher])
        for card in deployed:
            a.choose(f"deploy {card}")
        a.send("say", text=f"I hold {hand}", to="C" if watcher == "B" else "B")
        a.send("flag", text="fun" if deployed else "slow")
        a.choose("done")
        return without_tickets(other.catch_up().traffic)

    assert traffic(("red-dragon", "mage-5"), "red-dragon", "mage-5") == traffic(
        ("hermit", "mage-3")
    )


def test_nobody_hears_how_another_has_answered_an_offer(hosting):
    def traffic(early):
        game = skirmish()
        game.edit("prestige C 2")
        host = hosting(game)
        a, b, c = sit(host)
        if early:
            c.choose(early)
            a.choose("accept")
        return without_tickets(b.catch_up().traffic)

    assert traffic("reroll") == traffic("accept") == traffic(None)


def test_a_second_tap_and_a_stale_page_play_nothing(hosting):
    host = hosting(skirmish(*TO_DEPLOY))
    a, twin = sit(host, "AA")
    ticket = a.parts["ticket"]
    a.choose("deploy red-dragon")
    for page in a, twin:
        page.send("choose", text="done", ticket=ticket)
        assert "moved on" in page.text("notice")
    assert made(host) == (*TO_DEPLOY, "deploy red-dragon")


def test_a_refusal_gives_its_rule_in_the_player_s_language(hosting):
    host = hosting(skirmish("accept", "accept"))
    a, c = Seat(host.links["A"], query="language=zh"), Seat(host.links["C"])
    a.send("why", text="attack A")
    assert "tb-rule-id" in a.parts["notice"]
    assert "不" in a.text("notice")
    a.send("ask", text="怎么才算赢")
    assert a.text("answers").startswith("D23")
    c.send("choose", text="pass", ticket="")
    assert c.text("notice") == "It is not your move."


def test_talk_reaches_those_it_is_for_as_text_and_is_saved_at_its_step(hosting):
    host = hosting(skirmish("accept"))
    a, b, c, screen = (Seat(link) for link in host.links.values())
    a.send("name", text="<i>Mei</i>")
    a.send("say", text="<script>all</script>")
    a.send("say", text="psst", to="B")
    screen.send("say", text="boo")
    assert "psst" in b.catch_up().text("talk")
    for outsider in c.catch_up(), screen.catch_up():
        assert "<i>Mei</i> <script>all</script>" in outsider.text("talk")
        assert not any(word in "".join(outsider.traffic) for word in ("psst", "<script", "<i>Mei"))
    heard = tb.load(host.autosave_path).talk("B")
    assert [(line.step, line.to) for line in heard] == [(1, None), (1, "B")]


def test_what_a_cell_does_to_the_game_reaches_the_phones_and_the_autosave(hosting):
    host = hosting(skirmish())
    a = Seat(host.links["A"])
    with host._room.lock:
        host.game.play("accept")
        host.game.play("accept")
    a.until(lambda seat: "attack B" in seat.choices)
    assert len(tb.load(host.autosave_path)) == 2


def test_the_host_pauses_undoes_and_looks_behind_a_click(hosting):
    host = hosting(skirmish("accept", "accept"))
    a = Seat(host.links["A"])
    ticket = a.parts["ticket"]
    host.refresh()
    assert "Waiting for A" in text(host)
    assert text(host).count("Joined") == 1
    assert "Mage 7" not in sent(host)
    press(host, "Referee's view", "Secrets")
    assert "Mage 7" in text(host)
    press(host, "Hide the secrets", "Pause")
    assert "Mage 7" not in sent(host)
    a.send("choose", text="attack B", ticket=ticket)
    assert ("paused" in a.text("notice"), a.choices, host.game.steps) == (True, [], 2)
    press(host, "Carry on")
    a.choose("attack B")
    host.refresh()
    press(host, "Undo")
    a.until(lambda seat: "attack B" in seat.choices)
    assert "took back" in a.text("notice")


def test_a_seat_goes_to_a_bot_and_comes_back_with_a_new_link(hosting):
    host = hosting(skirmish("accept"))
    old, a = host.links["B"], Seat(host.links["A"])
    pick(host, "B", "random")
    assert "B" not in host.links
    a.until(lambda _seat: host.game.steps > 1)
    pick(host, "B", "human")
    assert host.links["B"] != old
    assert Seat(host.links["B"]).parts["board"]


class Fragile(Dragon):
    def in_range(self, table, player, other):
        """Anyone is in range."""
        return True

    def destination(self, table, player):
        """Go to the Swamp."""
        if table.turn_number > 2:
            raise ValueError("the secret is mage-7")
        return 3


def test_a_fault_in_the_rules_pauses_the_game_and_only_the_host_reads_it(hosting):
    host = hosting(tb.new_game(Fragile(), 2, seed=1))
    seat = Seat(host.links[host.game.question.seat])
    assert host.game.view()["turn_number"] == 2
    assert "Fragile" in seat.text("variant")
    while "pass" not in seat.choices:
        seat.choose(seat.choices[0])
    seat.choose("pass")
    assert "the secret" not in "".join(seat.traffic)
    host.refresh()
    assert "the secret is mage-7" in notice(host)
    assert "Paused" in seat.catch_up().text("heading")


def test_a_game_of_one_s_own_is_played_to_its_end_and_rated(hosting):
    host, rng = hosting(tb.new_game(Kuhn(), seed=1), {"B": "random"}), Random(0)
    a = Seat(host.links["A"])
    while not a.until(lambda seat: seat.choices or seat.parts["over"]).parts["over"]:
        a.choose(rng.choice(a.choices))
    a.send("rate", stars=4, text="short")
    assert tb.load(host.autosave_path).ratings["A"].stars == 4


@pytest.mark.parametrize(("seat", "card"), [("A", "deploy red-dragon"), ("B", "deploy mage-7")])
def test_a_sealed_pick_is_taken_back_whether_it_was_played_or_held(hosting, seat, card):
    host = hosting(skirmish(*TO_DEPLOY))
    page = Seat(host.links[seat])
    before = page.choices
    page.choose(card)
    ticket = page.parts["ticket"]
    for _twice in range(2):
        page.send("take_back", ticket=ticket)
    assert (page.choices, made(host)) == (before, TO_DEPLOY)
    assert "data-back" not in page.parts["choices"]


def test_a_screen_reader_is_told_the_board_and_one_s_own_cards(hosting):
    words = Seat(hosting(skirmish()).links["B"]).text("words")
    assert "B: life 5, prestige 2, 2 cards" in words
    assert words.endswith("Your cards Cavalry 2 Mage 7")
