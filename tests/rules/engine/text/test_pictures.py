from base64 import b64encode

import pytest
from PIL import Image

import tablebook as tb
from tablebook.moonlit import Character
from tablebook.playtest.results.results import background_of
from tablebook_rules.engine.text.pictures import carried_picture, read_picture

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10"><rect width="9"/></svg>'


@pytest.fixture(autouse=True)
def beside_the_notebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "wolf.svg").write_text(SVG)


@pytest.mark.parametrize("kind", ["png", "jpeg"])
def test_a_picture_is_known_by_its_content(kind):
    Image.new("RGB", (20, 10)).save("wolf.gif", kind)
    picture = carried_picture(read_picture("wolf", "wolf.gif"))
    assert picture.uri.startswith(f"data:image/{kind};base64,")
    assert picture.aspect == 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (None, "is not a file"),
        (b"", "damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0", "damaged"),
        (b"<html/>", "not a PNG, JPEG or SVG"),
        (b"<svg/>", "xmlns"),
        (bytes(2**20 + 1), "1 MB"),
    ],
    ids=range(6),
)
def test_a_bad_picture_is_named(tmp_path, data, cause):
    if data is not None:
        (tmp_path / "wolf.png").write_bytes(data)
    with pytest.raises(tb.TablebookError, match=f"'wolf'.*'wolf.png'.*{cause}"):
        read_picture("wolf", "wolf.png")


def test_what_is_no_file_name_is_no_picture():
    assert read_picture("wolf", 3) is None
    with pytest.warns(UserWarning, match="gets no picture"):
        assert read_picture("wolf", "a grey wolf") is None


def test_a_saved_file_can_carry_only_an_image():
    page = b64encode(b"<html/>").decode()
    for uri in 7, "wolf.svg", SVG, f"data:image/png;base64,{page}", 'data:image/png;base64,"><':
        assert carried_picture(uri) is None


def test_saved_games_and_studies_show_it_without_the_file_or_the_code(tmp_path):
    class Wolf(Character):
        picture = "wolf.svg"

    game = tb.new_game("moonlit", players=2, cards=[Wolf])
    study = tb.simulate("moonlit", games=1, players=2, cards=[Wolf], options={"max_rounds": 1})
    (tmp_path / "wolf.svg").unlink()
    game.save("game.jsonl")
    study.save("study.zip")
    for words in (
        tb.load("game.jsonl").view(0).words,
        background_of(tb.load_study("study.zip")).words,
    ):
        assert words.picture("wolf").aspect == 3
