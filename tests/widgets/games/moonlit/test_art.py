import re
from base64 import b64decode
from xml.etree import ElementTree

import pytest

import tablebook as tb
from tablebook_rules.games.moonlit.cards import BUILT_IN
from tablebook_rules.games.moonlit.cards.toolkit import Item
from tablebook_rules.games.moonlit.definition import RULES, Moonlit
from tablebook_widgets.drawing import Group, Path, Text
from tablebook_widgets.drawing.shapes import path_steps
from tablebook_widgets.games.moonlit.art import card_face, emblem, large_card

KIT = RULES.kit()


def leaves(shape):
    return [x for part in shape.shapes for x in leaves(part)] if type(shape) is Group else [shape]


def words_on(shape):
    return [leaf.text for leaf in leaves(shape) if isinstance(leaf, Text)]


def pictures(gallery):
    """The words on each picture, read back from the HTML that a notebook stores."""
    found = re.findall(r'base64,([^"]+)', gallery._repr_html_())
    roots = [ElementTree.fromstring(b64decode(data)) for data in found]
    return [[text.text for text in root.findall(".//{*}text")] for root in roots]


def test_every_card_has_a_picture_of_its_own_that_a_canvas_can_draw():
    emblems = [emblem(card.id, card.group, 0, 0, 26) for card in BUILT_IN]
    assert len(set(emblems)) == len(BUILT_IN)
    for picture in emblems:
        assert words_on(picture) == []
        assert all(path_steps(leaf.d) for leaf in leaves(picture) if isinstance(leaf, Path))


def test_an_unknown_card_gets_its_initials():
    assert words_on(emblem("glass-slipper", "items", 0, 0, 26)) == ["GS"]


def test_a_small_card_shows_its_numbers_and_a_back_only_its_group():
    def face(card, group="items"):
        return card_face(card, KIT.printed, KIT.words, 0, 0, group=group)

    assert words_on(face("mulan")) == ["8", "6", "8", "Mulan"]
    assert words_on(face("talisman")) == ["3", "Talisman"]
    assert words_on(face(None)) == []
    assert face(None) != face(None, "identities")


def test_a_large_card_has_poker_proportions():
    card = large_card("alice", KIT.printed, KIT.words)
    assert card.width / card.height == 2.5 / 3.5


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_gallery_prints_every_effect_whole(language):
    rules = tb.rulebook("moonlit", language)
    for group, count in [
        ("characters", 11),
        ("identities", 6),
        ("items", 12),
        ("encounters", 6),
        ("scenarios", 10),
    ]:
        shown = pictures(tb.gallery("moonlit", group, language=language))
        assert len(shown) == count
        for card, lines in zip([c for c in BUILT_IN if c.group == group], shown, strict=True):
            effect = rules[card.id].text.split("\n\n")[0]
            assert card.blank or "".join(effect.split()) in "".join(lines).replace(" ", "")


def test_no_chinese_card_ends_on_a_line_of_one_character():
    lines = [line for card in pictures(tb.gallery(language="zh")) for line in card]
    assert not [line for line in lines if re.fullmatch(".。", line)]


def test_blanks_are_marked():
    blanks = {lines[0] for lines in pictures(tb.gallery()) if "Blank" in lines}
    assert blanks == {"Match Girl", "Cinderella", "Virus", "The End", "Deity"}


def test_the_timeline_grid_has_every_slot():
    (lines,) = pictures(tb.gallery(group="timelines"))
    assert {f"{a}-{b}" for a in range(1, 7) for b in range(1, 7)} <= set(lines)
    assert {"Disaster", "Same Boat", "Written: 7 · title only: 3 · empty: 26"} <= set(lines)


def test_options_change_the_cards():
    assert "Damage 9." in repr(tb.gallery(group="items", options={"items.pistol.damage": 9}))


def test_a_new_card_shows_with_its_author_and_its_text_stays_text():
    class GlassSlipper(Item):
        name, text, author = "Glass Slipper", "<script>Run.</script>", "<b>a tester</b>"

    gallery = tb.gallery(Moonlit([*BUILT_IN, GlassSlipper]), "items")
    assert "<script>" not in gallery._repr_html_()
    assert "By <b>a tester</b>" in " ".join(pictures(gallery)[-1])


def test_bad_requests_are_refused_by_name():
    with pytest.raises(tb.TablebookError, match="items"):
        tb.gallery(group="item")
    with pytest.raises(tb.TablebookError, match="troops"):
        tb.gallery("dragon", "items")


@pytest.mark.parametrize(("game", "group"), [("dragon", "items"), ("moonlit", "item")])
def test_a_gallery_refuses_in_its_own_language(game, group):
    with pytest.raises(tb.TablebookError, match="卡牌") as refusal:
        tb.gallery(game, group, language="zh")
    assert "group" not in str(refusal.value)
