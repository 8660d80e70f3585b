"""A game with a market, whose cards no event cites as a rule."""

import pytest

import tablebook as tb
from tablebook.engine import EVERYONE, Ask, Phrases, Rules, Sheet
from tablebook_widgets.plain.contents import piles_in


@pytest.fixture
def stalls(tmp_path):
    sheet = "name,张数,type,text\nCoin,3,start,Pay.\nTea,2,food,Sip.\nKite,1,toy,Fly.\n"
    (tmp_path / "cards.csv").write_text(sheet, "utf-8")

    class Stalls(Rules):
        id, players = "stalls", 2
        cards = Sheet(tmp_path / "cards.csv")
        rulebook = "## S1 Buying\nBuy.\n\n## S2 Haggling\nNobody does."
        phrases = Phrases(names={"market": "市场"})

        def set_up(self, table):
            table.market = table.pile("market", seen_by=EVERYONE, type=["food", "toy"])

        def take_turn(self, table):
            table.begin_turn("A", "S1")
            yield Ask("A", "buy", ["buy", "end"], "S1")
            table.finish(["A"], {"A": 1}, "closed", "S1")

    return Stalls()


def test_a_market_takes_several_types_and_goes_by_its_name(stalls):
    view = tb.new_game(stalls).view()
    assert len(view["zones"]["market"]) == 3
    assert [pile.title for pile in piles_in(view, view.words)] == ["市场"]


def test_a_report_misses_the_rule_that_never_fired_and_no_card(stalls):
    page = tb.simulate(stalls, 2, 4, jobs=1, progress=False).report().save("r.html").read_text()
    assert "Never seen: S2 · Haggling." in page


def test_who_held_what_is_saved_beside_the_released_facts():
    study = tb.simulate("dragon", 3, 4, jobs=1, progress=False)
    again = tb.load_study(study.save("s.study"))
    assert "held" not in set(again.facts["measure"])
    assert again.facts.equals(study.facts)
    assert len(study.rates("held")) > 10
    assert again.rates("held").equals(study.rates("held"))
