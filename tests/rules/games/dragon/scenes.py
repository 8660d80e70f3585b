"""Short ways to set a scene and read the table."""

import tablebook as tb

RING = list(range(2, 13))
# A's first draw. No test deploys it.
DRAWN = "spearman-8"


def dice_for(*totals):
    return [die for total in totals for die in (total // 2, total - total // 2)]


def scene(to=12, dice=(), deck=(), options=None, position=None, seed=1, cards=None, **seats):
    """A has drawn and rolled `to`. Unless told otherwise, three seats have no cards or prestige."""
    bare = {"prestige": 0, "hand": []}
    seats = {seat: bare | given for seat, given in ({"A": {}, "B": {}, "C": {}} | seats).items()}
    laid = {"ring": RING, "deck": [DRAWN, *deck], "seats": seats} | (position or {})
    # After the scripted dice come sixes, so that B begins quietly at the Spring.
    dice = [*dice_for(to), *dice, 6, 6]
    return tb.new_game("dragon", position=laid, dice=dice, options=options, seed=seed, cards=cards)


def play(game, choices):
    for choice in choices.split(", "):
        game.play(choice)
    return game


def accept(game):
    """Everyone lets the dice stand."""
    while game.question and game.question.kind == "reroll":
        game.play("accept")
    return game


def attack(ours="", theirs="", **given):
    """A, at the Spring, attacks B, at the Lair: no bans, and 5 life and 5 prestige each."""
    a = {"life": 4, "prestige": 5, "hand": ours.split()} | given.pop("A", {})
    b = {"location": 2, "prestige": 5, "hand": theirs.split()} | given.pop("B", {})
    return play(accept(scene(A=a, B=b, **given)), "attack B")


def vote(game):
    """A backs the attacker, and all others the defender."""
    while game.question.kind == "vote":
        game.play("vote attacker" if game.question.seat == "A" else "vote defender")
    return game


def deploy(game, *armies):
    for army in armies:
        for card in army.split():
            game.play(f"deploy {card}")
        game.play("done")
    return game


def battle(ours="", theirs="", **given):
    return deploy(vote(attack(ours, theirs, **given)), ours, theirs)


def duel(game, lead, answer):
    return play(game, f"lead {lead}, answer {answer}")


def one_duel(lead, answer, **given):
    """One duel, with a spare card on each side so that the battle goes on."""
    return duel(battle(f"{lead} cavalry-9", f"{answer} cavalry-8", **given), lead, answer)


def second_battle(army, to=12):
    """A hunts with Infantry 1 and Mage 9 in plain view, and attacks again a round later."""
    seats = {"A": {"hand": ["infantry-1", "mage-9", "mage-9", "mage-10"]}}
    seats["B"] = {"hand": ["hermit", "cavalry-7", "cavalry-8"]}
    dice = [1, 1, 1, 1, to // 2, to - to // 2]
    game = vote(attack(deck=["cavalry-1", "cavalry-2"], dice=dice, **seats))
    play(deploy(game, "infantry-1 mage-9", ""), "hunt infantry-1, hunt mage-9")
    while (game.question.seat, game.question.kind) != ("A", "attack"):
        game.play("accept" if game.question.kind == "reroll" else "pass")
    return deploy(vote(play(game, "attack B")), army, "hermit cavalry-7 cavalry-8")


def seat(game, name, viewer=tb.REFEREE):
    return game.view(viewer)["seats"][name]


def chips(game, name):
    return seat(game, name)["life"], seat(game, name)["prestige"]


def hand(game, name):
    return sorted(seat(game, name)["hand"])


def side(game, name, viewer=tb.REFEREE):
    return game.view(viewer)["battle"]["sides"][name]


def discards(game):
    return sorted(game.view()["discard"])


def asked(game):
    return game.question.seat, game.question.kind


def choices(game):
    return sorted(game.question.choices)


def askers(game, kind, answer):
    """The seats that are asked this kind of question in a row, all giving one answer."""
    seats = ""
    while game.question.kind == kind:
        seats += game.question.seat
        game.play(answer)
    return seats


def log(game, viewer=tb.SPECTATOR):
    return [str(event) for event in game.events(viewer)]
