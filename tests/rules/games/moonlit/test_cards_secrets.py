"""What one seat learns stays with that seat and follows the card; and every game ends."""

from random import Random

import pytest

import tablebook as tb
from tests.rules.games.moonlit.scenes import DEAD, WIN, copies, ground, hand, play, scene, seat, who

B = who(down="pistol")
# In each, A comes to know the Pistol in B's hand, and then it is B's turn.
WAYS = {
    "mirror": ((), {"A": who(up="magic-mirror"), "B": B}, "use magic-mirror, look B#1, no, end"),
    "villager": (
        (),
        {"A": who(identity="villager"), "B": who(identity="villager", down="pistol")},
        "end, show A",
    ),
    "trade": ((), {"A": B}, "trade B, offer pistol, request nothing, yes, end"),
    "crimson lady": (
        WIN,
        {"A": who("red-riding-hood"), "tokens": {"e6": "chest"}, "item_deck": ["pistol"]},
        "end, trigger, yes, no",
    ),
    "thrall": (
        (),
        {"A": who(up="talisman"), "B": DEAD, "ground": {"e6": [{"card": "pistol"}]}},
        "use talisman, target B, end, pickup 1",
    ),
}


def told(game, viewer, word):
    return any(word in str(event.to_dict()) for event in game.events(viewer))


@pytest.mark.parametrize("way", WAYS)
def test_a_card_once_seen_is_known_to_that_seat_alone_wherever_it_goes(way):
    dice, given, choices = WAYS[way]
    game = play(scene(*dice, **given), choices)
    assert [hand(game, "B", viewer) for viewer in "ABC"] == [["pistol"], ["pistol"], [None]]
    game.play("drop pistol down")
    assert [ground(game, "e6", viewer) for viewer in "AC"] == [["pistol"], [None]]
    assert [told(game, viewer, "pistol") for viewer in ("A", "C", tb.SPECTATOR)] == [
        True,
        False,
        False,
    ]
    sampled = {v: {ground(game.sample(v, seed), "e6")[0] for seed in range(8)} for v in "AC"}
    assert sampled["A"] == {"pistol"}
    assert len(sampled["C"]) > 1


def test_a_villager_shows_only_the_cards_held_at_the_time():
    friend = who(identity="villager")
    game = scene(A=friend | who(down="dagger"), C=friend, tokens={"e5": "chest"})
    assert hand(play(game, "show C, trigger"), "A", "C") == ["dagger", None]


def test_a_master_sees_the_thralls_identity_and_the_thrall_sees_nothing_back():
    game = scene(A=who(up="talisman", down="dagger"), C=DEAD | {"identity": "vampire"})
    play(game, "use talisman, target C")
    assert [seat(game, "C", viewer)["identity"] for viewer in "AB"] == ["vampire", None]
    assert (hand(game, "A", "C"), seat(game, "A", "C")["identity"]) == (["talisman", None], None)
    assert {seat(game.sample("A", seed), "C")["identity"] for seed in range(8)} == {"vampire"}
    assert not told(game, "B", "vampire")


@pytest.mark.parametrize("seed", range(4))
def test_after_the_ladys_shuffle_an_onlooker_knows_the_pair_but_not_who_has_which(seed):
    lying = {"e5": [{"card": "pistol", "face": "up"}]}
    game = scene(*WIN, C=who("red-riding-hood", up="dagger"), ground=lying, seed=seed)
    play(game, "pickup 1, yes, swap dagger")
    assert (hand(game, "A", "C"), hand(game, "A", "B")) == (hand(game, "A"), [None])
    samples = [game.sample("B", n) for n in range(12)]
    assert {(*hand(sample, "A"), *hand(sample, "C")) for sample in samples} == {
        ("pistol", "dagger"),
        ("dagger", "pistol"),
    }


CHARACTERS = "red-riding-hood pinocchio ugly-duckling alice snow-white mermaid stepmother ji-gong"
IDENTITIES = ["magician", "werewolf", "vampire", "villager", "police", "noble"]
ITEMS = list(tb.new_game("moonlit", players=2).options["items"])
ENCOUNTERS = list(tb.new_game("moonlit", players=2).options["encounters"])


@pytest.mark.parametrize("card", [None, *ITEMS, *ENCOUNTERS])
def test_with_one_card_and_empty_decks_players_who_never_pass_run_out_of_things_to_do(card):
    options = copies("items") | copies("encounters") | {"max_rounds": 6}
    if card:
        options[f"{'items' if card in ITEMS else 'encounters'}.{card}.copies"] = 1
    squares = [f"{file}{rank}" for file in "abcd" for rank in "1234"]
    for seed in range(4):
        rng = Random(seed)
        places = zip("ABCDEFGH", CHARACTERS.split(), rng.sample(squares, 8), strict=True)
        seats = {s: who(c, rng.choice(IDENTITIES), square=square) for s, c, square in places}
        tokens = {square: rng.choice(["chest", "encounter"]) for square in squares}
        position = {"size": 4, "round": 2, "seats": seats, "tokens": tokens}
        game = tb.new_game("moonlit", position=position, options=options, seed=seed, record=False)
        for _ in range(5000):
            if game.question is None:
                break
            eager = [choice for choice in game.question.choices if choice not in ("end", "stop")]
            game.play(rng.choice(eager or ["end"]))
        assert game.result is not None
