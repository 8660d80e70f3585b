"""Short ways to set a scene and read the table."""

import re

import pytest

import tablebook as tb
from tablebook.moonlit import Character
from tablebook_rules.engine.text.language import speaking
from tests.rules.games.dragon.scenes import asked, choices, log, play, seat

__all__ = ["asked", "choices", "log", "play", "seat"]

# Attack/speed/HP: 8/6/8, 2/4/4 and 1/5/4. None of their skills interrupts anything.
CAST = {"A": "mulan", "B": "alice", "C": "snow-white"}
APART = {"A": ("villager", "c3"), "B": ("noble", "h8"), "C": ("werewolf", "j10")}
CLOSE = {"A": ("magician", "e5"), "B": ("magician", "e6"), "C": ("magician", "i9")}
# On a stage: a neighbour for A, who survives a blow of 8.
STURDY = {"square": "c4", "max_hp": 30}
DEAD = {"hp": 0}
# Scripted dice: a hit and a miss in an attack check, and a duel or a race for the first roller.
HIT, MISS, WIN = (6, 1), (1, 6), (6, 1)


def _start(places, dice, options=None, seed=1, cards=(), record=True, **given):
    """It is A's turn in round 2. A capital keyword changes a seat, and None leaves it out."""
    usual = {
        name: {"character": CAST[name], "identity": identity, "square": square}
        for name, (identity, square) in places.items()
    }
    changes = {name: given.pop(name, {}) for name in {*usual, *filter(str.isupper, given)}}
    seats = {
        name: usual.get(name, {"identity": "magician"}) | change
        for name, change in sorted(changes.items())
        if change is not None
    }
    return tb.new_game(
        "moonlit",
        position={"round": 2, "seats": seats} | given,
        dice=list(dice),
        options=options,
        seed=seed,
        cards=list(cards),
        record=record,
    )


def stage(dice=(), options=None, **given):
    """For a rule: three players far apart, on an empty board."""
    return _start(APART, dice, options, **given)


def scene(*dice, **given):
    """For a card: A stands just south of B. A far chest keeps M21 away."""
    tokens = {"j1": "chest"} | given.pop("tokens", {})
    return _start(CLOSE, dice, **{"size": 10, "tokens": tokens} | given)


def _facing(face, cards):
    return [{"card": card, "face": face} for card in cards]


def up(*cards):
    return _facing("up", cards)


def down(*cards):
    return _facing("down", cards)


def who(character=None, identity=None, up="", down="", **more):
    """A seat. An identity given here is revealed."""
    items = _facing("up", up.split()) + _facing("down", down.split())
    seat = {"items": items} | ({"character": character} if character else {})
    return seat | ({"identity": identity, "revealed": True} if identity else {}) | more


def meet(encounter, *dice, **given):
    """A has just turned up this encounter."""
    tokens = {"e5": "encounter"} | given.pop("tokens", {})
    return play(scene(*dice, tokens=tokens, encounter_deck=[encounter], **given), "trigger")


def next_turn(game, name="A"):
    """Everyone ends their turn, until this pawn's comes."""
    game.play("end")
    while game.question and game.question.actor != name:
        game.play("end")
    return game


def hp(game, names):
    return [seat(game, name)["hp"] for name in names]


def life(game, name):
    return seat(game, name)["hp"], seat(game, name)["max_hp"]


def stats(game, name):
    return tuple(seat(game, name)[stat] for stat in ("attack", "speed", "max_hp"))


def hand(game, name, viewer=tb.REFEREE):
    return [item["card"] for item in seat(game, name, viewer)["items"]]


def ground(game, square, viewer=tb.REFEREE):
    return [item["card"] for item in game.view(viewer)["ground"].get(square, [])]


def deck(game, which="item_deck"):
    """Top card first."""
    return list(game.view(tb.REFEREE)[which])


def can(game, choice):
    return choice in game.question.choices


def subjects(game):
    return {choice.split()[-1] for choice in game.question.choices}


def copies(group, **wanted):
    """Options for a deck of these cards alone."""
    cards = tb.new_game("moonlit", players=2).options[group]
    return {f"{group}.{card}.copies": wanted.get(card.replace("-", "_"), 0) for card in cards}


def table(game, part, viewer=tb.REFEREE):
    return game.view(viewer)[part]


def hps(game):
    return [each["hp"] for each in table(game, "seats").values()]


def offered(game, verb):
    """What follows the verb in each choice that begins with it."""
    return {c.removeprefix(f"{verb} ") for c in game.question.choices if c.startswith(f"{verb} ")}


def happened(game, kind, viewer=tb.REFEREE):
    return [event.data for event in game.events(viewer) if event.kind == kind]


def outcome(game):
    return game.result and (list(game.result.winners), game.result.ending)


def hero(kind=Character, **parts):
    """A designer's own card."""
    return type("Hero", (kind,), parts)


def facing(card, **given):
    """A is this character of a designer's own, alone with Mulan."""
    return scene(A=who(card.id), B=who("mulan"), C=None, cards=[card], **given)


def refused(attempt, cause, error=tb.TablebookError):
    """It fails with this cause, and in Chinese with no English sentence left in the message."""
    with pytest.raises(error, match=cause):
        attempt()
    with speaking("zh"), pytest.raises(error) as caught:
        attempt()
    assert re.search("[\u4e00-\u9fff]", str(caught.value))
    assert not re.search(r"\b(a|the|is|it|has|must|no|not|cannot|whole)\b", str(caught.value))
