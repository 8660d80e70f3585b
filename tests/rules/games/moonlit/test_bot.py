"""The heuristic bot: positions with one sensible choice, and whole bot games."""

from collections import Counter
from random import Random

import pytest

import tablebook as tb
from tablebook_rules.games.moonlit.bot import HeuristicBot
from tablebook_rules.games.moonlit.cards import BUILT_IN
from tablebook_rules.games.moonlit.cards.toolkit import Character, Item
from tablebook_rules.games.moonlit.definition import Moonlit
from tests.rules.games.moonlit.scenes import who

# With a chest left the map is not yet explored. This one is out of everyone's way.
FAR_CHEST = {"j10": "chest"}


def pawn(character, square, *items, identity="magician", **more):
    return who(character, identity, down=" ".join(items), square=square, **more)


def foe(character, square, **more):
    return pawn(character, square, identity="vampire", **more)


def start(*seats, dice=None, options=None, rules="moonlit", **more):
    position = {"size": 10, "round": 3, "seats": dict(zip("ABCD", seats, strict=False)), **more}
    return tb.new_game(rules, position=position, dice=dice, seed=1, options=options)


def choice(game, seed=0):
    return HeuristicBot().choose(game.view(game.question.seat), Random(seed))


def turn(game, seed=0):
    """Let the bot play everyone to the end of this turn, and return its choices."""
    made, rng = [], Random(seed)
    while game.question and "end" not in made:
        made.append(HeuristicBot().choose(game.view(game.question.seat), rng))
        game.play(made[-1])
        assert len(made) < 100
    return made


def test_it_walks_round_stones_to_a_chest_and_opens_it():
    tokens = {"c1": "chest", "b1": "stone"}
    made = turn(start(pawn("alice", "a1"), foe("mermaid", "j10"), tokens=tokens))
    assert made[:4] == ["move", "to c1", "heading south", "trigger"]


def test_it_chops_the_tree_in_its_way_and_not_the_other():
    tokens = {"a2": "tree", "b1": "tree", "c1": "chest", "b2": "stone"}
    assert choice(start(pawn("alice", "a1"), foe("mermaid", "j10"), tokens=tokens)) == "chop b1"


def test_it_leaves_a_tree_that_is_not_in_its_way():
    tokens = {"a2": "tree", "c1": "chest"}
    assert choice(start(pawn("alice", "a1"), foe("mermaid", "j10"), tokens=tokens)) == "move"


@pytest.mark.parametrize(
    ("encounter", "hp", "answer"),
    [
        ("greedy-vault", 1, "yes"),
        ("greedy-vault", 8, "no"),
        ("witchs-feast", 8, "yes"),
        ("witchs-feast", 1, "no"),
        ("spring-trap", 2, "no"),
    ],
)
def test_it_judges_an_encounter_by_its_hp(encounter, hp, answer):
    me = pawn("mulan", "a1", identity="police", hp=hp)
    game = start(me, foe("alice", "j9"), tokens={"a1": "encounter"}, encounter_deck=[encounter])
    game.play("trigger")
    assert choice(game) == answer


def test_it_picks_up_a_gun_and_leaves_a_mine():
    pile = [{"card": "landmine", "face": "up"}, {"card": "pistol", "face": "up"}]
    made = turn(start(pawn("alice", "a1"), foe("mermaid", "j10"), ground={"a1": pile}))
    assert [each for each in made if each.startswith("pickup")] == ["pickup 2"]


def test_it_is_wary_of_a_lone_face_down_card():
    game = start(pawn("mulan", "a1"), foe("alice", "j10"), ground={"a1": [{"card": "pistol"}]})
    assert sum(choice(game, seed) == "pickup 1" for seed in range(40)) < 10


def test_it_lays_a_mine_face_down():
    made = turn(start(pawn("alice", "a1", "landmine"), foe("mermaid", "j10")))
    assert "drop landmine down" in made


@pytest.mark.parametrize(("hp", "drinks"), [(1, True), (4, False)])
def test_it_drinks_a_life_potion_only_when_hurt(hp, drinks):
    game = start(pawn("alice", "a1", "life-potion", hp=hp), foe("mermaid", "j10"))
    assert ("use life-potion" in turn(game)) == drinks


@pytest.mark.parametrize(
    ("mine", "theirs", "reads"), [("alice", "mulan", True), ("mulan", "alice", False)]
)
def test_it_reads_the_book_only_when_behind(mine, theirs, reads):
    game = start(pawn(mine, "a1", "pandoras-book"), foe(theirs, "j10"))
    assert (choice(game) == "use pandoras-book") == reads


@pytest.mark.parametrize(("identity", "reveals"), [("werewolf", True), ("vampire", False)])
def test_it_reveals_a_bonus_and_keeps_a_weakness_back(identity, reveals):
    me = pawn("alice", "a1", identity=identity, revealed=False)
    game = start(me, pawn("mermaid", "j9"), tokens=FAR_CHEST)
    assert (choice(game) == "reveal") == reveals


def test_it_goes_round_for_a_backstab_with_its_dagger():
    game = start(pawn("alice", "d5", "dagger"), foe("stepmother", "e5", heading="north"))
    made = turn(game)
    assert made[:2] == ["move", "to e4"]
    assert made[3:5] == ["use dagger", "attack B"]


def test_it_shoots_the_foe_and_not_the_friend():
    game = start(pawn("alice", "e5", "pistol"), pawn("mermaid", "e7"), foe("mulan", "j5"))
    assert turn(game)[:2] == ["use pistol", "aim east"]


def test_it_spares_an_ally():
    game = start(pawn("mulan", "a1"), pawn("alice", "a2"), foe("mermaid", "j10"))
    assert "attack B" not in turn(game)


def test_it_reads_the_stats_from_the_house_rules():
    seats = pawn("alice", "a1"), foe("mulan", "a2")
    assert "attack B" not in turn(start(*seats))
    giant = {"characters.alice.attack": 20, "characters.alice.hp": 40}
    assert choice(start(*seats, options=giant)) == "attack B"


@pytest.mark.parametrize(
    ("mine", "theirs", "answer"), [("mulan", "alice", "continue"), ("alice", "mulan", "stop")]
)
def test_it_fights_on_only_while_winning(mine, theirs, answer):
    # Both miss, and A wins the speed contest.
    game = start(pawn(mine, "a1"), foe(theirs, "a2"), dice=[1, 6, 1, 6, 6, 1])
    game.play("attack B")
    assert (game.question.seat, choice(game)) == ("A", answer)


def test_it_turns_its_back_away_from_the_foe():
    game = start(pawn("mulan", "d4"), foe("alice", "e9"))
    game.play("move")
    game.play("to e5")
    assert choice(game) == "heading north"


def test_it_raises_a_thrall_and_plays_it():
    seats = pawn("alice", "a1", "talisman"), foe("mulan", "e5", hp=0), foe("mermaid", "e6")
    game = start(*seats)
    assert turn(game)[:2] == ["use talisman", "target B"]
    assert (game.question.seat, game.question.actor, choice(game)) == ("A", "B", "attack C")


@pytest.mark.parametrize(("identity", "revives"), [("magician", True), ("police", False)])
def test_alice_revives_only_an_ally(identity, revives):
    fallen = pawn("mulan", "e5", identity=identity, hp=0)
    assert ("skill" in turn(start(pawn("alice", "a1"), fallen, foe("mermaid", "j10")))) == revives


def test_it_runs_from_the_water_even_past_a_chest():
    game = start(
        pawn("alice", "a3"), foe("mermaid", "h8"), scenario="tsunami", tokens={"a4": "chest"}
    )
    turn(game)
    view = game.view()
    assert view["seats"]["A"]["square"] not in view["notes"]["next"]


class Kazoo(Item):
    """Play a tune."""

    def use(self, table, me, card):
        yield table.ask(me, "target", ["tune high", "tune low"], self.id)


class Juggler(Character):
    """Juggle, and bow as often as you like."""

    def skill(self, table, me):
        yield table.ask(me, "boost", ["balls 3", "balls 5"], self.id)

    def choices(self, table, me, choices):
        return [*choices, "bow"]


def test_it_tries_cards_that_it_was_never_taught():
    rules, tried = Moonlit((*BUILT_IN, Kazoo, Juggler)), set()
    for seed in range(20):
        game = start(pawn("juggler", "a1", "kazoo"), foe("mermaid", "j10"), rules=rules)
        tried.update(turn(game, seed))
    assert {"use kazoo", "skill", "bow"} <= tried


def test_every_character_gets_a_fair_number_of_drafts():
    games = [tb.new_game("moonlit", 4, seed=seed, record=False) for seed in range(360)]
    drafted = Counter(choice(game, seed) for seed, game in enumerate(games))
    assert len(drafted) == 9
    assert min(drafted.values()) >= 360 / 9 / 2


@pytest.mark.parametrize("players", range(2, 9))
def test_bot_games_finish(players):
    for seed in range(3):
        assert tb.new_game("moonlit", players, seed=seed, record=False).run().ending != "unfinished"


@pytest.mark.parametrize(
    "scenario", [card.id for card in BUILT_IN if card.group == "scenarios" and not card.blank]
)
def test_bots_finish_every_scenario(scenario):
    seats = pawn("alice", "b2"), foe("mulan", "h8"), pawn("mermaid", "c8", identity="police")
    tokens = {"e5": "tree", "d7": "stone", "f3": "chest", "g6": "encounter"}
    assert start(*seats, scenario=scenario, tokens=tokens).run().ending != "unfinished"


def test_it_beats_three_random_bots_more_often_than_not():
    wins = 0
    for seed in range(40):
        seat = "ABCD"[seed % 4]
        bots = dict.fromkeys("ABCD", "random") | {seat: "heuristic"}
        wins += seat in tb.new_game("moonlit", 4, seed=seed, record=False).run(bots).winners
    assert wins > 20


@pytest.mark.parametrize("weapon", ["pistol", "sniper-rifle", "fishing-rod"])
def test_with_no_steps_it_still_slides_to_where_it_has_a_shot(weapon):
    """It can slide to a10 or d1. From d1 alone, the weapon reaches d3."""
    me, tokens = pawn("alice", "a1", weapon, speed=0), {"g6": "chest", "e1": "stone"}
    game = start(me, foe("mermaid", "d3", hp=1, attack=0), tokens=tokens, scenario="deep-freeze")
    game.play("move")
    assert game.question.about["steps"] == 0
    assert {choice(game, seed) for seed in range(20)} == {"to d1"}
