"""Charts as SVG text, on their own paper so that they read under any theme."""

import re
import warnings
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from io import StringIO
from threading import RLock
from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_hex
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import FuncFormatter, MaxNLocator

from tablebook_widgets.drawing.lettering import text_width
from tablebook_widgets.drawing.palette import BLUE, BRASS, FADED, INK, PAPER, PARCHMENT, RED
from tablebook_widgets.drawing.shapes import SANS
from tablebook_widgets.drawing.svg import UNWRITABLE

WIDTH = 640
_SIZE = 12
_LONGEST = 40
_COLOURS = (BLUE, "#c9500a", "#00855f", "#cc79a7", "#3b3542", "#56b4e9", BRASS, RED)
_MARKERS = "osD^vPX"
_DASHES = (0, (4, 3))
_RISING = LinearSegmentedColormap.from_list("rising", ["#fbf1d9", "#eec478", "#d9663a"])
_EITHER_WAY = LinearSegmentedColormap.from_list("either-way", ["#74a3db", "#f7efdc", "#e8875a"])
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "tablebook",
    "text.parse_math": False,
    "font.size": _SIZE,
    "text.color": INK,
    "axes.facecolor": PAPER,
    "axes.edgecolor": BRASS,
    "axes.labelcolor": FADED,
    "axes.axisbelow": True,
    "grid.color": PARCHMENT,
    "xtick.color": FADED,
    "ytick.color": INK,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "xtick.major.pad": 6,
    "ytick.major.pad": 8,
}
# Matplotlib's settings are global, and a study may finish on another thread.
_LOCK = RLock()


class Point(NamedTuple):
    """A figure and its interval. A `marked` one is a red diamond."""

    name: Any
    value: float
    low: float
    high: float
    marked: bool = False


def intervals(
    points: Sequence[Point],
    reference: float | None = None,
    percent: bool = True,
    *,
    label: str = "",
    reference_label: str = "",
    written: Iterable[str] | None = None,
    width: int = WIDTH,
) -> str:
    """A dot on a bar for each point, with its figure at the right, or what is `written` for it."""
    names = [plain(point.name) for point in points]
    flags = np.array([point.marked for point in points], dtype=bool)
    top, bottom = 28 if reference_label else 12, 48 if label else 30
    height = top + bottom + 24 * max(len(names), 1)
    with _paper(width, height, _room(names), top, 64, bottom) as axes:
        rows = np.arange(len(names))
        middle, low, high = _figures(points)
        for chosen, colour, marker in ((~flags, BLUE, "o"), (flags, RED, "D")):
            axes.hlines(rows[chosen], low[chosen], high[chosen], colour, lw=5, alpha=0.3)
            axes.plot(middle[chosen], rows[chosen], marker, color=colour, ms=7, clip_on=False)
        figures = [figure(number, percent) for number in middle] if written is None else written
        for row, (name, text) in enumerate(zip(names, figures, strict=True)):
            _beside(axes, 0, row, name)
            _beside(axes, 1, row, text)
        _reference(axes, reference, reference_label, FADED)
        if percent and not (low < 0).any():
            axes.set_xlim(0, min(max(axes.get_xlim()[1], 0.01), 1))
        axes.set(yticks=[], ylim=(max(len(names), 1) - 0.5, -0.5))
        _scale(axes.xaxis, percent)
        return _svg(axes, label)


def lines(
    series: Mapping[str, Sequence[Point]],
    reference: float | None = None,
    percent: bool = True,
    *,
    x_label: str = "",
    y_label: str = "",
) -> str:
    """A line through each series of points, in the band of their intervals."""
    names = [plain(name) for name in series]
    places = list(dict.fromkeys(point.name for points in series.values() for point in points))
    numeric = not any(isinstance(place, str) for place in places)
    along = {place: place if numeric else order for order, place in enumerate(places)}
    right = _room(names) + 44 if any(names) else 24
    with _paper(WIDTH, max(300, 20 * len(names) + 30), 72, 16, right, 50) as axes:
        drawn = []
        for order, points in enumerate(series.values()):
            rows = sorted(points, key=lambda point: along[point.name])
            xs, colour = [along[point.name] for point in rows], _COLOURS[order % len(_COLOURS)]
            middle, low, high = _figures(rows)
            axes.fill_between(xs, low, high, color=colour, alpha=0.15, lw=0)
            marker = _MARKERS[order % len(_MARKERS)] if len(xs) <= 30 else ""
            drawn += axes.plot(xs, middle, color=colour, lw=2, marker=marker)
        if reference is not None:
            axes.axhline(reference, color=FADED, lw=1, ls=_DASHES)
        if not numeric or len(places) <= 12:
            axes.set_xticks(list(along.values()), [plain(place, 18) for place in places])
        if any(names):
            legend = axes.legend(
                drawn, ["."] * len(names), loc="upper left", bbox_to_anchor=(1, 1), frameon=False
            )
            # Set afterwards, or a name that starts with an underscore would be dropped.
            for text, name in zip(legend.get_texts(), names, strict=True):
                text.set_text(name)
        _scale(axes.yaxis, percent)
        return _svg(axes, x_label, y_label)


def heat(frame: pd.DataFrame, *, label: str = "", width: int = WIDTH) -> str:
    """A grid of counts, shaded by size."""
    values, rows = frame.to_numpy(float), [plain(name) for name in frame.index]
    colours, left = shades(values), _room(rows)
    letters = max(int((width - left - 16) / max(len(frame.columns), 1) / 6.5), 3)
    bottom = 50 if label else 30
    with _paper(width, 14 + bottom + 34 * max(len(rows), 1), left, 14, 16, bottom) as axes:
        for (row, column), number in np.ndenumerate(values):
            corner = (column - 0.5, row - 0.5)
            axes.add_patch(Rectangle(corner, 1, 1, fc=colours[row][column], ec=PAPER, lw=2))
            axes.text(column, row, figure(number, False, 0), ha="center", va="center_baseline")
        axes.set_xticks(range(len(frame.columns)), [plain(n, letters) for n in frame.columns])
        axes.set_yticks(range(len(rows)), rows)
        axes.set(xlim=(-0.5, max(values.shape[1], 1) - 0.5), ylim=(max(len(rows), 1) - 0.5, -0.5))
        axes.spines["bottom"].set_visible(False)
        return _svg(axes, label)


def histogram(
    values: Any,
    reference: float | None = None,
    *,
    x_label: str = "",
    y_label: str = "",
    reference_label: str = "",
    width: int = WIDTH,
) -> str:
    """How often each value comes up. Every bar covers the same count of whole numbers."""
    numbers = np.asarray(values, dtype=float)
    numbers = numbers[np.isfinite(numbers)]
    bins: Any = 30
    if len(numbers) and (numbers == numbers.round()).all():
        step = np.ceil((np.ptp(numbers) + 1) / 36)
        bins = np.arange(numbers.min() - 0.5, numbers.max() + step, step)
    counts, edges = np.histogram(numbers, bins)
    with _paper(width, 230, 72, 28 if reference_label else 14, 24, 50) as axes:
        axes.bar(edges[:-1], counts, np.diff(edges), align="edge", color=BRASS, ec=PAPER)
        _reference(axes, reference, reference_label, INK)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
        axes.grid(axis="y")
        return _svg(axes, x_label, y_label)


def shades(values: Any, reference: float | None = None, reach: float = 0) -> list[list[str]]:
    """A colour for each number of a grid. The strongest is at least `reach` from `reference`."""
    grid = np.asarray(values, dtype=float) - (reference or 0)
    grid = grid / (np.abs(grid[np.isfinite(grid)]).max(initial=reach) or 1)
    scale, places = (_RISING, grid * 0.85) if reference is None else (_EITHER_WAY, (grid + 1) / 2)
    return [[to_hex(scale(n)) if np.isfinite(n) else PAPER for n in row] for row in places]


def figure(number: float, percent: bool = True, places: int = 2) -> str:
    """A number in words. A rate is never rounded to 0% or 100% unless it is exactly that."""
    if not np.isfinite(number):
        return "–"
    if percent and 1e-9 < number < 0.0005:
        return "<0.1%"
    if percent and 0.9995 <= number < 1 - 1e-9:
        return ">99.9%"
    return (f"{number:z.1%}" if percent else f"{number:z,.{places}f}").replace("-", "−")


def to_img(svg: str, alt: str) -> str:
    """The chart as an HTML image, which shows even in an untrusted notebook."""
    data = b64encode(svg.encode()).decode()
    return (
        f'<img src="data:image/svg+xml;base64,{data}" alt="{escape(alt)}" '
        'style="max-width:100%;height:auto;border-radius:8px">'
    )


@contextmanager
def _paper(
    width: float, height: float, left: float, top: float, right: float, bottom: float
) -> Iterator[Axes]:
    """Margins are in pixels and set by hand: the viewer's fonts are not known here."""
    with _LOCK, mpl.rc_context(), warnings.catch_warnings():
        mpl.rcdefaults()
        mpl.rcParams.update(_STYLE)
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        width = max(width, left + right + 160)
        sheet = Figure((width / 72, height / 72), facecolor=PAPER)
        box = (left / width, bottom / height, 1 - (left + right) / width)
        axes = sheet.add_axes((*box, 1 - (top + bottom) / height))
        axes.spines[["top", "right", "left"]].set_visible(False)
        yield axes


def _svg(axes: Axes, x_label: str, y_label: str = "") -> str:
    axes.set(xlabel=plain(x_label, 90), ylabel=plain(y_label))
    out, sheet = StringIO(), axes.figure
    assert isinstance(sheet, Figure)
    unsigned = dict.fromkeys(("Date", "Creator", "Format", "Type"))
    sheet.savefig(out, format="svg", metadata=unsigned)
    head, body = out.getvalue().partition("<svg")[2].split(">", 1)
    head = re.sub(r'(\d)pt"', r'\1"', head)
    return f"<svg{head}><style>text{{font-family:{SANS}!important}}</style>{body}"


def plain(label: object, longest: int = _LONGEST) -> str:
    text = " ".join(UNWRITABLE.sub("", str(label)).split())
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _figures(points: Sequence[Point]) -> Any:
    """Three arrays: the values, the lows and the highs."""
    return np.array([point[1:4] for point in points], float).reshape(-1, 3).T


def _room(names: Sequence[str]) -> float:
    return 26 + max((text_width(name, _SIZE) for name in names), default=0)


def _scale(axis: Any, percent: bool) -> None:
    def tick(number: float, _place: int) -> str:
        text = f"{round(number * 100, 6) + 0:g}%" if percent else f"{round(number, 6) + 0:,g}"
        return text.replace("-", "−")

    axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(FuncFormatter(tick))
    axis.grid(True)


def _beside(axes: Axes, side: int, row: int, text: str) -> None:
    axes.annotate(
        text,
        (side, row),
        (52 if side else -12, 0),
        xycoords=("axes fraction", "data"),
        textcoords="offset points",
        ha="right",
        va="center_baseline",
    )


def _reference(axes: Axes, x: float | None, text: str, colour: str) -> None:
    """An upright dashed line, named above the chart."""
    if x is not None:
        axes.axvline(x, color=colour, lw=1, ls=_DASHES)
        # In points, since a share of the height would lift it off a tall chart.
        place = axes.get_xaxis_transform(), "offset points"
        axes.annotate(plain(text), (x, 1), (0, 3), *place, ha="center", va="bottom", color=FADED)
