"""Strange Tales of the Moonlit Night, played with a real mouse from set-up to its end."""

from playwright.sync_api import expect

from tests.browser.boards import Canvas, button

# On a small board with nothing to explore, the two soon meet. A bot says where to click.
TABLE = """
from random import Random
import tablebook as tb
options = {"board_size": 6, "draft": "free", "second_scatter": 0, "tokens.encounter": 0}
game = tb.new_game("moonlit", 2, seed=4, options=options)
table = tb.Table(game, {"B": "heuristic"}, pace=0)
adviser, rng = game._start.rules.heuristic_bot(), Random(1)

def way_to(choice):
    \"""The clicks that make a choice: perhaps one to browse, and then the choice itself.\"""
    board, view = table._stage.presentation.board, game.view("A")
    def points(scene, wanted):
        spots = [s for s in scene.spots if wanted(s) and scene.spot_at(*s.centre) is s]
        return [(s, (s.centre[0] / scene.width, s.centre[1] / scene.height)) for s in spots]
    if direct := points(table._stage.board.scene, lambda spot: spot.choice == choice):
        return [direct[0][1]]
    for spot, first in points(table._stage.board.scene, lambda spot: spot.choice is None):
        if then := points(board.draw(view, spot.focus), lambda spot: spot.choice == choice):
            return [first, then[0][1]]

table
"""
WAITING = "game.question is None or game.question.seat == 'A'"


def test_a_game_is_played_by_clicks_from_set_up_to_its_end(lab):
    notebook = lab.new(TABLE).run_all()
    table = notebook.output(0)
    board = Canvas(notebook, table, "table._stage.board")
    board.wait_for_paint()
    clicked = []
    while notebook.evaluate("game.result is None"):
        choice, steps = notebook.evaluate("adviser.choose(game.view('A'), rng), game.steps")
        *browsing, last = notebook.evaluate(f"way_to({choice!r})")
        for point in browsing:
            board.click_at(*point)
            notebook.wait_for("table._screen.focus is not None", 20)
        board.click_at(*last)
        notebook.wait_for(f"game.steps > {steps} and ({WAITING})", 20)
        notebook.wait_for("table._pad._ticket == table._match.ticket(table._pad._asked)", 20)
        assert notebook.evaluate(f"game.record().choices[{steps}]") == choice
        clicked.append(choice.split()[0])
        assert len(clicked) < 150
    assert clicked[:3] == ["character", "start", "identity"]
    assert {"move", "to"} <= set(clicked)
    assert notebook.evaluate("game.result.ending") != "unfinished"
    expect(table).to_contain_text("Game over")


def test_one_button_sets_up_a_full_table(lab):
    code = "import tablebook as tb\ngame = tb.new_game('moonlit', 8, seed=1)\n"
    notebook = lab.new(code + "tb.Table(game, viewer=tb.REFEREE)").run_all()
    table = notebook.output(0)
    button(table, "Set up for me").click()
    expect(button(table, "Set up for me")).to_be_hidden()
    assert notebook.evaluate("game.view()['round'], len(game.view()['tokens'])") == [1, 120]
    button(table, "Secrets").click()
    expect(table.locator(".tb-secrets")).to_contain_text("H's identity")
