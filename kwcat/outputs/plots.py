"""Plots, as matplotlib figures that need no screen and leave pyplot's state alone."""

from __future__ import annotations

import io
import math
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from kwcat.base.errors import KwcatError, import_extra
from kwcat.outputs.wording import index_reading, index_title

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

INK, ACCENT, MUTED = "#2f5fb3", "#c8501e", "#6b7280"


def plot_curves(
    curves: Mapping[str, Mapping[int, float]], chosen: Mapping[str, int | None]
) -> Figure:
    """One panel an index: its value at each count, with the count that it prefers marked."""
    if not curves:
        raise KwcatError(
            "There are no index curves to plot. They come with a result of categorize() that had "
            "counts to choose from, not with one that was loaded or assigned. With `k` and "
            "a slow algorithm, name an `index` to get them."
        )
    rows = math.ceil(len(curves) / (3 if len(curves) <= 9 else 5))
    columns = math.ceil(len(curves) / rows)
    figure = new_figure(3.3 * columns, 2.5 * rows)
    for place, (index, curve) in enumerate(curves.items(), 1):
        draw_curve(figure.add_subplot(rows, columns, place), index, curve, chosen.get(index))
    figure.supxlabel("Number of groups", fontsize=10)
    return figure


def draw_curve(axes: Axes, index: str, curve: Mapping[int, float], choice: int | None) -> None:
    counts = sorted(curve)
    values = [curve[count] if math.isfinite(curve[count]) else math.nan for count in counts]
    axes.plot(counts, values, color=INK, linewidth=1.4, marker=".", markersize=4)
    if choice is not None:
        axes.axvline(choice, color=ACCENT, linewidth=1, linestyle="--")
        axes.plot(choice, curve.get(choice, math.nan), "o", color=ACCENT)
    if all(map(math.isnan, values)):
        axes.text(0.5, 0.5, "undefined", color=MUTED, ha="center", transform=axes.transAxes)
        axes.set_axis_off()
    title = f"{index_title(index)}: {choice or 'no count'}"
    axes.set_title(title, loc="left", fontsize=10, fontweight="bold")
    axes.set_ylabel(index_reading(index), color=MUTED, fontsize=8)
    axes.locator_params(axis="x", integer=True, min_n_ticks=1)
    axes.tick_params(labelsize=8)
    axes.spines[["top", "right"]].set_visible(False)


def new_figure(width: float, height: float) -> Figure:
    """A figure that a notebook shows once, as a cell's value, whether or not pyplot is in use."""
    figures = import_extra("matplotlib.figure", "plots", "Plotting")
    figure = figures.Figure(figsize=(width, height), layout="constrained")
    figure._repr_png_ = partial(_png, figure)
    return figure


def _png(figure: Figure) -> bytes:
    picture = io.BytesIO()
    figure.savefig(picture, format="png")
    return picture.getvalue()
