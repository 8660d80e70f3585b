"""Workers play the code that this process would play, and no mishap loses finished games."""

import importlib
import os
import signal
import subprocess
import sys
from pathlib import Path

import joblib
import pytest
from typer.testing import CliRunner

import tablebook as tb
from tablebook.cli import app
from tablebook.playtest.results import collector
from tablebook.playtest.what_if import display
from tablebook_rules import fingerprint
from tests.tablebook.coins import Coins
from tests.tablebook.playtest.test_study import assert_same, study
from tests.tablebook.playtest.test_variant_studies import SOURCE, bloody

GAME = """
from tablebook.engine import Ask, Rules
{top}

class Gift(Rules):
    id = "gift"
    players = 2

    def take_turn(self, table):
        table.begin_turn("A", "G1")
        yield Ask("A", "pick", ["A", "B"], "G1")
        {inside}
        table.finish([{winner}], {{}}, "given")
"""
HELPER = """
import functools
import own_game

WINNER = {0!r}

@functools.cache
def winner(depth=1):
    return winner(0) if depth else WINNER
"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a designer's module, where workers could import it too."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def write(name, source):
        (tmp_path / f"{name}.py").write_text(source)
        importlib.invalidate_caches()

    yield write
    for name in [name for name in sys.modules if name.startswith("own_")]:
        del sys.modules[name]


@pytest.fixture(scope="module")
def dask():
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, distributed.Client(cluster):
        yield


def winners(game, **how):
    return set(study(game, 8, **{"jobs": 2} | how).games["winners"])


@pytest.mark.filterwarnings("error:These games are played on one core")
@pytest.mark.parametrize("backend", [None, "threading", "dask"])
@pytest.mark.parametrize(
    ("top", "winner"),
    [
        ("import own_helper", "own_helper.WINNER"),
        ("import own_helper", "own_helper.winner()"),
        ("from own_helper import winner", "winner()"),
    ],
)
def test_an_edit_counts_once_it_is_reloaded(write, request, backend, top, winner):
    if backend == "dask":
        request.getfixturevalue("dask")
    write("own_helper", HELPER.format("A"))
    write("own_game", GAME.format(top=top, inside="", winner=winner))
    game = importlib.import_module("own_game")
    method = game.Gift.take_turn
    assert winners(game.Gift(), backend=backend) == {"A"}
    assert game.Gift.take_turn is method
    write("own_helper", HELPER.format("B"))
    assert winners(game.Gift(), backend=backend) == {"A"}
    importlib.reload(sys.modules["own_helper"])
    assert winners(importlib.reload(game).Gift(), backend=backend) == {"B"}
    write("own_game", GAME.format(top="", inside="", winner="'A'"))
    assert winners(game.Gift(), backend=backend) == {"B"}
    assert winners(importlib.reload(game).Gift(), backend=backend) == {"A"}


@pytest.mark.filterwarnings("error:These games are played on one core")
@pytest.mark.parametrize("backend", [None, "dask"])
def test_variants_reach_the_workers_from_a_cell_or_a_reloaded_file(write, request, backend):
    if backend == "dask":
        request.getfixturevalue("dask")
    variants = [bloody()]
    for harm in "-self.wound", "-3":
        write("own_variant", SOURCE.replace("-self.wound", harm))
        variants.append(importlib.reload(importlib.import_module("own_variant")).BloodyDefeats())
    how, digests = {"games": 3, "options": {"wound": 2}}, []
    for variant in variants:
        shared = study(variant, jobs=2, backend=backend, **how)
        assert_same(shared, study(variant, **how))
        digests.append(list(shared.games.digest))
    assert digests[0] == digests[1] != digests[2]


@pytest.mark.filterwarnings("error:These games are played on one core")
def test_edited_cards_and_bots_reach_the_workers(write):
    source = """
from tablebook.moonlit import Character

class Giant(Character):
    id, name, text = "giant", "Giant", "Big."
    attack, hp = {0}, 9

class Stubborn:
    name = "stubborn {0}"

    def choose(self, view, rng):
        return rng.choice(view.question.choices[:{0}])
"""
    for number in 2, 5:
        write("own_cards", source.format(number))
        own = importlib.reload(importlib.import_module("own_cards"))
        how = {"cards": [own.Giant], "bots": [own.Stubborn(), "heuristic"]}
        how |= {"options": {"max_rounds": 4}}
        shared = study("moonlit", 12, jobs=2, **how)
        assert "giant" in set(shared.seats["character"])
        assert f"stubborn {number}" in set(shared.seats["bot"])
        assert_same(shared, study("moonlit", 12, **how))


@pytest.mark.parametrize(
    ("top", "inside", "cause"),
    [
        ("", "import own_helper", "Gift.take_turn imports a file"),
        ("import own_helper, threading; LOCK = threading.Lock()", "LOCK.locked()", "lock"),
    ],
)
def test_code_that_cannot_be_sent_is_played_here(write, top, inside, cause):
    write("own_game", GAME.format(top=top, inside=inside, winner="own_helper.WINNER"))
    for seat in "AB":
        write("own_helper", HELPER.format(seat))
        importlib.reload(importlib.import_module("own_helper"))
        with pytest.warns(UserWarning, match=f"one core.*{cause}"):
            assert winners(sys.modules["own_game"].Gift()) == {seat}


@pytest.mark.parametrize(("at_import", "cause"), [(0, "have changed"), (1, "another version")])
def test_workers_never_play_another_tablebook(monkeypatch, at_import, cause):
    monkeypatch.setattr(fingerprint, "on_disk", lambda: 1)
    monkeypatch.setattr(fingerprint, "AT_IMPORT", at_import)
    with pytest.warns(UserWarning, match=f"one core.*{cause}"):
        assert_same(study(Coins(), jobs=2), study(Coins()))


class Fatal(Coins):
    """Its process dies in the first game to begin once a file appears."""

    def __init__(self):
        self.home, self.sign = os.getpid(), Path("die").resolve()

    def set_up(self, table):
        if os.getpid() != self.home and self.sign.exists():
            os._exit(1)


QUESTIONS = {
    "simulate": tb.simulate,
    "compare": lambda game, **how: tb.compare(game, {}, {"crash_on": 7}, **how),
    "sweep": lambda game, **how: tb.sweep(game, {"crash_on": [0, 7]}, **how),
    "balance": lambda game, **how: tb.balance(game, {"crash_on": [0, 7]}, target="seat", **how),
    "rulings": lambda game, **how: tb.rulings(game, measure=True, **how),
    "ladder": tb.ladder,
}


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_worker_that_dies_is_reported(question):
    game, seen = Fatal(), []

    def kill(done, total):
        seen.append(done)
        game.sign.touch()

    with pytest.warns(UserWarning, match="worker process died"):
        answer = QUESTIONS[question](game, games=100_000, jobs=2, progress=kill)
    assert answer.interrupted
    assert "worker process died" in repr(answer)
    if question == "simulate":
        assert len(answer) == seen[-1] > 0


def press_ctrl_c_in(monkeypatch, owner, name):
    usual = getattr(owner, name)

    def pressed(*arguments, **more):
        signal.raise_signal(signal.SIGINT)
        return usual(*arguments, **more)

    monkeypatch.setattr(owner, name, pressed)


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_second_ctrl_c_loses_nothing(monkeypatch, question):
    def press(done, total):
        if done == 5:
            press_ctrl_c_in(monkeypatch, collector.Collector, "frames")
            press_ctrl_c_in(monkeypatch, display.Answer, "__init__")
            signal.raise_signal(signal.SIGINT)

    answer = QUESTIONS[question](Coins(), games=50, jobs=1, progress=press)
    assert answer.interrupted
    assert question != "simulate" or len(answer) == 5
    with pytest.raises(KeyboardInterrupt):
        signal.raise_signal(signal.SIGINT)


def run(words):
    return CliRunner().invoke(app, f"simulate dragon --games 4 --jobs 1 {words}")


def test_ctrl_c_never_stops_the_command_writing(monkeypatch):
    press_ctrl_c_in(monkeypatch, collector.Collector, "add")
    press_ctrl_c_in(monkeypatch, tb.Study, "save")
    done = run("--out a.study --csv a")
    assert (done.exit_code, "stopped before all 4" in done.output) == (0, True)
    assert len(tb.load_study("a.study")) == 1
    assert Path("a/seats.csv").is_file()


def test_the_command_keeps_its_games_when_a_worker_dies(monkeypatch):
    def die_after_one(self, batches):
        function, arguments, _ = next(batches)
        yield function(*arguments)
        raise joblib.externals.loky.BrokenProcessPool

    monkeypatch.setattr(joblib.Parallel, "__call__", die_after_one)
    done = run("--jobs 2 --out a.study")
    assert (done.exit_code, "worker process died" in done.stderr) == (1, True)
    assert len(tb.load_study("a.study")) == 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--out results --report r.html", "results cannot be written (it is a folder)"),
        ("--out a.study --excel results", "results cannot be written (it is a folder)"),
        ("--csv notes", "a file stands where a folder is needed"),
        ("--report notes/new/r.html", "a file stands where a folder is needed"),
        ("--out a --report results/../a", "a is named for two outputs"),
        ("--out new --csv new", "new is named for two outputs"),
    ],
)
def test_outputs_are_checked_before_any_game(monkeypatch, words, cause):
    monkeypatch.setattr(collector.Collector, "add", lambda *_: pytest.fail("A game was played."))
    Path("results").mkdir()
    Path("notes").touch()
    done = run(words)
    assert (done.exit_code, cause in done.stderr) == (1, True), done.output
    assert sorted(map(str, Path().rglob("*"))) == ["notes", "results"]


def test_an_output_that_fails_late_does_not_cost_the_others(monkeypatch):
    frames = collector.Collector.frames
    monkeypatch.setattr(
        collector.Collector, "frames", lambda self: Path("a.study").mkdir() or frames(self)
    )
    done = run("--out a.study --report r.html")
    assert (done.exit_code, "a.study cannot be written" in done.stderr) == (1, True)
    assert "Wrote r.html" in done.stdout
    assert Path("r.html").stat().st_size


def test_redirected_chinese_survives_a_western_code_page():
    command = [sys.executable, "-m", "tablebook", "simulate", "dragon", "--language", "zh"]
    how = {"env": os.environ | {"PYTHONIOENCODING": "cp1252"}, "capture_output": True}
    played = subprocess.run([*command, "--games", "1", "--jobs", "1"], check=True, **how)
    assert "胜率" in played.stdout.decode()
    assert "错误" in subprocess.run([*command, "--games", "0"], check=False, **how).stderr.decode()
