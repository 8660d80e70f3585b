"""Card tables in spreadsheets. Printed numbers are from the rulebooks."""

import re
import subprocess
import sys
from datetime import date
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook, load_workbook

import tablebook as tb
from tablebook_rules.engine.text.language import speaking
from tablebook_rules.games.moonlit.cards.hooks import Character

HEAD = "id,attack,speed,hp\n"
CLEAN = HEAD + "mulan,3,6,8\nsnow-white,1,5,4\n"
CHINESE = "名称,攻击力,速度,血量\n花木兰,3,6,8\n白雪,1,5,4\n"
EDITED = {
    "characters": {
        "mulan": {"attack": 3, "speed": 6, "hp": 8},
        "snow-white": {"attack": 1, "speed": 5, "hp": 4},
    }
}
SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **choices):
        (tmp_path / "cards.csv").write_bytes(text.encode(encoding))
        return tb.read_cards(tmp_path / "cards.csv", **choices)

    return read


@pytest.fixture
def book(tmp_path):
    def book(*rows, formats=None, merged=(), swap=("", "")):
        """A workbook, with one swap in its XML for what openpyxl cannot write."""
        made = Workbook()
        for row in rows:
            made.active.append(row)
        for cell, pattern in (formats or {}).items():
            made.active[cell].number_format = pattern
        for cells in merged:
            made.active.merge_cells(cells)
        made.create_sheet("Ideas").append(["Try this on Friday", 4])
        made.save(tmp_path / "draft.xlsx")
        path = tmp_path / "cards.xlsx"
        with ZipFile(tmp_path / "draft.xlsx") as old, ZipFile(path, "w", ZIP_DEFLATED) as new:
            assert swap[0] in old.read(SHEET).decode()
            for name in old.namelist():
                text = old.read(name).decode()
                new.writestr(name, text.replace(*swap, 1) if name == SHEET else text)
        return path

    return book


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16", "utf-16-le", "utf-16-be"]
)
@pytest.mark.parametrize("separator", ",;\t，")
def test_encodings_and_separators(read, encoding, separator):
    assert read(CHINESE.replace(",", separator).replace("\n", "\r\n"), encoding) == EDITED


@pytest.mark.parametrize(
    "text",
    [
        "Characters\nDraft 2, March\n\n" + CLEAN.replace("\n", "\n,,,\n"),
        "sep=;\n" + CLEAN.replace(",", ";").replace("3", "3,0"),
        CLEAN.upper().replace(",", " , ").replace("-", " ").replace("\n", "\r"),
        CLEAN.replace("3", "３").replace("6", "6.0").replace("8", "'8").replace("5", '"5"'),
        CLEAN.replace("\n", ",,\n"),
        CLEAN + "\nNotes: Mulan was too strong, so we cut her, twice\nTry 4 next\n",
        CLEAN.replace("mulan", "巾帼豪侠").replace("snow-white", "Ice Princess"),
        CLEAN.replace("mulan", "Heroine 巾帼豪侠 (花木兰)").replace("attack", "攻击 (Attack)"),
        CLEAN + HEAD + "Mulan,3,6,8\n",
        'HP,备注,Speed,Card,ATK\n8,"was 8,\nnow less",6,Mulan,3\n4,,5,Snow White,1\n',
        "#,id,attack,speed,hp\n1,mulan,3,6,8\n2,snow-white,1,5,4\n",
        CLEAN + "Total,4,11,12",
    ],
)
def test_files_as_people_save_them(read, text):
    assert read(text) == EDITED


def test_western_excel(read):
    assert read("Café,,,\n" + CLEAN, "cp1252") == EDITED


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("title", ["Weak ones", "", "Notes on the weak", "id"])
def test_a_second_header_holds_for_the_cards_below_it(read, gap, title):
    assert read(f"id,attack,hp\nmulan,3,8\n{gap}{title},hp,attack\nalice,5,2\n") == {
        "characters": {"mulan": {"attack": 3, "hp": 8}, "alice": {"hp": 5, "attack": 2}}
    }


def test_a_cell_merged_over_rows_holds_for_each(book):
    rows = [["Places"], ["id", "Numbers"], [None, "life", "ban"], ["swamp", 1, "mage"], ["volcano"]]
    path = book(*rows, ["tavern", 0], merged=["A1:C1", "A2:A3", "B2:C2", "B4:B5", "C4:C5"])
    assert tb.read_cards(path)["locations"] == {
        "swamp": {"life": 1, "ban": "mage"},
        "volcano": {"life": 1, "ban": "mage"},
        "tavern": {"life": 0, "ban": None},
    }


def test_a_number_merged_over_columns_is_not_guessed(book):
    with pytest.raises(tb.BadFile, match=r"column C \(hp\): the cell is empty"):
        tb.read_cards(book(["id", "attack", "hp"], ["mulan", 3], merged=["B2:C2"]))


FULL_DISK = """
import resource, sys, tempfile, os, pandas as pd, tablebook as tb
from tablebook.spreadsheets.writing import write_excel
tempfile.tempdir = "."
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]),) * 2)
try:
    write_excel({"a": pd.DataFrame({"n": [1]}), "b": pd.DataFrame({"n": range(999)})}, "old.xlsx")
except tb.TablebookError as error:
    print(error, os.listdir())
"""


@pytest.mark.parametrize("room", [0, 2_000, 20_000])
def test_a_workbook_with_no_room_says_so_and_leaves_nothing(tmp_path, room):
    pytest.importorskip("resource")
    (tmp_path / "old.xlsx").write_text("mine")
    command = [sys.executable, "-B", "-c", FULL_DISK, str(room)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.stderr == ""
    assert re.fullmatch(r"old.xlsx cannot be written \(.+\). \['old.xlsx'\]\n", result.stdout)
    assert (tmp_path / "old.xlsx").read_text() == "mine"


def test_the_cards_tell_the_game_and_table(read):
    assert read("名称,生命\n血族,−1\n白雪后妈,6") == {
        "identities": {"vampire": {"hp": -1}},
        "characters": {"stepmother": {"hp": 6}},
    }
    assert read("地点,生命,禁入\n火山,－２,枪兵\n沼泽,0,") == {
        "locations": {"volcano": {"life": -2, "ban": "spearman"}, "swamp": {"life": 0, "ban": None}}
    }


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        (HEAD + "mulan,3.5,6,8", "2B", "'3.5' is not a whole number"),
        (HEAD + "mulan,three,6,8", "2B", "'three' is not a whole number"),
        (HEAD + "mulan,3²,6,8", "2B", "not a whole number"),
        (HEAD + "mulan,3-Jan,6,8", "2B", "is a date"),
        (HEAD + "\nmulan,3,6,0", "3D", "from 1 to 99"),
        (HEAD + "mulan,3,,8", "2C", "empty"),
        (HEAD + "mulan,3,6", "2D", "the row ends"),
        (HEAD + "mulan,3,0,6,8", "2E", "no heading"),
        (CLEAN + "\nmulna,3,6,8", "5A", "Did you mean 'mulan'"),
        (CLEAN + "\nmulna,three,six,ten", "5A", "Did you mean 'mulan'"),
        (CLEAN + "灰姑娘,3,6,8", "4A", "blank card"),
        (CLEAN + ",3,6,8", "4A", "which card"),
        (CLEAN + "花木兰,4,6,8", "4B", "but 3 in row 2, column B"),
        (CLEAN + "alice;2;4;4", "4A", "whole row"),
        ('id,hp,notes\nmulan,3,"oops\nalice,4,', "2C", "whole row"),
        ("alice,2,4,4\n" + CLEAN, "1A", "no header"),
        ("id,attack,攻击\nmulan,3,4", "2C", "but 3 in row 2, column B"),
        (CLEAN + "\nWeak ones,hp,atack\nalice,5,2", "5C", "Did you mean 'attack'"),
        (CLEAN + "\nWeak ones,Lives,Pace,Might\nalice,5,2,1", "5B", "new header"),
        (CLEAN + "\nWeak ones,hp,speed,attack\nDraft\nalice,5,2,1", "5B", "new header"),
        ("id,atack,hp\nmulan,3,4", "1B", "Did you mean 'attack'"),
        ("id,life,bna\nswamp,0,mage", "1C", "Did you mean 'ban'"),
        ("id,life\nswamp,(1)", "2B", "write it as -1"),
        ("id,luck\nmulan,3", "1B", "not a heading"),
        ("id,weight\nmulan,3", "2B", "mulan has no weight"),
        ("id,name,hp\nmulan,Alice,3", "2B", "another card"),
        ("id,ban\nswamp,elves", "2B", "not one of: none, infantry"),
    ],
)
def test_a_wrong_cell_is_named(read, text, place, cause):
    with pytest.raises(tb.BadFile, match=cause) as caught:
        read(text)
    assert f"cards.csv, row {place[0]}, column {place[1]}" in str(caught.value)
    assert caught.value.line == int(place[0])


def test_errors_speak_chinese(read):
    with pytest.raises(tb.BadFile, match=r"，第 2 行 B 列.*整数"), speaking("zh"):
        read(CHINESE.replace("3", "三"))


@pytest.mark.parametrize("heading", ["name", "mood"])
def test_text_that_is_not_read_is_remarked_on(read, heading):
    with pytest.warns(UserWarning, match="column B.*not read"):
        assert read(f"id,{heading},hp\nmulan,Bold,3") == {"characters": {"mulan": {"hp": 3}}}


@pytest.mark.parametrize("text", ["", HEAD, "Dear diary"])
def test_a_file_without_cards(read, text):
    with pytest.raises(tb.BadFile, match="no cards"):
        read(text)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_table_goes_out_and_comes_back(tmp_path, language):
    options = {"items.pistol.damage": 4}
    path = tb.write_cards("moonlit", None, tmp_path / "m.xlsx", options=options, language=language)
    cards = tb.read_cards(path)
    assert len(load_workbook(path).sheetnames) == len(cards) == 5
    assert cards["characters"]["mulan"] == {"attack": 8, "speed": 6, "hp": 8}
    assert cards["identities"]["vampire"]["hp"] == -1
    assert cards["items"]["pistol"]["damage"] == 4
    assert tb.read_cards(path, table="items") == {"items": cards["items"]}
    path = tb.write_cards("dragon", "locations", tmp_path / "d.csv", language=language)
    places = tb.read_cards(path)["locations"]
    assert places["market"] == {"prestige": 0, "life": 0, "discard": 1, "ban": "hermit"}
    assert places["tavern"] == {"prestige": -1, "life": 0, "discard": 0, "ban": None}


def test_a_designers_own_card(tmp_path):
    class Goose(Character):
        """Lays eggs."""

        name = "=Goose()"
        attack, speed, hp, eggs = 1, 2, 3, 4

    path = tb.write_cards("moonlit", "characters", tmp_path / "own.csv", cards=[Goose])
    assert "goose,'=Goose(),1,2,3,,,,,,4\n" in path.read_text("utf-8-sig")
    goose = tb.read_cards(path, "moonlit", cards=[Goose])["characters"]["goose"]
    assert goose == {"attack": 1, "speed": 2, "hp": 3, "eggs": 4}
    with pytest.raises(tb.TablebookError, match="which game"):
        tb.read_cards(path, cards=[Goose])


@pytest.mark.parametrize(
    ("table", "name", "cause"),
    [(None, "a.csv", "one table"), ("itmes", "a.csv", "'items'"), ("items", "a.xls", "must end")],
)
def test_a_wrong_export_writes_nothing(tmp_path, table, name, cause):
    with pytest.raises(tb.TablebookError, match=cause):
        tb.write_cards("moonlit", table, tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_formulas_and_numbers_shown_as_dates(book):
    rows = [["id", "attack", "speed", "hp"], ["mulan", 3, 6, 8], ["snow-white", 1, 5, "4"]]
    formula = ("<v>3</v>", "<f>0.3/0.1</f><v>2.9999999999999996</v>")
    assert tb.read_cards(book(*rows, formats={"C2": "d-mmm"}, swap=formula)) == EDITED
    assert tb.read_cards(book(*rows, swap=('ref="A1:D3"', 'ref="A1:XFD1048576"'))) == EDITED


@pytest.mark.parametrize(
    ("value", "cause"),
    [("=1+2", "no saved result"), (date(2024, 3, 4), "is a date"), (True, "not a whole number")],
)
def test_a_wrong_cell_in_a_workbook(book, value, cause):
    with pytest.raises(tb.BadFile, match=f"sheet 'Sheet', row 2, column B .*{cause}"):
        tb.read_cards(book(["id", "hp"], ["mulan", value]))


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        pytest.param(" " * 9 * 2**20, "limit is 8 MB", id="bomb"),
        ('<row r="1048576"><c r="A1048576"><v>1</v></c></row>', "10,000 rows"),
        ('<row r="3"><c r="XFD3"><v>1</v></c></row>', "1,024 columns"),
        ("<row", "damaged"),
    ],
)
def test_workbooks_that_are_refused(book, extra, cause):
    with pytest.raises(tb.BadFile, match=cause):
        tb.read_cards(
            book(["id", "hp"], ["mulan", 3], swap=("</sheetData>", f"{extra}</sheetData>"))
        )


def test_a_file_that_is_too_large(read):
    with pytest.raises(tb.BadFile, match=r"limit is 2 MB\.$"):
        read(CLEAN + " " * 2**21)
