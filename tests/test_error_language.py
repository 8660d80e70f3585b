"""No error that a user can cause is left in English only."""

import ast

import pytest

import tablebook as tb
from tablebook_rules.engine.text.language import speaking
from tools.update_translations import PACKAGES, ROOT

# By callable: which of its arguments is words for the reader.
WORDS_AT = {
    **dict.fromkeys(("TablebookError", "BadOption", "BadPosition", "BadQuestion", "BadFile"), -1),
    **dict.fromkeys(("ConformanceError", "Reason", "left_in_box"), -1),
    **dict.fromkeys(("unknown", "one_of"), 0),
}


def is_bare_english(node):
    match node:
        case ast.Constant(value=str(text)):
            return any(map(str.isalpha, text))
        case ast.JoinedStr(values=parts):
            return any(map(is_bare_english, parts))
        case ast.BinOp(left=one, right=other) | ast.IfExp(body=one, orelse=other):
            return is_bare_english(one) or is_bare_english(other)
        case ast.Call(func=ast.Attribute(value=text, attr="format")):
            return is_bare_english(text)
    return False


def unmarked(source):
    return [
        call.lineno
        for call in ast.walk(ast.parse(source))
        if isinstance(call, ast.Call) and call.args
        if (place := WORDS_AT.get(getattr(call.func, "id", None))) is not None
        if is_bare_english(call.args[place])
    ]


def test_the_search_tells_marked_words_from_bare_ones():
    source = """BadOption("No.")
BadFile(name, 1, f"not {kind}")
BadOption(unknown("card", face, faces))
BadOption(_("No."))
BadOption(f"{cause} {advice}")
BadOption(unknown(N_("card"), face, faces))"""
    assert sorted(unmarked(source)) == [1, 2, 3]


def test_every_error_is_marked_for_translation():
    paths = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    found = [f"{path.name}:{line}" for path in paths for line in unmarked(path.read_bytes())]
    assert paths
    assert not found


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: tb.new_game("dragon", players=9), "供 2 到 8 人游玩，人数不能是 9"),
        (lambda: tb.new_game("dragn"), "游戏"),
        (lambda: tb.load("lost.jsonl"), "lost.jsonl：找不到这个文件。"),
        (
            lambda: tb.new_game("dragon", position={"seats": {"A": {"life": "x"}, "B": {}}}),
            "seats.A.life 有误：应是整数（现为 'x'）。",
        ),
    ],
)
def test_a_mistake_is_named_in_chinese(mistake, words):
    with speaking("zh"), pytest.raises(tb.TablebookError) as caught:
        mistake()
    assert words in str(caught.value)
