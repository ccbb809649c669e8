"""Joining several views of a list into one vector a keyword."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from kwcat.base.arrays import Floats, Ints, row_blocks, sample_rows, unit
from kwcat.base.threads import in_threads

Views = Mapping[str, Floats]  # By name, one row a text. Zeros mean "unknown".

SAMPLE = 4_000
MAX_UNREDUCED = 1_000  # Keywords. For more, finding principal axes saves more than it costs.
AXES = 160
MAX_SCORES = 256  # Of a view's many scores, a list differs in only some.


@dataclass(frozen=True)
class Weight:
    value: float
    is_direction: bool = True  # If not, the view holds scores, and a low one counts for little.


@dataclass(frozen=True, eq=False)
class Join:
    """Puts weighted views side by side, each without what a whole list has in common."""

    weights: Mapping[str, Weight]
    columns: Mapping[str, Ints | slice]
    means: Views
    origin: Floats | float = 0
    axes: Floats | None = None

    @classmethod
    def of(cls, views: Views, weights: Mapping[str, Weight]) -> "Join":
        """From the views of a list, or of a sample of it."""
        weights = {name: weight for name, weight in weights.items() if weight.value}
        columns = {name: _columns(views[name], weight) for name, weight in weights.items()}
        means = {
            name: views[name].sum(0)[kept] / max(np.count_nonzero(views[name].any(1)), 1)
            for name, kept in columns.items()
        }
        join = cls(weights, columns, means)
        joined = join._side_by_side(views)
        joined -= (origin := joined.mean(0))
        if len(joined) <= MAX_UNREDUCED:
            return replace(join, origin=origin)
        axes = np.ascontiguousarray(np.linalg.eigh(joined.T @ joined)[1][:, -AXES:])
        return replace(join, origin=origin, axes=axes)

    def __call__(self, views: Views) -> Floats:
        """Unit vectors, for texts of the list or new ones. No row affects another."""
        joined = self._side_by_side(views) - self.origin
        return unit(joined if self.axes is None else joined @ self.axes)

    def _side_by_side(self, views: Views) -> Floats:
        parts = []
        for name, weight in self.weights.items():
            rows = views[name][:, self.columns[name]] - self.means[name]
            scales = np.float32(weight.value) * views[name].any(1, keepdims=True)
            parts.append((unit(rows) if weight.is_direction else rows) * scales)
        return np.hstack(parts, dtype=np.float32)


def _columns(rows: Floats, weight: Weight) -> Ints | slice:
    if weight.is_direction:
        return slice(None)
    return np.sort(np.argsort(-rows.var(0), kind="stable")[:MAX_SCORES])


def join_list(
    view_rows: Callable[[Ints], Views], weigh: Callable[[Views], Mapping[str, Weight]], count: int
) -> tuple[Join, Floats]:
    """The join that suits a list, and the list's vectors. Its views are never all held at once."""
    sample = sample_rows(count, SAMPLE)
    parts = in_threads(view_rows, np.array_split(sample, 1 + len(sample) // 700))
    views = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    join = Join.of(views, weigh(views))
    if count == len(sample):
        return join, join(views)
    assert join.axes is not None
    vectors = np.empty((count, join.axes.shape[1]), np.float32)
    vectors[sample], rest = join(views), np.delete(np.arange(count), sample)

    def fill(block: slice) -> None:
        vectors[rest[block]] = join(view_rows(rest[block]))

    in_threads(fill, row_blocks(len(rest), len(join.axes)))
    return join, vectors


def centred(vectors: Floats) -> Floats:
    """One view, joined with no other."""
    return join_list(lambda rows: {"": vectors[rows]}, lambda _: {"": Weight(1)}, len(vectors))[1]
