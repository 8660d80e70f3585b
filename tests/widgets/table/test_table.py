import asyncio
from pathlib import Path
from random import Random

import pytest

import tablebook as tb
from tests.games import GAMES
from tests.widgets.screen import (
    TO_DEPLOY,
    TO_VOTE,
    bot_game,
    button,
    choice_buttons,
    click,
    enter,
    html,
    live_widgets,
    make_a_move,
    notice,
    pick,
    press,
    sent,
    skirmish,
    take_screen,
    text,
)

every_game = pytest.mark.parametrize("name", GAMES)
OTHERS = dict.fromkeys("BCD", "heuristic")
RIVALS = dict.fromkeys("BC", "heuristic")
SAVE_AS = "Name for the saved game"


def played(name, moves=4, bots=OTHERS, **settings):
    table, rng = tb.Table(tb.new_game(name, 4, seed=3), bots, **settings), Random(1)
    for _ in range(moves):
        make_a_move(table, rng)
    return table


def state(game):
    return game.view(tb.REFEREE).to_dict()


@every_game
@pytest.mark.parametrize("humans", ["A", "AC", "ABCD"])
def test_bots_play_their_seats_and_wait_for_humans(name, humans):
    table = played(name, 0, {seat: "heuristic" for seat in "ABCD" if seat not in humans})
    rng = Random(2)
    for _ in range(5):
        assert table.game.question.seat in humans
        make_a_move(table, rng)
    assert table.game.steps >= 5


@every_game
def test_bots_go_by_step_and_by_turn_and_back(name):
    table = played(name, 0, "heuristic", viewer=tb.REFEREE)
    press(table, "Step", "Step", "Undo")
    assert table.game.steps == 1
    press(table, "Redo")
    assert table.game.steps == 2
    turn = table.game.view()["turn_number"]
    press(table, "Step a turn")
    assert table.game.view()["turn_number"] == turn + 1
    press(table, "Autoplay")
    assert "Game over" in text(table)
    assert button(table, "Autoplay").disabled


@every_game
@pytest.mark.parametrize("stop", [lambda table: press(table, "Pause"), tb.Table.close])
def test_autoplay_under_an_event_loop_stops_at_once(name, stop):
    async def watch():
        table = played(name, 0, "heuristic", pace=0)
        press(table, "Autoplay")
        assert table.game.steps == 0
        while table.game.steps < 10:
            await asyncio.sleep(0)
        stop(table)
        steps = table.game.steps
        await asyncio.sleep(0.1)
        assert table.game.steps == steps

    asyncio.run(asyncio.wait_for(watch(), 20))


@every_game
@pytest.mark.parametrize("auto_pass", [False, True])
@pytest.mark.parametrize("bots", [OTHERS, None])
def test_undo_and_redo_visit_exactly_the_choices_that_were_made(name, auto_pass, bots):
    table, rng, places = played(name, 0, bots, auto_pass=auto_pass), Random(4), []
    while table.game.question and len(places) < 12:
        places.append(table.game.steps)
        make_a_move(table, rng)
    last, end = table.game.steps, state(table.game)
    for place in reversed(places):
        press(table, "Undo")
        assert table.game.steps == place
    assert button(table, "Undo").disabled
    for place in (*places[1:], last):
        press(table, "Redo")
        assert table.game.steps == place
    assert state(table.game) == end


def test_undo_passes_over_a_choice_forced_behind_the_curtain():
    table = tb.Table(skirmish(*TO_DEPLOY))
    take_screen(table)
    click(table, "deploy red-dragon")
    assert table.game.question.seat == "B"
    press(table, "Undo")
    assert table.game.steps == len(TO_DEPLOY)
    assert table.viewer == tb.SPECTATOR


def test_a_spectator_steps_over_sealed_votes_as_one():
    table = tb.Table(skirmish(*TO_VOTE), "heuristic")
    press(table, "Step")
    assert table.game.steps == len(TO_DEPLOY)
    press(table, "Undo")
    assert table.game.steps == len(TO_VOTE)


def test_an_illegal_click_gives_its_reason_and_rule_and_changes_nothing():
    table = tb.Table(skirmish(*TO_DEPLOY), RIVALS)
    click(table, "deploy infantry-5")
    assert all(word in notice(table) for word in ("Swamp", "Infantry", "D14"))
    assert table.game.steps == len(TO_DEPLOY)


def test_nobody_moves_for_another_seat():
    table = tb.Table(skirmish(), viewer="B")
    assert choice_buttons(table) == []
    enter(table, "Or type a move, then Enter", "accept")
    assert "not your move" in notice(table)
    assert table.game.steps == 0


def test_a_click_on_a_stale_board_is_not_played():
    table = tb.Table(skirmish(), viewer=tb.REFEREE)
    table.game.play("accept")
    click(table, "reroll")
    assert "moved on" in notice(table)
    assert table.game.steps == 1


def test_auto_pass_accepts_rolls_or_only_other_peoples():
    assert tb.Table(skirmish(), auto_pass=True).game.record().choices == ["accept", "accept"]
    table = tb.Table(skirmish())
    offers = table._players._offers
    offers["A"].value = offers["B"].value = "own turn"
    assert table.game.steps == 0
    take_screen(table)
    choice_buttons(table)[0].click()
    assert table.game.question.kind == "attack"


def test_a_forced_choice_is_made_only_where_that_tells_nobody_anything():
    def asked(**settings):
        # The Swamp bans A's whole hand, which the others must not learn.
        question = tb.Table(skirmish(*TO_DEPLOY, ours=["infantry-5"]), **settings).game.question
        return question.seat, question.kind

    assert asked() == ("A", "deploy")
    assert asked(bots=RIVALS) != ("A", "deploy")
    assert asked(bots=RIVALS, skip_forced=False) == ("A", "deploy")


def test_the_inspector_is_the_referees_alone():
    table = tb.Table(skirmish(*TO_VOTE, "vote attacker"), viewer=tb.REFEREE)
    press(table, "Secrets")
    for secret in ("Sealed choices", "Red Dragon", "Mage 7", "(103)"):
        assert secret in text(table)
    pick(table, "View", "C")
    assert "Secrets" not in text(table)
    assert "Red Dragon" not in sent(table)


@every_game
def test_log_lines_open_their_rules(name):
    table = tb.Table(bot_game(name), viewer=tb.SPECTATOR)
    cited = [e.rule for e in table.game.events()[-5:] if e.kind != "turn"]
    assert cited
    for rule in cited:
        assert f'popovertarget="{table._stage._rule_cards.model_id}-{rule}"' in html(table)
        assert (
            f'popover id="{table._stage._rule_cards.model_id}-{rule}"'
            in table._stage._rule_cards.value
        )


def test_games_that_differ_in_a_hand_look_alike_except_to_its_holder():
    def seen(viewer, theirs):
        return sent(tb.Table(skirmish(*TO_DEPLOY, theirs=theirs), viewer=viewer))

    for viewer in ("A", "B", "C", tb.SPECTATOR):
        assert (seen(viewer, ["hermit"]) == seen(viewer, ["mage-3"])) == (viewer != "B")


@pytest.mark.parametrize("viewer", ["B", "C", tb.SPECTATOR])
def test_the_number_of_sealed_deployments_does_not_show(viewer):
    games = [skirmish(*TO_DEPLOY, *cards, "done") for cards in ([], ["deploy red-dragon"])]
    none, one = (sent(tb.Table(game, viewer=viewer)) for game in games)
    assert none == one


@every_game
@pytest.mark.parametrize("steps", [0, 23, 61, 150])
def test_samples_look_alike_to_their_seat(name, steps):
    game = bot_game(name, steps)
    seat = game.question.seat
    tables = [tb.Table(game.sample(seat, n), viewer=seat, skip_forced=False) for n in (1, 2)]
    assert state(tables[0].game) != state(tables[1].game)
    assert sent(tables[0]) == sent(tables[1])


@pytest.mark.parametrize("by_code", [False, True])
def test_nothing_of_a_hand_stays_behind_the_curtain(by_code):
    def behind_curtain(banned, dragon):
        table = tb.Table(skirmish(*TO_DEPLOY, ours=[banned, dragon]))
        take_screen(table)
        enter(table, "Or type a move, then Enter", f"deploy {banned}")
        assert dragon in sent(table)
        if by_code:
            table.game.play("done")
            table.refresh()
        else:
            click(table, f"deploy {dragon}")
        assert "Pass the screen to B" in text(table)
        assert notice(table) == ""
        return sent(table)

    first = behind_curtain("infantry-5", "red-dragon")
    assert first == behind_curtain("infantry-9", "white-dragon")


def test_the_curtain_falls_again_after_another_view():
    table = tb.Table(skirmish(*TO_VOTE))
    take_screen(table)
    table.viewer = tb.SPECTATOR
    table.viewer = None
    assert "Pass the screen to A" in text(table)


def test_giving_one_s_seat_to_a_bot_and_taking_it_back_shows_no_hand():
    table = tb.Table(skirmish(*TO_DEPLOY, "deploy red-dragon", "done"), {"C": "heuristic"})
    take_screen(table)
    press(table, "Players", "Pause")
    for player in ("heuristic", "human"):
        pick(table, "B", player)
        assert table.viewer == tb.SPECTATOR
        assert not [card for card in ("Red Dragon", "Mage 7") if card in sent(table)]
    assert "Pass the screen to B" in text(table)


def test_a_lone_human_meets_no_curtain_on_changing_a_bot():
    table = tb.Table(skirmish(), RIVALS)
    press(table, "Players")
    pick(table, "B", "random")
    assert table.viewer == "A"


def test_bots_go_on_after_undo_and_redo_in_the_middle_of_their_moves():
    async def watch():
        table = tb.Table(skirmish(), RIVALS, pace=0)
        click(table, "accept")
        press(table, "Undo", "Redo")
        assert table.game.question.seat == "B"
        while table.game.question.seat != "A":
            await asyncio.sleep(0.01)

    asyncio.run(asyncio.wait_for(watch(), 20))


def test_paused_bots_say_so():
    table = played("dragon", 0, "heuristic")
    assert "The bots are paused" in text(table)
    press(table, "Autoplay")
    assert "paused" not in text(table)


@every_game
def test_save_replaces_only_its_own_file(name):
    theirs = Path("saved-games/mine.jsonl")
    theirs.parent.mkdir()
    theirs.write_text("precious")
    table = played(name, autosave=False)
    enter(table, SAVE_AS, "mine")
    make_a_move(table, Random(1))
    press(table, "Save")
    assert theirs.read_text() == "precious"
    assert {path.name for path in theirs.parent.iterdir()} == {"mine.jsonl", "mine-2.jsonl"}
    assert len(tb.load("saved-games/mine-2.jsonl")) == table.game.steps


@every_game
def test_an_autosave_resumes_with_its_bots_in_the_same_file(name):
    assert played(name, 0).autosave_path is None
    table = played(name)
    resumed = tb.Table(table.autosave_path)
    assert state(resumed.game) == state(table.game)
    assert resumed.viewer == "A"
    make_a_move(resumed, Random(1))
    assert resumed.autosave_path == table.autosave_path
    assert tb.load(table.autosave_path).choices == resumed.game.record().choices


@every_game
def test_an_autosave_cut_mid_line_resumes_and_is_mended(name):
    table = played(name)
    path, choices = table.autosave_path, table.game.record().choices
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.warns(UserWarning, match=path.name):
        resumed = tb.Table(path)
    assert resumed.game.record().choices[: len(choices) - 1] == choices[:-1]
    make_a_move(resumed, Random(1))
    assert tb.load(path).choices == resumed.game.record().choices


@every_game
def test_running_a_cell_again_does_not_autosave_over_the_last_game(name):
    first = played(name, autosave="game.jsonl")
    second = played(name, 1, autosave="game.jsonl")
    assert len(tb.load("game.jsonl")) == first.game.steps
    assert second.autosave_path.name == "game-2.jsonl"


def test_play_goes_on_when_autosave_cannot_write():
    Path("saved-games").write_text("a file, not a folder")
    table = tb.Table(skirmish(), viewer=tb.REFEREE)
    click(table, "accept")
    assert "not being autosaved" in notice(table)
    assert table.game.steps == 1


@every_game
def test_no_widget_leaks(name):
    before = live_widgets()
    table = played(name, 0, "heuristic", viewer=tb.REFEREE)
    built = live_widgets()
    press(table, *["Step"] * 60)
    assert live_widgets() <= built
    table.close()
    assert live_widgets() <= before


@pytest.mark.parametrize("pace", ["fast", -1, float("nan"), float("inf")])
def test_a_pace_that_is_no_time_is_refused(pace):
    with pytest.raises(tb.TablebookError, match="number of seconds"):
        tb.Table(tb.new_game("dragon"), pace=pace)


@pytest.mark.parametrize("widget", ["Table", "Replay"])
def test_a_game_s_name_for_a_file_points_to_the_lobby(widget):
    with pytest.raises(tb.BadFile, match=r'use tb\.Lobby\("moonlit"\)'):
        getattr(tb, widget)("moonlit")


def test_dropping_an_item_is_in_a_menu_beside_the_usual_buttons():
    pistol = {"card": "pistol"}
    seats = {
        "A": {"character": "mulan", "identity": "noble", "square": "a1", "items": [pistol]},
        "B": {"character": "alice", "identity": "villager", "square": "j10"},
    }
    table = tb.Table(tb.new_game("moonlit", 2, position={"size": 10, "seats": seats}), viewer="A")
    on_buttons = [each.tooltip for each in choice_buttons(table)]
    assert {"move", "end"} <= set(on_buttons)
    assert not [choice for choice in on_buttons if "drop" in choice]
    pick(table, "Choice", "drop pistol down")
    press(table, "Choose")
    assert table.game.record().choices == ["drop pistol down"]


def test_a_question_to_someone_else_is_quoted_and_ones_own_is_not():
    table = tb.Table(skirmish(), viewer="B", autosave=False)
    question = "A rolled 3 to move. Accept it, or pay for a reroll?"
    assert f"A to choose They are asked: “{question}”" in text(table)
    table.viewer = "A"
    assert f"Your move {question}" in text(table)
