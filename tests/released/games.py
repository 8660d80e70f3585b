"""The seeded games that must go on as released. Each case yields (aspect, fact) pairs.

Facts are data, never wording, and come by public paths alone.
"""

import json
from collections import defaultdict
from functools import partial
from hashlib import sha256
from pathlib import Path
from random import Random

import tablebook as tb
from tablebook_rules.bots.hints import hint, win_chances

from .own import CARDS, Bids, LastChoice

HERE = Path(__file__).parent
# Views are large, and a difference in one lasts, so they are read only at every so many steps.
STRIDE = 13
# The parts of the released views. Others may be added.
PARTS = """
    aside battle cards dealt deck discard drawn encounter encounter_deck explored flood game
    ground item_deck laid last_battle locations notes numbers order plans question result ring
    roll round scenario seats secrets sheets size spent tokens tray turn turn_number viewer
    zones
"""
CASES = {}


def case(name, facts, *arguments, **keywords):
    CASES[name] = partial(facts, *arguments, **keywords)


def written(fact):
    return json.dumps(fact, sort_keys=True)


def digests(name):
    found = defaultdict(sha256)
    for aspect, fact in CASES[name]():
        found[aspect].update(written(fact).encode())
    return {aspect: digest.hexdigest()[:8] for aspect, digest in sorted(found.items())}


def viewers(game):
    return (*game.seats, tb.SPECTATOR, tb.REFEREE)


def released_facts(kind, about):
    """A pick's prompt may be given more to say. The release told only what is picked."""
    return {"what": about["what"]} if kind == "pick" else dict(about)


def asked(ask):
    if ask is None:
        return None
    about = released_facts(ask.kind, ask.about)
    return [ask.seat, ask.actor, ask.kind, ask.rule, ask.choices, about]


def shown(view):
    parts = {part: view[part] for part in set(PARTS.split()).intersection(view)}
    if question := parts["question"]:
        about = released_facts(question["kind"], question["about"])
        parts["question"] = question | {"about": about}
    return parts


def seen(game):
    for viewer in viewers(game):
        yield "views", shown(game.view(viewer))


def heard(game):
    """How a game or a record ended, and what each viewer was told on the way."""
    yield "result", game.result and game.result.to_dict()
    for viewer in viewers(game):
        for event in game.events(viewer):
            yield "events", [viewer, event.rule, event.kind, event.data]


def recorded(record):
    for step, choice in enumerate(record.choices):
        yield "questions", asked(record.view(step, tb.REFEREE).question)
        yield "choices", choice
        for viewer in viewers(record) if step % STRIDE == 0 else ():
            yield "views", shown(record.view(step, viewer))
    yield from heard(record)


def told(game):
    yield from recorded(game.record())
    yield from seen(game)


def walked(game, rng, steps):
    """Play on at random, as everyone and the referee."""
    for step in range(steps):
        if game.question is None:
            break
        yield "questions", asked(game.question)
        yield "choices", (choice := rng.choice(game.question.choices))
        game.play(choice)
        if step % STRIDE == 0:
            yield from seen(game)
    yield from heard(game)


def advanced(game, steps, bots="heuristic"):
    """The game after at least so many steps by bots. The referee and A answer at random."""
    rng = Random(0)
    while game.question and game.steps < steps:
        game.run(dict.fromkeys(game.seats[1:], bots), seed=game.steps)
        if game.question:
            game.play(rng.choice(game.question.choices))
    return game


# Bot games


def bot_game(title, players, bots, seed, **set_up):
    game = tb.new_game(title, players, seed=seed, **set_up)
    game.run(bots)
    yield from told(game)


def quick_games(title, bots):
    """Many games on the path that keeps no history, to reach the rarer cards."""
    for seed in range(20):
        events = []
        game = tb.new_game(title, 2 + seed % 5, seed=seed, record=False, listener=events.append)
        yield "result", game.run(bots, seed=seed + 1).to_dict()
        yield "events", [event.to_dict() for event in events]
        yield from seen(game)


for title in "dragon", "moonlit":
    for players in 2, 3, 4, 5:
        case(f"{title} heuristic {players}p", bot_game, title, players, "heuristic", players)
    for players in 2, 3:
        case(f"{title} random {players}p", bot_game, title, players, "random", 10 + players)
    for bots in "heuristic", "random":
        case(f"{title} {bots} unrecorded", quick_games, title, bots)

HOUSE_RULES = {
    "dragon": {
        "life": 3,
        "reroll_with_life": True,
        "deployment": "attacker_first",
        "recovery_reroll": "dead",
        "loser_wounded": "hand",
        "hunt": "type",
        "hermit_hunts": True,
        "troop_copies": 1,
        "locations.lair.prestige": 2,
    },
    "moonlit": {
        "board_size": 8,
        "draft": "free",
        "identity_picks": 2,
        "melee": "opposed",
        "max_rounds": 12,
        "characters.mulan.attack": 4,
        "items.pistol.damage": 3,
    },
}
POSITIONS = {
    "dragon": {
        "turn": "B",
        "deck": ["mage-4"],
        "seats": {
            "A": {"life": 2, "prestige": 2, "location": 7, "hand": ["hermit", "red-dragon", None]},
            "B": {"life": 2, "prestige": 0},
            "C": {"life": 0},
        },
    },
    "moonlit": {
        "size": 6,
        "round": 2,
        "item_deck": ["pistol"],
        "encounter_deck": ["pit-trap"],
        "tokens": {"d5": "tree", "e5": "stone", "f5": "chest", "b2": "chest", "c3": "encounter"},
        "ground": {"c4": [{"card": "landmine", "face": "down"}]},
        "seats": {
            "A": {"character": "mulan", "items": [{"card": "dagger", "face": "up"}]},
            "B": {"character": "alice", "identity": "noble", "square": "c5"},
            "C": {},
        },
    },
}
EDITS = {
    "dragon": "life A 1; prestige B 3; pawn A 7; give A hermit; top mage-4; swap 2 7; life C 2",
    "moonlit": "hp A 3; attack B 5; token a6 tree; give B shotgun up; take A dagger; reveal B; "
    "top talisman; ground a1 pogo-stick up; round 3; scenario tsunami",
}
SHORT = {"dragon": {"life": 2, "max_turns": 6}, "moonlit": {"board_size": 8, "max_rounds": 2}}


def edited(title):
    game = tb.new_game(title, seed=1, position=POSITIONS[title])
    for change in [*EDITS[title].split("; "), "turn B"]:
        game.edit(change)
    game.run()
    yield from told(game)


def wound_back(title):
    game = advanced(tb.new_game(title, 4, seed=2), 60)
    for wind in [game.undo] * 5 + [game.redo] * 2:
        wind()
    yield from walked(game.copy(), Random(1), 20)
    yield from walked(game.record().branch(30), Random(2), 20)


def sampled(title, players, steps, bots="heuristic", **set_up):
    game = advanced(tb.new_game(title, players, seed=3, **set_up), steps, bots)
    for seed, viewer in enumerate(viewers(game)):
        sample = game.sample(viewer, seed)
        yield from seen(sample)
        yield from walked(sample, Random(seed), 15)
        yield "result", game.view(viewer).sample(seed).run(seed=seed).to_dict()


def hinted(title):
    game = tb.new_game(title, 3, seed=4)
    for steps in 20, 35, 50:
        advanced(game, steps)
        while len(game.question.choices) == 1:
            game.play(game.question.choices[0])
        yield "hints", hint(game.view(game.question.seat), Random(steps), 64)
        chances = win_chances(game, "A", rollouts=4, seed=steps)
        yield "chances", {seat: round(chance, 6) for seat, chance in chances.items()}
    yield from columns("who_wins", tb.who_wins(game, 3, viewer="B").reset_index(), "n rate")


def at_a_table(title):
    """A table plays its bots until the human is asked, so a new one is laid after each answer."""
    game, rng = tb.new_game(title, 4, seed=5), Random(5)
    bots = {"B": "heuristic", "C": "random", "D": "heuristic"}
    for _ in range(12):
        table = tb.Table(game, bots, autosave=False, auto_pass=True, pace=0)
        game = table.game
        table.close()
        if game.question is None:
            break
        game.play(rng.choice(game.question.choices))
    yield from told(game)


def columns(aspect, frame, names):
    values = frame[names.split()].to_json(orient="values", double_precision=6)
    for row in json.loads(values):
        yield aspect, row


def studied(title, **set_up):
    bots = set_up.pop("bots", ["heuristic", "heuristic", "random"])
    study = tb.simulate(title, 3, 6, bots, seed=6, jobs=1, progress=False, **set_up)
    games = "game seed turns steps ending winners lead_changes comeback digest"
    seats = " ".join(["game seat bot won points questions real_choices", *study.traits])
    yield from columns("games", study.games, games)
    yield from columns("seats", study.seats, seats)
    yield from columns("facts", study.facts, "game measure key hits trials step")
    yield from columns("tallies", study.tallies, "measure key count")
    yield from columns("rates", study.win_rates(), "n rate low high")
    yield from recorded(study.record(4))


for title in "dragon", "moonlit":
    search = ["search", tb.SearchBot(budget=24, turns=2), "heuristic"]
    dice = [6, 6, 1, 1, 3, 4, 2, 5]
    case(f"{title} search", bot_game, title, 3, search, 1, options=SHORT[title])
    case(f"{title} house rules", bot_game, title, 4, None, 1, options=HOUSE_RULES[title])
    case(f"{title} position", bot_game, title, None, None, 1, position=POSITIONS[title])
    case(f"{title} scripted dice", bot_game, title, 2, ["heuristic", LastChoice()], 1, dice=dice)
    case(f"{title} edits", edited, title)
    case(f"{title} undo copy branch", wound_back, title)
    case(f"{title} samples early", sampled, title, 3, 6)
    case(f"{title} samples late", sampled, title, 4, 90)
    case(f"{title} hints", hinted, title)
    case(f"{title} table", at_a_table, title)
    case(f"{title} study", studied, title)

for scenario in [
    "eruption",
    "tsunami",
    "earthquake",
    "deep-freeze",
    "heat",
    "zombie-tide",
    "rabies",
]:
    position = POSITIONS["moonlit"] | {"scenario": scenario}
    case(f"moonlit scenario {scenario}", bot_game, "moonlit", 3, None, 2, position=position)


# Games from a real table


def typed(title, players, bots, seed, **set_up):
    """Bots play with unknown cards, and the referee answers at random."""
    game, rng = tb.new_game(title, players, seed=seed, dice="typed", **set_up), Random(seed)
    while game.question and game.steps < 400:
        game.play(rng.choice(game.question.choices))
        game.run(bots, seed=game.steps)
    yield from told(game)


def sampled_all_along(title, seed):
    """Samples give unknown cards their faces, even in the middle of a battle or a trade."""
    game, rng = tb.new_game(title, 3, seed=seed, dice="typed", options=CROWDED[title]), Random(seed)
    while (question := game.question) and game.steps < 200:
        if question.seat != tb.REFEREE and question.kind != "turn":
            sample = game.sample(rng.choice(viewers(game)), game.steps)
            yield "views", shown(sample.view(tb.REFEREE))
        unseen = [choice for choice in question.choices if "?" in choice]
        game.play(rng.choice([*question.choices, *unseen, *unseen]))
    yield from heard(game)


def entered(title, notes, players=None, **set_up):
    transcript = tb.enter(title, notes, players, **set_up)
    yield "fault", transcript.fault and [transcript.fault.line, transcript.fault.rule]
    yield from told(transcript.game)


def battle_notes():
    start = "ring 2 3 4 5 6 7 8 9 10 11 12\nroll 1 1\nroll 1 2; attack A; vote attacker defender\n"
    for more in [
        "B: deploy ?; A: deploy Red Dragon; lead 隐士",
        "B: deploy ?; A: deploy ? ?; lead mage 3; answer cavalry 9",
        "note A mage-1 mage-1; B: deploy mage-1",
        "note deck hermit; note B#2 mage-3; B: deploy mage-3; edit life A 3",
        "B: deploy ?; A: deploy hermit; lead infantry 3",
        "B: deploy ? ?",
        "note A unicorn",
    ]:
        yield from entered("dragon", start + more, 2)


def sampled_armies():
    """Troops that went down unknown, from a hand that is partly noted."""
    notes = "ring 2 3 4 5 6 7 8 9 10 11 12; roll 1 1; roll 1 1; note B mage-3 hermit; attack A; "
    for more in "", "; done; A: deploy ?":
        transcript = tb.enter("dragon", f"{notes}vote attacker attacker; B: deploy ? ?{more}", 2)
        yield "questions", asked(transcript.game.question)
        for seed, viewer in enumerate(viewers(transcript.game)):
            sample = transcript.game.sample(viewer, seed)
            yield from seen(sample)
            yield from walked(sample, Random(seed), 6)


# Many cards in a small forest, so that unknown ones change hands, and unknown hands meet.
CROWDED = {
    "dragon": {"prestige": 3, "hand": 8, "troop_copies": 1, "locations.forest.discard": 2},
    "moonlit": {"board_size": 7, "draft": "random", "tokens": {"tree": 0, "chest": 2, "stone": 0}},
}

for title in "dragon", "moonlit":
    for seed in range(6):
        bots, players = ("heuristic", "random")[seed % 2], 3 + seed % 2
        options = [None, HOUSE_RULES[title], *[CROWDED[title]] * 4][seed]
        case(f"{title} typed {bots} {seed}", typed, title, players, bots, seed, options=options)
    case(f"{title} typed position", typed, title, 3, "heuristic", 1, position=POSITIONS[title])
    case(f"{title} typed samples all along", sampled_all_along, title, 1)
    case(f"{title} typed samples", sampled, title, 3, 120, dice="typed")

for path in sorted((HERE / "notes").glob("*.txt")):
    title, players, _ = path.stem.split("-")
    case(f"notes {path.stem}", entered, title, path, int(players[0]))
case("notes dragon battles", battle_notes)
case("notes dragon sampled armies", sampled_armies)


# A designer's own

OWN_POSITION = {
    "size": 6,
    "scenario": "virus",
    "tokens": {"b2": "encounter", "e5": "encounter", "b5": "chest"},
    "encounter_deck": ["pedlar", "pedlar"],
    "seats": {
        "A": {"character": "match-girl", "square": "c3", "items": [{"card": "seesaw"}]},
        "B": {"character": "alice", "square": "c4", "hp": 3, "items": [{"card": "apple"}]},
        "C": {"character": "mermaid", "square": "e4", "items": [{"card": "seesaw"}]},
    },
}

case("own game random", bot_game, Bids(), 4, None, 1, options={"goal": 20})
case("own game search", bot_game, Bids(), 2, tb.SearchBot(16), 2, options={"doubled": True})
case("own game typed", typed, Bids(), 3, "random", 3)
case("own game samples", sampled, Bids(), 3, 22, "random", options={"goal": 30})
case("own game study", studied, Bids(), bots="random")
case("own cards", bot_game, "moonlit", 3, None, 1, cards=CARDS)
for bots in "heuristic", "random":
    case(f"own cards {bots}", bot_game, "moonlit", 3, bots, 1, cards=CARDS, position=OWN_POSITION)


def saved(path):
    record = tb.load(path)
    for line in record, *record.branches:
        yield from recorded(line)
    yield "comments", [[note.step, note.text, note.author] for note in record.comments]


for path in sorted((HERE / "saved").glob("*.jsonl")):
    case(f"saved {path.stem}", saved, path)
