"""The keywords in two dimensions, laid out by t-SNE, with their categories labelled."""

from __future__ import annotations

from dataclasses import replace
from itertools import cycle, product
from typing import TYPE_CHECKING

import numpy as np

from kwcat.base.arrays import UNPLACED, Floats, Ints, group_members, sample_rows
from kwcat.base.errors import KwcatError
from kwcat.base.threads import one_blas_thread
from kwcat.outputs.category_plots import COLOURS, as_text, check_rows
from kwcat.outputs.plots import MUTED, new_figure
from kwcat.outputs.wording import item_noun, one_line
from kwcat.result.data import Result
from kwcat.similarity.space import build_space
from kwcat.text.language import resolve_language

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_POINTS = 1_000  # More take longer, and only cover each other.
MAX_AXES = 50  # Principal components, as t-SNE's authors advise.
OTHERS = "#c3c7cf"
# Where a label may go, in points from its category's middle, nearest first.
OFFSETS = sorted(product(range(-120, 121, 20), range(-120, 121, 8)), key=lambda at: np.hypot(*at))


def plot_map(result: Result, top: int) -> Figure:
    check_rows("top", top, 1)
    figure = new_figure(9, 7)
    places, total = _sample(result)
    points, labels = _lay_out(_vectors(result, places)), result.labels[places]
    ranked = sorted(result.categories, key=lambda c: (-(c.volume or 0), -c.size))
    drawn = [category for category in ranked if category.label in labels][:top]

    axes = figure.add_subplot()
    axes.set_axis_off()
    axes.margins(0.1)
    size = float(np.clip(6_000 / len(places), 9, 45))
    others = ~np.isin(labels, [UNPLACED, *(category.label for category in drawn)])
    axes.scatter(*points[others].T, s=size, color=OTHERS, linewidths=0)
    axes.scatter(*points[labels == UNPLACED].T, s=size, color="black", marker="x", linewidths=1)
    groups = [points[labels == category.label] for category in drawn]
    middles = np.array([_middle(group) for group in groups]).reshape(-1, 2)
    colours = _colours(middles)
    for group, colour in zip(groups, colours, strict=True):
        axes.scatter(*group.T, s=size, color=colour, alpha=0.65, linewidths=0)

    remarks = [f"{len(places):,} of {total:,} {item_noun(result)}s."] * (len(places) < total)
    remarks += [f"The {top} largest categories are labelled."] * bool(others.any())
    remarks += ["× is not placed."] * bool((labels == UNPLACED).any())
    remarks.append("Near means alike; the width of a gap means little.")
    figure.supxlabel(" ".join(remarks), fontsize=9, color=MUTED)
    _label(axes, [category.name for category in drawn], middles, colours)
    return figure


def _sample(result: Result) -> tuple[Ints, int]:
    """The places of the keywords to draw, and how many distinct ones there are.

    Each category gets its share, but a small one is not thinned out to nothing.
    """
    firsts = {key: place for place, key in enumerate(result.keywords) if key.strip()}
    if not firsts:
        raise KwcatError("These categories have no keywords to plot. Call assign() first.")
    places = np.array([firsts[keyword] for keyword in sorted(firsts)])
    groups = group_members(result.labels[places] + 1)
    share, fewest = MAX_POINTS / len(places), min(5, MAX_POINTS // len(groups))
    kept = [own[sample_rows(len(own), max(round(share * len(own)), fewest))] for own in groups]
    return places[np.concatenate(kept)], len(places)


@one_blas_thread()
def _vectors(result: Result, places: Ints) -> Floats:
    if result.grouping:
        return result.grouping.space.vectors[result.grouping.positions[places]]
    texts = [result.keywords[place] for place in places.tolist()]
    language = resolve_language(texts, result.options.language)
    return build_space(texts, replace(result.options, language=language)).vectors


@one_blas_thread()
def _lay_out(vectors: Floats) -> Floats:
    from sklearn.decomposition import PCA
    from sklearn.manifold import TSNE

    if len(vectors) < 2 or not np.ptp(vectors, axis=0).any():
        return np.zeros((len(vectors), 2))
    axes = PCA(min(MAX_AXES, *vectors.shape), random_state=0).fit_transform(vectors)
    axes = np.pad(axes, ((0, 0), (0, 1)))  # One column is too few to start from.
    if len(axes) < 8:  # Too few to have neighbourhoods.
        return axes[:, :2]
    perplexity = min(20, len(axes) / 4)
    return TSNE(perplexity=perplexity, max_iter=450, angle=0.8, random_state=0).fit_transform(axes)


def _middle(points: Floats) -> Floats:
    """The point nearest to the others, since the mean of a parted group lies outside it."""
    return points[np.sqrt(np.linalg.norm(points[:, None] - points, axis=2)).sum(1).argmin()]


def _colours(middles: Floats) -> list[str]:
    """Colours repeat, so each category takes the one whose last use is farthest away."""
    colours = [colour for colour, _ in zip(cycle(COLOURS), middles)]
    for place in range(len(COLOURS), len(middles)):
        nearest_first = np.linalg.norm(middles[:place] - middles[place], axis=1).argsort()
        colours[place] = list(dict.fromkeys(colours[other] for other in nearest_first))[-1]
    return colours


def _label(axes: Axes, names: list[str], middles: Floats, colours: list[str]) -> None:
    """Put each name at the nearest spot that no other has taken."""
    figure = axes.get_figure(root=True)
    assert figure is not None
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    frame, taken = axes.get_window_extent(), []
    for name, middle, colour in zip(names, middles, colours, strict=True):
        label = axes.annotate(
            one_line(name, 32), middle, (0, 0), textcoords="offset points", ha="center",
            va="center", color=colour, weight="bold", **as_text(),
            bbox={"boxstyle": "round,pad=0.15", "color": "white", "alpha": 0.75, "linewidth": 0},
        )  # fmt: skip
        box = label.get_window_extent().padded(2)
        for offset in OFFSETS:
            moved = box.translated(*np.multiply(offset, figure.dpi / 72))
            is_inside = frame.contains(*moved.p0) and frame.contains(*moved.p1)
            if is_inside and not moved.count_overlaps(taken):
                break
        taken.append(moved)
        label.xyann = offset
        if not moved.contains(*axes.transData.transform(middle)):
            end = axes.transData.inverted().transform((moved.p0 + moved.p1) / 2)
            axes.plot(
                *zip(middle, end, strict=True), color=colour, lw=0.6, scalex=False, scaley=False
            )
