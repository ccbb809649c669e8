from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

import kwcat
from kwcat import KwcatError


@pytest.mark.parametrize("seed", range(5))
def test_scores_equal_their_references(seed):
    true, predicted = np.random.default_rng(seed).integers(0, [3, 4], (40, 2)).T
    pairings = (np.mean(np.array(order)[predicted] == true) for order in permutations(range(4)))
    assert kwcat.evaluate(true, predicted) == pytest.approx(
        {
            "ami": metrics.adjusted_mutual_info_score(true, predicted),
            "ari": metrics.adjusted_rand_score(true, predicted),
            "nmi": metrics.normalized_mutual_info_score(true, predicted),
            "purity": sum(np.bincount(true[predicted == k]).max() for k in set(predicted)) / 40,
            "accuracy": max(pairings),
        }
    )


@pytest.mark.parametrize("missing", [None, float("nan"), " ", pd.NA])
def test_missing_labels(missing):
    unlabelled = kwcat.evaluate(["a", "a", "NA", "NA", missing], [7, 7, -2, -2, 7])
    assert set(unlabelled.values()) == {1}
    unplaced = kwcat.evaluate(list("aabb"), ["x", "x", missing, missing])
    assert (unplaced["purity"], unplaced["accuracy"]) == (0.5, 0.5)


def test_nothing_placed():
    assert kwcat.evaluate(list("aabb"), [None] * 4)["accuracy"] == 0


def test_a_result_of_categorize():
    result = kwcat.categorize(["car", "bus", "sofa", "chair"], similarity="wordnet", k=2)
    assert kwcat.evaluate(list("vvff"), result)["accuracy"] == 1


@pytest.mark.parametrize(
    ("true", "predicted", "message"),
    [
        ([1, 2], [1], "2 true labels and 1 predicted"),
        ([], [], "nothing to score"),
        ("ab", [0, 1], "flat list"),
        (np.eye(2), [0, 1], "flat list"),
        (pd.DataFrame({"a": [0, 1], "b": [0, 1]}), [0, 1], "flat list"),
        (range(9000), range(9000), "not ids"),
    ],
)
def test_bad_input(true, predicted, message):
    with pytest.raises(KwcatError, match=message):
        kwcat.evaluate(true, predicted)
