"""How a journal's report puts a game, a time and a rating."""

from collections.abc import Sequence
from statistics import mean

from tablebook_rules.engine.text.language import _

from .entry import Entry

NOTHING = "–"


def game_label(entry: Entry) -> str:
    return _("Game {game}").format(game=entry.number)


def day_of(entry: Entry) -> str:
    return f"{entry.date:%Y-%m-%d}" if entry.date else ""


def duration(seconds: float) -> str:
    if seconds < 59.5:
        return _("{seconds} s").format(seconds=f"{seconds:.{1 if seconds < 10 else 0}f}")
    minutes, rest = divmod(round(seconds), 60)
    return _("{minutes} min {seconds} s").format(minutes=f"{minutes:,}", seconds=rest)


def stars_of(seats: Sequence[tuple[Entry, str]]) -> str:
    """The average of these seats' ratings, and how many there are."""
    stars = [entry.ratings[seat].stars for entry, seat in seats if seat in entry.ratings]
    return f"{mean(stars):.1f} ★\n(n = {len(stars)})" if stars else NOTHING
