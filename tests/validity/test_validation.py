import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris, make_blobs

import kwcat
from kwcat import KwcatError, validity

POINTS, TRUTH = make_blobs(120, centers=10 * np.eye(4), random_state=0)


def test_plain_clusters():
    result = kwcat.validate(pd.DataFrame(POINTS))
    assert result.counts == range(2, 11)
    assert list(result.chosen) == list(validity.INDICES)
    assert result.count == result.chosen["wb"] == result.chosen["sc"] == 4
    assert kwcat.evaluate(TRUTH, result.labels)["accuracy"] == 1
    assert result.curves["wb"][7] == validity.wb(POINTS, result.labels_at(7))


@pytest.mark.parametrize("seed", range(3))
def test_wb_xu_and_sc_find_many_touching_clusters(seed):
    centres = [(x + y % 2 / 2, y) for x in range(5) for y in range(4)]
    points = make_blobs(1600, centers=centres, cluster_std=0.15, random_state=seed)[0]
    result = kwcat.validate(points, index=["wb", "xu", "sc"], seed=seed)
    assert set(result.chosen.values()) == {20}


def test_iris_needs_scaling_for_wb_and_xu_runs_to_the_edge():
    raw, scaled = (kwcat.validate(load_iris().data, scale=scale) for scale in ("none", "minmax"))
    assert (raw.chosen["wb"], scaled.chosen["wb"], scaled.chosen["xu"]) == (6, 3, 12)
    assert "xu" in scaled.at_edge and "wb" not in scaled.at_edge


@pytest.mark.parametrize("scale", ["minmax", "standard"])
def test_scaling_removes_units_and_survives_a_constant_feature(scale):
    stretched = np.column_stack([POINTS * [1, 1000, 1, 1], np.full(120, 0.1)])
    assert '`scale="minmax"`' in kwcat.validate(stretched, index="wb").notes[0]
    result, plain = (kwcat.validate(data, index="wb", scale=scale) for data in (stretched, POINTS))
    assert result.curves["wb"][4] == pytest.approx(plain.curves["wb"][4])
    assert not result.notes


def test_the_top_of_the_range_wins_only_with_the_silhouette():
    assert kwcat.validate(POINTS, max_k=4).count == 4
    drifting = kwcat.validate(load_iris().data, index=["xu", "s_dbw", "sc"])
    assert (drifting.chosen, drifting.count) == ({"xu": 12, "sc": 2, "s_dbw": 12}, 2)


def test_noise_is_called_weak():
    assert "no real clusters" in kwcat.validate(np.random.default_rng(0).random((100, 8))).notes[0]
    assert not kwcat.validate(POINTS).notes


def test_the_seed_fixes_the_result():
    first, again = (kwcat.validate(POINTS, seed=5) for _ in range(2))
    assert first.curves == again.curves


def test_duplicates_end_the_range():
    result = kwcat.validate(np.repeat([[0.1, 0.2], [3, 1], [7, 7]], 30, axis=0))
    assert (result.counts, result.count) == (range(2, 4), 3)
    assert "Only 3 points are distinct" in result.notes[0]


@pytest.mark.parametrize("algorithm", ["auto", "ward", "random-swap"])
def test_the_widest_range_of_the_fewest_points(algorithm):
    result = kwcat.validate([0, 1, 10, 11], min_k=1, max_k=3, algorithm=algorithm)
    assert result.chosen["sc"] == 2
    assert kwcat.validate([0, 1, 10, 11], algorithm=algorithm).chosen["ball_hall"] is None


def test_sampling_is_stated():
    points = make_blobs(31_000, centers=10 * np.eye(3), random_state=0)[0]
    result = kwcat.validate(points, max_k=4, sample=500)
    assert result.chosen["sc"] == result.chosen["wb"] == 3
    assert "30,000" in result.notes[0] and "500 of the 31,000" in result.notes[1]


@pytest.mark.parametrize("algorithm", ["auto", "gmm"])
def test_csai_on_request(algorithm):
    result = kwcat.validate(POINTS, index="csai", algorithm=algorithm, max_k=5)
    assert result.chosen == {"csai": 4}
    assert "4 overlapping subsamples" in result.notes[0]


@pytest.mark.parametrize(
    ("points", "options", "message"),
    [
        (POINTS[:3], {}, "at least 4 points; got 3"),
        (np.ones((9, 2)), {}, "only 1 is distinct"),
        (POINTS, {"min_k": 5, "max_k": 3}, "Cannot try 5 to 3"),
        (POINTS, {"max_k": 120}, "up to 119"),
        (POINTS, {"min_k": 500}, "up to 119"),
        (np.arange(5000), {"max_k": 4000}, "up to 1,000"),
        (POINTS, {"max_k": 0}, "`max_k` takes a whole number"),
        (POINTS, {"seed": -1}, "`seed` takes a whole number"),
        (POINTS, {"index": "elbow"}, "Unknown index 'elbow'"),
        (POINTS, {"algorithm": "dbscan"}, "Unknown algorithm"),
        (np.arange(20_000), {"algorithm": "ward"}, "compares every pair"),
    ],
)
def test_bad_input(points, options, message):
    with pytest.raises(KwcatError, match=message):
        kwcat.validate(points, **options)


def test_a_range_of_one_count_is_not_passed_off_as_a_choice():
    points = [[1], [2], [9], [10], [20], [21]]
    assert "only one count" in " ".join(kwcat.validate(points).notes)
    assert not kwcat.validate(points, max_k=4).notes
