import pytest

import tablebook as tb
from tablebook_rules.engine.text.language import speaking
from tablebook_widgets.games.dragon.examples import EXAMPLES
from tablebook_widgets.plain import PlainBoard
from tests.widgets.games.dragon.test_board import (
    BOARD,
    FACES,
    assert_inside,
    deploying,
    moments,
    start,
    texts,
)
from tests.widgets.tall import assert_tall


def tall(view, focus=None):
    return BOARD.draw(view, focus, tall=True)


def tapped(view, thing):
    (spot, *_twins) = [s for s in tall(view).spots if (s.focus or "").endswith(f"|{thing}")]
    assert tall(view).spot_at(spot.x + 4, spot.y + spot.height - 4) == spot
    return tall(view, spot.focus)


@pytest.mark.parametrize(("players", "language"), [(2, "zh"), (4, "en"), (8, "zh"), (8, "en")])
def test_every_moment_is_legible_whole_and_inside(players, language):
    with speaking(language):
        for view in moments(players)[::6]:
            for focus in (None, "aid", "discards", "ring|7"):
                scene = tall(view, focus)
                assert_tall(scene)
                assert_inside(scene)
                assert [text for text in texts(scene) if text.endswith("…")] == []


def test_a_huge_hand_shows_whole_and_has_no_button():
    scene = tall(deploying(FACES).view("A"))
    offered = {scene.spot_at(*spot.centre).choice for spot in scene.spots} - {None}
    assert offered == {f"deploy {face}" for face in FACES}


def test_a_tap_reads_a_card_and_another_puts_it_down():
    view = start(["infantry-3"]).view("A")
    scene = tapped(view, "infantry-3")
    assert {"It beats: Spearman, Mage.", "It loses to: Cavalry, Dragon, Hermit."} <= set(
        texts(scene)
    )
    assert tall(view, scene.spot_at(180, 300).focus) == tall(view)


def test_a_tap_reads_a_location():
    assert "In a battle here: No Infantry." in texts(tapped(start([]).view("A"), 3))


def test_a_card_that_is_out_of_sight_cannot_be_read():
    view = start([], [{"location": 6, "hand": ["hermit"]}]).view("A")
    assert tall(view, "hand B|hermit").shapes == tall(view, "hand B").shapes


def test_the_examples_and_the_plain_board_have_tall_scenes():
    for toy in EXAMPLES["duel"], EXAMPLES["range"]:
        scene = toy.draw_tall({name: knob.start for name, knob in toy.knobs.items()})
        assert_tall(scene)
        assert_inside(scene)
    assert_tall(PlainBoard().draw(start([]).view("A"), tall=True))


def test_a_narrow_table_offers_each_choice_once_and_keeps_the_keyboard():
    table = tb.Table(deploying(["hermit"]), autosave=False, viewer="A", skip_forced=False)
    pad, canvas = table._pad, table._stage.board._canvas

    def report(key):
        canvas._key_down_callbacks(key, False, False, False)
        return {button.tooltip for button in pad._buttons} - {None}

    assert report("tall") == {"done"}
    assert {choice for _label, choice in pad._tapped.options} == {"deploy hermit", "deploy mage-4"}
    pad._tapped.value = "deploy hermit"
    pad._go_tapped.click()
    assert report("wide") == {"done", "deploy mage-4"}
    table.close()
