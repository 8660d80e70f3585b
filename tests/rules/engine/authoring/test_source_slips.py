"""Slips in a designer's game that are named, with their lines, before they do harm."""

import pytest

import tablebook as tb
from tablebook_rules.packs import PACKS

GAME = """
from tablebook.engine import Ask, Phrases, Rules

def spin(table):
    return (yield from table.pick(["sun", "moon"]))

class Small(Rules):
    id, players = "small", 2
    phrases = Phrases(events={"went": "{seat} goes {steps}{bonus|=|*= and #}."})

    def spaces(self):
        yield from range(3)

    def bid(self, table):
        return (yield Ask("A", "bid", ["bid 1"]))

    def take_turn(self, table):
        yield from self.bid(table)
        steps = yield from table.roll("A")
        sky = yield from spin(table)
        table.announce("S1", "went", seat="A", steps=steps + len([*self.spaces()]))
        table.finish(["A"], {}, "done")
"""


@pytest.fixture(autouse=True)
def _forget_the_game():
    """`load_game` registers it, and later tests go through every pack."""
    yield
    PACKS.pop("small", None)


def game(tmp_path, old="", new=""):
    assert old in GAME
    (tmp_path / "game.py").write_text(GAME.replace(old, new))
    return tb.load_game(tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (
            "yield from self.bid",
            "self.bid",
            r"Small.take_turn, line 18: self.bid\(…\) does nothing",
        ),
        ("yield from table.roll", "table.roll", r"line 19: table.roll\(…\) does nothing"),
        ("yield from spin", "spin", r"line 20: spin\(…\) does nothing"),
        ("yield from table.pick", "1, table.pick", r"spin, line 5: table.pick\(…\) does nothing"),
        ("{steps}", "{stpes}", r"line 21: the phrase for 'went' has {stpes}.*'steps'"),
        ('announce("S1", "went", seat', 'confide("A", {"sky": 1}, "S1", "went", who', "{seat}"),
    ],
)
def test_a_slip_is_named_with_its_line(tmp_path, old, new, told):
    with pytest.warns(UserWarning, match=told):
        game(tmp_path, old, new)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ('steps = yield from table.roll("A")', 'die = table.roll("A"); steps = yield from die'),
        ('seat="A"', '**{"seat": "A"}'),
        ('announce("S1", "went", seat="A"', 'confide("A", {"seat": "A"}, "S1", "went"'),
    ],
)
def test_a_sound_game_gets_no_warning(tmp_path, old, new):
    assert tb.new_game(game(tmp_path, old, new)).run().winners == ["A"]


@pytest.mark.filterwarnings("ignore")
def test_the_error_that_follows_a_forgotten_yield_names_it(tmp_path):
    begun = tb.new_game(game(tmp_path, "yield from table.roll", "table.roll"))
    with pytest.raises(tb.TablebookError, match=r"line 19: table.roll.*Write `yield from`"):
        begun.play("bid 1")
    assert begun.question.kind == "bid"


def test_a_file_that_is_half_edited_does_not_stop_the_game_in_memory(tmp_path):
    (path := tmp_path / "game.py").write_text(GAME.replace('"done")', '"done"'))
    exec(compile(GAME, path, "exec"), names := {"__name__": "game"})
    assert tb.new_game(names["Small"]()).run().winners == ["A"]


def test_the_table_may_be_made_by_a_function(tmp_path):
    made = "    table = staticmethod(lambda *parts: Rules.table(*parts))\n    phrases ="
    assert tb.new_game(game(tmp_path, "    phrases =", made)).run().winners == ["A"]
