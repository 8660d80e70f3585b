import json
import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest
from ipycanvas.canvas import COMMANDS
from ipywidgets.widgets.widget import _instances

from tablebook_widgets.drawing import Circle, Group, Path, Rect, Scene, Spot, Text, to_img, to_svg
from tablebook_widgets.drawing.canvas import Surface
from tablebook_widgets.drawing.lettering import fit, text_width, wrap
from tablebook_widgets.drawing.palette import card_back, die, seat_colour
from tablebook_widgets.drawing.shapes import path_steps

SVG = "{http://www.w3.org/2000/svg}"
UNDER, OVER = Spot(0, 0, 50, 50, "pass"), Spot(40, 40, 20, 20, focus="hand B")
SCENE = Scene(
    100,
    80,
    (Rect(0, 0, 100, 80, "#fff", radius=4), card_back(0, 0), Text(50, 40, "Hello")),
    (UNDER, OVER),
    "A card",
)


@pytest.fixture
def surface():
    """A surface that keeps its clicks and the frames it sends."""
    clicks, frames = [], []
    surface = Surface(clicks.append)
    surface.clicks, surface.frames = clicks, frames
    surface._manager.send = lambda _content, buffers: frames.append(json.loads(bytes(buffers[0])))
    yield surface
    surface.close()


def test_the_topmost_spot_takes_the_click():
    assert [SCENE.spot_at(n, n) for n in (10, 45, 55, 70)] == [UNDER, OVER, OVER, None]


@pytest.mark.parametrize("words", ['<b a="1">&amp;</b>', "</text></svg>", "屠龙 'x'"])
def test_text_stays_text(words):
    scene = Scene(10, 10, (Text(0, 0, words, fill=words),), caption=words)
    image = ElementTree.fromstring(to_img(scene) + "</img>")
    picture = ElementTree.fromstring(b64decode(image.get("src").partition(",")[2]))
    assert image.get("alt") == picture.find(f"{SVG}title").text == words
    assert picture.find(f"{SVG}text").text == picture.find(f"{SVG}text").get("fill") == words


def test_control_characters_do_not_spoil_a_picture():
    picture = ElementTree.fromstring(to_svg(Scene(10, 10, (Text(0, 0, "a\x00b\ud800"),))))
    assert picture.find(f"{SVG}text").text == "a\ufffdb\ufffd"


def test_a_repeated_piece_is_written_once():
    svg = to_svg(Scene(200, 100, tuple(card_back(x, 0) for x in range(10))))
    assert (svg.count("<use"), svg.count("<rect")) == (10, 2)


def test_nested_opacity_multiplies_in_both_back_ends(surface):
    scene = Scene(9, 9, (Group((Group((Circle(0, 0, 1, "red"),), opacity=0.5),), opacity=0.4),))
    assert re.findall(r'fill-opacity="(.*?)"', to_svg(scene)) == ["0.4", "0.2"]
    surface.paint(scene)
    sets = [arguments for name, arguments in surface.frames[0] if name == COMMANDS["set"]]
    assert [value for _name, value in sets if isinstance(value, float)] == [0.4, 0.2]


def test_paths_read_as_in_svg():
    assert path_steps("M1-2 3.5 4Q0 0-1 .5Z") == (
        ("M", (1, -2)),
        ("L", (3.5, 4)),
        ("Q", (0, 0, -1, 0.5)),
        ("Z", ()),
    )


@pytest.mark.parametrize("d", ["M0 0h5", "M0 0L1", "M0 0A1 1 0 0 0 2 2"])
def test_a_path_that_the_canvas_cannot_draw_is_refused(surface, d):
    with pytest.raises(ValueError, match="whole M, L, Q, C and Z"):
        surface.paint(Scene(9, 9, (Path(d, "red"),)))


def test_long_words_shrink_and_then_are_cut():
    assert fit(Text(0, 0, "生命之泉", 14), 48) == Text(0, 0, "生命之泉", 12)
    assert fit(Text(0, 0, "生命之泉", 14), 30) == Text(0, 0, "生命…", 10)


def test_words_wrap_in_both_languages():
    assert [line.text for line in wrap(Text(0, 0, "Green dragon"), 45)] == ["Green", "dragon"]
    lines = wrap(Text(0, 0, "生命之泉，酒吧", 10), 45)
    assert [line.text for line in lines] == ["生命之", "泉，酒吧"]
    assert all(text_width(line.text, line.size) <= 45 for line in lines)


def test_a_die_shows_its_value():
    for value in range(1, 7):
        assert sum(isinstance(shape, Circle) for shape in die(0, 0, value).shapes) == value


def test_each_seat_has_its_own_colour():
    assert len({seat_colour(seat) for seat in "ABCDEFGH"}) == 8


def test_a_frame_is_one_message_and_a_new_page_gets_it_again(surface):
    surface.paint(SCENE)
    surface._canvas._handle_frontend_event(None, {"event": "client_ready"}, [])
    first, again = surface.frames
    assert first == again
    assert first[0][0] == COMMANDS["switchCanvas"]
    assert [COMMANDS["fillText"], ["Hello", 50, 44.2]] in first


def test_clicks_arrive_in_scene_coordinates(surface):
    surface.paint(SCENE)
    for at in (60, 110, 150):
        surface._canvas._handle_frontend_event(None, {"event": "mouse_down", "x": at, "y": at}, [])
    assert surface.clicks == [UNDER, OVER]


def test_no_widgets_leak():
    before = set(_instances)
    surface = Surface(print)
    opened = set(_instances)
    for _frame in range(20):
        surface.paint(SCENE)
    assert set(_instances) == opened > before
    surface.close()
    surface.paint(SCENE)
    assert set(_instances) == before
