"""Moonlit bot games: their cost, how many finish, and whether every rule and card comes into play.

A card counts only when its effect happens, never for being drawn, turned up or used in vain.
"""

import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import tablebook as tb
from tablebook_rules.games.moonlit.cards import BUILT_IN
from tablebook_rules.games.moonlit.rules.grid import grid_of

GAMES = 2000

# The event that shows a rule or card at work. `Watcher` spots those that have none of their own.
EFFECTS = {
    "board_laid": ["M1"],
    "became": ["M2"],
    "scattered": ["M3"],
    "ordered": ["M4"],
    "revealed": ["M5"],
    "turn": ["M7"],
    "moved": ["M8"],
    "chopped": ["M9"],
    "triggered": ["M10"],
    "picked_up": ["M11"],
    "gained": ["M12", "noble", "greedy-vault", "treasure-collector"],
    "struck": ["M13"],
    "raced": ["M14"],
    "shot_at": ["M15"],
    "backstabbed": ["M16"],
    "flew": ["M17"],
    "voted": ["M18"],
    "died": ["M19"],
    "explored": ["M21"],
    "ended": ["M20", "M22"],
    "drew": ["magician"],
    "healed": ["vampire", "life-potion"],
    "showed": ["villager"],
    "swapped": ["red-riding-hood"],
    "stood_up": ["pinocchio"],
    "shrugged": ["ugly-duckling"],
    "revived": ["alice", "talisman"],
    "damaged": ["snow-white", "landmine", "pistol", "shotgun", "sniper-rifle"],
    "lost_hp": ["mermaid", "spike-trap"],
    "copied": ["stepmother"],
    "replaced": ["ji-gong"],
    "stat_changed": ["rage-potion", "witchs-feast"],
    "teleported": ["fishing-rod", "spring-trap"],
    "looked": ["magic-mirror"],
    "looked_at_identity": ["magic-mirror"],
    "flooded": ["eruption", "tsunami", "earthquake"],
    "fed": ["zombie-tide"],
}


def written(*groups):
    return [card.id for card in BUILT_IN if card.group in groups and not card.blank]


WANTED = {
    "Rules": [f"M{number}" for number in range(1, 23)],
    # Mulan has no skill, as written.
    "Skills": [card for card in written("identities", "characters") if card != "mulan"],
    "Items": written("items"),
    "Encounters": written("encounters"),
    "Written scenarios": written("scenarios"),
}


class Watcher:
    """Plays one game, and notes in `seen` what came into play."""

    def __init__(self, seed):
        self.seen, self.stab, self.steps = set(), [], 0
        self.game = tb.new_game("moonlit", 4, seed=seed, record=False, listener=self.hear)

    def hear(self, event):
        if event.rule in EFFECTS.get(event.kind, ()):
            self.seen.add(event.rule)
        if spot := getattr(self, f"on_{event.kind}", None):
            self.seen.update(spot(event.rule, **event.data) or ())

    def on_gained(self, rule, **_):
        """M6: a chest dealt a card from the deck."""
        return ["M6"] if rule == "M10" else []

    def on_scenario_began(self, _rule, **_):
        return ["pandoras-book"]

    def on_struggled(self, rule, free, **_):
        """A pit counts when it holds someone."""
        return [rule] if rule == "pit-trap" and not free else []

    def on_struck(self, _rule, seat, target, rolls, **_):
        """The Police rolled more dice than one, or the rabid mutant was in an attack check."""
        view = self.game.view()
        if any(len(roll["dice"]) > 1 for roll in rolls):
            yield "police"
        if view["scenario"] == "rabies" and view["notes"]["mutant"] in (seat, target):
            yield "rabies"

    def on_backstabbed(self, _rule, seat, **_):
        """What multiplies the blow counts only if it lands."""
        striker = self.game.view()["seats"][seat]
        powers = [striker["identity"], *face_up(striker)]
        self.stab = [card for card in ("werewolf", "dagger") if card in powers]

    def on_damaged(self, _rule, **_):
        landed, self.stab = self.stab, []
        return landed

    def on_missed(self, _rule, **_):
        self.stab = []

    on_shrugged = on_missed

    def on_rolled_move(self, _rule, seat, die, weight, steps, **_):
        """Heat counts when it cuts a move short."""
        self.steps, view = steps, self.game.view()
        if view["scenario"] == "heat" and steps < view["seats"][seat]["speed"] - max(
            0, weight - die
        ):
            yield "heat"

    def on_moved(self, _rule, seat, start, square, **_):
        """A slide on ice, or a Pogo jump to a square that no walk of that length could reach."""
        view = self.game.view()
        if view["scenario"] == "deep-freeze":
            yield "deep-freeze"
        elif "pogo-stick" in face_up(view["seats"][seat]):
            blocked = {s for s, token in view["tokens"].items() if token in ("tree", "stone")}
            blocked |= {p["square"] for s, p in view["seats"].items() if p["alive"] and s != seat}
            if square not in grid_of(view["size"]).walk(
                start, self.steps, {*blocked, *view["flood"]}
            ):
                yield "pogo-stick"


def face_up(pawn):
    return [item["card"] for item in pawn["items"] if item["face"] == "up"]


def play(seed):
    started, watcher = time.process_time(), Watcher(seed)
    ending = watcher.game.run().ending
    return time.process_time() - started, ending, watcher.seen


def measure():
    with ProcessPoolExecutor(2) as pool:
        seconds, endings, seen = zip(*pool.map(play, range(GAMES), chunksize=50), strict=True)
    games = f"{GAMES:,} 4-player Moonlit bot games"
    cpu = 1000 * sum(seconds) / GAMES
    yield f"CPU for each of {games}, watched", f"{cpu:.0f} ms", "under 100 ms", cpu < 100
    unfinished = endings.count("unfinished") / GAMES
    yield f"Unfinished, of {games}", f"{unfinished:.2%}", "under 2%", unfinished < 0.02
    counts = Counter(name for names in seen for name in names)
    for group, names in WANTED.items():
        played, rarest = sum(name in counts for name in names), min(names, key=counts.__getitem__)
        result = f"{played} of {len(names)}; rarest {rarest}, in {counts[rarest]:,} games"
        yield f"{group} that came into play", result, "all", played == len(names)
