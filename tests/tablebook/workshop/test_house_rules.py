"""House rules, their file, and all that follows a change."""

import tomllib
from pathlib import Path
from random import Random

import pytest

import tablebook as tb
from tablebook_rules.engine.core.options import describe
from tablebook_rules.library import find_rules
from tablebook_widgets.table.presentation import presentation_for
from tests.games import GAMES

SAMPLE = Path(__file__).parents[1] / "samples" / "moonlit-v1.toml"
IN_SAMPLE = {
    "board_size": 10,
    "melee": "opposed",
    "max_rounds": 1200,
    "feast_heals": False,
    "characters.mulan.attack": 5,
}


def read(text, encoding="utf-8"):
    Path("ours.toml").write_bytes(text.encode(encoding))
    return tb.read_house_rules("ours.toml")


def test_they_hold_only_what_differs_from_the_original():
    rules = tb.HouseRules("dragon", {"life": 3.0, "hand": 5, "points": {"winner": 9}}, "Short")
    assert dict(rules) == {"life": 3, "points.winner": 9}
    assert dict(rules | {"life": 5}) == {"points.winner": 9}
    assert "Starting life: 5 → 3 (D8 · Set-up)" in repr(rules)


def test_mistakes_are_named():
    with pytest.raises(tb.BadOption, match="Did you mean 'life'"):
        tb.HouseRules("dragon", {"lif": 3})
    with pytest.raises(tb.TablebookError, match="for dragon, not for moonlit"):
        tb.HouseRules("moonlit", tb.HouseRules("dragon"))


def test_a_name_stays_text():
    name = '<script>"x" = \\ # y'
    rules = tb.HouseRules("dragon", {"life": 3}, name)
    assert "<script>" not in rules._repr_html_()
    assert tb.read_house_rules(rules.save("a.toml")).name == name


def test_they_serve_as_options_and_travel_in_saved_games():
    rules = tb.HouseRules("dragon", {"life": 1, "max_turns": 2})
    game = tb.new_game("dragon", seed=1, options=rules)
    assert game.view()["seats"]["A"]["life"] == 1
    path = game.save("a.jsonl")
    for carrier in game, path, tb.load(path):
        assert dict(tb.HouseRules.of(carrier)) == {"life": 1, "max_turns": 2}
    assert tb.load(path).check(rules) is None
    assert tb.simulate("dragon", 3, 2, options=rules, jobs=1).games["turns"].max() <= 2


@pytest.mark.parametrize("game", GAMES)
def test_every_option_survives_the_file_which_is_true_toml(game):
    changes = {
        name: next(v for v in option.values or (option.low, option.high) if v != option.default)
        for name, option in describe(find_rules(game).options).items()
    }
    path = tb.HouseRules(game, changes).save("all.toml")
    assert tomllib.loads(path.read_text("utf-8"))["game"] == game
    assert dict(tb.read_house_rules(path)) == changes


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gbk"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_the_first_version_opens_however_it_was_saved(encoding, newline):
    rules = read(SAMPLE.read_text("utf-8").replace("\n", newline), encoding)
    assert (rules.game, rules.name, dict(rules)) == ("moonlit", "周五，Friday night", IN_SAMPLE)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("ｌｉｆｅ\u3000＝\u3000１２\u3000＃ 注", {"life": 12}),
        ("```toml\nlife\u00a0=\u00a03\n```", {"life": 3}),
        ("Life = 3.0 # was 5", {"life": 3}),
        ('life: "3",', {"life": 3}),
        ("points。others = −2", {"points.others": -2}),
        ("loser_wounded = “Hand”", {"loser_wounded": "hand"}),
        ("loser_wounded = hand", {"loser_wounded": "hand"}),
        ("hermit_hunts = True", {"hermit_hunts": True}),
        ("hermit_hunts = 是", {"hermit_hunts": True}),
        ("locations.swamp.ban = None", {"locations.swamp.ban": None}),
        ("【changes.points】\nwinner = 7", {"points.winner": 7}),
        ("points = { winner = 7 }", {"points.winner": 7}),
    ],
)
def test_it_reads_what_people_type(line, meant):
    assert dict(read(f"game = ‘Dragon’\n[changes]\n{line}")) == meant


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("lif = 3", 2, "Did you mean 'life'"),
        ("life = 3.5", 2, "whole number from 1 to 99"),
        ("life = true", 2, "whole number from 1 to 99"),
        ("max_turns = 1.000", 2, "two ways"),
        ("hunt = maybe", 2, "one of 'duel', 'type'"),
        ("life = 3\n[changes]\nLIFE = 4", 4, "twice: here and on line 2"),
        ("life =", 2, "NAME = VALUE"),
        ("version = 2\nsomething new", 2, "version is 2"),
        ("format = 'recipe'", 2, "not a house-rules file"),
        pytest.param("#" * 2**20, None, "limit is 1 MB", id="huge"),
    ],
)
def test_a_fault_is_given_with_its_file_and_line(text, line, cause):
    with pytest.raises(tb.BadFile, match=cause) as caught:
        read(f"game = 'dragon'\n{text}")
    assert (caught.value.file, caught.value.line) == ("ours.toml", line)


def test_other_files_are_refused():
    with pytest.raises(tb.BadFile, match="names no game"):
        read("")
    with pytest.raises(tb.BadFile, match="not a house-rules file"):
        tb.read_house_rules(tb.new_game("dragon").save("a.jsonl"))


def test_the_rule_panel_follows():
    rules = tb.HouseRules("dragon", {"life": 17})
    table = tb.Table(tb.new_game("dragon", options=rules), autosave=False)
    assert "Starting life = 17 (usually 5)." in table._stage._rule_cards.value
    table.close()


def test_the_board_follows():
    def board(options):
        view = tb.new_game("dragon", seed=1, options=tb.HouseRules("dragon", options)).view()
        return repr(presentation_for("dragon").board.draw(view).shapes)

    assert "+7" in board({"locations.lair.prestige": 7})
    assert "+7" not in board({})


def test_card_faces_follow():
    def faces(options):
        return tb.gallery("moonlit", "characters", options=tb.HouseRules("moonlit", options))

    changed = faces({"characters.mulan.attack": 37, "characters.snow-white.reach": 11})
    assert "within a path of 11" in repr(changed)
    assert "'37'" in repr(changed._scenes)
    assert "'37'" not in repr(faces({})._scenes)


@pytest.mark.parametrize(("attack", "fights"), [(30, True), (0, False)])
def test_a_bot_follows(attack, fights):
    seats = {
        "A": {"character": "mulan", "square": "e5", "identity": "magician", "revealed": True},
        "B": {"character": "alice", "square": "e6", "identity": "vampire", "revealed": True},
    }
    rules = tb.HouseRules("moonlit", {"characters.mulan.attack": attack})
    position = {"size": 10, "round": 3, "seats": seats, "tokens": {"a1": "chest"}}
    game, made = tb.new_game("moonlit", position=position, seed=1, options=rules), []
    bot = find_rules("moonlit").heuristic_bot()
    while game.question and "end" not in made:
        made.append(bot.choose(game.view(game.question.seat), Random(1)))
        game.play(made[-1])
    assert ("attack B" in made) == fights
