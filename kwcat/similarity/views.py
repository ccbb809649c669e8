"""Joining several views of a list into one vector a keyword."""

from collections.abc import Callable, Sequence

import numpy as np

from kwcat.base.arrays import Floats, Ints, row_blocks, sample_rows, unit
from kwcat.base.threads import in_threads

# Gives the vectors of some rows, so that a long list's are never all held. Zeros mean "unknown".
View = Callable[[Ints], Floats]

SAMPLE = 4_000
MAX_UNREDUCED = 1_000  # Keywords. For more, finding principal axes saves more than it costs.
AXES = 160


def text_view(texts: Sequence[str], vectorize: Callable[[list[str]], Floats], rows: Ints) -> Floats:
    return vectorize([texts[row] for row in rows.tolist()])


def side_by_side(views: Sequence[tuple[View, float]], rows: Ints) -> Floats:
    """Weighted views of some rows, as they are."""
    return unit(np.hstack([weight * view(rows) for view, weight in views]))


def join_views(views: Sequence[tuple[View, float]], count: int) -> Floats:
    """Weighted views side by side, each without what the whole list has in common."""
    sample = sample_rows(count, SAMPLE)
    sampled = [view(sample) for view, _ in views]
    means = [rows.sum(0) / max(np.count_nonzero(rows.any(1)), 1) for rows in sampled]

    def joined(parts: Sequence[Floats]) -> Floats:
        return np.hstack(
            [
                unit(rows - mean) * (np.float32(weight) * rows.any(1, keepdims=True))
                for rows, mean, (_, weight) in zip(parts, means, views, strict=True)
            ],
            dtype=np.float32,
        )

    vectors = joined(sampled)
    origin = vectors.mean(0)
    vectors -= origin
    if count <= MAX_UNREDUCED:
        return unit(vectors)
    axes = np.ascontiguousarray(np.linalg.eigh(vectors.T @ vectors)[1][:, -AXES:])
    if count == len(sample):
        return unit(vectors @ axes)
    reduced = np.empty((count, axes.shape[1]), np.float32)

    def reduce(block: slice) -> None:
        rows = np.arange(block.start, block.stop)
        reduced[block] = unit((joined([view(rows) for view, _ in views]) - origin) @ axes)

    in_threads(reduce, row_blocks(count, 2 * len(axes)))
    return reduced
