"""Random edits at random moments leave a game that plays on, samples, saves and checks."""

from collections import Counter
from random import Random

import pytest

import tablebook as tb
from tablebook_rules.bots import make_bot
from tablebook_rules.games.dragon.referee import edits as dragon
from tablebook_rules.games.moonlit.referee import edits as moonlit

FORMS = {"dragon": list(dragon.EDITS), "moonlit": list(moonlit.EDITS)}


def random_edit(game, rng):
    table = game._run.table
    groups = getattr(table.kit, "groups", {})
    seat = rng.choice([*game.seats, table.turn])
    player = table.players[seat]
    held = [card.face for card in getattr(player, "hand", getattr(player, "items", ()))]
    pools = {
        "SEAT": [seat],
        "NUMBER": ["0", "1", "1", "2", "3", "4", "6", "9"],
        "LOCATION": [str(number) for number in range(2, 13)],
        "CARD": list(table.kit.box.counts),
        "SQUARE": list(table.grid.places) if groups else [],
        "ITEM": groups.get("items"),
        "CHARACTER": groups.get("characters"),
        "IDENTITY": groups.get("identities"),
        "SCENARIO": groups.get("scenarios"),
    }
    verb, *slots = rng.choice(FORMS[game.id]).split()
    if verb == "take" and held:
        return f"take {seat} {rng.choice(held)}"
    kinds = [rng.choice(slot.strip("[]").split("|")) for slot in slots]
    return " ".join([verb, *(rng.choice(pools.get(kind, [kind])) for kind in kinds)])


def cards(game):
    return Counter(card.face for card in game._run.table.cards())


def fuzz(name, seed, folder, steps=120):
    """Play with edits, and return how many were made."""
    rng, made = Random(seed), 0
    options = {"reroll_with_life": True, "deployment": "attacker_first"}
    options = options if name == "dragon" and seed % 2 else {}
    game = tb.new_game(name, players=3 + seed % 3, seed=seed, options=options)
    box = Counter(game._run.table.kit.box.counts)
    bots = [make_bot(bot, game._start.rules) for bot in ("heuristic", "heuristic", "random")]
    while game.question and game.steps < steps:
        if rng.random() < 0.6:
            game.play(rng.choice(bots).choose(game.view(game.question.seat), rng))
            continue
        before = game.steps
        try:
            game.edit(random_edit(game, rng))
        except tb.BadPosition:
            assert game.steps == before
            continue
        made += 1
        assert cards(game) == box
        assert game.question is None or game.question.choices
        if made % 5 == 0:
            seat = rng.choice(game.seats)
            sample = game.sample(seat, seed=made)
            assert cards(sample) == box
            assert sample.view(seat).to_dict() == game.view(seat).to_dict()
    record = tb.load(game.save(folder / f"{name}-{seed}.jsonl"))
    assert record.check() is None
    assert record.branch().view(tb.REFEREE).to_dict() == game.view(tb.REFEREE).to_dict()
    return made


@pytest.mark.parametrize("name", FORMS)
def test_random_edits_leave_a_sound_game(name, tmp_path):
    assert sum(fuzz(name, seed, tmp_path) for seed in range(3)) > 30
