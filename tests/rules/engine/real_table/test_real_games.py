"""Games entered from notes. Bot games stand in for real ones: only what all saw is written."""

import re
from itertools import groupby
from random import Random

import pytest

import tablebook as tb
from tablebook.engine import Ask, Rules
from tablebook_rules.bots import make_bot
from tablebook_rules.bots.hints import hint, win_chances
from tablebook_rules.engine.core.chance import Chance
from tablebook_rules.engine.core.seats import PUBLIC
from tablebook_rules.engine.core.tabletop import Tabletop
from tablebook_rules.library import find_rules

RING = "ring 2 3 4 5 6 7 8 9 10 11 12\n"
# A has 2 votes, from the Lair, and B has 1, in a Swamp.
BATTLE = RING + "roll 1 1\nroll 1 2\nB: attack A\nB: vote attacker\nA: vote defender\n"
OWN_CARD = ("drop", "offer", "give", "swap", "keep")


def watch(monkeypatch, name, players, seed, options):
    """A bot game, and the notes of an onlooker."""
    lines = []
    die, pick = Chance.die, Tabletop.pick

    def rolled(chance):
        lines.append(f"roll {(value := die(chance))}")
        return value

    def picked(table, *facts, **about):
        lines.append(f"pick {(value := (yield from pick(table, *facts, **about)))}")
        return value

    def heard(event):
        data = event.data
        if event.kind == "ring_laid":
            lines.append("ring " + ", ".join(map(str, data["ring"])))
        elif event.kind == "showed" and name == "dragon":
            lines.extend(f"card {face}" for face in data["cards"])
        elif event.kind in ("hunted", "revealed"):
            lines.append(data.get("prey") or f"card {data['identity']}")
        elif event.kind == "exploded":
            lines.append("card landmine")
        elif event.kind in ("met", "turned_up"):
            lines.append(f"card {data['card']}")

    with monkeypatch.context() as patch:
        patch.setattr(Chance, "die", rolled)
        patch.setattr(Chance, "dice", lambda chance, count: [chance.die() for _ in range(count)])
        patch.setattr(Tabletop, "pick", picked)
        game = tb.new_game(name, players, seed=seed, options=options, record=False, listener=heard)
        bot, rng, choices = make_bot("heuristic", find_rules(name)), Random(seed), []
        while question := game.question:
            choices.append(choice := bot.choose(game.view(question.seat), rng))
            if line := written(game._run.table, question, choice):
                lines.append(f"{question.actor}: {line}")
            game.play(choice)
    whole = tb.new_game(name, players, seed=seed, options=options)
    for choice in choices:
        whole.play(choice)
    return whole, "\n".join(lines)


def written(table, question, choice):
    verb, *rest = choice.split()
    if choice in ("accept", "pass", "done") or verb == "identity":
        return None
    if question.kind in ("duel", "challenge") and choice == "no":
        return None
    if choice in ("yes", "no"):
        return f"{question.kind} {choice}"
    if verb in ("pickup", "request") and rest != ["nothing"]:
        seat = question.about.get("partner")
        cards = (
            table.players[seat].items
            if seat
            else table.ground[table.players[question.actor].square]
        )
        card = cards[int(rest[0].rpartition("#")[2]) - 1]
        return f"{verb} {card.seen(PUBLIC) or '?'}"
    if verb == "look" and "#" in choice:
        return re.sub(r"#\d+", "#?", choice)
    if verb == "deploy":
        return "deploy ?"
    if verb in OWN_CARD and rest[0] != "nothing" and rest[-1] != "up":
        held = table.drawn if verb == "keep" else table.players[question.actor].items
        if not any(card.face == rest[0] and card.known & PUBLIC for card in held):
            return " ".join([verb, "?", *rest[1:]])
    return choice


def story(game):
    """The public events, less the order of cards in a hand, and the hands of the dead."""
    told = []
    for kind, run in groupby(game.events(), lambda event: event.kind):
        facts = [
            re.sub(r"#\d+", "", str(e.data | {"cards": []} if kind == "died" else e.data))
            for e in run
        ]
        if kind != "noted":
            told += [(kind, fact) for fact in (sorted(facts) if kind == "dropped" else facts)]
    return told


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", ["dragon", "moonlit"])
def test_an_onlookers_notes_give_the_same_story_and_result(monkeypatch, name, seed):
    real, notes = watch(monkeypatch, name, 3, seed, None)
    entered = tb.enter(name, notes, players=3)
    assert entered.fault is None
    assert story(entered.game) == story(real)
    assert entered.game.result == real.result


@pytest.mark.parametrize("name", ["dragon", "moonlit"])
def test_bots_and_samples_cope_with_unknown_cards(name):
    game, rng = tb.new_game(name, 3, seed=1, dice="typed"), Random(1)
    bot = make_bot("heuristic", find_rules(name))
    while (question := game.question) and game.steps < 400:
        if game.steps % 40 == 39:
            sample = game.sample(rng.choice([*game.seats, tb.REFEREE]), seed=1)
            assert "'?'" not in str(sample.copy().view(tb.REFEREE)["secrets"])
            assert sample.run("heuristic")
        asked = question.seat == tb.REFEREE
        game.play(
            rng.choice(question.choices) if asked else bot.choose(game.view(question.seat), rng)
        )
    assert game.record().check() is None


def test_the_result_is_an_ordinary_saved_game_whose_unnoted_cards_stay_unknown(tmp_path):
    entered = tb.enter("dragon", BATTLE + "B: deploy ?\nA: deploy Red Dragon\nlead 隐士", 2)
    assert entered.fault is None
    record = tb.load(entered.game.save(tmp_path / "night.jsonl"))
    last = record.view(len(record), tb.REFEREE)
    assert last["seats"]["B"]["hand"] == ["?"] * 5
    assert last["battle"]["sides"]["attacker"]["duelling"] == "hermit"
    assert record.check() is None
    game = record.branch(len(record))
    assert [choice for choice, _ in hint(game.view("A"), Random(0), 4)] == ["answer red-dragon"]
    assert sum(win_chances(game, rollouts=2).values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("more", "rule", "words"),
    [
        ("B: deploy infantry-3", "D14", "Swamp"),
        ("B: deploy ? ?", "D14", "no more cards"),
        ("B: deploy ?; A: deploy hermit; lead infantry 3", "D14", "cannot be"),
        ("note A mage-1 mage-1; B: deploy mage-1", "D1", "accounted for"),
        ("B: deploy hermti", "D1", "Did you mean 'hermit'"),
        ("note A unicorn", "", "no card 'unicorn'"),
    ],
)
def test_a_line_against_the_rules_is_flagged_and_no_text_is_lost(more, rule, words):
    text = f"{BATTLE}{more}\nroll 6 6"
    entered = tb.enter("dragon", text, 2)
    assert (entered.fault.line, entered.fault.rule, entered.text) == (7, rule, text)
    assert words in entered.fault.reason


def test_the_referee_puts_the_position_right_and_goes_on():
    # The Lair and the Market are five steps apart, and B is short of a life.
    notes = RING + "roll 1 1\nroll 3 4; discard ?\n{}\nattack A\nvote attacker defender"
    options = {"life": 4}
    fault = tb.enter("dragon", notes.format(""), 2, options=options).fault
    assert (fault.line, fault.rule) == (5, "D3")
    mended = tb.enter("dragon", notes.format("edit life B 5"), 2, options=options)
    assert mended.fault is None
    assert mended.game.question.kind == "deploy"


def test_a_seat_prefix_is_checked():
    fault = tb.enter("dragon", RING + "B: roll 1 1", 2).fault
    assert (fault.line, fault.rule) == (2, "D11")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_notes_are_read_as_editors_save_them(tmp_path, encoding):
    path = tmp_path / "notes.txt"
    path.write_bytes((RING + "Ａ：ROLL ３，５ # 火山\r\nok").encode(encoding))
    assert tb.enter("dragon", str(path), 2).game.view()["seats"]["A"]["life"] == 4


def test_a_game_with_no_habits_takes_a_list_of_any_choice():
    class Ballot(Rules):
        id = "ballot"
        players = 2

        def take_turn(self, table):
            votes = {}
            for seat in table.seats:
                votes[seat] = yield Ask(seat, "vote", ["vote red", "vote blue"])
            table.finish([seat for seat in votes if votes[seat] == "vote blue"], {}, "counted")

    assert tb.enter(Ballot(), "A: vote red blue").game.result.winners == ["B"]
    assert tb.enter(Ballot(), "vote red green").fault.line == 1
