"""One short game from a position to its end, worked out by hand."""

import tablebook as tb
from tests.rules.games.dragon.scenes import RING, log

POSITION = {
    "ring": RING,
    "deck": ["mage-4", "cavalry-2", "hermit"],
    "seats": {
        "A": {"life": 2, "prestige": 2, "hand": ["red-dragon", "infantry-3"]},
        "B": {"life": 1, "prestige": 1, "location": 3, "hand": ["spearman-9", "green-dragon"]},
        "C": {"life": 1, "prestige": 1, "location": 7, "hand": []},
    },
}
DICE = [4, 4, 1, 1, 3, 2, 4, 5, 3]
# Each choice, with the seat that makes it, and then what a spectator is told.
TRANSCRIPT = """
Turn 1: A
A draws a card.
A rolls 4, 4: that is 8, the Volcano.
    A: reroll
A pays 1 prestige for a reroll.
A rolls 1, 1: that is 2, the Dragon's Lair.
    A: accept
    B: accept
    C: accept
A moves to the Dragon's Lair (2).
A gains 1 prestige, and has 2.
    A: attack B
A attacks B.
    A: vote attacker
    B: vote defender
    C: vote defender
A backs the attacker with 2 votes.
B backs the defender with 1 vote.
C backs the defender with 1 vote.
The votes: 2 for the attacker, 2 for the defender.
    A: deploy red-dragon
    A: deploy infantry-3
    A: done
    B: deploy spearman-9
    B: deploy green-dragon
    B: done
A deploys 2 cards face down.
B deploys Spearman 9, Green Dragon.
    A: lead infantry-3
A leads Infantry 3.
    B: answer spearman-9
B answers with Spearman 9.
A's Infantry 3 beats Spearman 9, which dies.
A rolls 3 for Infantry 3 to recover.
    A: accept
    B: accept
    C: accept
A's Infantry 3 is fresh again.
    A: lead red-dragon
A leads Red Dragon.
    B: answer green-dragon
B answers with Green Dragon.
A's Red Dragon beats Green Dragon, which dies.
A gains 4 prestige, and has 6.
A wins the battle.
B loses 1 life, and has 0.
B dies.
    A: gift C
A gives C the wounded: Red Dragon.
A gains 1 life, and has 3.
    A: hunt infantry-3
A lines up Infantry 3 for the hunt.
A's Infantry 3 misses Cavalry 2.
Turn 2: C
C draws a card.
C rolls 2, 4: that is 6, the Tavern.
    C: accept
    A: accept
    B: reroll
B pays 1 prestige for a reroll.
C rolls 5, 3: that is 8, the Volcano.
    C: accept
    A: accept
C moves to the Volcano (8).
C loses 1 life, and has 0.
C dies, and discards Red Dragon, Hermit.
Victory for A. Only one player is left alive.
"""


def test_a_whole_game():
    game = tb.new_game("dragon", position=POSITION, dice=DICE, seed=1)
    expected, told = TRANSCRIPT.strip().splitlines(), log(game)
    for line in expected:
        if line.startswith(" "):
            heard, seat, choice = len(log(game)), game.question.seat, line.split(": ")[1]
            game.play(choice)
            told += [f"    {seat}: {choice}", *log(game)[heard:]]
    assert told == expected
    assert game.result.points == {"A": 5, "B": 2, "C": 0}
