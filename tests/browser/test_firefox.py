"""JupyterLab, the demo and an exported replay in Firefox."""

import os
from contextlib import closing

import nbformat
import pytest

import tablebook as tb
from tests.browser.demo import PAINTED, DemoServer
from tests.browser.firefox import NO_FIREFOX, find_firefox, running_firefox
from tests.browser.lab import KERNEL, NOTEBOOKS, PANEL, Server

BOARD = "[...document.querySelectorAll('canvas.tb-board')].find(board => board.offsetWidth)"
LOG = "[...document.querySelectorAll('.tb-line')].map(line => line.innerText).filter(Boolean)"
RIGHT_ARROW = "\ue014"
# After the one click, A is asked whether to attack, and nothing moves by itself.
TABLE = """
import tablebook as tb
seats = {"A": {"prestige": 1, "location": 5}, "B": {"prestige": 0, "location": 4}}
position = {"ring": list(range(2, 13)), "seats": seats}
game = tb.new_game("dragon", seed=1, position=position, dice=[1, 2])
table = tb.Table(game, {"B": "heuristic"})
scene = table._stage.board.scene
x, y = next(spot.centre for spot in scene.spots if spot.choice == "accept")
print(x / scene.width, y / scene.height)
table
"""


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    if not find_firefox():
        if os.environ.get("CI"):
            pytest.fail(NO_FIREFOX, pytrace=False)
        pytest.skip(f"FIREFOX TESTS NOT RUN. {NO_FIREFOX}")
    with running_firefox(tmp_path_factory.mktemp("firefox")) as tab:
        yield tab


def button(name):
    usable = f"b => b.offsetWidth && !b.disabled && b.innerText.trim() === {name!r}"
    return f"[...document.querySelectorAll('button')].find({usable})"


def test_a_board_in_jupyterlab_paints_plays_and_outlasts_a_reload(tab, tmp_path):
    with closing(Server(tmp_path)) as server:
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(TABLE)],
            metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        )
        nbformat.write(notebook, server.root / "table.ipynb")
        tab.go(f"{server.url}/lab/tree/table.ipynb?token={server.token}")
        tab.wait_for(f"{KERNEL}?.status === 'idle' && {PANEL}.context.isReady")
        tab.wait_for("!document.querySelector('#jupyterlab-splash')")
        tab.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        tab.wait_for(f"({PAINTED})()")
        before = tab.evaluate(f"{BOARD}.toDataURL()")
        accept = tab.evaluate(f"{PANEL}.model.toJSON().cells[0].outputs[0].text")
        tab.click(BOARD, *map(float, accept.split()))
        tab.wait_for(f"Boolean({button('Attack B')}) && {BOARD}.toDataURL() !== {before!r}")
        log = tab.wait_for(LOG)

        tab.evaluate(f"{PANEL}.context.save()")
        tab.reload()
        tab.wait_for(f"({PAINTED})() && Boolean({button('Attack B')})")
        assert tab.wait_for(LOG) == log
        tab.go("about:blank")


def test_the_demo_paints_plays_and_outlasts_a_reload(tab, tmp_path):
    with closing(DemoServer(tmp_path)) as server:
        tab.go(server.url)
        tab.wait_for(f"({PAINTED})()")
        tab.click(button("Play against bots"))
        tab.click(button("Start the game"))
        tab.wait_for(f"({PAINTED})() && Boolean({button('Accept')})")
        dealt = tab.wait_for(LOG)
        tab.click(button("Accept"))
        tab.wait_for(f"{LOG}.length > {len(dealt)}")
        log = tab.evaluate(LOG)

        # The bots may have gone on since.
        tab.reload()
        tab.wait_for(f"({PAINTED})() && {LOG}.length >= {len(log)}")
        assert tab.evaluate(LOG)[: len(log)] == log
        tab.go("about:blank")


def test_an_exported_replay_steps_from_a_file(tab):
    record = tb.load(NOTEBOOKS / "samples/dragon-bot-game.jsonl")
    tab.go(tb.write_replay(record, "game.html", tb.REFEREE).resolve().as_uri())
    picture = "document.querySelector('main > svg').innerHTML"
    opening = tab.evaluate(picture)
    tab.click(button("Step ›"))
    tab.press(RIGHT_ARROW)
    assert tab.evaluate("document.querySelector('#place').value") == f"2 / {len(record)}"
    tab.click(button("End"))
    assert tab.evaluate(picture) != opening
    tab.click("document.querySelector('#log').lastChild")
    heading = tab.evaluate("document.querySelector(':popover-open h3').innerText")
    assert heading.startswith(record.events()[-1].rule)
