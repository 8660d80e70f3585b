"""From a real mouse press on the board to the frame that shows its result, in JupyterLab."""

from statistics import median

from tests.browser.boards import look
from tests.browser.lab import running_lab

CLICKS = 60
TABLES = {
    "Dragon": 'tb.new_game("dragon", players=4, seed=3, options={"life": 20})',
    "Moonlit on 14×14": 'tb.new_game("moonlit", players=8, seed=3)',
}

# ipycanvas draws off screen, then copies the picture to the page with drawImage.
STOPWATCH = """() => {
  window.laps = [];
  addEventListener("mousedown", () => { window.pressed = performance.now() }, true);
  const context = CanvasRenderingContext2D.prototype, drawImage = context.drawImage;
  context.drawImage = function (...all) {
    drawImage.apply(this, all);
    const pressed = window.pressed;
    window.pressed = null;
    if (pressed) requestAnimationFrame(() => laps.push(performance.now() - pressed));
  };
}"""
SETUP = """
import random, tablebook as tb
table = tb.Table({game}, viewer=tb.REFEREE)
table._ui.safely(table._skip_set_up)
rng = random.Random(0)

def somewhere_legal():
    scene, choices = table._stage.board.scene, table.game.question.choices
    spots = [s for s in scene.spots if s.choice in choices and scene.spot_at(*s.centre) is s]
    x, y = rng.choice(spots).centre
    return x / scene.width, y / scene.height, table.game.steps

table
"""


def click_times(lab, game):
    notebook = lab.new(SETUP.format(game=game)).run_all()
    page, board = notebook.page, notebook.output(0).locator("canvas")
    page.wait_for_timeout(1000)
    page.evaluate(STOPWATCH)
    for lap in range(CLICKS):
        x, y, steps = notebook.evaluate("somewhere_legal()")
        box = board.bounding_box()
        board.click(position={"x": x * box["width"], "y": y * box["height"]})
        page.wait_for_function(f"laps.length > {lap}")
        notebook.wait_for(f"table.game.steps > {steps}")
        look(page)
    times = page.evaluate("laps")
    lab.close_notebooks()
    return times


def measure():
    with running_lab() as lab:
        for name, game in TABLES.items():
            times = sorted(click_times(lab, game))
            result = f"{median(times):.0f} ms median, {times[-1]:.0f} ms at worst"
            yield f"Click to repaint, {name}", result, "median under 100 ms", median(times) < 100
