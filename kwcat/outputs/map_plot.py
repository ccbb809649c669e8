"""The keywords in two dimensions, laid out by t-SNE, with their categories labelled."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import cycle, product
from typing import TYPE_CHECKING

import numpy as np
from threadpoolctl import threadpool_limits

from kwcat.base.arrays import UNPLACED, Floats, Ints, group_members, sample_rows
from kwcat.base.errors import KwcatError
from kwcat.base.options import OWN_SIMILARITY
from kwcat.base.threads import one_blas_thread
from kwcat.outputs.category_plots import COLOURS, as_text, check_rows
from kwcat.outputs.plots import MUTED, new_figure
from kwcat.outputs.wording import item_noun, one_line
from kwcat.result.data import Category, Result
from kwcat.similarity.space import build_space
from kwcat.text.language import resolve_language

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MAX_POINTS = 1_000  # More take longer, and only cover each other.
MIN_POINTS = 4  # Of a category that is labelled.
MAX_AXES = 50  # Principal components, as t-SNE's authors advise.
OTHERS = "#c3c7cf"
# Where a label may go, in typographic points from its category's middle.
OFFSETS = np.array([*product(range(-120, 121, 12), range(-120, 121, 4))])
POINT_COST = 9  # How much further a label goes rather than hide a keyword.


def plot_map(result: Result, top: int) -> Figure:
    check_rows("top", top, 1)
    figure = new_figure(9, 7)
    ranked = sorted(result.categories, key=lambda c: (-(c.volume or 0), -c.size))
    places, total = _sample(result, ranked[:top])
    points, labels = _lay_out(_vectors(result, places)), result.labels[places]
    drawn = [category for category in ranked[:top] if category.label in labels]

    axes = figure.add_subplot()
    axes.set_axis_off()
    axes.margins(0.06)
    size = float(np.clip(10_000 / len(places), 12, 45))
    groups = [points[labels == category.label] for category in drawn]
    middles = np.array([_middle(group) for group in groups]).reshape(-1, 2)
    colours = _colours(middles)
    others = ~np.isin(labels, [UNPLACED, *(category.label for category in drawn)])
    for group, colour in [(points[others], OTHERS), *zip(groups, colours, strict=True)]:
        axes.scatter(group[:, 0], group[:, 1], size, colour, alpha=0.6, linewidths=0)
    x, y = points[labels == UNPLACED].T
    axes.scatter(x, y, size, "black", marker="x", linewidths=1)

    remarks = [f"{len(places):,} of {total:,} {item_noun(result)}s."] * (len(places) < total)
    remarks += [f"The {top} largest categories are labelled."] * bool(others.any())
    remarks += ["× is not placed."] * bool((labels == UNPLACED).any())
    remarks.append("Near means alike; the width of a gap means little.")
    figure.supxlabel(" ".join(remarks), fontsize=9, color=MUTED)
    names = [category.name for category in drawn]
    _label(axes, points[~others], zip(names, middles, colours, strict=True))
    return figure


def _sample(result: Result, labelled: list[Category]) -> tuple[Ints, int]:
    """The places of the keywords to draw, and how many distinct ones there are."""
    firsts = {key: place for place, key in enumerate(result.keywords) if key.strip()}
    if not firsts:
        raise KwcatError("These categories have no keywords to plot. Call assign() first.")
    places = np.array([firsts[keyword] for keyword in sorted(firsts)])
    is_kept = np.zeros(len(places), bool)
    is_kept[sample_rows(len(places), MAX_POINTS)] = True
    groups = group_members(result.labels[places] + 1, len(result.names) + 1)
    for own in (groups[category.label + 1] for category in labelled):
        if is_kept[own].sum() < MIN_POINTS:
            is_kept[own[sample_rows(len(own), MIN_POINTS)]] = True
    return places[is_kept], len(places)


@one_blas_thread()
def _vectors(result: Result, places: Ints) -> Floats:
    if result.grouping:
        return result.grouping.space.vectors[result.grouping.positions[places]]
    texts = [result.keywords[place] for place in places.tolist()]
    options = replace(result.options, language=resolve_language(texts, result.options.language))
    if options.similarity == OWN_SIMILARITY:  # The user's own vectors went with the grouping.
        options = replace(options, similarity="auto")
    return build_space(texts, options).vectors


def _lay_out(vectors: Floats) -> Floats:
    from sklearn.decomposition import PCA
    from sklearn.manifold import TSNE

    if len(vectors) < 2 or not np.ptp(vectors, axis=0).any():
        return np.zeros((len(vectors), 2))
    with threadpool_limits(1):  # On so few points, more threads only wait for each other.
        axes = PCA(min(MAX_AXES, *vectors.shape), random_state=0).fit_transform(vectors)
        axes = np.pad(axes, ((0, 0), (0, 1)))  # One column is too few to start from.
        if len(axes) < 8:  # Too few to have neighbourhoods.
            return axes[:, :2]
        tsne = TSNE(perplexity=min(20, len(axes) / 4), max_iter=500, angle=0.8, random_state=0)
        return tsne.fit_transform(axes)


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


def _label(axes: Axes, points: Floats, captions: Iterable[tuple[str, Floats, str]]) -> None:
    """Put each (name, middle, colour) close by, where it hides no other and few of the points."""
    figure = axes.get_figure(root=True)
    assert figure is not None
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    frame = axes.get_window_extent().extents
    dots = np.tile(axes.transData.transform(points), 2)
    taken = np.empty((0, 4))
    for name, middle, colour in captions:
        label = axes.annotate(
            one_line(name, 32), tuple(middle), (0, 0), textcoords="offset points", ha="center",
            va="center", color=colour, weight="bold", **as_text(),
            bbox={"boxstyle": "round,pad=0.1", "color": "white", "alpha": 0.7, "linewidth": 0},
        )  # fmt: skip
        boxes = label.get_window_extent().padded(3).extents + np.tile(OFFSETS, 2) * figure.dpi / 72
        is_outside = ((boxes[:, :2] < frame[:2]) | (boxes[:, 2:] > frame[2:])).any(1)
        cost = np.hypot(*OFFSETS.T) + POINT_COST * np.sqrt(_overlaps(boxes, dots))
        best = np.lexsort((cost, _overlaps(boxes, taken), is_outside))[0]
        label.xyann, taken = tuple(OFFSETS[best]), np.vstack([taken, boxes[best]])
        start = axes.transData.transform(middle)
        end = start.clip(boxes[best, :2], boxes[best, 2:])
        if np.hypot(*end - start) > 12:  # Pixels.
            line = np.array([middle, axes.transData.inverted().transform(end)])
            axes.plot(*line.T, color=colour, linewidth=0.6, scalex=False, scaley=False)


def _overlaps(boxes: Floats, others: Floats) -> Ints:
    """By box (left, bottom, right, top), how many of the others it touches."""
    left, bottom, right, top = boxes.T[..., None]
    across = (left < others[:, 2]) & (others[:, 0] < right)
    return (across & (bottom < others[:, 3]) & (others[:, 1] < top)).sum(1)
