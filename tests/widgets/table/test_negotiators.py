import tablebook as tb
from tests.widgets.screen import notice, pick, press


def test_seating_one_in_the_lobby_turns_pacts_on():
    lobby = tb.Lobby("dragon")
    pick(lobby, "C", "treacherous")
    press(lobby, "Start the game")
    record = lobby.table.game.record()
    assert (record.bots["C"], record.options["pacts"]) == ("treacherous", True)


def test_a_table_without_pacts_says_that_it_cannot_deal():
    table = tb.Table(tb.new_game("dragon", 3, seed=1), autosave=False)
    press(table, "Players")
    pick(table, "B", "trusting")
    assert "Pacts are off" in notice(table)
    table = tb.Table(tb.new_game("dragon", 3, seed=1), {"B": "trusting"}, autosave=False)
    assert "Pacts are off" in notice(table)


def test_a_saved_game_seats_the_same_temper_again(tmp_path):
    game = tb.new_game("dragon", 3, seed=1, options={"pacts": True})
    game.run({"B": tb.Negotiator(0.25, 2), "C": "trusting"})
    table = tb.Table(game.save(tmp_path / "game.jsonl"), autosave=False)
    bots = table._match.bots
    assert [(bots[seat].loyalty, bots[seat].grudge) for seat in "BC"] == [(0.25, 2), (1, 0)]
