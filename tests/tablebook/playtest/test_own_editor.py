"""The Editor and the Scribe, for games that bring no tools."""

import tablebook as tb
from tests.own_game import Market


def test_the_scribe_names_a_card_from_its_menus():
    scribe = tb.Scribe(Market(), 2, autosave=False)
    scribe._namer._zone.value, scribe._namer._face.value = "hand A", "Jade"
    scribe._namer.widget.children[1].children[-1].click()
    assert "sell Jade" in scribe.game.question.choices


def test_the_scribe_never_stops_at_a_chance_to_deal():
    scribe = tb.Scribe("dragon", 3, options={"pacts": True}, autosave=False)
    kinds = set()
    while scribe.game.view()["turn_number"] < 3:
        kinds.add(scribe.game.question.kind)
        scribe._play(scribe.game.question.choices[-1])
        assert scribe.transcript.fault is None
    assert "die" in kinds
    assert "pact" not in kinds
