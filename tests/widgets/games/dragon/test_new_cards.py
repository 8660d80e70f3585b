"""A designer's own troops and locations: on the board, in print and in a report."""

import pickle

import cloudpickle
from PIL import Image

import tablebook as tb
from tablebook.dragon import Troop, draw
from tablebook_widgets.drawing import to_svg
from tablebook_widgets.games.dragon import DragonBoard
from tests.rules.games.dragon import scenes
from tests.rules.games.dragon.test_new_cards import CARDS


def test_a_saved_game_is_drawn_without_the_cards_or_their_picture_s_file(tmp_path):
    Image.new("RGB", (4, 4)).save(picture := tmp_path / "wolf.png")
    wolf = type("Wolf", (Troop,), {"picture": picture, "beats": ["mage"]})
    scenes.scene(cards=[wolf, *CARDS]).save(path := tmp_path / "game.jsonl")
    picture.unlink()
    svg = to_svg(DragonBoard().draw(tb.load(path).view(0, "A")))
    for words in "data:image/png", "It beats: Mage.", "8 Shrine", "No Fire Archer", "Life +2":
        assert words in svg
    assert "Volcano" not in svg


def test_a_hermit_is_shown_to_die_only_to_a_troop_that_beats_it():
    for enemy, crosses in ("monk", 1), ("ogre", 0):
        game = scenes.battle("hermit mage-9", f"{enemy} mage-8", cards=CARDS)
        scenes.duel(game, "hermit", enemy)
        assert to_svg(DragonBoard().draw(game.view("A"))).count("#2b211847") == crosses


def test_the_crib_and_the_cards_tell_who_beats_whom(tmp_path):
    tb.export_game("dragon", tmp_path, cards=CARDS)
    crib = (tmp_path / "dragon-crib.html").read_text(encoding="utf-8")
    assert "But it loses to: Monk." in crib
    assert "It beats: Peasant. It ties with: Fire Archer, Monk." in crib
    assert "Volcano" not in crib
    assert len(repr(tb.gallery("dragon", "new", cards=CARDS)).splitlines()) == len(CARDS)


def test_a_saved_study_reports_on_them_without_their_code(tmp_path):
    study = tb.simulate("dragon", games=3, players=3, cards=CARDS, seed=1, options={"life": 2})
    study.save(path := tmp_path / "study.zip")
    tb.load_study(path).report().save(page := tmp_path / "report.html")
    report = page.read_text(encoding="utf-8")
    assert "New troops" in report
    assert "of moves end at the Shrine" in report


def test_a_verb_can_go_to_a_worker_with_a_notebook_s_card():
    assert pickle.loads(cloudpickle.dumps(draw)).__name__ == "draw"
