import tablebook as tb
from tablebook_widgets.replay.win_chances import turning_points
from tests.widgets.screen import TO_DEPLOY, button, notice, press, skirmish


def last_stand(*more):
    """B, on one life, must answer a Red Dragon: the Mage kills it, and the Cavalry loses."""
    seats = {
        "A": {"life": 1, "prestige": 1, "hand": ["red-dragon"]},
        "B": {"life": 1, "prestige": 1, "location": 4, "hand": ["mage-9", "cavalry-9"]},
    }
    position = {"ring": list(range(2, 13)), "deck": ["infantry-1"], "seats": seats}
    game = tb.new_game("dragon", seed=1, position=position, dice=[1, 2])
    for choice in (*TO_DEPLOY, *more):
        game.play(choice)
    return game


def test_the_hint_avoids_a_certain_loss_and_plays_nothing():
    game = last_stand("deploy red-dragon", "done")
    table = tb.Table(game, viewer="B", autosave=False)
    steps = game.steps
    press(table, "Hint")
    assert notice(table).startswith("Hint:")
    assert not notice(table).startswith("Hint: Done")
    assert game.steps == steps
    table.viewer = "A"
    assert notice(table) == ""
    assert button(table, "Hint").disabled


def test_a_hint_in_a_lost_game_names_a_choice_and_quotes_no_odds():
    seats = {
        "A": {"prestige": 1},
        "B": {"prestige": 1, "location": 4},
        "C": {"life": 0, "prestige": 1},
    }
    position = {"ring": list(range(2, 13)), "seats": seats}
    game = tb.new_game("dragon", seed=1, position=position, dice=[1, 2])
    while game.question.seat != "C":
        game.play("attack B" if "attack B" in game.question.choices else game.question.choices[0])
    table = tb.Table(game, viewer="C", autosave=False)
    press(table, "Hint")
    assert "no chance of a win" in notice(table)
    assert "%" not in notice(table)


def test_the_hint_is_the_same_whatever_the_secrets():
    def hint(theirs):
        table = tb.Table(skirmish(*TO_DEPLOY, theirs=theirs), viewer=tb.REFEREE, autosave=False)
        press(table, "Hint")
        return notice(table)

    assert hint(("mage-1", "mage-2")) == hint(("cavalry-9", "hermit"))


def test_the_win_chance_curve_ends_with_the_result_and_its_marks_seek():
    game = tb.new_game("dragon", 3, seed=2, options={"life": 2})
    (winner,) = game.run().winners
    replay = tb.Replay(game, viewer=tb.REFEREE)
    press(replay, "Win chances")
    curves = replay._graph.chances
    assert {s: v[-1] for s, v in curves.values.items()} == {s: 100 * (s == winner) for s in "ABC"}
    press(replay, "Next turning point")
    assert replay.step == curves.marks[0]
    replay.viewer = "A"
    assert replay._graph.chances is None


def test_turning_points_are_the_three_biggest_real_swings():
    assert turning_points({"A": [50, 55, 20, 24, 44, 60, 100]}) == [2, 4, 6]
    assert turning_points({"A": [50, 55, 50], "B": [50, 45, 50]}) == []
