"""The indices and named algorithms as `categorize` applies them."""

from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import silhouette_score

import kwcat
from kwcat import validity
from kwcat.base.options import ALGORITHM_NAMES, Options
from kwcat.similarity.space import build_space
from kwcat.validity.grouping import choose_count, grow_grouping

PAPER = {"similarity": "wordnet", "algorithm": "complete", "index": "wb"}
WORDS = "apple pear plum hammer saw drill violin cello flute eagle owl robin".split()


def names(count):
    return [f"item {number}" for number in range(count)]


def groups(result):
    return {frozenset(result.keywords[i] for i in c.members) for c in result.categories}


@pytest.mark.parametrize("algorithm", ["single", "average", "complete", "kmedoids", "kmeans"])
def test_keyword_curves_are_equations_9_and_10_on_the_groups_that_recut_gives(algorithm):
    distances = kwcat.jiang_conrath_matrix(WORDS)
    distances /= distances.max()
    result, n = kwcat.categorize(WORDS, **PAPER | {"algorithm": algorithm}), len(WORDS)
    assert len(result.curves["wb"]) >= 5
    for m in result.curves["wb"]:
        parts = [category.members for category in result.recut(m).categories]
        ssw = max(distances[np.ix_(p, p)].max() for p in parts) + sum(len(p) == 1 for p in parts)
        ssb = sum(distances[np.ix_(p, q)].min() for p, q in combinations(parts, 2))
        assert [result.curves[index][m] for index in ("wb", "ch", "xu")] == pytest.approx(
            [m * ssw / ssb, ssb / (m - 1) / (ssw / (n - m)), np.log(np.sqrt(ssw) / n) + np.log(m)]
        )


@pytest.mark.parametrize("algorithm", ["auto", *ALGORITHM_NAMES])
def test_every_algorithm_keeps_to_the_protocol(algorithm):
    options = Options(algorithm=algorithm, k=4, language="en")
    grouping = grow_grouping(build_space(WORDS, options), np.arange(12), options)
    clustering = grouping.clustering
    assert choose_count(grouping) == 4
    assert len(clustering.points) == len(clustering.leaves) == 12
    assert clustering.merges is None or len(clustering.merges) == clustering.leaves.max()
    assert set(clustering.cut(4)) == set(clustering(4)) == set(grouping.labels(4)) == {0, 1, 2, 3}


def test_a_tiny_lists_curves_are_those_of_the_tree_that_is_cut():
    words = "rice wheat dog cat aazx abqq".split()
    result = kwcat.categorize(words, similarity="wordnet")
    distances = kwcat.jiang_conrath_matrix(words)
    distances = np.minimum(distances / distances[np.isfinite(distances)].max(), 1)
    for m in (2, 3):
        expected = validity.keyword_wb(distances, result.recut(m).labels)
        assert result.curves["wb"][m] == pytest.approx(expected)


@pytest.mark.parametrize("algorithm", ["single", "average", "complete"])
def test_unknown_words_neither_part_known_ones_nor_group_for_being_unknown(algorithm):
    options = PAPER | {"algorithm": algorithm}
    result = kwcat.categorize(["rice", "wheat", "vlog", "zzqx"], k=3, **options)
    assert {"rice", "wheat"} in groups(result)
    result = kwcat.categorize("rice wheat dog cat aazx abqq".split(), **options)
    assert all({"aazx", "abqq"} not in groups(result.recut(k)) for k in range(2, 6))


def test_an_infinite_distance_is_farther_than_every_finite_one():
    distances = np.where(np.kron(np.eye(2), np.ones((2, 2))), 1 - np.eye(4), np.inf)
    result = kwcat.categorize(names(4), distances=distances, algorithm="complete", k=2)
    assert result.labels.tolist() == [0, 0, 1, 1]


def test_silhouette_and_dunn_use_the_distances_themselves_at_every_count():
    points = np.random.default_rng(0).normal(size=(70, 3))
    distances = squareform(pdist(points, "cityblock"))
    options = {"distances": distances, "algorithm": "average", "max_k": 60}
    result = kwcat.categorize(names(70), index="sc", **options)
    assert list(result.curves["sc"]) == list(range(2, 61))
    labels = result.recut(9).labels
    assert result.curves["sc"][9] == pytest.approx(silhouette_score(points, labels, metric="l1"))

    result = kwcat.categorize(names(70), vectors=points, algorithm="ward", index="dunn")
    assert result.curves["dunn"][9] == pytest.approx(validity.dunn(points, result.recut(9).labels))


@pytest.mark.parametrize("algorithm", ["auto", "ward", "kmeans"])
@pytest.mark.parametrize("given", ["vectors", "distances"])
def test_groups_of_points_that_lie_in_line_stay_apart(algorithm, given):
    truth = np.repeat(range(3), 20)
    points = np.array([2, 6, 12])[truth, None] + np.random.default_rng(0).normal(0, 0.3, (60, 2))
    matrix = points if given == "vectors" else squareform(pdist(points))
    result = kwcat.categorize(names(60), algorithm=algorithm, **{given: matrix})
    assert kwcat.evaluate(truth, result)["ari"] == 1


@pytest.mark.parametrize("features", [2, 50])
def test_equal_vectors_are_one_group(features):
    assert len(kwcat.categorize(names(6), vectors=np.full((6, features), 0.3)).names) == 1


def test_indices_are_shown_where_they_cost_little_or_were_named(service_tags):
    assert set(kwcat.categorize(WORDS, algorithm="kmeans", k=3).curves) == {
        "auto",
        "wb",
        "ch",
        "xu",
        "csai",
    }
    options = {"algorithm": "kmedoids", "k": 3, "max_k": 5}
    assert not any(kwcat.categorize(service_tags, **options).chosen.values())
    assert kwcat.categorize(service_tags, index="xu", **options).chosen["xu"]


def test_notes_say_where_the_range_bears_on_the_choice(service_tags):
    def notes(keywords, **options):
        return " ".join(kwcat.categorize(keywords, **options).notes)

    assert "xu chose the lowest count" in notes(WORDS, index="xu", min_k=4)
    assert "wb chose the highest count" in notes(WORDS, index="wb", max_k=3)
    assert "of the counts from 2 to 60 were tried" in notes(service_tags, index="csai", max_k=60)
    assert "undefined" not in notes(WORDS, index="wb", max_k=1)
    assert "weak" not in notes(service_tags, algorithm="single")


def test_blank_documents_are_reported():
    pytest.importorskip("keybert")
    result = kwcat.categorize(["", "solar panels", " ", "home loans"], documents=True)
    assert result.labels[[0, 2]].tolist() == [-1, -1]
    assert "Blank documents, which have no category: 2." in result.notes


def test_an_explanation_leaves_out_an_ancestor_that_says_nothing():
    result = kwcat.categorize(["tyres", "car repair", "car wash", "violin", "cello", "viola"], k=2)
    assert result.explain("tyres").ancestor is None
    assert result.explain("violin").ancestor


def test_the_end_of_the_range_is_not_shown_as_a_choice(service_tags):
    result = kwcat.categorize(service_tags, max_k=9)
    lowest = min(result.curves["xu"], key=result.curves["xu"].get)
    assert lowest in (2, 9) and lowest != len(result.names)
    assert result.chosen["xu"] is None
    assert kwcat.categorize(service_tags, max_k=9, index="xu").chosen["xu"] == lowest


def test_csai_chooses_alike_whatever_the_seed(service_tags):
    counts = [
        len(kwcat.categorize(service_tags, index="csai", max_k=12, seed=seed).names)
        for seed in range(3)
    ]
    assert max(counts) - min(counts) <= 1
