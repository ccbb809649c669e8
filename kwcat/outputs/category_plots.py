"""Plots of a result: the tree behind its categories, and how large they are."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

import numpy as np

from kwcat.base.arrays import Floats, Ints, group_members
from kwcat.base.errors import KwcatError
from kwcat.clustering.tree import cut_tree
from kwcat.outputs.plots import INK, MUTED, new_figure
from kwcat.outputs.wording import amount, item_noun, one_line
from kwcat.result.data import Result
from kwcat.validity.grouping import Grouping

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_ROWS = 500
COLOURS = ("#2f5fb3", "#c8501e", "#1f7a4d", "#8a46b0", "#946a00", "#0f7c8a", "#b8336a")
# Matplotlib's own font has no Chinese, Japanese, Korean, Thai or Indic letters.
FALLBACK_FONTS = (
    "Noto Sans CJK JP", "Noto Sans Thai", "Noto Sans Devanagari", "Arial Unicode MS",
    "Microsoft YaHei", "Yu Gothic", "Malgun Gothic", "Nirmala UI",
)  # fmt: skip


def plot_sizes(result: Result, top: int) -> Figure:
    """Bars for the `top` largest categories: their sizes, and their volumes if there are any."""
    check_rows("top", top, 1)
    shown = sorted(result.categories, key=lambda c: (-(c.volume or 0), -c.size))[:top]
    panels: dict[str, list[float]] = {f"{item_noun(result).title()}s": [c.size for c in shown]}
    if result.weights is not None:
        panels = {"Volume": [c.volume or 0 for c in shown]} | panels
    figure = new_figure(3 + 3 * len(panels), 0.9 + 0.25 * len(shown))
    row = figure.subplots(1, len(panels), sharey=True, squeeze=False)[0]
    for axes, (title, values) in zip(row, panels.items(), strict=True):
        bars = axes.barh(range(len(shown)), values, color=INK, height=0.7)
        axes.bar_label(bars, [amount(value) for value in values], padding=3, fontsize=8)
        axes.set_title(title, loc="left", fontsize=10, fontweight="bold")
        axes.set(xticks=[], xmargin=0.2, ylim=(len(shown) - 0.4, -0.6))
        axes.tick_params(length=0)
        axes.spines[["top", "right", "bottom"]].set_visible(False)
    _label_rows(row[0], [(place, c.name, "black") for place, c in enumerate(shown)])
    if len(shown) < len(result.names):
        figure.supxlabel(f"The {len(shown)} largest of {len(result.names)} categories", fontsize=9)
    return figure


def plot_dendrogram(result: Result, branches: int) -> Figure:
    """The top of the tree, each of at most `branches` tips coloured by its commonest category."""
    check_rows("branches", branches, 2)
    grouping = result.grouping
    texts = grouping.space.texts if grouping else []
    if not grouping or len(texts) < 2 or (merges := grouping.clustering.merges) is None:
        raise KwcatError(
            "This result has no tree to plot. A tree comes from categorize() on two distinct "
            "keywords or more, with the algorithm auto, single, average, complete or ward."
        )
    branches = min(branches, len(merges) + 1)
    tips = cut_tree(merges, branches)
    members = group_members(tips[grouping.clustering.leaves])
    labels, fit = (_by_distinct(grouping, values) for values in (result.labels, result.fit))

    figure = new_figure(8.5, 0.9 + 0.19 * branches)
    axes = figure.add_subplot()
    captions, categories = [], []
    colours: dict[int, str] = {}
    for row, leaf in enumerate(_draw_tree(axes, merges, branches)):
        places = members[tips[leaf]]
        label = int(np.bincount(labels[places]).argmax())
        typical = places[np.argmax(fit[places] + (labels[places] == label))]
        more = f" +{len(places) - 1:,}" if len(places) > 1 else ""
        colours.setdefault(label, COLOURS[len(colours) % len(COLOURS)])
        captions.append((row, one_line(texts[typical], 30) + more, colours[label]))
        categories.append((result.names[label], colours[label]))
    _label_rows(axes.secondary_yaxis("right"), captions)
    _label_rows(axes, _shade_runs(axes, categories))
    axes.set(xlim=(1.03 * merges[:, 2].max() or 1, 0), ylim=(branches - 0.5, -0.5))
    axes.set_xlabel("Distance at which branches merge", fontsize=9)
    axes.tick_params(axis="x", labelsize=8)
    axes.spines[["top", "left", "right"]].set_visible(False)
    return figure


def _draw_tree(axes: Axes, merges: Floats, branches: int) -> list[int]:
    """Draw the last merges, and return one leaf of each tip, from top to bottom."""
    leaves, rows = len(merges) + 1, []

    def draw(node: int) -> tuple[float, float]:
        if node < 2 * leaves - branches:
            while node >= leaves:
                node = int(merges[node - leaves, 0])
            rows.append(node)
            return 0, len(rows) - 1
        first, second, height = merges[node - leaves, :3]
        (x1, y1), (x2, y2) = draw(int(first)), draw(int(second))
        axes.plot([x1, height, height, x2], [y1, y1, y2, y2], color=MUTED, linewidth=1)
        return height, (y1 + y2) / 2

    draw(2 * leaves - 2)
    return rows


def _shade_runs(axes: Axes, categories: list[tuple[str, str]]) -> list[tuple[float, str, str]]:
    """Shade each run of rows with one (name, colour), and return the captions of the runs."""
    captions = []
    for (name, colour), run in groupby(range(len(categories)), categories.__getitem__):
        rows = list(run)
        axes.axhspan(rows[0] - 0.42, rows[-1] + 0.42, color=colour, alpha=0.1, linewidth=0)
        captions.append(((rows[0] + rows[-1]) / 2, name, colour))
    return captions


def as_text() -> dict[str, Any]:
    """How to draw the user's words: in any script, and never as mathematics."""
    from matplotlib import font_manager, rcParams

    installed = font_manager.get_font_names()
    fonts = [*rcParams["font.family"], *(font for font in FALLBACK_FONTS if font in installed)]
    return {"parse_math": False, "usetex": False, "family": fonts, "fontsize": 9}


def _label_rows(axes: Any, captions: Sequence[tuple[float, str, str]]) -> None:
    """Write each (position, text, colour) beside the plot."""
    positions, texts = [c[0] for c in captions], [one_line(c[1], 45) for c in captions]
    axes.set_yticks(positions, texts, **as_text())
    axes.tick_params(axis="y", length=0)
    for tick, (_, _, colour) in zip(axes.get_yticklabels(), captions, strict=True):
        tick.set_color(colour)


def _by_distinct(grouping: Grouping, by_keyword: Ints | Floats) -> Any:
    values = np.zeros(len(grouping.space.texts) + 1, by_keyword.dtype)
    values[grouping.positions] = by_keyword
    return values[:-1]


def check_rows(option: str, rows: int, fewest: int) -> None:
    if not isinstance(rows, int | np.integer) or not fewest <= rows <= MAX_ROWS:
        raise KwcatError(f"Cannot plot {option}={rows!r}. Choose {fewest} to {MAX_ROWS}.")
