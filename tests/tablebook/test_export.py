import re
from collections import Counter
from string import ascii_lowercase

import pytest
from typer.testing import CliRunner

import tablebook as tb
from tablebook.cli import app
from tablebook.export import dragon, moonlit
from tablebook.export.sheets import Card, card_sheets
from tablebook_rules.library import find_rules
from tablebook_widgets.drawing import Text


def export(*words):
    return CliRunner().invoke(app, ["export", *map(str, words)])


def read(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize(("game", "letter", "last"), [("dragon", "D", 23), ("moonlit", "M", 22)])
def test_pages_stand_alone_and_hold_every_rule(tmp_path, game, letter, last):
    house = tb.HouseRules(game, {"hand" if game == "dragon" else "dodge_roll": 6}, "<script>x")
    pages = [read(path) for path in tb.export_game(game, tmp_path, options=house, language="zh")]
    for page in pages:
        assert not re.search(r'<script|<link|src=|url\(|href="[^#]', page)
        ids = re.findall(r' id="([^"]+)"', page)
        assert len(ids) == len(set(ids))
        assert set(re.findall(r'href="#([^"]+)"', page)) <= set(ids)
    rulebook, crib = pages[:2]
    numbered = re.findall(rf'class="id">{letter}(\d+)', rulebook)
    assert numbered == [str(n) for n in range(1, last + 1)]
    assert rulebook.count('<blockquote class="house">') == 1
    assert '<blockquote class="ruling">' in rulebook
    assert "&lt;script&gt;x" in rulebook
    assert "规则速查" in crib
    assert "<strong>6</strong>" in crib


def test_options_add_to_a_rules_file_and_edits_are_kept(tmp_path):
    rules = tb.HouseRules("dragon", {"life": 7}).save(tmp_path / "ours.toml")
    crib, cards = tmp_path / "dragon-crib.html", tmp_path / "dragon-cards.html"
    export("dragon", tmp_path)
    edited = read(crib).replace("Everyone", "Each of us")
    crib.write_text(edited, encoding="utf-8")
    done = export("dragon", tmp_path, "--rules", rules, "--option", "troop_copies=1")
    assert read(crib) == edited
    assert f"Kept your {crib}" in done.output
    assert "<strong>7</strong> life" in read(tmp_path / "dragon-crib-2.html")
    assert f"Wrote {cards}" in done.output
    # 40 + 24 + 4 cards fill 8 sheets, and each has a back.
    assert read(cards).count('<section class="sheet">') == 16


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--paper", "a5"], "a5"),
        (["--language", "fr"], "fr"),
        (["--option", "lives=3"], "lives"),
        (["--viewer", "B"], "--game"),
        (["--game", "notebooks/samples/dragon-bot-game.jsonl", "--option", "life=3"], "own rules"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(tmp_path, words, cause):
    done = export("dragon", tmp_path, *words)
    assert done.exit_code == 1
    assert cause in done.output
    assert not list(tmp_path.iterdir())


def test_a_saved_game_becomes_one_page(tmp_path):
    saved = tmp_path / "night.jsonl"
    tb.new_game("dragon", 2, seed=1).save(saved)
    assert "not of moonlit" in export("moonlit", tmp_path, "--game", saved).output
    assert export("dragon", tmp_path, "--game", saved, "--viewer", "B").exit_code == 0
    assert [path.name for path in tmp_path.glob("*.html")] == ["night-replay-B.html"]


def test_every_card_comes_in_its_copies():
    troops = {card.id: card.copies for card in dragon.EDITION.cards(find_rules("dragon").kit())}
    assert (sum(troops.values()), troops["red-dragon"], troops["hermit"]) == (108, 8, 4)
    kit = find_rules("moonlit").kit({"items.dagger.copies": 5, "items.pistol.copies": 0})
    copies = Counter({card.id: card.copies for card in moonlit.EDITION.cards(kit)})
    wanted = {"dagger": 5, "pistol": 0, "pandoras-book": 1, "noble": 8, "alice": 1, "cinderella": 0}
    assert {card: copies[card] for card in wanted} == wanted


def test_a_back_lands_behind_its_face():
    face, back = (Text(0, 0, "face"),), (Text(0, 0, "back"),)
    front, behind = card_sheets([Card("one", face, back)], (210, 297))
    left = [sheet.shapes[0].x + sheet.shapes[0].shapes[-1].x for sheet in (front, behind)]
    assert left[0] + 59 == pytest.approx(210 - left[1])


@pytest.mark.parametrize(("parts", "size"), [(4, 10), (8, 12), (12, 14)])
def test_the_board_parts_make_each_square_once(parts, size):
    squares = [
        f"{ascii_lowercase[left + column]}{bottom + row}"
        for left, bottom, columns, rows in moonlit.BOARD[:parts]
        for column in range(columns)
        for row in range(rows)
    ]
    assert sorted(squares) == sorted(f"{c}{r}" for c in ascii_lowercase[:size] for r in range(size))
