"""The bot that deals, judged by the referee's log of its games."""

from functools import cache
from random import Random

import pytest

import tablebook as tb
from tablebook.dragon import Dragon

PACTS = {"pacts": True}


@cache
def played(seed, *bots, rules="dragon"):
    game = tb.new_game(rules, len(bots), seed=seed, options=PACTS)
    game.run(list(bots))
    return game


def logged(game, kind):
    return [event.data for event in game.events(tb.REFEREE) if event.kind == kind]


class Grumpy(Dragon):
    def vote_weight(self, table, player):
        """Everyone has one vote."""
        return 1


@pytest.mark.parametrize(("players", "rules"), [(3, "dragon"), (6, "dragon"), (4, Grumpy())])
def test_loyal_ones_deal_never_break_their_word_and_fight_to_the_end(players, rules):
    for seed in range(2):
        game = played(seed, *["negotiator"] * players, rules=rules)
        assert logged(game, "pact_accepted")
        assert not logged(game, "promise_broken")
        assert game.result.ending == "last_survivor"


def test_only_the_treacherous_one_breaks_promises():
    games = [played(seed, "treacherous", "trusting", "trusting", "trusting") for seed in range(5)]
    assert {data["seat"] for game in games for data in logged(game, "promise_broken")} == {"A"}


def test_with_pacts_off_it_is_the_heuristic_bot():
    games = [tb.new_game("dragon", 4, seed=5) for _each in range(2)]
    games[0].run("treacherous")
    games[1].run("heuristic")
    assert games[0].record().choices == games[1].record().choices


def play_until(game, seat, kind):
    quiet = {"pact": "wait", "reroll": "accept", "attack": "pass", "deploy": "done"}
    while (game.question.seat, game.question.kind) != (seat, kind):
        game.play(quiet.get(game.question.kind, game.question.choices[0]))
    return game


def say(game, seat, choice):
    play_until(game, seat, "pact").play(choice)
    play_until(game, game.view()["turn"], "attack")


def in_truce(manner="offer"):
    """A and B are allies, and it is A's turn again, with everyone in reach."""
    game = tb.new_game("dragon", 4, seed=1, options=PACTS | {"life": 20})
    say(game, "A", f"{manner} truce B")
    say(game, "B", "accept truce A")
    return play_until(game, "A", "attack")


def answers(game, seat, kind, **temper):
    view = play_until(game.copy(), seat, kind).view(seat)
    return {tb.Negotiator(**temper).choose(view, Random(seed)) for seed in range(12)}


@pytest.mark.parametrize(("grudge", "answer"), [(1, "decline truce A"), (0, "accept truce A")])
def test_a_grudge_refuses_the_betrayer_until_an_undo(grudge, answer):
    game = in_truce()
    before = game.steps
    game.play("attack B")
    say(game, "A", "offer truce B")
    assert answers(game, "B", "pact", grudge=grudge) == {answer}
    while game.steps > before:
        game.undo()
    say(game, "A", "offer gift B")
    assert answers(game, "B", "pact", grudge=grudge) == {"accept gift A"}


@pytest.mark.parametrize(("manner", "answer"), [("offer", "decline"), ("offer private", "accept")])
def test_an_onlooker_distrusts_a_traitor_only_if_the_pact_was_open(manner, answer):
    game = in_truce(manner)
    game.play("attack B")
    say(game, "A", "offer truce C")
    assert answers(game, "C", "pact") == {f"{answer} truce A"}


def test_it_backs_an_ally_who_is_ahead_unless_it_is_treacherous():
    game = in_truce()
    game.edit("life C 10")
    game.edit("prestige B 2")
    game.play("attack C")
    assert answers(game, "B", "vote") == {"vote attacker"}
    assert answers(game, "B", "vote", loyalty=0) == {"vote defender"}
    assert len(answers(game, "B", "vote", loyalty=0.5)) == 2


@pytest.mark.parametrize("temper", [{"loyalty": 1.5}, {"loyalty": "high"}, {"grudge": -1}])
def test_a_bad_temper_is_refused_by_name(temper):
    with pytest.raises(tb.TablebookError, match=next(iter(temper))):
        tb.Negotiator(**temper)


@pytest.mark.parametrize("bot", ["trusting", tb.Negotiator()])
def test_a_game_without_pacts_refuses_it(bot):
    with pytest.raises(tb.TablebookError, match="has no pacts"):
        tb.new_game("moonlit", 4).run(bot)
