import re
from collections import Counter
from html import unescape
from string import ascii_lowercase

import nbformat
import pytest
from typer.testing import CliRunner

import tablebook as tb
from tablebook.cli import app
from tablebook.dragon import Dragon, win
from tablebook.export.sheets import Card, card_sheets
from tablebook.games.dragon import printing as dragon
from tablebook.games.moonlit import printing as moonlit
from tablebook.games.moonlit.printing.board import board_piece, parts
from tablebook.moonlit import Condition, Item
from tablebook_rules.engine.text.language import speaking
from tablebook_rules.library import find_rules
from tablebook_widgets.drawing import Group, Text
from tools.refresh_notebooks import NOTEBOOKS


def export(*words):
    return CliRunner().invoke(app, ["export", *map(str, words)])


def read(path):
    return path.read_text(encoding="utf-8")


def texts(shapes):
    for shape in shapes:
        if isinstance(shape, Group):
            yield from texts(shape.shapes)
        elif isinstance(shape, Text):
            yield shape.text


def contents(rulebook):
    listed = re.findall(r"<li>([^<]+) <b>×(\d+)</b>", read(rulebook))
    return {unescape(kind): int(number) for kind, number in listed}


@pytest.mark.parametrize(("game", "letter", "last"), [("dragon", "D", 24), ("moonlit", "M", 22)])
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
    assert rulebook.count('<figure class="example">') == 6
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


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"paper": "a5"}, "纸张"),
        ({"players": 9}, "2.+8.+9"),
        ({"players": 4.0}, "4.0"),
        ({"players": 8, "options": {"hand": 14}}, "108"),
    ],
)
def test_a_mistake_is_named_in_chinese(tmp_path, wrong, cause):
    with pytest.raises(tb.TablebookError, match=cause) as raised:
        tb.export_game("dragon", tmp_path, language="zh", **wrong)
    assert "。" in str(raised.value)
    assert not list(tmp_path.iterdir())


def test_a_saved_game_becomes_one_page(tmp_path):
    saved = tmp_path / "night.jsonl"
    tb.new_game("dragon", 2, seed=1).save(saved)
    assert "not of moonlit" in export("moonlit", tmp_path, "--game", saved).output
    assert export("dragon", tmp_path, "--game", saved, "--viewer", "B").exit_code == 0
    assert [path.name for path in tmp_path.glob("*.html")] == ["night-replay-B.html"]


def test_every_card_comes_in_its_copies():
    troops = {card.id: card.copies for card in dragon.EDITION.cards(find_rules("dragon").kit(), 8)}
    assert (sum(troops.values()), troops["red-dragon"], troops["hermit"]) == (108, 8, 4)
    kit = find_rules("moonlit").kit({"items.dagger.copies": 5, "items.pistol.copies": 0})
    copies = Counter({card.id: card.copies for card in moonlit.EDITION.cards(kit, 8)})
    wanted = {"dagger": 5, "pistol": 0, "pandoras-book": 1, "noble": 8, "alice": 1, "cinderella": 0}
    assert {card: copies[card] for card in wanted} == wanted


def test_a_back_lands_behind_its_face():
    face, back = (Text(0, 0, "face"),), (Text(0, 0, "back"),)
    front, behind = card_sheets([Card("one", "kind", face, back)], (210, 297))
    left = [sheet.shapes[0].x + sheet.shapes[0].shapes[-1].x for sheet in (front, behind)]
    assert left[0] + 59 == pytest.approx(210 - left[1])


@pytest.mark.parametrize(
    ("fixed", "players", "size"),
    [
        (None, 3, 10),
        (None, 4, 12),
        (None, 5, 12),
        (None, 6, 14),
        *((n, 2, n) for n in range(4, 15)),
    ],
)
def test_the_board_parts_make_each_square_once_and_fit_a_sheet(fixed, players, size):
    options = find_rules("moonlit").kit({"board_size": fixed}).options
    pieces = [board_piece(part) for part in parts(options, players)]
    squares = [name for piece in pieces for name in texts(piece.shapes)]
    wanted = [f"{column}{row + 1}" for column in ascii_lowercase[:size] for row in range(size)]
    assert sorted(squares) == sorted(wanted)
    assert max(max(piece.width, piece.height) for piece in pieces) <= 189


def test_moonlit_has_all_that_three_players_need(tmp_path):
    box = contents(tb.export_game("moonlit", tmp_path, players=3)[0])
    # M3 scatters three times each player's share. Any of them may pick any of six identities.
    wanted = {"Stone": 9, "Tree": 18, "Chest": 9, "Encounter": 9, "Identities": 18}
    wanted |= dict.fromkeys(("Pawns", "Heading", "Corpse", "Cursed", "Trapped", "Mutant"), 3)
    wanted |= {"Thrall": 3, "Lava": 10, "Water": 10, "A chasm": 10, "Parts of the board": 4}
    assert {kind: box.get(kind) for kind in wanted} == wanted


def test_pieces_are_printed_for_as_many_as_the_house_rules_seat(tmp_path):
    # A player brings 15 tokens and a pawn, so 49 squares hold three.
    assert contents(tb.export_game("moonlit", tmp_path, options={"board_size": 7})[0])["Pawns"] == 3


@pytest.mark.parametrize(("life", "prestige"), [(5, 1), (4, 4), (14, 9)])
def test_everyone_can_take_their_first_chips(life, prestige):
    kit = find_rules("dragon").kit({"life": life, "prestige": prestige})
    chips = Counter(tuple(texts(piece.shapes)) for piece in dragon.EDITION.pieces(kit, 8))
    for name, each in (("Life", life), ("Prestige", prestige)):
        assert chips["5", name] >= 8 * (each // 5)
        assert chips["1", name] >= 8 * (each % 5)


@pytest.mark.parametrize(("language", "mark"), [("en", "Ruling"), ("zh", "裁定")])
def test_a_card_has_its_whole_effect_and_marks_its_ruling(language, mark):
    kit = find_rules("moonlit").kit({"items.pistol.damage": 3})
    with speaking(language):
        for card in moonlit.EDITION.cards(kit, 2):
            rule, face = kit.words.rules[card.id], "".join(texts(card.face)).replace(" ", "")
            assert "".join(rule.text.split("\n\n")[0].split()) in face
            assert (mark in face) == bool(rule.rulings)
            assert not re.search("[…*`_]", face)


def test_a_new_card_is_printed_with_its_author_and_its_markers(tmp_path):
    class Sleepy(Condition):
        name = "<Sleepy>"

    class Apple(Item):
        """Whoever bites it falls asleep."""

        author, brings = "Mei", (Sleepy,)

    rulebook, _crib, cards, pieces = tb.export_game("moonlit", tmp_path, cards=[Apple], players=2)
    assert "By Mei" in read(cards)
    assert "&lt;Sleepy&gt;" in read(pieces)
    assert (contents(rulebook)["Items"], contents(rulebook)["<Sleepy>"]) == (25, 2)


def words_of(html):
    return " ".join(unescape(re.sub(r"(?s)<style.*?</style>|<[^>]+>", "", html)).split())


def opening(rulebook):
    cover = read(rulebook).partition("</header>")[0]
    return re.search(r'(?s)<div class="opening">(.*?)</div>', cover)[1]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(("game", "rule"), [("dragon", "D23"), ("moonlit", "M20")])
def test_print_and_notebook_open_alike_and_print_has_no_code_names(tmp_path, game, rule, language):
    paths = tb.export_game(game, tmp_path, language=language, players=2)
    what, goal, whose = map(words_of, re.findall("<p>(.*?)</p>", opening(paths[0])))
    assert rule in goal
    assert "Tablebook" in whose
    folder = NOTEBOOKS / "zh" if language == "zh" else NOTEBOOKS
    first = nbformat.read(folder / f"{game}-rules.ipynb", as_version=4).cells[0].source
    assert f"{what}\n\n{goal}\n\n{whose}" in first.replace("*", "")
    for path in paths:
        assert not re.findall(r"[a-z]+_[a-z_]+|`", words_of(read(path)))
        assert set(re.findall("<code>(.*?)</code>", read(path))) <= {"a1", "n14"}


def test_the_opening_follows_house_rules_and_variants(tmp_path):
    class FirstBlood(Dragon):
        author = "Mei"

        def check_end(self, table, fallen):
            """The first player to die wins."""
            win(table, fallen)

        def vote_weight(self, table, player):
            return 1

    rulebook = tb.export_game(FirstBlood(), tmp_path, players=2)[0]
    said = words_of(opening(rulebook))
    assert "Mei): The first player to die wins" in said
    assert "last player alive" not in said
    assert "votes" not in said
    assert "may attack" in said
    assert "vote_weight" not in read(rulebook)
    options = {"first_scenario": "zombie-tide"}
    rulebook = tb.export_game("moonlit", tmp_path, options=options, players=2)[0]
    assert "begins with the scenario Zombie Tide" in opening(rulebook)


@pytest.mark.parametrize("paper", [(210, 297), (215.9, 279.4)])
def test_a_home_printer_reaches_the_cut_marks(paper):
    room = card_sheets([Card("one", "kind", (), ())], paper)[0].shapes[0]
    ends = re.findall(r"[ML](\S+) ([-\d.]+)", room.shapes[0].d)
    assert len(ends) == 2 * 16
    for x, y in ends:
        assert 5 <= room.x + float(x) <= paper[0] - 5
        assert 5 <= room.y + float(y) <= paper[1] - 5
