"""A subclass of a game is a variant: its steps are played, and its words and numbers follow."""

import json
import pickle
import warnings
from pathlib import Path
from random import Random

import pytest

import tablebook as tb
from tablebook.dragon import Ask, Dragon, change_life, discard, draw, subject
from tablebook.engine import Rules

SAMPLE = Path(__file__).parents[1] / "records/samples/dragon-v2.jsonl"


class BloodyDefeats(Dragon):
    author = "The tests"
    wound = 2

    def penalty(self, table, loser):
        """A beaten player loses {wound} life, attacker or not.

        zh: 战败者无论攻守，都失去 {wound} 点生命。
        """
        change_life(table, loser.player, -self.wound, "D19")


class Consolation(Dragon):
    def penalty(self, table, loser):
        """The loser then draws a card."""
        yield from super().penalty(table, loser)
        draw(table, loser.player)


class Bounty(Dragon):
    rulebook = """
    ## H1 Bounty
    In place of attacking, you may dig for {find} gold.
    zh:
    ## H1 赏金
    你可以不攻击，改为挖出 {find} 枚金币。
    """
    find = 2
    player_numbers = {"gold": 1}
    table_numbers = {"mine": 10}
    says = {"dug": {"en": "{seat} digs.", "zh": "{seat} 挖金子。"}}

    def choices(self, table, player):
        return ["dig", *super().choices(table, player)]

    def perform(self, table, player, choice):
        if choice != "dig":
            return super().perform(table, player, choice)
        player.gold += self.find
        table.mine -= self.find
        table.announce("H1", "dug", seat=player.seat)
        return None


def skirmish(game, *choices, **more):
    """A, with no cards, rolls the Swamp beside B, who has a Mage. Nobody can pay for a reroll."""
    seats = {
        "A": {"prestige": 0, "hand": []},
        "B": {"prestige": 1, "location": 4, "hand": ["mage-9"]},
        "C": {"prestige": 0, "location": 9, "hand": []},
    }
    position = {"ring": list(range(2, 13)), "deck": ["infantry-1"], "seats": seats}
    played = tb.new_game(game, seed=1, position=position, dice=[1, 2], **more)
    for choice in ("accept", *choices):
        played.play(choice)
    return played


A_LOSES = ("attack B", "vote defender", "done", "deploy mage-9", "done")


def seat(game, name="A"):
    return game.view(tb.REFEREE)["seats"][name]


@pytest.mark.parametrize(("options", "life"), [({}, 3), ({"wound": 4}, 1)])
def test_a_step_is_replaced_and_its_number_is_an_option(options, life):
    game = skirmish(BloodyDefeats(), *A_LOSES, options=options)
    assert seat(game)["life"] == life
    assert seat(skirmish("dragon", *A_LOSES))["life"] == 4


def test_variants_combine_by_inheritance_whether_plain_or_generators():
    class Both(Consolation, BloodyDefeats):
        pass

    game = skirmish(Both(), *A_LOSES)
    assert (seat(game)["life"], len(seat(game)["hand"])) == (3, 2)
    text = tb.rulebook(Both())["D19"].text
    assert "then draws a card" in text
    assert "loses 2 life" in text
    assert "(Consolation, by Anonymous)" in text


def test_a_step_is_switched_off_and_the_table_stays_sound():
    class NoSpoils(Dragon):
        penalty = hunt = None

    game = skirmish(NoSpoils(), *A_LOSES)
    assert (seat(game)["life"], game.view()["turn"]) == (5, "B")
    assert "mage-9" in seat(game, "B")["hand"]
    assert "switched off" in tb.rulebook(NoSpoils())["D21"].text


def test_an_attribute_sets_an_option_s_default_even_one_named_as_a_step():
    class Short(Dragon):
        life, hunt, points = 1, "type", {"winner": 9}

    game = tb.new_game(Short(), 2, seed=1)
    assert (game.options["life"], game.options["hunt"]) == (1, "type")
    assert "(usually 5)" in tb.rulebook(Short())["D8"].text
    assert sorted(game.run("random").points.values()) == [0, 9]
    assert tb.new_game(Short(), options={"life": 5}).options["life"] == 5


def test_the_rulebook_has_the_new_words_their_author_and_the_old_ones():
    rule = tb.rulebook(BloodyDefeats(), options={"wound": 3})["D19"]
    assert "(Bloody Defeats, by The tests):** A beaten player loses 3 life" in rule.text
    assert "A beaten defender" not in rule.text
    assert "The loser's wounded are discarded" in rule.text
    assert rule.original == tb.rulebook("dragon")["D19"].text
    assert "> A beaten defender loses 1 life" in rule.markdown()
    assert "都失去 2 点生命" in tb.rulebook(BloodyDefeats(), "zh")["D19"].text
    assert tb.rulebook(BloodyDefeats())["D20"] == tb.rulebook("dragon")["D20"]


def test_a_refusal_gives_the_house_rule_and_not_the_one_replaced():
    class Neighbours(Dragon):
        def in_range(self, table, player, other):
            """You reach only your own location."""
            return player.location == other.location

    reason = skirmish(Neighbours()).why_not("attack B")
    assert reason.rule == "D3"
    assert "only your own location" in reason.text
    assert "life" not in reason.text


def test_a_new_rule_choice_and_numbers():
    game = skirmish(Bounty(), "dig")
    assert game.view()["player_numbers"] == {"A": {"gold": 3}, "B": {"gold": 1}, "C": {"gold": 1}}
    assert game.view()["numbers"] == {"mine": 8}
    dug = next(event for event in game.events() if event.rule == "H1")
    assert (dug.text("en"), dug.text("zh")) == ("A digs.", "A 挖金子。")
    game.undo()
    assert game.view()["numbers"] == {"mine": 10}
    assert "not the designer's" in tb.rulebook(Bounty())["H1"].text


def test_a_saved_game_has_the_words_in_both_languages_and_no_code():
    path = skirmish(Bounty(), "dig").save("night.jsonl")
    assert "def " not in path.read_text("utf-8")
    record = tb.load(path)
    for language, words in ("en", "dig for 2 gold"), ("zh", "挖出 2 枚金币"):
        tb.set_language(language)
        try:
            assert words in record.view(1).words.rule("H1").text
        finally:
            tb.set_language("en")
    for copy in record, tb.load(record.seen_by("A").save("seat.jsonl")):
        assert "A digs." in map(str, copy.events("A"))
        assert copy.view(1, "A").words.variant.class_name == "Bounty"


@pytest.mark.parametrize("given", [None, Dragon(), "dragon"])
def test_playing_on_never_falls_back_to_the_standard_rules(given):
    path = skirmish(BloodyDefeats()).save("night.jsonl")
    with pytest.raises(tb.TablebookError, match=r"game=BloodyDefeats\(\)"):
        tb.load(path, game=given).branch()


def defined(body):
    names = {}
    exec(f"from tablebook.dragon import *\nclass Mine(Dragon):\n{body}", names)
    return names["Mine"]()


def test_changed_code_is_told_but_a_changed_comment_or_text_is_not():
    step = "    def penalty(self, table, loser):\n{}"
    step += "        change_life(table, loser.player, {}, 'D19')"
    path = skirmish(defined(step.format("", -1))).save("early.jsonl")
    with warnings.catch_warnings(action="error"):
        tb.load(path, game=defined(step.format("        'Text'\n\n        # why\n", -1))).branch()
    changed = defined(step.format("", -3))
    with pytest.warns(tb.VariantWarning, match="code of Mine has changed"):
        game = tb.load(path, game=changed).branch()
    with warnings.catch_warnings(action="error"):
        tb.load(game.save("later.jsonl"), game=changed).branch()
    path = skirmish(defined(step.format("", -1)), *A_LOSES).save("late.jsonl")
    with pytest.raises(tb.TablebookError, match="Mine, as its code is now"):
        tb.load(path, game=changed).branch()


def test_an_old_game_is_checked_against_a_variant_and_its_defaults():
    path = skirmish("dragon", *A_LOSES).save("old.jsonl")
    assert json.loads(path.read_text("utf-8").splitlines()[0])["version"] == 1
    assert tb.load(path, game=BloodyDefeats()).check().step == 6
    assert tb.load(path, game=defined("    draw = 2")).check().step == 0
    assert tb.load(path, game=Bounty()).check({"find": 1}).step == 1


def test_the_frozen_sample_of_version_2_opens_and_plays_on():
    record = tb.load(SAMPLE)
    assert record.view(6, "A")["seats"]["A"]["life"] == 3
    assert "loses 2 life" in record.view(6).words.rule("D19").text
    assert tb.load(SAMPLE, game=BloodyDefeats()).check() is None


def test_copies_pickles_and_samples_keep_the_variant():
    game = skirmish(BloodyDefeats(), *A_LOSES[:-1], options={"wound": 4})
    for twin in game.copy(), pickle.loads(pickle.dumps(game)), game.sample("B", 1):
        twin.play("done")
        assert seat(twin)["life"] == 1


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("def penality(self, table, loser): pass", "Did you mean 'penalty'"),
        ("def penality(self, t, l): yield from super().penality(t, l)", "Did you mean 'penalty'"),
        ("def penalty(self, loser): pass", r"def penalty\(self, table, loser\)"),
        ("def penalty(self, loser, table): pass", "wrong order"),
        ("def in_range(self, table, player, other): yield", "cannot `yield`"),
        ("def penalty(self, table, loser): Ask('A', 'k', ['x'])", "`yield`"),
        ("in_range = None", "cannot be switched off"),
        ("penalty = 3", "must be a method"),
        ("life = 0", "from 1 to 99"),
        ("prestiege = 2", "Did you mean 'prestige'"),
        ("rulebook = 'Be nice.'", "## H1"),
        ("def penalty(self, table, loser): 'Lose {wuond}.'", "wuond"),
        ("def penalty(self, table, loser): import random", "Python's random"),
    ],
)
def test_a_mistake_is_named_when_the_game_is_made(body, words):
    with pytest.raises(tb.TablebookError, match=f"The variant Mine: .*{words}"):
        tb.new_game(defined(f"    {body}"))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("super().penalty(table, loser)", r"penalty\(…\) does nothing by itself"),
        ("discard(table, loser.player)", r"discard\(…\) does nothing by itself"),
        ("table.roll('A')", r"roll\(…\) does nothing by itself"),
        ("yield from draw(table, loser.player)", r"draw\(…\) is a plain call"),
        ("yield super().penalty(table, loser)", "`yield from`"),
        ("draw(table, loser)", "player must be a player"),
        ("draw(loser.player)", r"draw\(table, player\)"),
        ("return 3", "returns nothing"),
        ("loser.player.hand.clear()", r"loses cards \(1\)"),
        ("table.discard.put(loser.player.hand[0])", "too many"),
        ("loser.player.hand = table.players['B'].hand", "another pile in place of `hand`"),
        ("table.deck = table.deck[::-1]", "another pile in place of `deck`"),
        ("loser.player.lives -= 1", "Did you mean 'life'"),
        ("self.count = 1", "cannot keep self.count"),
        ("yield Ask(loser.player, 'pay', ['yes'])", "player.seat"),
        ("yield Ask('A', 'pay', [])", "no choices"),
        ("table.announce('H1', 'x', who=loser.player)", "cannot be saved"),
        ("while True: change_prestige(table, loser.player, 0, 'H1')", "without end"),
    ],
)
def test_a_mistake_in_play_is_named_and_the_game_stands(line, words):
    game = skirmish(defined(f"    def penalty(self, table, loser):\n        {line}"), *A_LOSES[:-1])
    before = game.view(tb.REFEREE).to_dict()
    with pytest.raises(tb.TablebookError, match=f"Mine, in its step penalty.*{words}"):
        game.play("done")
    assert game.view(tb.REFEREE).to_dict() == before
    assert tb.load(game.save("safe.jsonl")).choices[-1] == "deploy mage-9"


@pytest.mark.parametrize("given", ["None", "13", "'5'"])
def test_a_wrong_kind_of_result_is_named(given):
    with pytest.raises(tb.TablebookError, match="must return a location's number"):
        tb.new_game(defined(f"    def destination(self, table, player): return {given}"))


def test_helpers_are_allowed_but_one_that_nothing_calls_is_pointed_out():
    class Helped(Dragon):
        def pay(self, table, player):
            yield from discard(table, player)

        def penalty(self, table, loser):
            yield from self.pay(table, loser.player)

    with warnings.catch_warnings(action="error"):
        assert skirmish(Helped(), *A_LOSES).question.kind == "discard"
    with pytest.warns(tb.VariantWarning, match="punish is never called"):
        tb.new_game(defined("    def punish(self, table, loser): pass"))


def test_a_card_added_to_a_hand_as_to_a_list_is_seen_by_its_holder():
    step = "    def penalty(self, table, loser): loser.player.hand.append(table.deck.pop())"
    assert None not in skirmish(defined(step), *A_LOSES).view("A")["seats"]["A"]["hand"]


def test_other_rules_do_not_contradict_a_variant_or_call_it_unexplained():
    book = tb.rulebook(defined("    def destination(self, table, player): return 5"))
    assert "2. Move (D10)" in book["D9"].text
    assert tb.rulebook(Bounty())["D12"].text.count("See also H1.") == 1


def test_a_rewritten_ruling_is_no_longer_called_a_ruling():
    step = "    def clear_wounded(self, table, loser): 'The wounded desert.'"
    assert not [r for r in tb.rulebook(defined(step))["D19"].rulings if "desert" in r]


def test_a_comparison_says_when_the_bots_took_no_notice():
    idle = defined("    def actions(self, table, player): return 1")
    assert "exactly the same way" in repr(tb.compare("dragon", a={}, b=idle, games=3, jobs=1))


class Nim(Rules):
    id, players, numbers = "nim", 2, ("stones",)
    rulebook = """
    ## N1 Taking
    Take one or two stones.

    ## N2 Winning
    Whoever takes the last stone wins.
    """

    def set_up(self, table):
        table.stones = 2

    def take_turn(self, table):
        seat = table.seats[table.turn_number % 2]
        table.begin_turn(seat, "N1")
        choice = yield Ask(seat, "take", ["take 1", "take 2"][: table.stones], "N1")
        table.stones -= int(subject(choice))
        if not table.stones:
            self.end(table, seat)

    def end(self, table, seat):
        table.finish([seat], {seat: 1}, "last stone", "N2")


class Misere(Nim):
    prize = 3

    def end(self, table, seat):
        """Whoever takes the last stone gives the other {prize} points."""
        other = "B" if seat == "A" else "A"
        table.finish([other], {other: self.prize}, "last stone", "N2")


def test_a_game_of_one_s_own_has_variants_too():
    steps = tb.steps(Nim()).set_index("step")
    assert steps["rule"].to_dict() == {"set_up": "", "take_turn": "N1", "end": "N2"}
    game = tb.new_game(Misere(), options={"prize": 7})
    game.play("take 2")
    assert game.result.points == {"B": 7}
    rule = tb.load(game.save("nim.jsonl")).view(0).words.rule("N2")
    assert "gives the other 7 points" in rule.text
    assert ("wins" in rule.text, rule.original) == (False, "Whoever takes the last stone wins.")
    with pytest.raises(tb.TablebookError, match="variant Misere"):
        tb.load("nim.jsonl", game=Nim()).branch()
    tb.check_game(Misere(), games=3)


def test_every_step_of_dragon_is_reached_through_its_method():
    reached = set()

    def spy(name):
        def method(self, table, *facts):
            reached.add(name)
            return getattr(super(spied, self), name)(table, *facts)

        return method

    names = list(tb.steps("dragon")["step"])
    spied = type("Spied", (Dragon,), {name: spy(name) for name in names})
    for seed in range(6):
        options = {"hand": 20, "prestige": 3, "reroll_cost": 9} if seed % 2 else {}
        games = [tb.new_game(g, 5, seed=seed, options=options) for g in (spied(), "dragon")]
        rng = Random(seed)
        while question := games[1].question:
            assert games[0].question == question
            choice = rng.choice(question.choices)
            for game in games:
                game.play(choice)
        assert games[0].events(tb.REFEREE) == games[1].events(tb.REFEREE)
    assert reached == set(names)
