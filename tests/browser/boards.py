"""Click and read the canvases of a Tablebook widget in the browser."""

from tests.browser.lab import wait_until

_PAINTED = """canvas => {
  const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return canvas.width > 1 && data.filter((v, i) => i % 4 == 3 && v).length > data.length / 8;
}"""
# Leaves the board partly off screen, where a click that scrolls it would miss.
_RAISE = """(canvas, y) => {
  const {top, height} = canvas.getBoundingClientRect();
  canvas.closest(".jp-WindowedPanel-outer").scrollBy(0, top + y * height - 200);
}"""


class Canvas:
    """The `place`th canvas in an output. `surface` names its Surface in the kernel."""

    def __init__(self, notebook, output, surface, place=0):
        self.notebook, self.scene = notebook, f"{surface}.scene"
        self.node = output.locator("canvas.tb-board").nth(place)

    def point_at(self, x, y):
        """Where in the window a point is, given as fractions of the width and height."""
        box = self.node.bounding_box()
        return box["x"] + x * box["width"], box["y"] + y * box["height"]

    def click_at(self, x, y):
        look(self.notebook.page)
        self.node.evaluate(_RAISE, y)
        self.notebook.page.mouse.click(*self.point_at(x, y))

    def click(self, choice):
        self.click_at(*self.find(choice))

    def find(self, choice):
        spots = self.notebook.evaluate(
            f"[(s.centre[0] / {self.scene}.width, s.centre[1] / {self.scene}.height)"
            f" for s in {self.scene}.spots if s.choice == {choice!r}]"
        )
        assert spots, f"Nothing on the board offers {choice!r}"
        return spots[-1]

    def pixels(self):
        return self.node.evaluate("canvas => canvas.toDataURL()")

    def wait_for_paint(self, unlike=None):
        """Wait until it is mostly opaque, and differs from earlier `pixels`."""
        wait_until(lambda: self.node.evaluate(_PAINTED) and self.pixels() != unlike, "paint", 20)


def look(page):
    """Take as long as a person needs to see a new question. Any sooner is a double click."""
    page.wait_for_timeout(550)


def button(output, name):
    return output.get_by_role("button", name=name, exact=True)
