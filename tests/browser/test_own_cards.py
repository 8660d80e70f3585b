"""A designer writes a card in a cell, and plays it with a real mouse."""

from tests.browser.boards import Canvas

CARD = '''
import tablebook as tb
from tablebook.moonlit import Character, lose_hp

class MatchGirl(Character):
    """Each player next to you loses {loss} HP."""
    author, loss = "Tablebook", 3

    def skill(self, table, me):
        for neighbour in table.beside(me):
            yield from lose_hp(table, neighbour, self.loss, self.id)
'''
TABLE = """
seats = {"A": {"character": "match-girl", "identity": "noble", "square": "e5"},
         "B": {"character": "mulan", "identity": "police", "square": "e6"}}
game = tb.new_game("moonlit", position={"seats": seats}, cards=[MatchGirl], seed=1)
table = tb.Table(game, {"B": "heuristic"}, pace=0)
table
"""


def test_a_card_from_a_cell_is_played_on_the_board(lab):
    notebook = lab.new(CARD, TABLE).run_all()
    board = Canvas(notebook, notebook.output(1), "table._stage.board")
    board.wait_for_paint()
    board.click("skill")
    notebook.wait_for("game.view()['seats']['B']['hp'] == 8 - 3")
    notebook.output(1).get_by_text("B loses 3 HP, and has 5 (Match Girl).").wait_for()
    assert notebook.evaluate("'By Tablebook' in repr(table._stage.board.scene.shapes)")
