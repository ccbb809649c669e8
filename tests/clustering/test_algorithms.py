import subprocess
import sys

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.datasets import make_blobs, make_circles
from sklearn.metrics import adjusted_rand_score

from kwcat import KwcatError
from kwcat.base.options import ALGORITHM_NAMES
from kwcat.clustering.algorithms import ALGORITHMS, clusterings
from kwcat.clustering.centroids import Solution
from kwcat.clustering.kmedoids import kmedoids
from kwcat.clustering.random_swap import random_swap
from kwcat.clustering.sweep import sweep
from kwcat.validity import ssw

BLOBS, TRUTH = make_blobs(90, centers=[[0, 0], [20, 0], [0, 20]], random_state=0)
GRID = [(x, y) for x in range(0, 40, 8) for y in range(0, 40, 8)]
AWKWARD = {
    "one point": np.zeros((1, 2)),
    "all equal": np.ones((5, 3)),
    "duplicates": np.repeat([[0.0, 0], [1, 1], [5, 5]], 3, axis=0),
    "equidistant": np.eye(6),
    "wide float32": np.random.default_rng(0).random((6, 384), dtype=np.float32),
}


def test_the_command_line_offers_every_algorithm():
    assert tuple(ALGORITHMS) == ALGORITHM_NAMES


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-6, 0), (1e6, 1e12)])
def test_plain_clusters_are_found_and_predicted(algorithm, scale, offset):
    points = BLOBS * scale + offset
    found = clusterings(algorithm, points, swaps=50)
    assert adjusted_rand_score(TRUTH, found(3)) == 1
    assert found.predict(3, points).tolist() == found(3).tolist()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("case", AWKWARD)
def test_every_count_is_exact_and_repeatable(algorithm, case):
    points = AWKWARD[case]
    counts = range(1, len(points) + 1)
    upward, downward = (clusterings(algorithm, points, swaps=5) for _ in range(2))
    expected = {count: downward(count).tolist() for count in reversed(counts)}
    for count in counts:
        assert set(upward(count)) == set(range(count))
        assert upward(count).tolist() == expected[count]


@pytest.mark.parametrize("method", ["single", "average", "complete", "ward"])
def test_linkages_equal_scikit_learns(method):
    found = clusterings(method, BLOBS)
    expected = AgglomerativeClustering(7, linkage=method).fit_predict(BLOBS)
    assert adjusted_rand_score(expected, found(7)) == 1
    assert found.merges.shape == (89, 4)


@pytest.mark.parametrize("algorithm", ["single", "average", "complete", "kmedoids", "spectral"])
def test_given_distances_outrank_the_points(algorithm):
    found = clusterings(algorithm, np.zeros((90, 2)), distances=cdist(BLOBS, BLOBS))
    assert adjusted_rand_score(TRUTH, found(3)) == 1


def test_spectral_follows_rings():
    points, rings = make_circles(200, noise=0.03, factor=0.4, random_state=0)
    assert adjusted_rand_score(rings, clusterings("spectral", points)(2)) == 1


@pytest.mark.parametrize("algorithm", ["single", "ward", "kmedoids", "spectral"])
def test_quadratic_methods_refuse_long_input(algorithm):
    with pytest.raises(KwcatError, match=r"compares every pair.*got 200,000"):
        clusterings(algorithm, np.zeros((200_000, 2)))


@pytest.mark.parametrize("seed", range(5))
def test_no_single_swap_improves_the_medoids(seed):
    points = np.random.default_rng(seed).random((70, 2))
    distances = cdist(points, points, "cityblock")
    medoids = kmedoids(distances, 2 + seed, seed=seed)
    costs = [
        distances[[*np.delete(medoids, out), new]].min(0).sum()
        for out in range(len(medoids))
        for new in range(70)
    ]
    assert distances[medoids].min(0).sum() == pytest.approx(min(costs))


def test_random_swap_escapes_what_traps_kmeans():
    points, truth = make_blobs(500, centers=GRID, cluster_std=0.6, random_state=0)
    trapped = KMeans(25, init="random", n_init=3, random_state=0).fit_predict(points)
    assert adjusted_rand_score(truth, trapped) < 1
    assert adjusted_rand_score(truth, random_swap(points, 25, swaps=1500)) == 1


def test_more_swaps_never_raise_ssw():
    sums = [ssw(BLOBS, random_swap(BLOBS, 9, swaps=swaps, seed=1)) for swaps in (0, 10, 200)]
    assert sums[0] > sums[1] > sums[2]


def test_random_swap_needs_enough_distinct_points():
    with pytest.raises(KwcatError, match="4 clusters of 3 distinct"):
        random_swap(AWKWARD["duplicates"], 4)


@pytest.mark.parametrize("features", [2, 10])
def test_local_repartition_equals_a_full_one(features):
    random = np.random.default_rng(0)
    points = random.normal(size=(2000, features))
    solution = Solution.around(points, points[:30])
    for _ in range(20):
        centres = solution.centres.copy()
        centres[random.integers(30)] = random.choice(points)
        moved = solution.moved_to(centres)
        solution = moved.stepped()
        for found in (moved, solution):
            distances = cdist(points, found.centres, "sqeuclidean")
            assert found.labels.tolist() == distances.argmin(1).tolist()
            assert found.ssw == pytest.approx(distances.min(1).sum())


def test_the_sweep_is_at_least_as_tight_as_ten_restarts():
    points = make_blobs(900, centers=GRID, cluster_std=1.5, random_state=0)[0]
    swept, counts = sweep(points, 30), range(2, 31)
    restarts = [KMeans(m, n_init=10, random_state=0).fit(points).inertia_ for m in counts]
    assert np.mean([ssw(points, swept(m)) for m in counts]) <= np.mean(restarts)


def test_importing_loads_neither_scipy_nor_scikit_learn():
    code = "import sys, kwcat.validity, kwcat.clustering.algorithms; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"scipy", "sklearn"} & set(loaded)
