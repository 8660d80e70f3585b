"""Pacts on phones."""

import re

from tests.rules.games.dragon.test_pacts import table

from .seats import Seat, without_tickets


def news_in(traffic):
    """The reply to a page's own message may or may not travel with some news."""
    bare = [re.sub('(, )?"done": "[a-z]*"', "", message) for message in without_tickets(traffic)]
    return [message for message in bare if message != "{}"]


def test_a_private_pact_sends_the_others_nothing(hosting):
    def traffic(is_dealing):
        host = hosting(table(), autosave=False)
        a, b, c, d, watcher = (Seat(link) for link in host.links.values())

        def go_on(seat, *choices):
            seat.choose(*choices)
            c.catch_up(), watcher.catch_up()

        def roll():
            for seat in a, b, c, d:
                go_on(seat, "accept")

        roll()
        if is_dealing:
            a.send("deal", text="offer private truce B")
        go_on(a, "pass")
        roll()
        if is_dealing:
            assert b.catch_up().text("unanswered") == "1"
            b.send("deal", text="accept truce A")
        go_on(b, "pass")
        assert ("A and B have a truce" in a.catch_up().text("own-deals")) == is_dealing
        return news_in(c.traffic), news_in(watcher.traffic)

    assert traffic(True) == traffic(False)


def test_an_offer_that_is_yet_to_go_out_outlasts_a_restart(hosting):
    host = hosting(table())
    links, path = host.links, host.autosave_path
    Seat(links["A"]).send("deal", text="offer private truce B")
    host.close()
    hosting(path)
    assert "goes out as a turn begins" in Seat(links["A"]).text("deals")
    assert "goes out" not in Seat(links["B"]).text("deals")
