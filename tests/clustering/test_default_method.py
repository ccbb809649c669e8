import numpy as np
import pytest
from scipy.cluster.hierarchy import is_valid_linkage, linkage
from sklearn.datasets import make_blobs
from sklearn.metrics import silhouette_score
from sklearn.neighbors import NearestNeighbors

from kwcat.base.arrays import unit
from kwcat.clustering.graph import Graph, neighbour_graph
from kwcat.clustering.neighbours import MAX_EXACT
from kwcat.clustering.smoothed_ward import smoothed_ward
from kwcat.clustering.ward import ward_tree
from kwcat.validity.choice import cosine_silhouette, modularity


def directions(count, seed=0):
    points = make_blobs(count, 16, centers=12, cluster_std=4, random_state=seed)[0]
    return unit(points).astype(np.float32)


@pytest.mark.parametrize("seed", range(5))
def test_ward_is_scipys(seed):
    points = np.random.default_rng(seed).normal(size=(150, 6))
    np.testing.assert_allclose(ward_tree(points, np.ones(150, int)), linkage(points, "ward"))


@pytest.mark.parametrize("seed", range(5))
def test_a_weight_counts_as_copies(seed):
    random = np.random.default_rng(seed)
    points, weights = random.normal(size=(40, 3)), random.integers(1, 5, 40)
    of_copies = linkage(np.repeat(points, weights, axis=0), "ward")
    np.testing.assert_allclose(ward_tree(points, weights)[:, 2], of_copies[-39:, 2])


@pytest.mark.parametrize("points", [np.eye(30), np.ones((30, 3)), np.tile(np.eye(3), (10, 1))])
def test_ties_still_make_a_tree(points):
    assert is_valid_linkage(ward_tree(points, np.ones(30, int)))


@pytest.mark.parametrize(("count", "recall"), [(400, 0.999), (2 * MAX_EXACT, 0.95)])
def test_neighbours_are_scikit_learns(count, recall):
    vectors = directions(count)
    found = neighbour_graph(vectors).neighbours
    exact = NearestNeighbors(n_neighbors=20).fit(vectors).kneighbors(return_distance=False)
    assert (found[:, :, None] == exact[:, None]).any(2).mean() >= recall


@pytest.mark.parametrize("seed", range(3))
def test_every_count_is_exact_after_refining(seed):
    clustering = smoothed_ward(directions(50, seed))
    for count in range(1, 51):
        assert set(clustering(count).tolist()) == set(range(count))


def test_the_silhouette_is_scikit_learns():
    vectors, labels = directions(200), np.append(np.arange(199) % 7, 7)
    expected = silhouette_score(vectors, labels, metric="cosine")
    assert cosine_silhouette(vectors, labels) == pytest.approx(expected, abs=1e-5)


def test_two_separate_triangles_have_modularity_one_half():
    graph = Graph(np.array([[1], [2], [0], [4], [5], [3]]), np.ones((6, 1)))
    assert modularity(graph, np.array([0, 0, 0, 1, 1, 1]), np.arange(6)) == 0.5
    assert modularity(graph, np.zeros(6, int), np.arange(6)) == 0
