"""A designer's own cards: in games, saved games and studies."""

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
    change_stat,
    heal,
    lose_hp,
    set_condition,
)
from tablebook.playtest.report.document import write_up
from tablebook_rules.games.moonlit.cards import BUILT_IN
from tablebook_rules.games.moonlit.own_cards.proofreading import KINDS, hooks_of, kind_of
from tablebook_rules.games.moonlit.rules.state import Table
from tablebook_rules.library import find_rules
from tests.rules.games.moonlit.scenes import facing, hero, hps, log, play, scene, who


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


def test_a_card_fills_a_blank_and_its_numbers_are_options():
    game = facing(MatchGirl, options={"characters.match-girl.loss": 3})
    game.play("skill")
    assert hps(game) == [6 - 1, 8 - 3]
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
    assert (hps(first), hps(second)) == ([5, 8], [9, 8])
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
    assert hps(tb.load(path, cards=[MatchGirl, hero(Item)]).branch(1)) == [5, 6]


def test_a_replaced_cards_numbers_are_no_house_rule_in_a_saved_game(tmp_path):
    game = scene(cards=[hero(id="mulan", attack=3)])
    text = tb.load(game.save(tmp_path / "game.jsonl")).view(0, "A").words.rule("mulan").text
    assert "Attack 3" in text
    assert "House rule" not in text


def test_a_card_that_only_changes_a_stat_counts_as_in_play():
    card = hero(stat=lambda self, table, me, value, name: value + 1)
    position, options = facing(card)._start.position, {"max_rounds": 2}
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
    assert hps(scene(scenario="plague", cards=[Plague])) == [8 - 1, 4, 4]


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
            change_stat(table, me, "hp", 1, self.id)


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


def test_the_card_in_the_docs_works_as_written():
    page = (Path(__file__).parents[4] / "docs/design/hooks.md").read_text(encoding="utf-8")
    cell = {}
    for code in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(code, cell)
    cards = [cell["Apple"], cell["Seesaw"]]
    game = scene(3, A=who(down="apple seesaw", hp=1), cards=cards)
    assert hps(play(game, "use apple"))[0] == 1 + 3 + 1
    play(game, "use seesaw")
    assert game.view("A").words.choice("raise speed") == "Speed"
    assert log(play(game, "raise speed"))[-2:] == [
        "A tips the seesaw.",
        "A's speed is now 8 (Seesaw).",
    ]


def test_the_docs_list_every_hook_verb_and_attribute():
    page = (Path(__file__).parents[4] / "docs/design/hooks.md").read_text(encoding="utf-8")
    for kind in *KINDS, Condition:
        for hook in hooks_of(kind):
            arguments = ", ".join(list(inspect.signature(getattr(kind, hook)).parameters)[1:])
            assert f"`{hook}({arguments})`" in page
        for name in {*dir(kind), *kind.__annotations__, *moonlit.__all__}:
            assert name[0] == "_" or re.search(f"`{name}[`(]", page), name
