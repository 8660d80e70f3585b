"""A game whose cards come from the designer's own spreadsheet."""

import pickle
import shutil
from collections import Counter
from pathlib import Path

import cloudpickle
import pytest
from openpyxl import Workbook

import tablebook as tb
from tablebook.engine import EVERYONE, EYES, Ask, Rules, Sheet, subject
from tablebook_rules.engine.play.game import table_of
from tablebook_widgets.learn.lookup.spotter import Spotter

MARKET = Path(__file__).parent / "sheets" / "market.csv"
PRINTED = {"copper": 0, "iron-sword": 4, "old-mill": 5}


def market(path=MARKET):
    class Market(Rules):
        id, players, numbers = "market", 2, ("spent",)
        cards = Sheet(path)
        rulebook = "## R1 Play\nPlay a card, and add its cost."

        def set_up(self, table):
            table.spent = dict.fromkeys(table.seats, 0)
            table.hands = {
                seat: table.pile("hand", seat, EYES[seat], ["copper"] * 2) for seat in table.seats
            }
            table.deck, table.played = table.pile("deck"), table.zone("played", None, EVERYONE)

        def take_turn(self, table):
            seat = table.seats[table.turn_number % 2]
            table.begin_turn(seat)
            hand = table.hands[seat]
            hand.put(table.deck.pop())
            choice = yield Ask(seat, "play", lambda: [f"play {f}" for f in table.faces(hand)], "R1")
            card = table.take(hand, subject(choice))
            table.played.put(card)
            table.spent[seat] += card.cost
            if not table.deck:
                table.finish([max(table.seats, key=table.spent.get)], table.spent, "spent", "R1")

    return Market


def table_from(tmp_path, text):
    (tmp_path / "cards.csv").write_text(text, encoding="utf-8")

    class Bare(Rules):
        id, players, cards = "bare", 2, Sheet(tmp_path / "cards.csv")

        def take_turn(self, table):
            yield Ask("A", "go", ["go"])

    return table_of(tb.new_game(Bare()))


def test_columns_are_attributes_and_follow_the_face_through_samples():
    game = tb.new_game(market()(), seed=1)
    decks = set()
    for seed in range(6):
        table = table_of(game.view("B").sample(seed))
        decks.add(tuple(card.face for card in table.deck))
        assert all(card.cost == PRINTED[card.face] for card in table.cards())
        assert [card.face for card in table.hands["A"]].count("copper") >= 2
        assert Counter(c.face for c in table.cards()) == {
            "copper": 14,
            "iron-sword": 3,
            "old-mill": 2,
        }
    assert len(decks) > 1
    sword = table.card("iron-sword")
    assert (sword.name, sword.type, sword.victory_points, sword.coins) == (
        "Iron Sword",
        "gear",
        2,
        0,
    )
    with pytest.raises(tb.TablebookError, match="Did you mean 'cost'"):
        _ = sword.cots
    with pytest.raises(tb.TablebookError, match="cannot be set"):
        sword.cost = 1


def test_numbers_are_options_on_the_face_and_in_the_rulebook():
    rules, options = market()(), {"cards.old-mill.coins": 7, "cards.old-mill.count": 9}
    game = tb.new_game(rules, options=options)
    assert len(table_of(game).cards()) == 14 + 3 + 9
    assert table_of(game).card("old-mill").coins == 7
    assert "Gain 7 coins." in game.view()["cards"]["old-mill"]["text"]
    mill = tb.rulebook(rules, "zh", options)["old-mill"]
    assert (mill.title, mill.text.split("\n")[0]) == ("老磨坊", "获得 7 枚金币。")


def test_an_edit_reaches_the_next_instance_and_leaves_the_game_under_way(tmp_path):
    path = Path(shutil.copy(MARKET, tmp_path))
    kind = market(path)
    before = tb.new_game(kind())
    path.write_text(path.read_text("utf-8").replace("gear,3,4", "gear,3,11"), "utf-8")
    assert table_of(tb.new_game(kind())).card("iron-sword").cost == 11
    assert table_of(before.copy()).card("iron-sword").cost == 4


def test_workers_and_saved_games_do_without_the_file(tmp_path):
    path = Path(shutil.copy(MARKET, tmp_path))
    rules = market(path)()
    game = tb.new_game(rules, seed=2)
    path.unlink()
    twin = pickle.loads(cloudpickle.dumps(game))
    assert table_of(twin).deck[0].cost == PRINTED[table_of(game).deck[0].face]
    game.run("random")
    game.save(tmp_path / "game.jsonl")
    saved = tb.load(tmp_path / "game.jsonl").view(1, "A")
    assert saved["cards"]["iron-sword"]["numbers"][0][1] == 4
    assert saved.words.name("iron-sword") == "Iron Sword"
    assert tb.load(tmp_path / "game.jsonl", game=rules).check() is None


def test_a_variant_may_bring_its_own_sheet(tmp_path):
    (tmp_path / "dear.csv").write_text("name,count,cost\nCopper,9,3\n")

    class Dear(market()):
        author, cards = "Tablebook", Sheet(tmp_path / "dear.csv")

    assert [card.cost for card in table_of(tb.new_game(Dear())).cards()] == [3] * 9


@pytest.mark.parametrize("heading", ["count", "Copies", "QTY", "Quantity", "数量"])
def test_the_count_column_has_five_names(tmp_path, heading):
    table = table_from(tmp_path, f"My cards\n\nName;{heading};Cost\nCopy;3;1,5\nB;;2\nTotal;4;\n")
    assert table.kit.box.counts == {"copy": 3, "b": 1}
    assert table.card("copy").cost == 1.5


def test_cells_are_read_as_they_were_meant(tmp_path):
    text = "name,type,cost\nOld\u00a0Mill,land,$4\nB,LAND.,３\nC,land,\nD,sea/海,-\n"
    cards = map(table_from(tmp_path, text).card, ["old-mill", "b", "c", "d"])
    read = [(card.name, card.type, card.cost) for card in cards]
    assert read == [("Old Mill", "land", 4), ("B", "land", 3), ("C", "land", 0), ("D", "sea", 0)]


def test_a_workbook_is_read_from_its_table_or_from_the_tab_that_is_named(tmp_path):
    book = Workbook()
    book.active.append(["Ideas for later"])
    for title, card in ("Gear", "Rope"), ("Events", "Fog"):
        tab = book.create_sheet(title)
        tab.append(["Name", "Cost"])
        tab.append([card, 2.0])
    book.save(path := tmp_path / "cards.xlsx")
    assert (list(Sheet(path)), list(Sheet(path, "events"))) == (["rope"], ["fog"])


def test_cards_with_no_name_column_and_piles_by_column(tmp_path):
    table = table_from(tmp_path, "rank,suit,wild\n2,red,no\n2,blue,\nK,red,yes\n")
    assert sorted(card.face for card in table.pile("reds", suit="red")) == ["2-red", "k-red"]
    assert [(card.rank, card.wild) for card in table.pile("rest")] == [(2, False)]
    with pytest.raises(tb.TablebookError, match="Did you mean 'red'"):
        table.pile("more", suit="redd")
    with pytest.raises(tb.TablebookError, match="needs 1 of 'k-red', but the box has 0"):
        table.pile("more", cards=["k-red"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,cost\nA,1\nB,3 gold\n", r"row 3, column B \(cost\): '3 gold' is not a number"),
        ("name,cost\nA,1\nB,2-Mar\n", "is a date"),
        ("name,cost\nA,1.000\n", "two ways"),
        ("name,cost\nA,1\na,2\n", "in row 2 too"),
        ("name,count\nA,-1\n", "from 0 to 999"),
        ("name,text\nA,Draw, then play\n", "no heading"),
        ("name,picture\nA,gone.png\n", r"row 2, column B.*gone\.png"),
        ("name,count\n", "no cards"),
        ("name,count\n" + "".join(f"c{n},1\n" for n in range(1001)), "1,000 kinds"),
    ],
    ids=range(9),
)
def test_a_fault_is_named_with_its_place(tmp_path, text, cause):
    with pytest.raises(tb.BadFile, match=cause):
        table_from(tmp_path, text)


def test_the_gallery_shows_every_face_or_one_type():
    rules = market()()
    assert len(repr(tb.gallery(rules)).splitlines()) == 3
    land = tb.gallery(rules, "land", options={"cards.old-mill.coins": 7}, language="zh")
    assert repr(land) == "老磨坊 · 土地 · 费用 5 · 金币 7 · 分数 1 · 获得 7 枚金币。 × 2"


def test_look_up_finds_a_card_and_shows_it_in_play():
    rules = market()()
    assert tb.search_rules(rules, "铁剑")[0].id == "iron-sword"
    assert tb.search_rules(rules, "keep points")[0].id == "iron-sword"
    game, step, _is_prepared = Spotter(rules, None).find("old-mill")
    assert game.record().view(step, "A")["zones"]["played"][-1] == "old-mill"


def test_house_rules_hold_the_cards_numbers(tmp_path):
    rules = market()()
    path = tb.HouseRules(rules, {"cards.iron-sword.cost": 2}).save(tmp_path / "cheap.toml")
    assert dict(tb.read_house_rules(path, game=rules)) == {"cards.iron-sword.cost": 2}
