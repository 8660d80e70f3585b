"""What Moonlit's board promises from turn to turn: where each verb is, and what is printed."""

import tablebook as tb
from tests.widgets.games.dragon.test_board import assert_inside, frozen, texts
from tests.widgets.games.moonlit.test_board import BOARD, out_of_reach, skirmish
from tests.widgets.screen import choice_buttons, click, notice

VERBS = ["move", "trigger", "skill", "reveal", "end"]


def test_each_verb_keeps_its_place_on_the_board_and_among_the_buttons():
    moved, revealed = skirmish(), skirmish()
    moved.play("move")
    moved.play("to d4")
    revealed.play("reveal")
    places = []
    for game in (skirmish(round=1), skirmish(["pistol"], ["dagger"]), moved, revealed):
        table = tb.Table(game, viewer="A", autosave=False)
        buttons, scene = choice_buttons(table)[:5], table._stage.board.scene
        assert [button.tooltip for button in buttons] == VERBS
        assert [not b.disabled for b in buttons] == [v in game.question.choices for v in VERBS]
        bar = [spot for spot in scene.spots if spot.y > 520]
        places.append([spot.centre for spot in bar if spot.choice in VERBS or spot.x > 140])
    assert len(places[0]) == 5
    assert places == places[:1] * 4


def test_a_dimmed_verb_says_why_it_cannot_be_used():
    table = tb.Table(skirmish(round=1), viewer="A", autosave=False)
    click(table, "reveal")
    assert "nobody may reveal in round 1" in notice(table)


def test_any_number_of_other_choices_can_be_reached_beside_the_verbs():
    view = skirmish().view("A")
    for count in (1, 2, 7):
        choices = ["move", *(f"sing {verse}" for verse in range(count)), "end"]
        crowded = frozen(view, question=view.to_dict()["question"] | {"choices": choices})
        assert not out_of_reach(crowded)
        assert_inside(BOARD.draw(crowded, "buttons=1"))


def test_a_house_ruled_stat_is_not_called_printed():
    seats = {
        "A": {"character": "mulan", "identity": "noble", "square": "a1"},
        "B": {"character": "alice", "identity": "police", "square": "j10"},
    }
    position = {"size": 10, "seats": seats}
    printed = tb.new_game("moonlit", 2, position=position).view()["seats"]["A"]["attack"]
    options = {"characters.mulan.attack": printed + 1}
    game = tb.new_game("moonlit", 2, position=position, options=options)
    for view in (game.view("A"), game.record().view(0, "A")):
        words = texts(BOARD.draw(view))
        assert f"house rule (printed: {printed})" in words
        assert words.count("as printed") == 2
