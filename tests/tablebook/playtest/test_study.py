import csv
import json
import re
import zipfile
from pathlib import Path
from threading import Event

import pandas as pd
import pytest
from openpyxl import load_workbook
from typer.testing import CliRunner

import tablebook as tb
from tablebook.cli import app
from tablebook_rules.engine.text.language import speaking
from tests.games import GAMES
from tests.tablebook.coins import Coins
from tests.widgets.screen import button, enter, notice, pick, press, text

SAMPLES = Path(__file__).parents[1] / "samples"


def study(game="dragon", games=12, **more):
    return tb.simulate(game, games=games, **{"jobs": 1, "progress": False} | more)


def assert_same(one, other):
    for name in "games", "seats", "facts", "tallies":
        pd.testing.assert_frame_equal(getattr(one, name), getattr(other, name))


class Named:
    def __init__(self, name):
        self.name = name

    def choose(self, view, rng):
        return view.question.choices[0]


@pytest.mark.parametrize("game", GAMES)
def test_each_row_is_the_game_that_its_seed_plays(game):
    played = study(game, 4)
    for row in played.games.itertuples():
        alone = tb.new_game(game, 4, seed=row.seed)
        result = alone.run("heuristic")
        assert (row.ending, row.winners) == (result.ending, "".join(result.winners))
        assert (row.steps, row.turns) == (alone.steps, alone.view()["turn_number"])
        assert played.record(row.game).choices == alone.record().choices
        seats = played.seats[played.seats["game"] == row.game].set_index("seat")
        assert seats["points"].to_dict() == result.points
        for trait in played.traits:
            shown = alone.view(tb.REFEREE)["seats"]
            assert seats[trait].to_dict() == {seat: shown[seat][trait] for seat in shown}


def test_a_fact_names_the_first_step_with_that_rule():
    played = study(games=3)
    facts = played.facts.query("measure == 'rule' and key == 'D16'")
    assert len(facts)
    for fact in facts.itertuples():
        log = played.record(fact.game).to_frame("event").query("rule == 'D16'")
        assert (fact.hits, fact.step) == (len(log), log["step"].min())


@pytest.mark.parametrize("game", GAMES)
def test_results_do_not_depend_on_the_workers(game):
    assert_same(study(game, 17), study(game, 17, jobs=2))


def test_a_dask_cluster_gives_the_same_results():
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, distributed.Client(cluster), distributed.get_task_stream() as stream:
        spread = study(jobs=-1, backend="dask")
    assert len({task["worker"] for task in stream.data}) >= 1
    assert_same(spread, study())


def test_seeds_differ_and_a_longer_study_begins_the_same():
    short, long = study(Coins(), 5), study(Coins(), 50)
    assert list(short.games["seed"]) == list(long.games["seed"][:5])
    assert long.games["seed"].is_unique
    assert set(study(Coins(), 50, seed=2).games["seed"]).isdisjoint(long.games["seed"])


def test_a_list_of_bots_is_rotated_and_a_dict_is_not():
    bots = [Named("x"), Named("y"), Named("z")]
    assert "".join(study(Coins(), 3, bots=bots).seats["bot"]) == "xyz" + "zxy" + "yzx"
    fixed = study(Coins(), 2, bots=dict(zip("ABC", bots, strict=True)))
    assert "".join(fixed.seats["bot"]) == "xyzxyz"


def test_unfinished_games_are_counted():
    played = study(games=5, options={"max_turns": 2})
    assert list(played.games["ending"]) == ["unfinished"] * 5
    assert played.win_rates().loc["A", ["n", "rate"]].tolist() == [5, 0]


def test_a_crash_is_reported_with_its_seed_and_the_study_goes_on():
    sound = study(Coins(), 60)
    with pytest.warns(UserWarning, match="crashed") as caught:
        broken = study(Coins(), 60, options={"crash_on": 6})
    crashed = broken.games.query("ending == 'crashed'")
    assert list(crashed["game"]) == list(sound.games.query("winners == 'C'")["game"]) != []
    assert len(broken) == 60
    assert str(crashed["seed"].iloc[0]) in str(caught[0].message)
    assert "the die broke" in crashed["error"].iloc[0]
    assert len(broken.record(crashed["game"].iloc[0])) == 0


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_interrupt_keeps_the_finished_games(jobs):
    def interrupt(done, total):
        if done >= 5:
            raise KeyboardInterrupt

    cut = study(games=400, jobs=jobs, progress=interrupt)
    assert cut.interrupted
    assert 5 <= len(cut) < 400
    assert len(cut.seats) == 4 * len(cut)
    assert cut.record(cut.games["game"].iloc[-1]).result is not None


def test_a_study_stopped_before_it_starts_is_empty():
    stop = Event()
    stop.set()
    empty = study(stop=stop)
    assert len(empty) == len(empty.win_rates()) == 0
    assert_same(empty, tb.load_study(empty.save("empty.study")))


def test_record_says_when_the_rules_have_changed(monkeypatch):
    played = study(games=1)
    monkeypatch.setattr("tablebook_rules.games.dragon.rules.turn.change_prestige", lambda *_: None)
    monkeypatch.setattr("tablebook_rules.games.dragon.rules.spoils.change_life", lambda *_: None)
    with pytest.raises(tb.TablebookError, match="rules or the bots have changed"):
        played.record(0)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ({"games": 0}, "1 to"),
        ({"jobs": 0}, "jobs"),
        ({"bots": "heuristik"}, "heuristic"),
        ({"bots": {"A": "random"}}, "B has none"),
        ({"options": {"lyfe": 3}}, "life"),
        ({"players": 9}, "2 to 8"),
        ({"position": {"turn": "Z"}}, "Z"),
        ({"backend": "nothing"}, "nothing"),
    ],
)
def test_mistakes_are_refused_before_any_game(mistake, cause):
    with pytest.raises(tb.TablebookError, match=cause):
        study(**mistake)


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_study_reopens_whole(game):
    played = study(game, 3, options={"max_turns" if game == "dragon" else "max_rounds": 50})
    opened = tb.load_study(played.save("a.study"))
    assert_same(opened, played)
    assert opened.record(2).choices == played.record(2).choices


def test_the_frozen_version_1_study_opens():
    opened = tb.load_study(SAMPLES / "moonlit-v1.study")
    assert (opened.game, len(opened), len(opened.seats)) == ("moonlit", 6, 18)
    assert (opened.options, opened.seed) == ({"characters.mulan.attack": 3}, 9)
    assert opened.win_rates("character")["n"].sum() == 18
    assert opened.frequency("rule").loc["M1", "rate"] == 1


def test_bad_study_files_are_named():
    whole = study(games=2).save("a.study").read_bytes()
    with zipfile.ZipFile("newer.study", "w") as newer:
        newer.writestr("study.json", json.dumps({"format": "tablebook-study", "version": 3}))
    with pytest.raises(tb.BadFile, match=r"newer\.study.*version 3"):
        tb.load_study("newer.study")
    for data in b"", b"game,seed\n", *[whole[:cut] for cut in range(1, len(whole), 97)]:
        Path("bad.study").write_bytes(data)
        with pytest.raises(tb.BadFile, match=r"bad\.study"):
            tb.load_study("bad.study")


def repacked(part, change, path=SAMPLES / "moonlit-v1.study"):
    """A study, by default the frozen one of 6 games for 3 players, with one part changed."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    parts[part] = change(parts[part])
    with zipfile.ZipFile("bad.study", "w") as archive:
        for name, content in parts.items():
            if content is not None:
                archive.writestr(name, content)
    return "bad.study"


def edit(field, change):
    return lambda text: json.dumps((old := json.loads(text)) | {field: change(old.get(field))})


def lines(change):
    return lambda text: "\n".join(change(text.splitlines()))


@pytest.mark.parametrize(
    ("part", "change", "cause"),
    [
        ("facts.csv", lines(lambda rows: rows[:-1]), "facts.csv has .* rows, but was saved with"),
        ("facts.csv", lines(lambda rows: [*rows, rows[9]]), "facts.csv has .* rows"),
        ("facts.csv", lines(lambda rows: [*rows[:-1], rows[-1] + "1"]), "facts.csv is damaged"),
        ("study.json", edit("games", lambda rows: rows[1:]), "games has 5 rows.*with 6"),
        ("study.json", edit("seats", lambda rows: rows * 2), "seats has 36 rows.*with 18"),
        ("study.json", edit("tallies", lambda rows: rows[1:]), "tallies has .* rows"),
        ("study.json", edit("names", lambda rows: rows[::-1]), "names is damaged"),
    ],
)
def test_a_study_notices_any_lost_doubled_or_changed_row(part, change, cause):
    saved = tb.load_study(SAMPLES / "moonlit-v1.study").save("new.study")
    with pytest.raises(tb.BadFile, match=cause):
        tb.load_study(repacked(part, change, saved))


def test_facts_may_be_sorted_and_saved_again():
    played = study(games=3)
    upside_down = lines(lambda rows: [f"{row}\r" for row in (rows[0], *rows[:0:-1])])
    opened = tb.load_study(repacked("facts.csv", upside_down, played.save("a.study")))
    pd.testing.assert_frame_equal(opened.rates("rule"), played.rates("rule"))


@pytest.mark.parametrize(
    ("part", "change", "cause"),
    [
        ("study.json", edit("tallies", lambda rows: [*rows, rows[0]]), "tallies is damaged"),
        ("facts.csv", lines(lambda rows: [*rows, rows[9]]), "facts.csv is damaged"),
        ("facts.csv", lines(lambda rows: [r for r in rows if r[0] != "2"]), "facts.csv is damaged"),
        ("study.json", lambda text: None, "not a saved study"),
        ("study.json", lambda text: text[:-9], "study.json is damaged"),
        ("study.json", edit("players", lambda _: 0), "players is wrong"),
        ("study.json", edit("bots", lambda _: []), "bots is wrong"),
        ("study.json", edit("games", lambda rows: [["x", *rows[0][1:]]]), "games.0.0 is wrong"),
        ("study.json", edit("games", lambda rows: [*rows, rows[0]]), "games is damaged"),
        ("study.json", edit("seats", lambda rows: [rows[0][:3]]), "seats.0.3 is missing"),
        ("study.json", edit("seats", lambda rows: rows[1:]), "seats is damaged"),
        ("study.json", edit("traits", lambda _: ["won", "bot"]), "traits is damaged"),
        ("study.json", edit("cards", lambda _: {"axe": {}}), "cards is damaged"),
        ("facts.csv", lambda text: None, "facts.csv is missing"),
        ("facts.csv", lambda text: "", "facts.csv is damaged"),
        ("facts.csv", lambda text: text + "0,0,,1,1\n", "facts.csv is damaged"),
        ("facts.csv", lambda text: text + "0,-1,1,1,1\n", "facts.csv is damaged"),
        ("facts.csv", lambda text: text + "0,9999,1,1,1\n", "facts.csv is damaged"),
        ("facts.csv", lambda text: text + "6,0,1,1,1\n", "facts.csv is damaged"),
    ],
)
def test_the_damaged_part_of_a_study_is_named(part, change, cause):
    with pytest.raises(tb.BadFile, match=cause):
        tb.load_study(repacked(part, change))
    with speaking("zh"), pytest.raises(tb.BadFile) as caught:
        tb.load_study("bad.study")
    assert " is " not in caught.value.cause


def test_a_crash_is_told_in_the_readers_language_by_any_worker():
    with speaking("zh"), pytest.warns(UserWarning, match="局出错"):
        alone, shared = (study(Coins(), 30, options={"crash_on": 6}, jobs=n) for n in (1, 2))
    assert_same(alone, shared)
    assert shared.games["error"].str.startswith("第 0 步之后").any()


def test_standings_line_up_in_chinese():
    played = study(games=2, players=2, options={"max_turns": 2})
    with speaking("zh"):
        lines = str(played.standings()).splitlines()
    # Nobody wins in two turns. Wilson's interval for 0 of 2 reaches 1.96² / (2 + 1.96²).
    assert lines[:2] == [
        "座位     胜率       95% 区间   出场次数",
        "座位 A   0.0%   0.0% – 65.8%          2",
    ]


def test_standings_name_characters_and_keep_text_as_text():
    opened = tb.load_study(SAMPLES / "moonlit-v1.study")
    with speaking("zh"):
        assert "花木兰" in opened.standings("character")._repr_html_()
    page = study(Coins(), 1, bots=Named("<i>")).standings("bot")._repr_html_()
    assert "&lt;i&gt;" in page
    assert "<i>" not in page


@pytest.mark.parametrize(
    "ask",
    [
        lambda played: played.win_rates(3),
        lambda played: played.win_rates([]),
        lambda played: played.standings("character"),
        lambda played: played.record([0, 1]),
        lambda played: played.replay(0, "end"),
    ],
)
def test_a_wrong_question_to_a_study_is_refused(ask):
    with pytest.raises(tb.TablebookError):
        ask(study(Coins(), 1))


def test_exports_keep_text_as_text():
    names = ["=1+1", "小明", "@x\x07"]
    played = study(Coins(), 1, bots=[Named(name) for name in names])
    played.to_csv("out")
    with Path("out/seats.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["bot"] for row in csv.DictReader(file)] == ["'=1+1", "小明", "'@x\x07"]
    cells = load_workbook(played.to_excel("out.xlsx"))["seats"]["C"][1:]
    assert [(cell.value, cell.data_type) for cell in cells[:2]] == [("=1+1", "s"), ("小明", "s")]


def test_the_command_line_runs_the_same_study():
    words = "simulate dragon --games 12 --jobs 1 --option life=2 --option hermit_hunts=True"
    done = CliRunner().invoke(app, f"{words} --out a.study --report a.html --csv a --excel a.xlsx")
    assert done.exit_code == 0, done.output
    assert_same(tb.load_study("a.study"), study(options={"life": 2, "hermit_hunts": True}))
    assert all(Path(name).stat().st_size for name in ("a.html", "a/games.csv", "a.xlsx"))
    wrong = CliRunner().invoke(app, "simulate dragon --option life")
    assert (wrong.exit_code, "NAME=VALUE" in wrong.output) == (1, True)


def test_the_command_line_prints_its_tables_in_chinese():
    done = CliRunner().invoke(app, "simulate moonlit --games 2 --jobs 1 --language zh")
    assert done.exit_code == 0, done.output
    assert all(heading in done.stdout for heading in ("座位", "角色", "身份", "胜率"))
    assert not re.search("[a-z]", done.stdout)


def test_the_panel_compares_and_can_be_cancelled():
    panel = tb.Playtest("dragon")
    assert button(panel, "Compare with the usual rules").disabled
    pick(panel, "Games", 100)
    pick(panel, "Change a rule", "life")
    pick(panel, "New value", (1,))
    assert "Starting life → 1" in text(panel)
    press(panel, "Compare with the usual rules")
    panel._worker.join(120)
    assert (panel.result.a.options, panel.result.b.options) == ({}, {"life": 1})
    pick(panel, "Language", "zh")
    assert "两套规则的比较" in text(panel)
    pick(panel, "语言", "en")
    pick(panel, "Games", 10_000)
    press(panel, "Run a study", "Cancel")
    panel._worker.join(120)
    assert len(panel.result) < 10_000
    assert "Cancelled" in notice(panel)
    press(panel, "Save the report")
    assert Path("dragon-report.html").is_file()


def run_study(panel, label="Run a study"):
    press(panel, label)
    panel._worker.join(120)


def test_the_panel_never_saves_one_report_over_another():
    panel = tb.Playtest(Coins())
    run_study(panel)
    press(panel, "Save the report", "Save the report")
    first = Path("coins-report.html").read_bytes()
    pick(panel, "Games", 100)
    run_study(panel)
    press(panel, "Save the report")
    assert "coins-report.html holds other work" in notice(panel)
    assert sorted(map(str, Path().glob("*.html"))) == ["coins-report-2.html", "coins-report.html"]
    assert Path("coins-report.html").read_bytes() == first


def test_the_panel_keeps_a_replay_and_its_comments():
    panel = tb.Playtest(Coins())
    run_study(panel)
    panel._report._wanted.value = "3:1"
    replay = panel._report._replay
    replay._stage.open("Comments")
    replay.refresh()
    enter(replay, "Comment on this step", "A lucky roll")
    pick(panel, "Language", "zh")
    assert panel._report._replay is replay
    assert (replay.step, button(replay, "保存").disabled) == (1, False)
    assert "A lucky roll" in text(panel)
    pick(panel, "语言", "en")
    replay._comment.value = "Still typing"
    run_study(panel)
    (kept,) = Path("saved-games").iterdir()
    assert str(kept) in notice(panel)
    assert all(words in kept.read_text() for words in ("A lucky roll", "Still typing"))
