"""A game with no drawing of its own, on the plain board."""

import pytest

import tablebook as tb
from tablebook_widgets.plain import PlainBoard
from tablebook_widgets.replay.curves import Chart, Curves, seat_curves
from tests.kuhn import Kuhn
from tests.rules.toy import Toy
from tests.widgets.screen import click, notice, press, text


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def played(*moves):
    game = tb.new_game(Kuhn(), seed=4)
    for move in moves:
        game.play(move)
    return game


def faces_shown(view):
    picture = repr(PlainBoard().draw(view)).lower()
    return {face for face in ("jack", "queen", "king") if face in picture}


def test_a_card_shows_only_to_those_who_know_it():
    zones = played().view(tb.REFEREE)["zones"]
    assert faces_shown(played().view("A")) == {*zones["hand A"]}
    assert faces_shown(played("bet", "fold").view()) == set()
    assert faces_shown(played("bet", "call").view()) == {*zones["hand A"], *zones["hand B"]}


def test_every_choice_can_be_clicked_and_only_by_its_seat():
    game, kinds = tb.new_game(Toy(), players=3, seed=2), set()
    while question := game.question:
        scene = PlainBoard().draw(game.view(question.seat))
        assert {scene.spot_at(*s.centre).choice for s in scene.spots} >= {*question.choices}
        assert not any(spot.choice for spot in PlainBoard().draw(game.view()).spots)
        kinds.add(question.kind)
        game.play(question.choices[-1])
    assert kinds == {"order", "bin", "vote"}


def test_a_table_hints_offers_its_bots_and_resumes():
    table = tb.Table(played(), {"B": "random"}, pace=0)
    press(table, "Hint")
    assert "Hint:" in notice(table)
    assert [name for _, name in table._players._players["B"].options] == [
        "human",
        "search",
        "random",
    ]
    click(table, "bet")
    assert table.game.result
    record = tb.load(table.autosave_path, game=Kuhn())
    assert tb.Table(record).game.result == table.game.result


def test_a_replay_charts_and_plays_on():
    replay = tb.Replay(played("check", "bet", "call"))
    (stakes,) = seat_curves(replay._shown, {})
    assert (stakes.title, stakes.values) == ("Stake", {"A": [1, 1, 1, 2], "B": [1, 1, 2, 2]})
    press(replay, "Win chances")
    assert sorted(curve[-1] for curve in replay._graph.chances.values.values()) == [0, 100]
    press(replay, "Play from here")
    click(replay._table, "bet")
    assert replay._table.game.record().choices[0] == "bet"


def test_a_saved_game_replays_without_its_rules():
    game = played("check", "bet", "fold")
    replay = tb.Replay(game.save("kuhn.jsonl"), step=3, viewer=tb.REFEREE)
    assert replay._stage.board.scene == PlainBoard().draw(game.view(tb.REFEREE))
    assert "Victory for B. The other player folded." in text(replay)
    press(replay, "Secrets", "Start", "Play from here")
    assert "game=" in notice(replay)


def test_a_debt_stays_on_the_chart():
    scene = Chart([Curves("Chips", [0, 1], {"A": [0, -9], "B": [0, 1]})], 1).scene(0)
    ends = [float(shape.d.split()[-1]) for shape in scene.shapes if hasattr(shape, "d")]
    assert len(set(ends)) == 2
    assert all(0 < y < scene.height for y in ends)


def test_the_lobby_offers_it():
    assert tb.Lobby(Kuhn())._picture.scene.caption.startswith("Kuhn poker")
