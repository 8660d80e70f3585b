"""The heuristic bot: positions with one sensible choice, and whole bot games."""

from collections import Counter
from random import Random

import pytest

import tablebook as tb
from tablebook_rules.games.dragon.bot.heuristic import HeuristicBot

SWAMP, TAVERN, MARKET, VOLCANO, SPRING = [1, 2], [3, 3], [3, 4], [4, 4], [6, 6]
TROOPS = ["cavalry-7", "cavalry-8", "spearman-7", "spearman-8"]


def seat(life=5, prestige=1, hand=TROOPS, location=4):
    return {"life": life, "prestige": prestige, "hand": hand, "location": location}


def ghost(prestige):
    return seat(0, prestige, [], None)


def start(*seats, dice=SWAMP, options=None):
    """A's turn. A draws an Infantry, which the Swamp keeps out of any battle."""
    position = {
        "ring": list(range(2, 13)),
        "deck": ["infantry-10"],
        "seats": dict(zip("ABCD", seats, strict=False)),
    }
    return tb.new_game("dragon", position=position, dice=dice, seed=1, options=options)


def play(game, *choices):
    """Make these choices, accepting every roll before and between them."""
    for choice in choices:
        accept(game)
        game.play(choice)
    return game


def accept(game):
    while game.question.kind == "reroll":
        game.play("accept")
    return game


def picks(game, asked, tries=40):
    assert game.question.seat == asked
    view = game.view(asked)
    return Counter(HeuristicBot().choose(view, Random(seed)) for seed in range(tries))


def always(game, asked):
    (choice,) = picks(game, asked)
    return choice


def battle(attackers, defenders, *others, dice=(), life=5, options=None):
    """A attacks B, both back themselves, and both deploy all of these cards."""
    a = seat(prestige=len(attackers), hand=attackers)
    b = seat(life, len(defenders), defenders, location=2)
    game = start(a, b, *others, dice=[*SWAMP, *dice], options=options)
    play(game, "attack B", "vote attacker", "vote defender")
    for army in attackers, defenders:
        play(game, *[f"deploy {face}" for face in army], "done")
    return game


@pytest.mark.parametrize(
    ("life", "prestige", "dice", "choice"),
    [
        (5, 1, VOLCANO, "accept"),
        (1, 1, VOLCANO, "reroll"),
        (5, 1, TAVERN, "accept"),
        (5, 9, TAVERN, "accept"),
        (1, 1, MARKET, "accept"),
        (1, 9, SPRING, "accept"),
    ],
)
def test_it_rerolls_its_own_move_only_when_that_pays(life, prestige, dice, choice):
    assert always(start(seat(life, prestige), seat(), dice=dice), "A") == choice


def test_it_fears_the_place_that_house_rules_make_deadly():
    options = {"locations.swamp.life": -3, "locations.volcano.life": 0}
    assert always(start(seat(3), seat(), dice=SWAMP, options=options), "A") == "reroll"
    assert always(start(seat(1), seat(), dice=VOLCANO, options=options), "A") == "accept"


@pytest.mark.parametrize(
    ("life", "dice", "choice"),
    [(1, SWAMP, "reroll"), (5, SWAMP, "accept"), (1, VOLCANO, "accept"), (1, TAVERN, "accept")],
)
def test_it_spends_spare_prestige_to_finish_a_rival(life, dice, choice):
    assert always(start(seat(life, 0), seat(prestige=6), dice=dice), "B") == choice


@pytest.mark.parametrize(("die", "choice"), [(1, "reroll"), (2, "accept")])
def test_it_rerolls_a_recovery_that_its_life_hangs_on(die, choice):
    game = battle(["mage-9", "mage-8"], ["cavalry-2"], dice=[die], life=1)
    play(game, "lead mage-9", "answer cavalry-2")
    assert always(game, "B") == choice


def test_it_keeps_its_prestige_when_a_recovery_decides_nothing():
    game = battle(["mage-9"], ["cavalry-2", "cavalry-9"], dice=[1], life=1)
    play(game, "lead mage-9", "answer cavalry-2")
    assert always(game, "B") == "accept"


def test_it_attacks_the_rival_it_can_outvote():
    game = start(seat(2, 2), seat(5, 5), seat(5, 0, ["hermit"]))
    assert always(accept(game), "A") == "attack C"


@pytest.mark.parametrize(
    ("me", "rival"),
    [
        (seat(prestige=1), seat(prestige=4)),
        (seat(prestige=4, hand=["infantry-9"]), seat()),
        (seat(prestige=0), seat(prestige=0)),
    ],
    ids=["outvoted", "all banned", "no votes at all"],
)
def test_it_passes_when_it_cannot_win(me, rival):
    assert always(accept(start(me, rival)), "A") == "pass"


def test_equal_targets_are_attacked_equally_often():
    game = start(seat(prestige=3), *[seat(prestige=0, hand=[])] * 3)
    counts = picks(accept(game), "A", tries=600)
    assert all(160 < counts[f"attack {target}"] < 240 for target in "BCD")


@pytest.mark.parametrize("onlooker", [seat(hand=[]), ghost(1)], ids=["alive", "dead"])
def test_it_backs_itself_and_onlookers_back_the_underdog(onlooker):
    game = play(start(seat(9, 5), seat(1), onlooker), "attack B")
    for voter, side in ("A", "attacker"), ("B", "defender"), ("C", "defender"):
        assert always(game, voter) == f"vote {side}"
        game.play(f"vote {side}")


def test_it_deploys_its_best_hunter_against_no_army():
    game = start(seat(hand=["mage-1", "red-dragon", "hermit"]), seat(prestige=0))
    assert always(play(game, "attack B", "vote attacker"), "A") == "deploy red-dragon"


@pytest.mark.parametrize(("life", "fights"), [(5, False), (1, True)])
def test_it_wastes_no_card_on_a_lost_cause_unless_it_would_die(life, fights):
    horde = [f"mage-{value}" for value in range(1, 8)]
    game = start(seat(prestige=7, hand=horde), seat(life))
    play(game, "attack B", "vote attacker", "vote defender", "done")
    assert ("done" not in picks(game, "B")) == fights


def test_it_leads_the_card_that_has_no_answer():
    game = battle(["spearman-9", "red-dragon"], ["infantry-8", "cavalry-9"])
    assert always(game, "A") == "lead red-dragon"


@pytest.mark.parametrize(
    ("led", "army", "answer"),
    [
        ("red-dragon", ["cavalry-9", "mage-7", "green-dragon"], "mage-7"),
        ("cavalry-9", ["infantry-9", "spearman-7", "mage-9"], "spearman-7"),
        ("mage-9", ["hermit", "cavalry-7"], "cavalry-7"),
        ("spearman-9", ["cavalry-8", "spearman-9"], "spearman-9"),
    ],
)
def test_it_counters(led, army, answer):
    assert always(play(battle([led], army), f"lead {led}"), "B") == f"answer {answer}"


@pytest.mark.parametrize(("gift_life", "choice"), [(1, "gift C"), (0, "discard wounded")])
def test_it_gives_to_the_weakest_rival_if_a_gift_pays(gift_life, choice):
    army = ["cavalry-9", "cavalry-8"]
    game = battle(army, ["mage-9"], seat(1, 0, []), options={"gift_life": gift_life})
    assert always(play(game, "lead cavalry-9", "answer mage-9"), "A") == choice


def test_it_discards_its_worst_card():
    game = start(seat(hand=["hermit", "red-dragon", "infantry-7"]), seat(), dice=MARKET)
    assert always(accept(game), "A") == "discard infantry-7"


def test_it_beats_three_random_bots():
    wins = 0
    for seed in range(200):
        game, me = tb.new_game("dragon", 4, seed=seed, record=False), "ABCD"[seed % 4]
        wins += me in game.run(dict.fromkeys("ABCD", "random") | {me: "heuristic"}).winners
    assert wins >= 140


@pytest.mark.parametrize("players", range(2, 9))
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"deployment": "attacker_first", "reroll_with_life": True, "reroll_cost": 2},
        {"recovery_reroll": "dead", "loser_wounded": "hand", "hunt": "type", "prestige": 3},
        {"highest_value": 1, "dragon_copies": 0, "hermits": 0, "hand": 0},
    ],
)
def test_bot_games_finish(players, options):
    for seed in range(4):
        game = tb.new_game("dragon", players, seed=seed, options=options, record=False)
        assert game.run("heuristic").ending == "last_survivor"


def test_bot_games_reach_every_rule_that_the_log_can_name():
    reached = set()
    for seed in range(20):
        game = tb.new_game("dragon", 4, seed=seed)
        game.run("heuristic")
        reached |= {event.rule for event in game.events(tb.REFEREE)}
    # D1 and D3 describe components, and have no event of their own.
    assert reached >= {f"D{number}" for number in range(1, 24)} - {"D1", "D3"}
