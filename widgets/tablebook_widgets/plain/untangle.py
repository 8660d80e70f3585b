"""Where to put linked places that come with no coordinates."""

from functools import lru_cache
from typing import Any

import numpy as np

_ROUNDS = 120


@lru_cache(maxsize=16)
def untangled(count: int, links: tuple[tuple[int, int], ...]) -> list[tuple[float, float]]:
    """Points about as far apart as their routes are long, lying wider than tall."""
    if count < 3:
        return [(place, 0) for place in range(count)]
    steps = np.full((count, count), np.inf)
    for a, b in links:
        steps[a, b] = steps[b, a] = 1
    np.fill_diagonal(steps, 0)
    for via in range(count):
        steps = np.minimum(steps, steps[:, [via]] + steps[[via]])
    steps[np.isinf(steps)] = max(1.5, 0.7 * steps[np.isfinite(steps)].max())
    # A little short of the true lengths, so that a chain bends and does not run off the page.
    wanted, starts = steps**0.85, np.random.RandomState(0)
    tries = [
        _settled(starts.normal(size=(count, 2)), wanted) for _try in range(24 if count < 30 else 6)
    ]
    best = min(tries, key=lambda points: _muddle(points, links, wanted))
    best = best - best.mean(axis=0)
    best = best @ np.linalg.eigh(best.T @ best)[1][:, ::-1]
    # The first place goes towards the top left.
    best *= np.where(best[0] > 0, -1, 1)
    return [(round(float(x), 2), round(float(y), 2)) for x, y in best]


def _apart(points: Any) -> Any:
    return np.linalg.norm(points[:, None] - points, axis=2)


def _settled(points: Any, wanted: Any) -> Any:
    """Stress majorisation."""
    eye = np.eye(len(points))
    weights = (1 - eye) / (wanted + eye) ** 2
    solve = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights)
    for _round in range(_ROUNDS):
        pulls = weights * wanted / (_apart(points) + 1e-9)
        points = solve @ (pulls.sum(axis=1)[:, None] * points - pulls @ points)
    return points


def _muddle(points: Any, links: tuple[tuple[int, int], ...], wanted: Any) -> float:
    """Links that cross, links that graze a place, and then the strain."""
    strain = float((((_apart(points) - wanted) / (wanted + 0.1)) ** 2).mean())
    if not 0 < len(links) < 600:
        return strain
    start, end = points[np.array(links).T]
    along, out = (end - start)[:, None], points - start[:, None]
    length = np.linalg.norm(along, axis=2)
    side = (along[..., 0] * out[..., 1] - along[..., 1] * out[..., 0]) / length
    share = (along * out).sum(axis=2) / length**2
    grazes = ((abs(side) < 0.25) & (share > 0.05) & (share < 0.95)).sum()
    first, second = np.array(links).T
    splits = side[:, first] * side[:, second] < -1e-6
    return round(float((splits & splits.T).sum() / 2 + 2 * grazes + strain), 4)
