"""The Editor, and who wins from here."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

import tablebook as tb
from tablebook_rules.engine.text.language import speaking
from tablebook_rules.games.dragon.referee.edits import EDITS as DRAGON_EDITS
from tablebook_rules.games.moonlit.referee.edits import EDITS as MOONLIT_EDITS
from tests.widgets.screen import enter, notice, pick, press, text


def click(editor, *targets):
    for target in targets:
        spots = [spot for spot in editor._stage.board.scene.spots if spot.focus == f"edit {target}"]
        editor._stage.board.click(*spots[-1].centre)


class Attacker:
    """Attacks, backs itself, and deploys all that it can."""

    def choose(self, view, rng):
        question = view.question
        if question.kind == "vote" and view["turn"] != question.seat:
            return "vote defender"
        return question.choices[0]


def last_turn():
    """Only one turn is left. A has drawn, rolled 3, and holds a Mage; B holds one card."""
    seats = {
        "A": {"life": 5, "prestige": 1, "hand": []},
        "B": {"life": 1, "prestige": 1, "location": 2, "hand": ["red-dragon"]},
    }
    position = {"seats": seats, "deck": ["mage-7"]}
    return tb.new_game("dragon", position=position, dice=[1, 2], seed=1, options={"max_turns": 1})


def test_with_cards_kept_the_mage_always_beats_the_dragon():
    game = last_turn()
    chances = tb.who_wins(game, 20, bots=Attacker())
    assert chances["rate"].to_dict() == {"A": 1, "B": 0}
    # Wilson's bound for 20 of 20 is 20 / (20 + 1.96²).
    assert chances.loc["A", "low"] == pytest.approx(0.8389, abs=1e-4)
    assert game.steps == 0


def test_dealt_again_it_sometimes_fails_and_the_game_is_counted_as_unfinished():
    a = tb.who_wins(last_turn(), 60, viewer="A", bots=Attacker()).loc["A"]
    # Of the other 107 cards, Mage 7 beats the 24 Dragons and the 12 lower Mages.
    assert a["low"] < 36 / 107 < a["high"]
    assert a["n"] == 60 == round(a["rate"] * 60) + a["unfinished"]
    blind = tb.who_wins(last_turn(), 30, deal_again=True, bots=Attacker())
    assert 0 < blind.loc["A", "rate"] < 1


def test_dice_are_fresh_in_each_game_and_the_seed_repeats_them():
    game = tb.new_game("dragon", 2, seed=1, options={"life": 1})
    chances = tb.who_wins(game, 20)
    assert (chances["rate"] > 0).all()
    assert chances.equals(tb.who_wins(game, 20))


@pytest.mark.parametrize("wrong", [{"games": 0}, {"viewer": "Z"}, {"bots": "clever"}])
def test_bad_arguments_are_refused(wrong):
    with pytest.raises(tb.TablebookError):
        tb.who_wins(last_turn(), **wrong)


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: tb.who_wins("night1.jsonl"), "需要一局游戏"),
        (lambda: tb.who_wins(last_turn(), 0), "整数"),
    ],
)
def test_a_mistake_is_named_in_chinese(mistake, words):
    with speaking("zh"), pytest.raises(tb.TablebookError, match=words):
        mistake()


def test_moonlit_is_edited_by_clicks_and_by_keyboard():
    editor = tb.Editor("moonlit", players=2, seed=1, autosave=False)
    start = editor.game.steps
    press(editor, "Token")
    pick(editor, "Which", "none")
    click(editor, "place c4")
    press(editor, "Pawn")
    click(editor, "seat B", "place c4")
    press(editor, "Give a card")
    pick(editor, "Which", "pistol")
    pick(editor, "Facing", "up")
    press(editor, "Apply", "Take a card")
    click(editor, "seat B")
    enter(editor, "Or type an edit: pawn A c4", "hp A 1")
    edits = ["token c4 none", "pawn B c4", "give B pistol up", "take B pistol", "hp A 1"]
    assert editor.game.record().choices[start:] == edits
    click(editor, "seat A", "seat A")
    assert notice(editor) == "A holds no cards."


def test_two_clicks_swap_two_locations():
    game = tb.new_game("dragon", 2, seed=1, position={"ring": list(range(2, 13))})
    editor = tb.Editor(game, autosave=False)
    press(editor, "Swap locations")
    click(editor, "place 2")
    assert game.steps == 0
    click(editor, "place 4", "place 12", "place 11")
    assert game.view()["ring"] == [4, 3, 2, 5, 6, 7, 8, 9, 10, 12, 11]


@pytest.mark.parametrize(("name", "edits"), [("dragon", DRAGON_EDITS), ("moonlit", MOONLIT_EDITS)])
def test_every_edit_has_a_tool_that_writes_it_as_the_rules_take_it(name, edits):
    editor = tb.Editor(name, players=3, seed=2, autosave=False)
    verbs = {tool.notation.split()[0] for tool in editor._tools._box.tools}
    assert verbs == {form.split()[0] for form in edits}
    editor.game.edit("give A hermit" if name == "dragon" else "token a1 none")
    for tool in editor._tools._box.tools:
        steps = editor.game.steps
        press(editor, tool.label)
        if tool.label == "Token":
            pick(editor, "Where", "a1")
            pick(editor, "Which", "chest")
        if tool.label == "Next card":
            pick(editor, "Which", "hermit" if name == "dragon" else "pistol")
        if tool.label == "Character":
            pick(editor, "Which", editor.game.view()["seats"]["A"]["character"])
        press(editor, "Apply")
        assert (editor.game.steps, notice(editor)) == (steps + 1, ""), tool.label


def test_bots_wait_for_play_on_and_an_answer_goes_with_its_position(tmp_path):
    path = last_turn().save(tmp_path / "game.jsonl")
    editor = tb.Editor(path, 0, bots="heuristic", autosave=False)
    press(editor, "Who wins?")
    pick(editor, "Games", 50)
    press(editor, "Who wins from here?")
    assert "bot games, with 95% intervals" in text(editor)
    press(editor, "Tools")
    click(editor, "seat B", "place 8", "seat B", "place 9")
    press(editor, "Who wins?")
    assert "95%" not in text(editor)
    press(editor, "Undo")
    assert editor.game.record().choices == ["pawn B 8"]
    press(editor, "Play on")
    assert editor.game.result is not None


def test_the_answer_grows_while_the_bots_play_and_a_stop_or_an_edit_ends_it(monkeypatch):
    # A clock on which each spell has time for one game.
    ticks = iter([0, 0, 1] * 100)
    monkeypatch.setattr("tablebook.playtest.chances_tab.monotonic", lambda: next(ticks))

    async def watch():
        editor = tb.Editor(last_turn(), autosave=False)
        press(editor, "Who wins?", "Who wins from here?")
        assert "1 of 200 bot games played" in text(editor)
        async with asyncio.timeout(30):
            while "1 of 200" in text(editor):
                await asyncio.sleep(0)
        assert "2 of 200 bot games played" in text(editor)
        press(editor, "Stop the bots")
        await asyncio.sleep(0.05)
        assert "Wins in 2 bot games" in text(editor)
        press(editor, "Who wins from here?", "Tools")
        click(editor, "seat B", "place 8")
        await asyncio.sleep(0.05)
        assert "Last edit: pawn B 8" in text(editor)
        press(editor, "Who wins?")
        assert "bot games" not in text(editor)

    monkeypatch.delenv("TABLEBOOK_GAMES", raising=False)
    # The browser tests leave a loop running on the main thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, watch()).result()
