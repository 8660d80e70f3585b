"""A game that is registered with one call goes by its id everywhere."""

import pytest

import tablebook as tb
from tablebook_rules.packs import PACKS, Pack, register
from tests.rules.toy import Toy
from tests.widgets.screen import pick, press

TOY = Toy()


@pytest.fixture(autouse=True, params=[TOY, "tests.rules.engine.games:TOY"], ids=["whole", "named"])
def _registered(request):
    register(Pack("toy", rules=request.param))
    yield
    del PACKS["toy"]


def test_it_is_played_saved_and_played_on():
    game = tb.new_game("toy", 3, seed=1)
    result = game.run()
    record = tb.load(game.save("toy.jsonl"))
    assert (record.game, record.result, record.check()) == ("toy", result, None)
    assert record.branch(4).run() is not None


def test_the_lobby_starts_it():
    lobby = tb.Lobby("toy")
    pick(lobby, "Players", 3)
    press(lobby, "Start the game")
    assert (lobby.table.game.id, lobby.table.game.seats) == ("toy", ("A", "B", "C"))
    lobby.close()


# A study that cannot use its workers says so in a warning.
@pytest.mark.filterwarnings("error::UserWarning")
def test_two_workers_play_what_one_does_and_it_has_a_report():
    alone, shared = (tb.simulate("toy", 2, games=12, jobs=j, progress=False) for j in (1, 2))
    assert shared.games.equals(alone.games)
    assert list(shared.games["ending"]) == ["scored"] * 12
    page = shared.report().save("toy.html").read_text(encoding="utf-8")
    assert "toy" in page
    assert "<svg" in page or "<img" in page
