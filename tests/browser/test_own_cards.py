"""A designer writes a card in a cell, and plays it with a real mouse."""

from tests.browser.boards import Canvas
from tests.browser.lab import wait_until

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


PICTURES = """
from pathlib import Path
from PIL import Image
from tablebook.moonlit import Item

Image.new("RGB", (90, 60), "#ff00ff").save("girl.png")
Path("box.svg").write_text(
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 2" onload="top.ran = true">'
    '<rect width="1" height="2" fill="#00ffff"/></svg>'
)
MatchGirl.picture = "girl.png"

class Matchbox(Item):
    picture = "box.svg"
"""
COUNT = """(canvas, [r, g, b]) => {
  const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((v, i) => i % 4 == 0 && v == r && data[i + 1] == g && data[i + 2] == b).length;
}"""


def test_own_pictures_are_painted_again_after_a_reload(lab):
    table = TABLE.replace("[MatchGirl]", "[MatchGirl, Matchbox]").replace(
        '"e5"', '"e5", "items": [{"card": "matchbox", "face": "up"}]'
    )
    notebook = lab.new(CARD + PICTURES, table).run_all()
    board = Canvas(notebook, notebook.output(1), "table._stage.board")

    def both_show():
        return all(board.node.evaluate(COUNT, rgb) > 500 for rgb in ([255, 0, 255], [0, 255, 255]))

    wait_until(both_show, "the pictures")
    notebook.reload()
    wait_until(both_show, "the pictures after a reload")
    assert notebook.page.evaluate("window.ran") is None
