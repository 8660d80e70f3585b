"""Secrets that are not cards: drawn again if declared, and named if not."""

import pickle
from random import Random

import pytest

import tablebook as tb
from tablebook.engine import EVERYONE, EYES, Ask, Card, Rules, ask_sealed, subject
from tablebook_rules.bots.hints import hint, win_chances
from tests.kuhn import Kuhn
from tests.rules.engine.games import played

DIE = range(1, 7)
GUESSES = [f"guess {n}" for n in DIE]


class Guess(Rules):
    """B rolls in secret, and A has one guess. The secret is not declared."""

    id = "guess"
    players = 2
    rulebook = "## G1 Guessing\nGuess the die."

    def set_up(self, table):
        table.code = yield from table.roll("B")
        table.confide("B", {"code": table.code}, "G1", "rolled")

    def take_turn(self, table):
        table.begin_turn("A", "G1")
        yield from self.guess(table, lambda: table.code)

    def guess(self, table, code):
        guess = int(subject((yield Ask("A", "guess", GUESSES, "G1"))))
        winner = "A" if guess == code() else "B"
        table.finish([winner], {winner: 1}, "guessed", "G1")


class Untold(Guess):
    def set_up(self, table):
        table.code = int((yield from table.pick("123456")))


class Chosen(Guess):
    def set_up(self, table):
        table.code = int(subject((yield Ask("B", "hide", [f"hide {n}" for n in DIE], "G1"))))


class Sealed(Guess):
    def set_up(self, table):
        answers = yield from ask_sealed(table, "BA", "hide", lambda *_: list("123456"), "G1")
        table.code = int(answers["B"][0])


class Late(Guess):
    """The guess comes several snapshots after the roll."""

    def take_turn(self, table):
        if table.turn_number == 201:
            yield from super().take_turn(table)
        table.begin_turn("B", "G1")
        yield Ask("B", "wait", ["wait"], "G1")


class Local(Guess):
    def set_up(self, table):
        pass

    def take_turn(self, table):
        code = yield from table.roll("B")
        yield from self.guess(table, lambda: code)


class Copied(Guess):
    def set_up(self, table):
        table.die = table.secret((yield from table.roll("B")), DIE, EYES["B"])
        yield Ask("A", "wait", ["wait"], "G1")
        table.code = table.die.value


class Loose(Guess):
    """The cards lie in no zone, so no redeal reaches them."""

    def set_up(self, table):
        table.pile = [Card(str(n)) for n in DIE]
        table.shuffle(table.pile)

    def take_turn(self, table):
        yield from self.guess(table, lambda: int(table.pile[-1].face))


class Declared(Guess):
    def set_up(self, table):
        die = yield from table.roll("B")
        table.code = table.secret(die, DIE, seen_by=EYES["B"])
        table.confide("B", {"code": die}, "G1", "rolled")

    def take_turn(self, table):
        yield from self.guess(table, lambda: table.code.value)


class Redealt(Guess):
    def redeal(self, table, eyes, rng):
        if not eyes & (EYES["B"] | EYES[tb.REFEREE]):
            table.code = rng.choice(DIE)


class Hinted(Declared):
    """A is told in private whether the code is over 3, and then all are shown it."""

    def take_turn(self, table):
        yield Ask("A", "ask", ["ask"], "G1")
        high = table.code.tell(lambda code: code > 3, seen_by=EYES["A"])
        table.confide("A", {"high": high}, "G1", "told")
        yield Ask("A", "show", ["show"], "G1")
        table.code.known = EVERYONE
        table.announce("G1", "shown", code=table.code.value)
        yield from super().take_turn(table)


class Announced(Guess):
    def set_up(self, table):
        table.code = yield from table.roll("B")
        table.announce("G1", "rolled", code=table.code)


class ShownLater(Guess):
    def set_up(self, table):
        yield from super().set_up(table)
        yield Ask("B", "show", ["show"], "G1")
        table.announce("G1", "shown", code=table.code)


class Spent(Guess):
    """Only what came of the die is told, and the variable that holds it is never read again."""

    def set_up(self, table):
        pass

    def take_turn(self, table):
        die = yield from table.roll("B")
        table.code = 1 if die > 3 else 2
        table.announce("G1", "rolled", code=table.code)
        yield from super().take_turn(table)


class TwoQuestions(Guess):
    def set_up(self, table):
        table.code = int((yield Ask("B", "code", list("123456"), "G1")))
        yield Ask("B", "sure", ["yes"], "G1")
        table.announce("G1", "chose", code=table.code)


class Strengths(Kuhn):
    def set_up(self, table):
        super().set_up(table)
        table.held = {seat: hand[0].face for seat, hand in table.hands.items()}


def at_the_guess(rules, seed=1, **how):
    game = tb.new_game(rules, seed=seed, **how)
    while game.question.kind != "guess":
        game.play(game.question.choices[0])
    return game


UNDECLARED = [
    *[(game, r"table\.code") for game in (Guess, Untold, Chosen, Sealed, Late, Copied)],
    (Loose, r"table\.pile"),
    (Local, "take_turn: code"),
]


@pytest.mark.parametrize(("rules", "name"), UNDECLARED)
@pytest.mark.parametrize("how", [{}, {"record": False}, {"dice": "typed"}])
def test_all_that_samples_stops_and_names_an_undeclared_secret(rules, name, how):
    game = at_the_guess(rules(), **how)
    for peek in (
        lambda: game.run({"A": "search"}),
        lambda: game.sample("A"),
        lambda: game.copy().sample("A"),
        lambda: hint(game.view("A"), Random(0)),
        lambda: win_chances(game),
    ):
        with pytest.raises(tb.TablebookError, match=name):
            peek()
    assert game.sample(tb.REFEREE).question == game.question
    assert game.run("random").winners


@pytest.mark.parametrize(("rules", "name"), [*UNDECLARED, (Strengths, r"table\.held\['.'\]")])
def test_check_game_names_it(rules, name):
    with pytest.raises(tb.ConformanceError, match=name) as caught:
        tb.check_game(rules(), games=3)
    assert caught.value.check == "secrets"


def test_what_was_found_for_one_line_of_play_is_not_taken_for_another():
    class Either(Guess):
        def set_up(self, table):
            yield from super().set_up(table)
            if (yield Ask("A", "look", ["yes", "no"], "G1")) == "yes":
                table.announce("G1", "shown", code=table.code)

    game = tb.new_game(Either(), seed=1)
    game.play("yes")
    assert game.sample("A")._run.table.code == game._run.table.code
    game.undo()
    game.play("no")
    with pytest.raises(tb.TablebookError, match=r"table\.code"):
        game.sample("A")


def test_a_saved_game_and_an_undone_one_are_searched_too():
    game = at_the_guess(ShownLater())
    assert game.sample("A")._run.table.code == game._run.table.code
    game.undo()
    for each in game, game.record().branch():
        with pytest.raises(tb.TablebookError, match=r"table\.code"):
            each.sample("A")


@pytest.mark.parametrize("rules", [Declared, Redealt, Hinted, Announced, Spent, TwoQuestions])
def test_fair_games_pass(rules):
    assert tb.check_game(rules(), games=10).games == 10


def wins(rules, games=60):
    results = [at_the_guess(rules, seed).run({"A": "search"}) for seed in range(games)]
    return [result.winners for result in results].count(["A"])


@pytest.mark.parametrize("rules", [Declared, Redealt])
def test_the_search_guesses_no_better_than_chance(rules):
    # One in six is 10, and 20 is over three standard deviations more.
    assert 0 < wins(rules()) <= 20


@pytest.mark.parametrize("rules", [Hinted, Announced, Spent, TwoQuestions])
def test_the_search_uses_what_all_were_shown(rules):
    assert wins(rules(), 10) >= 4


def codes(game, viewer):
    return {game.sample(viewer, seed)._run.table.code.value for seed in range(80)}


def test_samples_keep_to_what_each_viewer_has_learned():
    game = tb.new_game(Hinted(), dice=[5])
    assert (codes(game, "A"), codes(game, "B")) == (set(DIE), {5})
    game.play("ask")
    for each in game, pickle.loads(pickle.dumps(game)):
        assert (codes(each, "A"), codes(each, tb.SPECTATOR)) == ({4, 5, 6}, set(DIE))
    game.play("show")
    assert codes(game, "A") == codes(game, tb.SPECTATOR) == {5}
    game.undo()
    assert codes(game, "A") == {4, 5, 6}


def test_a_sample_does_not_depend_on_the_true_value():
    games = [tb.new_game(Declared(), dice=[die]) for die in DIE]
    assert len({game.sample("A", 7)._run.table.code.value for game in games}) == 1


def test_slips_with_a_secret_get_advice():
    table = played(0)._run.table
    with pytest.raises(tb.TablebookError, match="7 is not among"):
        table.secret(7, DIE)
    with pytest.raises(tb.TablebookError, match=r"Use its \.value"):
        assert table.secret(3, DIE) == 3
