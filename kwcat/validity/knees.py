"""Reading a count off a curve of index values: its minimum, its maximum or its knee."""

from collections.abc import Callable, Mapping

import numpy as np

from kwcat.base.arrays import Floats
from kwcat.base.errors import check_choice

Curve = Mapping[int, float]


def second_difference(curve: Curve, *, rising: bool = False) -> int | None:
    """The count where F(M−1) − 2F(M) + F(M+1) is largest, or smallest for a rising curve.

    It looks at three values at a time, so on a steep curve it finds an early bend. Unevenly
    spaced counts use divided differences. None with fewer than three finite values.

    >>> second_difference({2: 9.0, 3: 6.0, 4: 3.0, 5: 2.5, 6: 2.0})
    4
    """
    counts, values = _finite(curve)
    if len(counts) < 3:
        return None
    bends = np.diff(np.diff(values) / np.diff(counts)) / (counts[2:] - counts[:-2])
    return int(counts[1 + (bends.argmin() if rising else bends.argmax())])


def l_method(curve: Curve, *, rising: bool = False) -> int | None:
    """The last count of the left of two straight lines that fit best (Salvador and Chan 2004).

    The two RMSEs are weighted by their numbers of points, and the curve's direction does not
    matter. None with fewer than four finite values.

    >>> l_method({2: 9.0, 3: 6.0, 4: 3.0, 5: 1.0, 6: 0.9, 7: 0.8})
    4
    """
    counts, values = _finite(curve)
    if len(counts) < 4:
        return None
    costs = np.array(
        [
            _misfit(counts[:split], values[:split]) + _misfit(counts[split:], values[split:])
            for split in range(2, len(counts) - 1)
        ]
    )
    # Rounding must not decide between splits that fit equally well.
    return int(counts[1 + np.argmax(costs <= costs.min() + 1e-12 * np.abs(values).sum())])


def _misfit(counts: Floats, values: Floats) -> float:
    """The RMSE of the least-squares line, times the number of points."""
    x, y = counts - counts.mean(), values - values.mean()
    return len(x) * float(np.sqrt(np.mean((y - x * (x @ y) / (x @ x)) ** 2)))


def _finite(curve: Curve) -> tuple[Floats, Floats]:
    pairs = np.array(sorted(curve.items()), dtype=float).reshape(-1, 2)
    counts, values = pairs[np.isfinite(pairs[:, 1])].T
    return counts, values


KNEES: dict[str, Callable[..., int | None]] = {
    "second-difference": second_difference,
    "l-method": l_method,
}
DIRECTIONS = ("min", "max", "falling", "rising")


def choose(curve: Curve, best: str, knee: str = "second-difference") -> int | None:
    """The count at a curve's "min" or "max", or at the knee of a "falling" or "rising" one.

    NaN is skipped, ties go to the smaller count, and None means that nothing was left.

    >>> choose({2: float("nan"), 3: 0.5, 4: 0.5, 5: 0.7}, "min")
    3
    """
    check_choice("direction", best, DIRECTIONS)
    check_choice("knee", knee, KNEES)
    if best in ("falling", "rising"):
        return KNEES[knee](curve, rising=best == "rising")
    defined = [int(count) for count in sorted(curve) if not np.isnan(curve[count])]
    return (min if best == "min" else max)(defined, key=curve.__getitem__, default=None)
