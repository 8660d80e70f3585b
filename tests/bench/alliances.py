"""What an alliance gains: two loyal negotiators in the last two seats, among heuristic bots."""

import tablebook as tb
from tablebook.playtest.results import stats

# Kept for this measurement: nothing in the negotiator was tuned on these games.
SEED = 20_251
GAMES = 600
# Heuristic bots win 38% from these seats, and a pair that is allied from the start 53%.
LEAST = 0.455


def pair_wins(bot):
    bots = {"A": "heuristic", "B": "heuristic", "C": bot, "D": bot}
    study = tb.simulate(
        "dragon", 4, games=GAMES, bots=bots, seed=SEED, options={"pacts": True}, progress=False
    )
    return stats.share(int(study.games.winners.isin(["C", "D"]).sum()), GAMES)


def shown(share):
    return f"{share.value:.1%} ({share.low:.1%} to {share.high:.1%})"


def measure():
    allied, apart = pair_wins(tb.Negotiator()), pair_wins("heuristic")
    title = f"Dragon, two loyal negotiators in seats C and D, {GAMES} games"
    result = f"{shown(allied)} between them, against {shown(apart)} for heuristic bots"
    yield title, result, f"{LEAST:.1%}", bool(allied.value >= LEAST)
