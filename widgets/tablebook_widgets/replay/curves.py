"""A replay's chart: each seat's numbers through the game. Clicking it seeks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from tablebook_rules.engine.text.language import N_, _
from tablebook_rules.engine.text.prose import listed
from tablebook_widgets.drawing import TALL_WIDTH, Circle, Path, Rect, Scene, Shape, Spot, Text
from tablebook_widgets.drawing.lettering import legible
from tablebook_widgets.drawing.palette import (
    BRASS,
    FADED,
    INK,
    PAPER,
    RED,
    seat_colour,
    seat_ink,
    token,
)
from tablebook_widgets.plain.contents import entries, numbers_in, piles_in, titled

from .timeline import Timeline

WIDTH, HEIGHT = 780, 116
_TOP, _BOTTOM = 24, 102
_MARGIN, _GUTTER = 28, 34
_POINTS = 120
_PANELS = 3
# Whose line it is, for a number that lies on the table.
_NOBODY = ""


@dataclass(frozen=True)
class Curves:
    """One panel of the chart: for each seat, a value at each of `stops`."""

    title: str
    stops: Sequence[int]
    values: Mapping[str, Sequence[float]]
    # Stops to number on the chart, and whether the values are percentages that slide.
    marks: Sequence[int] = ()
    is_chance: bool = False


def chart_pages(timeline: Timeline, tracks: Mapping[str, str]) -> list[list[Curves]]:
    """The usual panels, and then those of a variant's numbers, a few to a page."""
    usual = seat_curves(timeline, tracks)
    shown = {panel.title for panel in usual}
    more = [panel for panel in _variant_curves(timeline) if panel.title not in shown]
    return [usual, *(more[first : first + _PANELS] for first in range(0, len(more), _PANELS))]


def _variant_curves(timeline: Timeline) -> Iterator[Curves]:
    words = timeline.view(0).words
    if words.variant is None:
        return
    stops, seats = timeline.spread(_POINTS), timeline.record.seats
    views = [timeline.view(stop) for stop in stops]
    # A game with a board of its own has a variant's numbers apart from its seats.
    part = "seats" if "zones" in views[0] and "player_numbers" not in views[0] else "player_numbers"
    each = {s: [numbers_in(entries(view.get(part)).get(s)) for view in views] for s in seats}
    shared = {_NOBODY: [numbers_in(view.get("numbers")) for view in views]}
    for rows in each, shared:
        for key in dict.fromkeys(key for line in rows.values() for row in line for key in row):
            values = {owner: [row.get(key, 0) for row in line] for owner, line in rows.items()}
            yield Curves(titled(words.name(key)), stops, values)


def seat_curves(timeline: Timeline, tracks: Mapping[str, str]) -> list[Curves]:
    stops = timeline.spread(_POINTS)
    if not tracks:
        return _plain_curves(timeline, stops)
    seats = [timeline.view(stop)["seats"] for stop in stops]
    return [
        Curves(title, stops, {s: [at[s][key] or 0 for at in seats] for s in timeline.record.seats})
        for key, title in tracks.items()
    ]


def _plain_curves(timeline: Timeline, stops: Sequence[int]) -> list[Curves]:
    """The seats' first few public numbers or, in a game with none, how many cards each has."""
    views, seats = [timeline.view(stop) for stop in stops], timeline.record.seats
    rows = {s: [numbers_in(entries(view.get("seats")).get(s)) for view in views] for s in seats}
    keys = list(dict.fromkeys(key for seat in seats for row in rows[seat] for key in row))
    panels = {
        titled(views[0].words.name(key)): {s: [row.get(key, 0) for row in rows[s]] for s in seats}
        for key in keys[:_PANELS]
    }
    if not panels:
        piles = [piles_in(view, view.words) for view in views]
        panels[N_("Cards held")] = {
            s: [sum(len(pile.faces) for pile in at if pile.owner == s) for at in piles]
            for s in seats
        }
    return [Curves(title, stops, values) for title, values in panels.items()]


class Chart:
    def __init__(self, panels: Sequence[Curves], last: int, tall: bool = False) -> None:
        self._last, self._tall = max(last, 1), tall
        self._whole = whole = TALL_WIDTH if tall else WIDTH
        self._width = whole / max(len(panels), 1) - _MARGIN - _GUTTER
        self._lefts = [whole * place / len(panels) + _MARGIN for place in range(len(panels))]
        self._shapes: list[Shape] = [Rect(0.5, 0.5, whole - 1, HEIGHT - 1, PAPER, BRASS, 1, 10)]
        self._spots: list[Spot] = []
        self._caption = listed(_(panel.title) for panel in panels)
        for left, panel in zip(self._lefts, panels, strict=True):
            self._plot(left, panel)
            self._spots += self._columns(left, last)

    def scene(self, stop: int, comments: Sequence[int] = ()) -> Scene:
        """The chart with its cursor at a stop, and a flag at each stop that has a comment."""
        marks: list[Shape] = []
        for left in self._lefts:
            for x in {self._x(left, at) for at in comments}:
                marks.append(Path(f"M{x} {_BOTTOM + 2}L{x + 4} 112 {x - 4} 112Z", BRASS, INK))
            marks.append(Rect(self._x(left, stop) - 1, _TOP - 4, 2, _BOTTOM - _TOP + 8, INK))
        shapes = (*self._shapes, *marks)
        scene = Scene(self._whole, HEIGHT, shapes, tuple(self._spots), self._caption)
        return legible(scene) if self._tall else scene

    def _x(self, left: float, stop: int) -> float:
        return round(left + self._width * stop / self._last, 1)

    def _columns(self, left: float, last: int) -> list[Spot]:
        step = self._width / _POINTS
        return [
            Spot(left + (n - 0.5) * step, 0, step, HEIGHT, focus=str(round(last * n / _POINTS)))
            for n in range(_POINTS + 1)
        ]

    def _plot(self, left: float, panel: Curves) -> None:
        top = max(100 if panel.is_chance else 1, *(max(values) for values in panel.values.values()))
        low = min(0, *(min(values) for values in panel.values.values()))
        add = self._shapes.append
        add(Text(left, 12, _(panel.title), 13, INK, "start", bold=True, serif=True))
        for value, y in (low, _BOTTOM), (top, _TOP):
            add(Rect(left, y, self._width, 0.6, BRASS))
            add(Text(left - 5, y, f"{value:g}", 11, FADED, "end"))
        labelled: list[tuple[float, float]] = []
        for place, (seat, values) in enumerate(panel.values.items()):
            # Nudged apart, so that equal lines do not hide each other.
            nudge = (place - len(panel.values) / 2) * 0.9
            heights = [(_BOTTOM - _TOP) * (value - low) / (top - low) for value in values]
            ys = [round(_BOTTOM - height + nudge, 1) for height in heights]
            xs = [self._x(left, stop) for stop in panel.stops]
            turns = [n for n in range(1, len(ys)) if ys[n] != ys[n - 1]]
            corners = "".join(f"L{xs[n]} {ys[n - 1]} {xs[n]} {ys[n]}" for n in turns)
            if panel.is_chance:
                corners = "".join(f"L{x} {y}" for x, y in zip(xs, ys, strict=True))
            line = f"M{xs[0]} {ys[0]}{corners}L{xs[-1]} {ys[-1]}"
            if seat == _NOBODY:
                add(Path(line, None, INK, 1.8))
                continue
            if seat_ink(seat) == INK:  # a pale line needs an edge
                add(Path(line, None, FADED, 2.8))
            add(Path(line, None, seat_colour(seat), 1.8))
            labelled.append(_free_place(left + self._width + 9, ys[-1], labelled))
            add(token(*labelled[-1], seat, 7))
        for number, stop in enumerate(panel.marks, 1):
            x = self._x(left, stop)
            add(Rect(x - 0.5, _TOP, 1, _BOTTOM - _TOP, RED))
            add(Circle(x, _TOP + 4, 7, RED, PAPER))
            add(Text(x, _TOP + 4, str(number), 11, PAPER, bold=True))


def _free_place(x: float, y: float, taken: list[tuple[float, float]]) -> tuple[float, float]:
    places = [(x + dx, y + dy) for dy in (0, -14, 14, -28, 28, -42, 42, -56) for dx in (0, 14)]
    inside = [place for place in places if 8 < place[1] < HEIGHT - 8]
    clear = (p for p in inside if all(p[0] != a or abs(p[1] - b) > 13 for a, b in taken))
    return next(clear, (x, y))
