"""The Editor and the Scribe, for games that bring no tools."""

import tablebook as tb
from tablebook.engine import EYES, Ask, Rules, Sheet
from tablebook_widgets.table.tools import PIECE, PLACE, SEAT
from tests.own_game import Market, Walk


def use(editor, label):
    editor._tools._choose(next(tool for tool in editor._tools._box.tools if tool.label == label))
    editor.refresh()


def click(editor, focus):
    scene = editor._stage.board.scene
    editor._tools.click(next(spot for spot in scene.spots if spot.focus == focus))
    editor.refresh()


def test_a_piece_is_moved_by_two_clicks():
    editor = tb.Editor(Walk(), seed=1, autosave=False)
    click(editor, PIECE + "B-pawn")
    click(editor, PLACE + "c2")
    assert editor.game.view()["pieces"]["B-pawn"]["at"] == "c2"


def test_numbers_cards_and_the_turn_are_changed_by_clicks():
    game = tb.new_game(Market(), seed=1, position={"zones": {"B": ["silk"]}})
    editor = tb.Editor(game, autosave=False)
    click(editor, SEAT + "B")
    assert game.view()["seats"]["B"] == {"coins": 3}
    use(editor, "Take a card")
    click(editor, PIECE + "hand B silk")
    assert game.view()["zones"]["hand B"] == []
    use(editor, "Turn")
    click(editor, SEAT + "B")
    assert game.question.seat == "B"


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


def test_the_scribe_takes_any_dice_and_a_sheet_s_cards(tmp_path):
    (tmp_path / "cards.csv").write_text("name,count,gold\nBig Gem,2,5\nPebble,9,1\n")

    class Dig(Rules):
        id, players, numbers = "dig", 2, ("gold",)
        cards = Sheet(tmp_path / "cards.csv")

        def set_up(self, table):
            table.deck, table.gold = table.pile("deck"), dict.fromkeys(table.seats, 0)
            table.hands = {seat: table.zone("hand", seat, EYES[seat]) for seat in table.seats}

        def take_turn(self, table):
            table.begin_turn(seat := table.seats[table.turn_number % 2])
            depth = yield from table.roll(seat, sides=20)
            sky = yield from table.roll(seat, faces=["Sun", "moon"])
            table.hands[seat].put(card := table.deck.pop())
            table.gold[seat] += card.gold * depth * (2 if sky == "Sun" else 1)
            yield Ask(seat, "rest", ["eat", "sleep"])

    scribe = tb.Scribe(Dig(), text="roll 17 sun\ncard Big Gem\nA: eat", autosave=False)
    scribe._play(scribe.game.question.choices[2])
    scribe._play(scribe.game.question.choices[1])
    scribe._write("card pebble")
    assert scribe.transcript.fault is None
    assert scribe.game.view()["seats"] == {"A": {"gold": 170}, "B": {"gold": 3}}
    assert scribe.game.record().check() is None
