"""Scoring a grouping against known labels."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from kwcat.base.arrays import UNPLACED, Ints
from kwcat.base.errors import KwcatError
from kwcat.inputs.table import is_blank

MAX_CELLS = 25_000_000  # True classes times groups.


def evaluate(true: Iterable[Any], predicted: Any) -> dict[str, float]:
    """AMI, ARI, NMI, purity and accuracy, each of which is 1 for the same grouping.

    Purity gives each group its most frequent class; accuracy pairs groups and classes one to one.
    Items without a true label (None, NaN or blank) are left out. `predicted` may be a result.
    Items without a predicted label, or with −1, count as wrong for purity and accuracy, and as
    one more group for the rest.

    >>> scores = evaluate(["fruit", "fruit", "tool", "tool"], [0, 0, 1, 2])
    >>> scores["purity"], scores["accuracy"]
    (1.0, 0.75)
    """
    classes, groups = _codes(true, {}), _codes(predicted, {UNPLACED: UNPLACED})
    if len(classes) != len(groups):
        raise KwcatError(
            f"Got {len(classes):,} true labels and {len(groups):,} predicted ones. "
            "Give one of each for every item, in the same order."
        )
    classes, groups = classes[classes != UNPLACED], groups[classes != UNPLACED]
    if not len(classes):
        raise KwcatError("There is nothing to score: no item has a true label.")
    shape = classes.max() + 1, groups.max() + 1
    if shape[0] * shape[1] > MAX_CELLS:
        raise KwcatError(
            f"Cannot match {shape[0]:,} classes with {shape[1]:,} groups: the limit is "
            f"{MAX_CELLS:,} pairs. Check that the labels are classes and not ids."
        )

    from scipy.optimize import linear_sum_assignment
    from sklearn import metrics

    shared = np.zeros(shape)
    np.add.at(shared, (classes[groups != UNPLACED], groups[groups != UNPLACED]), 1)
    return {
        "ami": float(metrics.adjusted_mutual_info_score(classes, groups)),
        "ari": float(metrics.adjusted_rand_score(classes, groups)),
        "nmi": float(metrics.normalized_mutual_info_score(classes, groups)),
        "purity": float(shared.max(0).sum() / len(classes)),
        "accuracy": float(shared[linear_sum_assignment(-shared)].sum() / len(classes)),
    }


def _codes(labels: Any, codes: dict[Any, int]) -> Ints:
    labels = labels if isinstance(labels, Iterable) else getattr(labels, "labels", labels)
    try:
        if isinstance(labels, str) or getattr(labels, "ndim", 1) != 1:
            raise TypeError(f"got a {type(labels).__name__} that is not one column")
        found = [UNPLACED if is_blank(x) else codes.setdefault(x, len(codes)) for x in labels]
    except TypeError as error:
        raise KwcatError(f"Labels must be a flat list of names or numbers: {error}.") from error
    return np.array(found, dtype=np.intp)
