import math
from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn import metrics
from sklearn.datasets import load_iris

from kwcat import KwcatError, validity
from kwcat.base.options import POINT_INDEX_NAMES
from kwcat.clustering.algorithms import clusterings

ONE_CLUSTERING = [name for name in validity.INDICES if name != "kl"]
IRIS = {
    "ball_hall": 29.765800,
    "ch": 487.330876,
    "hartigan": 1.891658,
    "xu": -12.732573,
    "wb": 0.452465,
    "dunn": 0.058481,
    "dbi": 0.751371,
    "sc": 0.503477,
    "sci": 3.643514,
    "xie_beni": 0.226702,
    "bic": -482.308355,
    "s_dbw": 0.347096,
}


def index(name, points, labels):
    return getattr(validity, name)(points, labels)


def random_partition(seed):
    """Overlapping clusters of uneven size, in few or many dimensions, some of them singletons."""
    random = np.random.default_rng(seed)
    n, d, m = random.integers(12, 200), random.choice([1, 2, 5, 40]), random.integers(2, 9)
    labels = np.concatenate([np.arange(m), random.choice(m, n - m, p=random.dirichlet([0.5] * m))])
    return random.normal(size=(n, d)) + random.normal(size=(m, d))[labels] * 2, labels


def plain_s_dbw(points, labels):
    clusters = [points[labels == label] for label in np.unique(labels)]
    sigmas = np.array([np.linalg.norm(cluster.var(0)) for cluster in clusters])
    radius = math.sqrt(sigmas.sum()) / len(clusters)
    densities = []
    for a, b in combinations(clusters, 2):
        places = [(a.mean(0) + b.mean(0)) / 2, a.mean(0), b.mean(0)]
        between, *ends = (
            (np.linalg.norm(np.vstack([a, b]) - place, axis=1) <= radius).sum() for place in places
        )
        densities.append(between / max(ends) if max(ends) else 0)
    return sigmas.mean() / np.linalg.norm(points.var(0)) + np.mean(densities)


def test_the_command_line_offers_every_index():
    assert tuple(validity.INDICES) == POINT_INDEX_NAMES


@pytest.mark.parametrize("name", ONE_CLUSTERING)
def test_worked_values_on_iris(name):
    assert index(name, *load_iris(return_X_y=True)) == pytest.approx(IRIS[name], abs=1e-6)


@pytest.mark.parametrize("seed", range(25))
def test_agreement_with_references(seed):
    points, labels = random_partition(seed)
    distances, same = squareform(pdist(points)), labels[:, None] == labels
    expected = {
        "ch": metrics.calinski_harabasz_score(points, labels),
        "dbi": metrics.davies_bouldin_score(points, labels),
        "sc": metrics.silhouette_score(points, labels),
        "dunn": distances[~same].min() / distances[same].max(),
        "s_dbw": plain_s_dbw(points, labels),
    }
    assert {name: index(name, points, labels) for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(25))
def test_identities(seed):
    points, labels = random_partition(seed)
    n, m = len(points), labels.max() + 1
    product = validity.wb(points, labels) * validity.ch(points, labels)
    assert product == pytest.approx(m * (n - m) / (m - 1))
    sums = validity.ssw(points, labels) + validity.ssb(points, labels)
    assert sums == pytest.approx(((points - points.mean(0)) ** 2).sum())


@pytest.mark.parametrize("seed", range(5))
def test_order_label_names_and_position_do_not_matter(seed):
    points, labels = random_partition(seed)
    order = np.random.default_rng(seed).permutation(len(points))
    names = [f"class {9 - label}" for label in labels[order]]
    for name in ONE_CLUSTERING:
        moved = index(name, points[order] + 1e7, names)
        assert moved == pytest.approx(index(name, points, labels), rel=1e-5)


def test_one_cluster_and_all_singletons():
    points = [[0, 0], [1, 2], [5, 1], [7, 7]]
    defined = [name for name in ONE_CLUSTERING if not math.isnan(index(name, points, [0] * 4))]
    assert defined == ["ball_hall", "xu", "bic"]
    assert all(math.isnan(index(name, points, range(4))) for name in ONE_CLUSTERING)


@pytest.mark.parametrize("features", [2, 40])
def test_clusters_of_duplicates(features):
    points = np.repeat([[0.1] * features, [0.7] * features], 77, axis=0)
    found = {name: index(name, points, np.repeat([0, 1], 77)) for name in ONE_CLUSTERING}
    assert math.isnan(found.pop("sci"))
    assert found == {
        **dict.fromkeys(["wb", "dbi", "xie_beni", "ball_hall", "s_dbw"], 0),
        **dict.fromkeys(["ch", "hartigan", "dunn", "bic"], math.inf),
        "xu": -math.inf,
        "sc": 1,
    }


def test_equal_centroids_divide_by_zero():
    for name in ("wb", "dbi", "xie_beni"):
        assert index(name, [-1, 1, -2, 2], [0, 0, 1, 1]) == math.inf


def test_sci_leaves_out_singletons():
    assert validity.sci([0, 2, 11], [0, 0, 1]) == pytest.approx(2 / 3 * 10)


def test_kl_follows_its_formula_and_needs_the_neighbouring_counts():
    points = load_iris().data
    at = clusterings("ward", points)
    weighted = {m: m**0.5 * validity.ssw(points, at(m)) for m in (2, 3, 4)}
    expected = abs((weighted[2] - weighted[3]) / (weighted[3] - weighted[4]))
    assert validity.kl(points, at(3), at(2), at(4)) == pytest.approx(expected)
    assert validity.point_curves(points, at, [3], ["kl"]) == {"kl": {3: pytest.approx(expected)}}
    with pytest.raises(KwcatError, match="needs clusterings with 2 and 4"):
        validity.kl(points, at(3), at(2), at(5))


@pytest.mark.parametrize("seed", range(4))
def test_curves_equal_the_single_functions(seed):
    points, _ = random_partition(seed)
    at, counts = clusterings("average", points), [1, 2, 3, 7, len(points) - 1, len(points)]
    curves = validity.point_curves(points, at, counts)
    for name in ONE_CLUSTERING:
        expected = {count: index(name, points, at(count)) for count in counts}
        assert curves[name] == pytest.approx(expected, nan_ok=True)


def test_a_sample_estimates_the_silhouette():
    points = load_iris().data
    at = clusterings("ward", points)
    sampled = validity.point_curves(points, at, [3], ["sc"], sample=100)["sc"][3]
    assert 0 < abs(sampled - validity.sc(points, at(3))) < 0.05


@pytest.mark.parametrize(
    ("points", "labels", "message"),
    [
        ([[0, 1], [2, math.nan]], [0, 1], "Point 2 has nan as feature 2"),
        ([[0, 1], [2]], [0, 1], "rows of numbers"),
        (["a", "b"], [0, 1], "rows of numbers"),
        ([], [], "at least one"),
        ([1, 2, 3], [0, 1], "Expected 3 labels"),
    ],
)
def test_bad_input(points, labels, message):
    with pytest.raises(KwcatError, match=message):
        validity.wb(points, labels)
