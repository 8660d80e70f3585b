"""Questions that several people at one screen answer with everyone looking."""

import pytest

import tablebook as tb
from tablebook.dragon import Ask, Dragon
from tablebook.moonlit import Item
from tablebook_widgets.table.open_questions import open_choices, open_refusal, open_view
from tests.games import GAMES
from tests.widgets.screen import (
    TO_DEPLOY,
    TO_VOTE,
    choice_buttons,
    click,
    enter,
    labelled,
    notice,
    press,
    sent,
    skirmish,
    take_screen,
    text,
)

TYPE = "Or type a move, then Enter"


def forest(*items, identity="noble", **more):
    """A is to play, with these items, three squares from B."""
    held = [{"card": card, "face": face} for card, face in items]
    seats = {
        "A": {"character": "mulan", "identity": identity, "square": "a1", "items": held},
        "B": {"character": "alice", "identity": "villager", "square": "a4"},
    }
    return tb.new_game("moonlit", 2, seed=1, position={"size": 10, "seats": seats}, **more)


def test_a_reroll_goes_round_with_no_curtain():
    table = tb.Table(skirmish())
    for seat in "AB":
        assert f"{seat} to choose" in text(table)
        assert "Pass the screen" not in text(table)
        assert table.viewer == tb.SPECTATOR
        click(table, "accept")
    click(table, "attack B")
    assert table.game.record().choices == list(TO_VOTE)
    assert "Pass the screen to A" in text(table)


def test_cards_show_only_once_the_screen_is_taken_and_go_down_for_the_next_seat():
    def screens(card):
        table = tb.Table(skirmish(ours=[card]), autosave=False)
        yield sent(table)
        press(table, "Look at my cards")
        yield sent(table)
        take_screen(table)
        yield sent(table)
        for seat in "BA":
            click(table, "accept")
            assert f"{seat} to choose" in text(table)
            yield sent(table)

    alike = [one == other for one, other in zip(screens("hermit"), screens("mage-3"), strict=True)]
    assert alike == [True, True, False, True, True]


def test_a_look_can_be_given_up():
    table = tb.Table(skirmish())
    before = sent(table)
    press(table, "Look at my cards", "Answer in the open")
    take_screen(table)
    press(table, "Answer in the open")
    assert sent(table) == before


def test_a_face_down_army_leads_behind_the_curtain_and_an_open_one_answers_before_it():
    def answering(card):
        ours = ("deploy red-dragon", f"deploy {card}", "done")
        theirs = ("deploy cavalry-2", "deploy mage-7", "done")
        game = skirmish(*TO_DEPLOY, *ours, *theirs, ours=["red-dragon", card])
        table = tb.Table(game, autosave=False)
        assert table._screen.curtain == "A"
        take_screen(table)
        click(table, "lead red-dragon")
        assert [b.tooltip for b in choice_buttons(table)] == ["answer cavalry-2", "answer mage-7"]
        return sent(table)

    assert answering("mage-4") == answering("hermit")


def test_a_side_with_no_votes_takes_no_screen_to_deploy_nothing():
    table = tb.Table(skirmish(*TO_VOTE, "vote defender", "vote defender"))
    assert "Pass the screen to B" in text(table)


def test_a_show_of_hands_is_asked_for_and_shows_no_vote_or_card():
    def after(vote):
        table = tb.Table(skirmish(*TO_VOTE), autosave=False)
        press(table, "Or vote by a show of hands")
        click(table, vote)
        assert "Enter the vote of B" in text(table)
        return table

    table = after("vote attacker")
    assert sent(table) == sent(after("vote defender"))
    click(table, "vote defender")
    assert table._screen.curtain == "A"


@pytest.mark.parametrize("typed", ["use pistol", "use dagger", "drop pistol up", "attack B", "?"])
def test_a_turn_in_the_open_tells_nothing_of_a_face_down_item(typed):
    def shown(card, identity):
        table = tb.Table(forest((card, "down"), identity=identity), autosave=False)
        assert table._screen.in_the_open == "A"
        enter(table, TYPE, typed)
        assert notice(table)
        assert table.game.steps == 0
        return sent(table)

    assert shown("pistol", "noble") == shown("dagger", "werewolf")


def test_a_face_up_item_does_not_give_away_its_face_down_twin():
    # A worn item's `use` turns it up, so only the hidden Dagger could be used.
    twin, other = (forest(("dagger", "up"), (card, "down")) for card in ("dagger", "landmine"))
    assert "use dagger" in twin.question.choices
    offered = {"move", "drop dagger up", "drop dagger down", "end"}
    assert set(open_choices(twin, False)) == set(open_choices(other, False)) == offered


def test_a_refusal_in_the_open_gives_its_reason_where_all_can_see_it():
    table = tb.Table(forest(("pistol", "down")))
    enter(table, TYPE, "attack B")
    assert table.game.why_not("attack B").text in notice(table)


def test_a_hint_waits_for_the_screen_to_be_taken():
    table = tb.Table(skirmish())
    assert not labelled(table, type(table._hint), "Hint")
    take_screen(table)
    assert labelled(table, type(table._hint), "Hint")


@pytest.mark.parametrize("name", GAMES)
def test_all_through_a_game_what_is_open_is_the_same_whatever_is_hidden(name):
    def shown(game):
        choices = open_choices(game, False)
        if not choices:
            return None
        assert set(choices) <= set(game.question.choices)
        tries = {"attack A", "attack B", "to a1", "move", "skill", "trigger", "use pistol"}
        tries |= {"reveal", "trade A", "trade B", "gift A"}
        refusals = [open_refusal(game, choice) for choice in sorted(tries - set(choices))]
        return sorted(choices), open_view(game, ()).to_dict(), refusals

    played, game, met = tb.new_game(name, 4, seed=5), tb.new_game(name, 4, seed=5), set()
    played.run()
    for step, choice in enumerate(played.record().choices[:200]):
        if step % 2 and not game.question.sealed:
            seen = shown(game)
            assert seen == shown(game.sample(tb.SPECTATOR, step))
            met.add(seen is None)
        game.play(choice)
    assert met == {True, False}


class Bribes(Dragon):
    def draw_cards(self, table, player):
        """Give a card away, in a question that has a usual kind."""
        yield Ask(player.seat, "gift", [f"gift {card.face}" for card in player.hand], "D20")


def test_a_variant_s_questions_keep_the_curtain_but_for_rerolls():
    table = tb.Table(tb.new_game(Bribes(), 3, seed=1), skip_forced=False)
    assert table._screen.curtain
    table.game.play(table.game.question.choices[0])
    assert table.game.question.kind == "reroll"
    assert table._screen.in_the_open


def test_own_cards_keep_the_curtain():
    class Pebble(Item):
        """It does nothing."""

        weight = 0

    assert open_choices(forest(), False)
    assert not open_choices(forest(cards=[Pebble]), False)
