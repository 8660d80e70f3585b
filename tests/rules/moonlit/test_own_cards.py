"""A designer's own cards: in games, saved games and studies, and every mistake named."""

import inspect
import json
import pickle
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from typing import ClassVar

import pytest

import tablebook as tb
from tablebook import moonlit
from tablebook.moonlit import (
    Character,
    Condition,
    Encounter,
    Identity,
    Item,
    Scenario,
    duel,
    heal,
    lose_hp,
    roll,
    set_condition,
)
from tablebook.playtest.report.document import write_up
from tablebook_rules.library import find_rules
from tablebook_rules.moonlit import toolkit
from tablebook_rules.moonlit.cards import BUILT_IN
from tablebook_rules.moonlit.proofreading import KINDS, hooks_of, kind_of
from tablebook_rules.moonlit.state import Table


class MatchGirl(Character):
    """Pay {price} HP to burn each neighbour for {loss}."""

    author = "Tablebook"
    attack, speed, hp = 3, 5, 6
    price, loss = 1, 2
    says: ClassVar = {"burned": "{seat} strikes a match."}

    def skill(self, table, me):
        table.announce(self.id, "burned", seat=me.seat)
        for other in table.beside(me):
            yield from lose_hp(table, other, self.loss, self.id)
        yield from lose_hp(table, me, self.price, self.id)


def facing(card, **more):
    seats = {
        "A": {"character": card.id, "identity": "noble", "square": "c4"},
        "B": {"character": "mulan", "identity": "police", "square": "c5"},
    }
    return tb.new_game("moonlit", position={"seats": seats}, cards=[card], seed=1, **more)


def lives(game):
    return [seat["hp"] for seat in game.view()["seats"].values()]


def hero(kind=Character, **parts):
    return type("Hero", (kind,), parts)


def test_a_card_fills_a_blank_and_its_numbers_are_options():
    game = facing(MatchGirl, options={"characters.match-girl.loss": 3})
    game.play("skill")
    assert lives(game) == [6 - 1, 8 - 3]
    assert "A strikes a match." in map(str, game.events())


def test_a_card_is_marked_as_its_authors():
    rule = tb.rulebook("moonlit", cards=[MatchGirl])["match-girl"]
    assert rule.text.startswith("Pay 1 HP to burn each neighbour for 2.")
    assert "by Tablebook, and is not the designer's" in rule.text
    unsigned = hero(id="mulan")
    assert "by Anonymous" in tb.rule_text("moonlit", "mulan", cards=[unsigned])
    assert unsigned.author == ""
    shown = repr(tb.gallery("moonlit", "new", cards=[MatchGirl]))
    assert shown == "Match Girl: Pay 1 HP to burn each neighbour for 2."


def test_a_card_never_leaks_and_a_new_class_replaces_it():
    first, second = facing(hero(hp=5)), facing(hero(hp=9))
    assert (lives(first), lives(second)) == ([5, 8], [9, 8])
    facing(MatchGirl)
    plain = tb.new_game("moonlit", 2)
    assert plain.view()["cards"]["match-girl"] == {"group": "characters", "blank": True}
    assert "hero" not in plain.view()["cards"]
    assert type(plain._run.table) is Table


def test_a_saved_game_opens_without_the_class_and_runs_with_it(tmp_path):
    game = facing(MatchGirl)
    game.play("skill")
    path = game.save(tmp_path / "game.jsonl")
    record = tb.load(path)
    assert "A strikes a match." in map(str, record.events())
    assert "Pay 1 HP" in record.view(1, "A").words.rule("match-girl").text
    with pytest.raises(tb.TablebookError, match=r"match-girl.*cards="):
        record.branch(1)
    assert lives(tb.load(path, cards=[MatchGirl, hero(Item)]).branch(1)) == [5, 6]


def test_a_replaced_cards_numbers_are_no_house_rule_in_a_saved_game(tmp_path):
    seats = {"A": {"character": "mulan", "identity": "noble", "square": "c4"}}
    seats["B"] = {"character": "alice", "identity": "police", "square": "f5"}
    game = tb.new_game("moonlit", position={"seats": seats}, cards=[hero(id="mulan", attack=3)])
    text = tb.load(game.save(tmp_path / "game.jsonl")).view(0, "A").words.rule("mulan").text
    assert "Attack 3" in text
    assert "House rule" not in text


def test_a_card_that_only_changes_a_stat_counts_as_in_play():
    card = hero(stat=lambda self, table, me, value, name: value + 1)
    position, options = facing(card)._start.position, {"max_rounds": 1}
    usual = {"games": 1, "jobs": 1, "progress": False}
    study = tb.simulate("moonlit", position=position, options=options, cards=[card], **usual)
    assert study.frequency("card")["rate"]["hero"] == 1


class Sick(Condition):
    def turn_starts(self, table, me):
        yield from lose_hp(table, me, 1, self.card.id)


class Plague(Scenario):
    slot, brings = (2, 1), [Sick]

    def begin(self, table):
        set_condition(table, table.players["A"], "sick")


def test_a_scenario_brings_a_condition():
    seats = {"A": {"character": "mulan", "identity": "noble", "square": "c4"}}
    seats["B"] = {"character": "alice", "identity": "police", "square": "f5"}
    position = {"scenario": "plague", "seats": seats}
    assert lives(tb.new_game("moonlit", position=position, cards=[Plague])) == [7, 4]


def nothing(self, table, me):
    pass


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        (int, "'int' is not a card"),
        (Character, "not a card"),
        (Sick, "brings"),
        (MatchGirl(), "without brackets"),
        (hero(id="dagger"), "taken by one of the items"),
        (hero(id="tree"), "already means something"),
        (hero(id="Two Words"), "cannot be an id"),
        (hero(Scenario, slot=(1, 1)), "taken by 'eruption'"),
        (hero(Scenario, slot=(7, 1)), "from 1 to 6"),
        (hero(Scenario), "slot must be"),
        (hero(turn_start=nothing), "Did you mean 'turn_starts'"),
        (hero(Identity, skill=nothing), "no Identity hook 'skill'"),
        (hero(atack=3), "Did you mean 'attack'"),
        (hero(hit=nothing), r"def hit\(self, table, me, victim\)"),
        (hero(skill=lambda self, me, table: None), "wrong order"),
        (hero(steps=3), "steps is a hook"),
        (hero(steps=lambda self, table, me, steps: (yield)), "cannot `yield`"),
        (hero(hp=0), "hp must be from 1 to 99"),
        (hero(attack=2.5), "attack must be a whole number"),
        (hero(Item, cost="actoin"), "Did you mean 'action'"),
        (hero(text="Lose {los}.", loss=1), "Did you mean 'loss'"),
        (hero(says={"died": "Gone."}), "already has words for 'died'"),
    ],
)
def test_a_bad_definition_is_refused_when_the_game_is_made(card, cause):
    with pytest.raises(tb.TablebookError, match=cause):
        tb.new_game("moonlit", 2, cards=[card])


def test_two_cards_cannot_share_an_id():
    with pytest.raises(tb.TablebookError, match="two of the cards"):
        tb.new_game("moonlit", 2, cards=[hero(), hero()])


def asks(*question, **about):
    return lambda self, table, me: (yield table.ask(me, *question, self.id, **about))


def forgets(self, table, me):
    lose_hp(table, me, 1, self.id)


def forgets_to_ask(self, table, me):
    table.ask(me, "which", ["one"], self.id)


def loops(self, table, me):
    while True:
        yield from roll(table, me, self.id)


def half_done(self, table, me):
    yield from lose_hp(table, me, 2, self.id)
    yield from roll(table, me, self.id)
    return 1 / 0


@pytest.mark.parametrize("record", [True, False])
@pytest.mark.parametrize(
    ("skill", "cause"),
    [
        (half_done, r"line \d+: ZeroDivisionError"),
        (forgets, "lose_hp.*`yield from`"),
        (forgets_to_ask, "Write `yield` before"),
        (lambda self, table, me: roll(table, me, self.id) > 3, "roll.*`yield from`"),
        (lambda self, table, me: table.confirm(me, "q", self.id) and None, "confirm.*`yield from`"),
        (lambda self, table, me: (yield duel(table, me, me)), "duel.*`yield from`"),
        (lambda self, table, me: (yield 3), "not a question"),
        (asks("which", []), "no choices"),
        (asks("which", [1, 2]), "must all be text"),
        (asks("which", ["one"], who={1}), "cannot be saved"),
        (lambda self, table, me: table.announce(self.id, "x", who=me), "cannot be saved"),
        (lambda self, table, me: set_condition(table, me, "dizzy"), "no condition 'dizzy'"),
        (lambda self, table, me: setattr(self, "uses", 1), "cannot keep self.uses"),
        (loops, "without end"),
    ],
)
def test_a_mistake_in_play_names_the_card_and_changes_nothing(skill, cause, record):
    game = facing(hero(skill=skill), record=record)
    before = game.view(tb.REFEREE).to_dict()
    with pytest.raises(tb.TablebookError, match=f"'hero', in its hook skill.*{cause}"):
        game.play("skill")
    assert game.view(tb.REFEREE).to_dict() == before
    game.play("end")


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"steps": lambda self, table, me, steps: None}, "steps: it returns nothing"),
        ({"steps": lambda self, table, me, steps: steps / 2}, "must return a whole number"),
        ({"routes": lambda self, table, me, routes, steps: []}, "must return routes"),
        (
            {"steps": lambda self, table, me, steps: table.adjust(me, "steps", steps)},
            "steps.*again and again",
        ),
    ],
)
def test_a_bad_value_is_named(parts, cause):
    with pytest.raises(tb.TablebookError, match=f"'hero', in its hook.*{cause}"):
        facing(hero(**parts)).play("move")


def test_an_endless_chain_of_triggers_is_stopped():
    def any_check(self, table, me, check):
        yield from moonlit.check(table, me, self.id)

    game = facing(hero(any_check=any_check))
    with pytest.raises(tb.TablebookError, match=r"'hero', in its hook any_check.*without end"):
        game.play("attack B")
    assert lives(game) == [4, 8]


class Tonic(Item):
    copies, one_use = 20, True

    def use(self, table, me, card):
        heal(table, me, self.id)


class Whistler(Identity):
    def choices(self, table, me, choices):
        return choices if table.has_done(me, self.id) else [*choices, "whistle"]

    def perform(self, table, me, choice):
        if choice == "whistle":
            table.first_time(me, self.id)
            table.announce(self.id, "whistled", seat=me.seat)

    def hurt_odds(self, table, me, odds):
        return odds * Fraction(1)


class Well(Encounter):
    copies = 20

    def happen(self, table, me, card):
        if (yield from table.confirm(me, "drink", self.id)):
            table.announce(self.id, "drank", seat=me.seat)


def test_the_heuristic_bot_drafts_and_tries_every_kind_of_card():
    cards = [MatchGirl, Tonic, Whistler, Well]
    study = tb.simulate("moonlit", 4, 12, cards=cards, jobs=1, progress=False)
    assert not study.games["error"].any()
    assert "match-girl" in set(study.seats["character"])
    assert all(study.frequency("card")["rate"][[card.id for card in cards]] > 0)


def test_the_search_bot_wins_with_a_new_skill():
    game = facing(MatchGirl, options={"characters.match-girl.loss": 8})
    assert game.run({"A": "search"}).winners == ["A"]


def test_bots_play_on_when_every_built_in_card_is_replaced():
    def bare(card):
        parts = {"use": lambda self, table, me, card: None} if card.group == "items" else {}
        return hero(kind_of(card), id=card.id, **parts)

    cards = [bare(card) for card in BUILT_IN]
    study = tb.simulate("moonlit", 4, 4, cards=cards, jobs=1, progress=False)
    assert list(study.games["error"]) == [""] * 4


def test_a_saved_study_keeps_the_cards_words_and_wants_the_class_to_replay(tmp_path):
    options = {"characters.match-girl.hp": 7, "max_rounds": 2}
    study = tb.simulate("moonlit", 2, 2, options=options, cards=[MatchGirl], jobs=1, progress=False)
    path = study.save(tmp_path / "study.zip")
    opened = tb.load_study(path)
    assert "Match Girl (By Tablebook)" in write_up(opened).html()
    with pytest.raises(tb.TablebookError, match=r"match-girl.*cards="):
        opened.record(0)
    assert len(tb.load_study(path, cards=[MatchGirl]).record(0)) == study.games["steps"][0]


def test_what_if_studies_take_cards():
    usual = {"players": 2, "games": 1, "jobs": 1, "progress": False, "cards": [MatchGirl]}
    option = "characters.match-girl.hp"
    tb.compare("moonlit", {}, {option: 7}, **usual)
    for study in tb.sweep, tb.balance:
        with pytest.raises(tb.BadOption, match=f"Did you mean '.*{option[-2:]}'"):
            study("moonlit", {f"{option}p": [3]}, **usual)


def test_the_lobby_starts_and_resumes_games_with_the_cards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = facing(MatchGirl).save(tmp_path / "game.jsonl")
    lobby = tb.Lobby("moonlit", 2, cards=[MatchGirl])
    assert lobby._preview.view()["cards"]["match-girl"]["author"] == "Tablebook"
    lobby._opener._path.value = str(path)
    lobby._opener._open_path()
    assert "skill" in lobby.table.game.question.choices


def test_the_definition_pickles():
    rules = pickle.loads(pickle.dumps(find_rules("moonlit", [MatchGirl])))
    assert rules.own_cards()["match-girl"]["numbers"]["loss"] == 2


IN_MAIN = """
import json
import tablebook as tb
from tablebook.moonlit import Identity, lose_hp

class Leper(Identity):
    hp = 9
    def turn_starts(self, table, me):
        yield from lose_hp(table, me, 1, self.id)

studies = [tb.simulate("moonlit", 6, 4, options={"max_rounds": 4}, cards=[Leper], jobs=jobs,
                       progress=False) for jobs in (1, 2)]
print(json.dumps([[list(s.games.digest), list(s.games.error),
                   s.frequency("card").rate["leper"]] for s in studies]))
"""


def test_a_card_from_main_reaches_worker_processes():
    run = subprocess.run([sys.executable, "-c", IN_MAIN], capture_output=True, check=True)
    alone, shared = json.loads(run.stdout)
    assert alone == shared
    assert not any(shared[1])
    assert shared[2] > 0


def test_the_docs_list_every_hook_verb_and_attribute():
    page = (Path(__file__).parents[3] / "docs/hooks.md").read_text(encoding="utf-8")
    assert moonlit.__all__ == toolkit.__all__
    for kind in *KINDS, Condition:
        for hook in hooks_of(kind):
            arguments = ", ".join(list(inspect.signature(getattr(kind, hook)).parameters)[1:])
            assert f"`{hook}({arguments})`" in page
        for name in {*dir(kind), *kind.__annotations__, *moonlit.__all__}:
            assert name[0] == "_" or re.search(f"`{name}[`(]", page), name
