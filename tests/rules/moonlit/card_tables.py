"""Short ways to lay out a position for one card, and to read the table."""

import tablebook as tb

# None of these three has a skill that interrupts. A stands just south of B.
USUAL = {
    "A": {"character": "mulan", "square": "e5"},
    "B": {"character": "alice", "square": "e6"},
    "C": {"character": "snow-white", "square": "i9"},
}
# Scripted dice: a hit and a miss in an attack check, and a duel or a race for the first roller.
HIT, MISS, WIN = (6, 1), (1, 6), (6, 1)
DEAD = {"hp": 0}


def scene(*dice, options=None, seed=1, **given):
    """Capitals name seats, and the rest is the position. A far chest keeps M21 away."""
    named = {key: given.pop(key) for key in list(given) if key.isupper()}
    seats = {
        seat: {"identity": "magician"} | USUAL.get(seat, {}) | named.get(seat, {})
        for seat in USUAL | named
        if named.get(seat, {}) is not None
    }
    tokens = {"j1": "chest"} | given.pop("tokens", {})
    position = {"size": 10, "round": 2, "seats": seats, "tokens": tokens} | given
    return tb.new_game("moonlit", position=position, dice=list(dice), options=options, seed=seed)


def who(character=None, identity=None, up="", down="", **more):
    """A seat. An identity given here is revealed."""
    items = [{"card": card, "face": "up"} for card in up.split()]
    items += [{"card": card, "face": "down"} for card in down.split()]
    seat = {"items": items} | ({"character": character} if character else {})
    return seat | ({"identity": identity, "revealed": True} if identity else {}) | more


def meet(encounter, *dice, **given):
    """A has just turned up this encounter."""
    tokens = {"e5": "encounter"} | given.pop("tokens", {})
    return play(scene(*dice, tokens=tokens, encounter_deck=[encounter], **given), "trigger")


def play(game, choices):
    for choice in choices.split(", "):
        game.play(choice)
    return game


def next_turn(game, name="A"):
    """Everyone ends their turn, until this pawn's comes."""
    game.play("end")
    while game.question and game.question.actor != name:
        game.play("end")
    return game


def seat(game, name, viewer=tb.REFEREE):
    return game.view(viewer)["seats"][name]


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


def asked(game):
    return game.question.seat, game.question.kind


def can(game, choice):
    return choice in game.question.choices


def subjects(game):
    return {choice.split()[-1] for choice in game.question.choices}


def ending(game):
    return game.result.ending, "".join(game.result.winners)


def copies(group, **wanted):
    """Options for a deck of these cards alone."""
    cards = tb.new_game("moonlit", players=2).options[group]
    return {f"{group}.{card}.copies": wanted.get(card.replace("-", "_"), 0) for card in cards}
