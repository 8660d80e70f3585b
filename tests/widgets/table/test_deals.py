"""Pacts on a Table and in a Lobby."""

import ipywidgets as widgets

import tablebook as tb
from tests.rules.games.dragon.test_pacts import say, table
from tests.widgets.screen import enter, labelled, pick, press, sent, take_screen, text

TYPE = "Or type a move, then Enter"


def seated(game, bots="BCD"):
    return tb.Table(game, dict.fromkeys(bots, "heuristic"), pace=0, auto_pass=True, autosave=False)


def said(panel):
    return [str(event) for event in panel.game.events("A") if event.rule == "D24"]


def test_a_game_in_which_nobody_deals_asks_the_same_questions():
    def asked(options):
        panel, kinds = seated(tb.new_game("dragon", seed=2, options=options), ""), []
        for _move in range(10):
            question = panel.game.question
            kinds.append((question.seat, question.kind, panel._screen.curtain))
            panel._screen.lift_curtain()
            panel._play(question.choices[0])
            panel.refresh()
        return kinds

    assert asked({"pacts": True}) == asked({})


def test_an_offer_is_made_with_a_click_and_can_be_taken_back():
    panel = seated(table())
    press(panel, "Truce", "Take back")
    pick(panel, "Offer to", "C")
    press(panel, "My backing")
    assert "Offer C your backing goes out as a turn begins" in text(panel)
    enter(panel, TYPE, "pass")
    assert said(panel)[0] == "A offers C backing in a vote."


def test_an_offer_is_accepted_with_a_click():
    panel = seated(say(table(), B="offer truce A"), "")
    press(panel, "Accept")
    enter(panel, TYPE, "pass")
    assert "B and A have a truce. until turn 13" in text(panel)
    press(panel, "Undo")
    assert (panel.game.question.kind, len(said(panel))) == ("attack", 1)


def test_a_shared_screen_shows_nothing_of_a_private_offer():
    def next_screen(is_dealing):
        panel = seated(table(), "")
        take_screen(panel)
        if is_dealing:
            pick(panel, "Offer to", "C")
            labelled(panel, widgets.Checkbox, "In private")[0].value = True
            press(panel, "Truce")
        enter(panel, TYPE, "pass")
        assert len(said(panel)) == is_dealing
        return sent(panel)

    assert next_screen(True) == next_screen(False)


def test_a_lobby_switches_pacts_on():
    lobby = tb.Lobby("dragon")
    labelled(lobby, widgets.Checkbox, "Players may make pacts")[0].value = True
    press(lobby, "Start the game")
    assert lobby.table.game.options["pacts"]
    assert "Nothing is binding" in text(lobby)


def test_undo_keeps_an_offer_that_is_yet_to_go_out_and_clears_an_answer():
    panel = seated(say(table(), B="offer truce A"), "")
    enter(panel, TYPE, "pass")
    deals = panel._match.deals
    for choice in "accept truce B", "offer backing C":
        deals.add(panel.game.view("A"), "A", choice)
    assert deals.by_seat["A"] == ["accept truce B", "offer backing C"]
    press(panel, "Undo")
    assert "Offer C your backing goes out as a turn begins" in text(panel)
    assert deals.by_seat["A"] == ["offer backing C"]
