"""How strong the bots are: one against three of the next best kind, with seats rotated."""

import tablebook as tb

# Kept for this measurement: no bot or outlook was tuned or fitted on these games.
SEED = 20_250
HEURISTIC_GAMES = 400
# The lead in Moonlit is too narrow for 400 games to settle.
SEARCH_GAMES = {"dragon": 400, "moonlit": 800}
LEAST = {"dragon": 0.7, "moonlit": 0.55}


def match(game, one, three, games):
    bots = [one, three, three, three]
    study = tb.simulate(game, 4, games=games, bots=bots, seed=SEED, progress=False)
    rates = study.win_rates(by="bot")
    first, rest = rates.loc[one], rates.loc[three]
    broken = study.games.ending.isin(["unfinished", "crashed"]).sum()
    title = f"{game.title()}, one {one} bot against three {three}, {games} games"
    return title, f"{shown(first)} against {shown(rest)}; {broken} not finished", first, rest


def shown(row):
    return f"{row.rate:.1%} ({row.low:.1%} to {row.high:.1%})"


def measure():
    for game, least in LEAST.items():
        title, result, one, _rest = match(game, "heuristic", "random", HEURISTIC_GAMES)
        yield title, result, f"{least:.0%}", bool(one.rate >= least)
    for game, games in SEARCH_GAMES.items():
        title, result, one, rest = match(game, "search", "heuristic", games)
        yield title, result, "interval above theirs", bool(one.low > rest.high)
