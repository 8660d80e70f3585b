"""Each conformance check can fail: games, and engines, that are broken on purpose."""

import itertools
from weakref import WeakKeyDictionary

import pytest

import tablebook as tb
from tablebook_rules.conformance import ConformanceError, check_game
from tablebook_rules.engine.core.clues import deal_again
from tablebook_rules.engine.core.questions import Ask
from tablebook_rules.engine.core.seats import EVERYONE
from tablebook_rules.engine.play.game import Game
from tablebook_rules.engine.records import checks as rerun
from tablebook_rules.engine.records import recorder
from tablebook_rules.engine.text.errors import Reason
from tablebook_rules.engine.text.language import speaking
from tests.rules.toy import PRIVATE, PUBLIC, Toy


def failure(rules):
    with pytest.raises(ConformanceError) as caught:
        check_game(rules, games=30, inspect=4)
    return caught.value


def toy_with(**parts):
    return type("Broken", (Toy,), parts)()


def before_rolling(act):
    """A toy that does something more in each turn."""

    def roll(self, table, seat):
        yield from act(table, seat) or ()
        yield from Toy.roll(self, table, seat)

    return toy_with(roll=roll)


def lose_a_card(table, seat):
    table.deck.pop()


def double_a_card(table, seat):
    table.deck[0] = table.deck[1]


def offer_nothing(table, seat):
    yield Ask(seat, "nothing", [], "T2")


def offer_a_trap(table, seat):
    if (yield Ask(seat, "door", ["left", "right"], "T2")) == "right":
        raise KeyError("right")


def tell_the_top_card(table, seat):
    table.announce("T2", "peeked", card=table.deck[-1].face)


def ask_only_those_with_an_ant(table, seat):
    if any(card.face == "ant" for card in table.hands[seat]):
        yield Ask(seat, "ant", ["yes", "no"], "T2")


def score_only_when_heard(table, seat):
    table.scores[seat] += table.listener is not None


def tell_the_deal(self, table):
    Toy.set_up(self, table)
    table.announce("T1", "dealt", card=table.hands["A"][0].face)


def tell_the_time(self, table, clock=itertools.count()):  # noqa: B008
    Toy.set_up(self, table)
    table.announce("T1", "began", at=next(clock))


BONUSES = WeakKeyDictionary()


def keep_a_bonus_off_the_table(self, table):
    Toy.set_up(self, table)
    BONUSES[table] = 1


def score_with_the_bonus(self, table, seat):
    yield from Toy.roll(self, table, seat)
    table.scores[seat] += BONUSES.get(table, 0)


def explain_from_the_table(self, view, choice):
    return Reason("T3", f"The top card is {view._now().table.deck[-1].face}.")


def redeal_the_deck_alone(self, table, eyes, rng):
    rng.shuffle(table.deck)


def redeal_seen_cards_too(self, table, eyes, rng):
    deal_again(table.cards(), [], 0, rng)


def redeal_in_sorted_order(self, table, eyes, rng):
    unseen = [card for card in table.cards() if not card.known & eyes]
    for card, face in zip(unseen, sorted(card.face for card in unseen), strict=True):
        card.face = face


def count_votes(table):
    return sum(map(len, (table.sealed or {}).values()))


BROKEN = {
    "lost card": (before_rolling(lose_a_card), "cards", "missing"),
    "doubled card": (before_rolling(double_a_card), "cards", "two places"),
    "no choices": (before_rolling(offer_nothing), "questions", "no choices"),
    "trap": (before_rolling(offer_a_trap), "choices play", "KeyError"),
    "no rule": (
        toy_with(explain=lambda *_: Reason("", "No.")),
        "illegal choices",
        "without a rule",
    ),
    "set in a view": (toy_with(public_parts={"x": lambda t: {1}}), "json", "not ready"),
    "tuple in a view": (toy_with(public_parts={"x": lambda t: (1,)}), "json", "changed by JSON"),
    "global state": (toy_with(set_up=tell_the_time), "secrets|repeatable|copy", ""),
    "state that a copy loses": (
        toy_with(set_up=keep_a_bonus_off_the_table, roll=score_with_the_bonus),
        "copy|save and load",
        "differs",
    ),
    "leaky view": (
        toy_with(private_parts=PRIVATE | {"deck": lambda t, _: t.deck.seen(EVERYONE)}),
        "secrets",
        "view.deck",
    ),
    "leaky deal": (toy_with(set_up=tell_the_deal), "secrets", "two deals"),
    "leaky event": (before_rolling(tell_the_top_card), "secrets", "events"),
    "leaky question": (before_rolling(ask_only_those_with_an_ant), "secrets", "can tell apart"),
    "leaky error": (toy_with(explain=explain_from_the_table), "secrets", "errors"),
    "leaky vote": (
        toy_with(public_parts=PUBLIC | {"cast": count_votes}),
        "sealed answers",
        "changed",
    ),
    "true sample": (toy_with(redeal=lambda *_: None), "samples vary", "never differed"),
    "constant sample": (toy_with(redeal=redeal_in_sorted_order), "samples vary", "never differed"),
    "half-true sample": (toy_with(redeal=redeal_the_deck_alone), "samples", "true secrets"),
    "wild sample": (toy_with(redeal=redeal_seen_cards_too), "secrets|samples", "view"),
    "listening matters": (before_rolling(score_only_when_heard), "copy|save and load", "differs"),
}


def test_the_sound_toy_passes():
    report = check_game(Toy(), games=30, inspect=4)
    assert set(report.inspected) == {"order", "bin", "vote", "the end"}
    assert repr(report).startswith("Every check passed. Games played: 30.")


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_game_fails(name):
    rules, checks, cause = BROKEN[name]
    error = failure(rules)
    assert error.check in checks.split("|"), error
    assert cause in str(error)


def test_a_fault_is_told_in_chinese_under_the_same_check():
    with speaking("zh"):
        error = failure(BROKEN["leaky deal"][0])
    assert error.check == "secrets"
    assert "未通过" in str(error)
    assert "两种发牌" in str(error)


def test_a_game_may_declare_what_its_rules_reveal():
    rules = before_rolling(tell_the_top_card)
    rules.revealing_events = ("peeked",)
    assert check_game(rules, games=10).games == 10


def test_a_game_that_never_ends(monkeypatch):
    monkeypatch.setattr("tablebook_rules.conformance.sampling.STEP_LIMIT", 5)
    assert "does not end" in str(failure(Toy()))


def test_the_error_says_how_to_see_the_fault():
    rules = before_rolling(offer_a_trap)
    with pytest.raises(ConformanceError) as caught:
        check_game(rules, players=3, seed=40)
    error = caught.value
    assert f"'choices play' (3 players, seed {error.seed}, step {error.step})" in str(error)
    game = tb.new_game(rules, players=3, seed=error.seed)
    for choice in error.choices[:-1]:
        game.play(choice)
    with pytest.raises(KeyError):
        game.play(error.choices[-1])


def sample_with_a_past(self, viewer, seed=None, real=Game.sample):
    sample = real(self, viewer, seed)
    head = sample._history.head
    head.parent = type(head)(None, 0, None, None, [], [], head.after)
    return sample


def deaf_without_history(self, run, real=Game._take_over):
    real(self, run)
    if self._history is None:
        run.table.listener = None


@pytest.mark.parametrize(
    ("owner", "name", "fake", "check"),
    [
        (Game, "redo", lambda self: None, "undo"),
        (
            Game,
            "_legal",
            lambda self, c: c if c in self.question.choices else "no",
            "illegal choices",
        ),
        (Game, "sample", sample_with_a_past, "samples"),
        (Game, "_take_over", deaf_without_history, "record=False"),
        (
            recorder,
            "shared",
            lambda a, b, real=recorder.shared: [] if a["A"] else real(a, b),
            "save and load",
        ),
        (rerun, "_state_fault", lambda *_: "it differs", "save and load"),
    ],
)
def test_a_broken_engine_fails(monkeypatch, owner, name, fake, check):
    monkeypatch.setattr(owner, name, fake)
    assert failure(Toy()).check == check


@pytest.mark.parametrize("wrong", [{"games": 0}, {"players": 9}, {"players": []}, {"saved": "3"}])
def test_impossible_arguments(wrong):
    with pytest.raises(tb.BadOption):
        check_game(Toy(), **wrong)
