"""A designer's own troops and locations."""

import pickle

import pytest

import tablebook as tb
from tablebook.dragon import Ask, Dragon, Location, Troop, change_life, discard, draw
from tests.rules.games.dragon import scenes
from tests.rules.games.dragon.scenes import accept, chips, discards, hand, log, play


class FireArcher(Troop):
    """There are {copies} of them."""

    author = "A tester"
    copies = 6
    beats = ("cavalry", "red-dragon", "mage-3", "monk")


class Monk(Troop):
    beats = ("hermit", "fire-archer")


class Peasant(Troop):
    pass


class Ogre(Troop):
    beats = ("peasant",)


class Shrine(Location):
    """Pay {toll} life to draw a card, if you wish."""

    number = 8
    toll = 2
    ban = "fire-archer"
    asks = {"pray": "Pray?"}

    def arrive(self, table, me):
        if (yield Ask(me.seat, "pray", ["yes", "no"], self.id)) == "yes":
            draw(table, me)
            change_life(table, me, -self.toll, self.id)


class Camp(Location):
    number = 3
    life = 2


class Harsh(Dragon):
    rulebook = "## H1 Harsh\nLosing hurts."

    def penalty(self, table, loser):
        """The loser loses 2 life."""
        change_life(table, loser.player, -2, "D19")


CARDS = [FireArcher, Monk, Peasant, Ogre, Shrine, Camp]


def finished(game="dragon", seed=1):
    game = tb.new_game(game, 3, seed=seed, cards=CARDS, options={"life": 2})
    game.run("heuristic")
    return game


@pytest.mark.parametrize(
    ("lead", "answer", "dead"),
    [
        ("fire-archer", "cavalry-10", ["cavalry-10"]),
        ("red-dragon", "fire-archer", ["red-dragon"]),
        ("fire-archer", "green-dragon", ["fire-archer"]),
        ("fire-archer", "mage-3", ["mage-3"]),
        ("fire-archer", "mage-9", ["fire-archer"]),
        ("fire-archer", "fire-archer", ["fire-archer", "fire-archer"]),
        ("fire-archer", "monk", ["fire-archer", "monk"]),
        ("fire-archer", "peasant", ["fire-archer", "peasant"]),
        ("peasant", "ogre", ["peasant"]),
        ("hermit", "ogre", []),
        ("hermit", "monk", ["hermit"]),
    ],
)
def test_a_new_troop_beats_what_it_names_and_loses_to_the_rest(lead, answer, dead):
    assert sorted(discards(scenes.one_duel(lead, answer, cards=CARDS))) == dead


def test_two_games_with_different_cards_of_one_id_do_not_mix():
    strong = type("Ogre", (Troop,), {"beats": ["cavalry"]})
    for card, dead in (strong, "cavalry-9"), (Ogre, "ogre"), (strong, "cavalry-9"):
        assert discards(scenes.one_duel("ogre", "cavalry-9", cards=[card, Peasant])) == [dead]


def test_a_location_asks_and_uses_its_option_in_place_of_the_usual_effect():
    game = accept(scenes.scene(8, cards=CARDS, options={"locations.shrine.toll": 3}))
    play(game, "yes")
    assert (chips(game, "A")[0], len(hand(game, "A"))) == (2, 2)
    assert "A moves to the Shrine (8)." in log(game)


def test_a_location_has_its_own_numbers_and_ban_and_its_twin_stays():
    game = accept(scenes.scene(3, cards=CARDS))
    places = game.view("A")["locations"]
    assert chips(game, "A")[0] == 7
    assert [places[n]["ban"] for n in "389"] == [None, "fire-archer", "infantry"]


def test_the_rulebook_marks_them_and_restates_the_table_of_locations():
    book = tb.rulebook("dragon", cards=CARDS, options={"troops.fire-archer.copies": 7})
    assert "There are 7 of them." in book["fire-archer"].text
    assert "by A tester, and is not the designer's" in book["fire-archer"].text
    assert "| 3 | Camp |  | +2 |" in book["D2"].text
    assert "| 9 | Swamp |" in book["D2"].text
    assert "Volcano" not in book["D2"].text
    assert "Monk" in book["D7"].text
    assert list(book)[:24] == list(tb.rulebook("dragon"))


@pytest.mark.parametrize("rules", ["dragon", Harsh()], ids=["standard", "variant"])
def test_a_game_pickles_and_replays_without_the_cards_and_plays_on_with_them(rules, tmp_path):
    game = finished(rules)
    assert pickle.loads(pickle.dumps(game)).result == game.result
    game.save(path := tmp_path / "game.jsonl")
    view = tb.load(path).view(1, "A")
    assert view["cards"]["shrine"]["number"] == 8
    assert "Pay 2 life" in view.words.rule("shrine").text
    with pytest.raises(tb.TablebookError, match="cards="):
        tb.load(path, game=None if rules == "dragon" else rules).branch(5)
    record = tb.load(path, game=None if rules == "dragon" else rules, cards=CARDS)
    assert record.branch(5).sample("A").question


@pytest.mark.parametrize(
    ("kind", "parts", "message"),
    [
        (Troop, {"beats": ["cavalery"]}, "cavalry"),
        (Troop, {"beats": "cavalry"}, "must be a list"),
        (Troop, {"beat": ["cavalry"]}, "beats"),
        (Troop, {"copies": "4"}, "a whole number"),
        (Troop, {"value": 3}, "no value"),
        (Troop, {"id": "hermit"}, "already means"),
        (Location, {}, "number = 8"),
        (Location, {"number": 8, "ban": "mages"}, "mage"),
        (Location, {"number": 8, "arive": lambda self, table, me: None}, "arrive"),
        (Location, {"number": 8, "arrive": lambda self, me: None}, "wrong arguments"),
        (Location, {"number": 8, "life": 1, "arrive": lambda self, table, me: None}, "super"),
        (Location, {"number": 8, "__doc__": "Pay {toll}."}, "toll"),
    ],
)
def test_a_mistake_is_named_before_the_game(kind, parts, message):
    with pytest.raises(tb.TablebookError, match=f"The card .*{message}"):
        tb.new_game("dragon", 2, cards=[type("Mine", (kind,), parts)])


def test_a_mistake_in_play_names_the_card_and_line():
    class Bog(Location):
        number = 8

        def arrive(self, table, me):
            discard(table, me, 1)

    with pytest.raises(tb.TablebookError, match=r"'bog', in its hook arrive.*yield from"):
        accept(scenes.scene(8, cards=[Bog]))


def test_the_bot_pays_to_avoid_a_deadly_location_but_not_one_where_it_may_refuse():
    class Pit(Location):
        number = 8

        def arrive(self, table, me):
            change_life(table, me, -9, self.id)

    for cards, choice in ([Pit], "reroll"), ([FireArcher, Monk, Shrine], "accept"):
        game = scenes.scene(8, cards=cards, A={"prestige": 1})
        game.run({"A": "heuristic"})
        assert ("A pays 1 prestige for a reroll." in log(game)) == (choice == "reroll")
