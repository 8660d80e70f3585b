"""How often a bot in the learner's seat wins a first game, against gentle and ordinary bots."""

import tablebook as tb
from tablebook.playtest.results.stats import share
from tablebook_rules.bots import make_bot
from tablebook_rules.library import find_rules
from tablebook_widgets.learn.lessons.gentle_bot import gentle_bot
from tests.games import GAMES

# Kept for this measurement: the gentle bots were not tuned on these games.
SEEDS = range(50_000, 50_400)


def wins(game, learner, rival):
    bots = [learner, rival, rival, rival]
    results = (tb.new_game(game, 4, seed=seed).run(bots) for seed in SEEDS)
    return share(sum("A" in result.winners for result in results), len(SEEDS))


def shown(rate):
    return f"{rate.value:.1%} ({rate.low:.1%} to {rate.high:.1%})"


def measure():
    for game in GAMES:
        sensible = make_bot("heuristic", find_rules(game))
        for learner in ("random", "heuristic"):
            gentle = wins(game, learner, gentle_bot(game, sensible, "A"))
            usual = wins(game, learner, sensible)
            title = f"{game.title()}, a {learner} bot as the learner, {len(SEEDS)} games"
            yield title, f"{shown(gentle)} if gentle, {shown(usual)} if not", "", None
