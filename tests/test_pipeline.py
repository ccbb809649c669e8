import pickle

import numpy as np
import pytest
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score

import kwcat
from kwcat import KwcatError
from kwcat.base.options import ALGORITHM_NAMES, INDEX_NAMES, SIMILARITIES
from kwcat.similarity.space import SPACES

WORDS = (
    "apple pear plum peach cherry hammer saw drill chisel pliers "
    "violin cello flute oboe trumpet eagle sparrow owl pigeon robin"
).split()
TRUTH = np.repeat(range(4), 5)


@pytest.fixture(scope="module")
def result(service_tags):
    return kwcat.categorize(service_tags)


def names(count):
    return [f"item {number}" for number in range(count)]


def test_service_tags_group_much_as_they_are_labelled(result, labelled_tags):
    assert adjusted_mutual_info_score(list(labelled_tags.values()), result.labels) > 0.6
    assert ((result.fit >= 0) & (result.fit <= 1)).all()
    assert 0 < result.weak.sum() < 30
    assert result.fit[result.weak].max() < result.fit[~result.weak].min()


@pytest.mark.parametrize("k", [1, 2, 7, 60, 250])
def test_recut_gives_exactly_k_as_a_fresh_run_would(result, service_tags, k):
    again, fresh = result.recut(k), kwcat.categorize(service_tags, k=k)
    assert set(again.labels.tolist()) == set(range(k))
    assert len(set(again.names)) == k
    assert (again.labels.tolist(), again.names) == (fresh.labels.tolist(), fresh.names)


def test_recut_embeds_no_keyword_again():
    seen = []

    def encoder(texts):
        seen.extend(texts)
        return [[text.count(letter) + 0.1 for letter in "abcdefghijklmnop"] for text in texts]

    keywords = [f"one {word} and then another {word}" for word in WORDS]
    kwcat.categorize(keywords, model=encoder).recut(3)
    assert sorted(text for text in seen if text in keywords) == sorted(keywords)


def test_detail_and_bounds_move_the_count(result, service_tags):
    def count(**options):
        return len(kwcat.categorize(service_tags, **options).names)

    assert count(detail="coarse") < len(result.names) < count(detail="fine")
    assert count(max_k=1) == 1
    assert 2 <= count(max_k=5) <= 5
    assert count(min_k=70, detail="coarse") >= 70
    assert len(kwcat.categorize(["sofa", "couch", "settee"], min_k=2).names) == 2


def test_subcategories_nest_in_large_categories(result):
    coarse = result.recut(4)
    for category in coarse.categories:
        parts = {coarse.subcategories[member] for member in category.members}
        assert (parts == {None}) if category.size < 40 else (len(parts) > 1 and None not in parts)
        assert category.name not in parts


def test_volumes_order_the_output_and_leave_the_groups(result, service_tags):
    weights = np.random.default_rng(0).pareto(1, len(service_tags))
    weighted = kwcat.categorize(service_tags, weights=weights)
    assert weighted.labels.tolist() == result.labels.tolist()
    volumes = [category.volume for category in weighted.categories]
    assert volumes == pytest.approx(sorted(np.bincount(result.labels, weights), reverse=True))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"similarity": "wordnet", "algorithm": "complete"},
        {"similarity": "tfidf"},
        {"vectors": np.eye(4)[TRUTH] + np.arange(20)[:, None] / 100},
        {"distances": 1 - np.eye(4)[TRUTH][:, TRUTH]},
    ],
)
def test_a_result_can_be_sent_to_another_process(options):
    found = kwcat.categorize(WORDS, **options)
    copy = pickle.loads(pickle.dumps(found))
    assert copy.chosen == found.chosen
    assert copy.recut(3).labels.tolist() == found.recut(3).labels.tolist()


def test_blank_entries_keep_their_place():
    result = kwcat.categorize(["pizza", None, "kebab", " ", "haircut"])
    assert result.labels.tolist() == [0, -1, 0, -1, 1]
    assert result.names[result.labels[1]] is None


@pytest.mark.parametrize("algorithm", ["auto", *ALGORITHM_NAMES])
@pytest.mark.parametrize("similarity", SIMILARITIES)
def test_the_papers_indices_choose_for_every_similarity_and_algorithm(similarity, algorithm):
    for index, best in [("wb", min), ("ch", max), ("xu", min), ("csai", min)]:
        found = kwcat.categorize(
            WORDS, similarity=similarity, algorithm=algorithm, index=index, max_k=5
        )
        curve = found.curves[index]
        assert list(curve) == [2, 3, 4, 5]
        assert len(found.names) == found.chosen[index] == best(curve, key=curve.get)


@pytest.mark.parametrize("index", INDEX_NAMES)
def test_every_index_can_choose(index):
    found = kwcat.categorize(WORDS, index=index)
    assert len(found.names) == found.chosen[index] > 1
    assert found.chosen["auto"] == 4


def test_the_papers_method_finds_four_groups_of_words():
    found = kwcat.categorize(WORDS, similarity="wordnet", algorithm="complete", index="wb", max_k=4)
    assert adjusted_rand_score(TRUTH, found.labels) == 1


def test_every_similarity_has_a_space():
    assert tuple(SPACES) == SIMILARITIES


@pytest.mark.parametrize("method", ["single", "average", "complete", "ward"])
def test_a_named_linkage_on_own_distances_is_scipys(method):
    condensed = pdist(np.random.default_rng(0).normal(size=(30, 4)))
    found = kwcat.categorize(names(30), distances=squareform(condensed), algorithm=method, k=5)
    assert adjusted_rand_score(cut_tree(linkage(condensed, method), 5).ravel(), found.labels) == 1


@pytest.mark.parametrize("size", [60, 1_500, 12_000])
def test_own_vectors_give_their_groups_on_every_path(size):
    points, truth = make_blobs(size, 24, centers=7, cluster_std=2, random_state=0)
    found = kwcat.categorize(names(size), vectors=points)
    assert adjusted_rand_score(truth, found.labels) > 0.99
    assert set(found.curves) == {"auto", "wb", "ch", "xu", "csai"}


def test_a_long_list_can_have_more_categories_than_its_tree_has_leaves():
    points = np.random.default_rng(0).normal(size=(3_200, 8))
    assert len(set(kwcat.categorize(names(3_200), vectors=points, k=1_700).labels)) == 1_700


def test_an_all_zero_matrix_is_one_group():
    found = kwcat.categorize(names(5), distances=np.zeros((5, 5)), algorithm="complete", index="wb")
    assert found.labels.tolist() == [0] * 5


def test_explain_gives_neighbours_runner_up_and_ancestor():
    found = kwcat.categorize(WORDS)
    why = found.explain("Violins")
    assert (why.keyword, why.neighbours[0].keyword) == ("violin", "cello")
    assert why.category == found.names[found.labels[10]] != why.runner_up
    assert (why.relative, why.ancestor) == ("cello", "bowed stringed instrument")
    assert kwcat.categorize(WORDS, similarity="embedding").explain("violin").ancestor is None
    with pytest.raises(KwcatError, match="Did you mean 'violin'"):
        found.explain("violn")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 0}, "from 1 up"),
        ({"k": 2.5}, "whole number"),
        ({"k": 21}, "from 1 to 20"),
        ({"min_k": 5, "max_k": 3}, "`min_k=5`, `max_k=3`"),
        ({"algorithm": "dbscan"}, "Choose one of: auto, single"),
        ({"seed": -1}, "`seed` must be"),
        ({"ic": "brown"}, "semcor-add1, semcor or a counts file"),
        ({"vectors": np.ones((3, 2))}, "one row for each of 20"),
        ({"vectors": np.full((20, 2), np.nan)}, "NaN"),
        ({"distances": np.ones((20, 20))}, "similarities"),
        ({"distances": np.triu(np.ones((20, 20)), 1)}, "symmetric"),
        ({"distances": np.zeros(190)}, "squareform"),
        ({"distances": np.zeros((20, 20)), "similarity": "tfidf"}, "leave `similarity`"),
        ({"similarity": "wordnet", "language": "de"}, "WordNet is English"),
    ],
)
def test_bad_options_say_what_is_allowed(options, message):
    with pytest.raises(KwcatError, match=message):
        kwcat.categorize(WORDS, **options)


def test_a_quadratic_method_is_refused_before_embedding():
    def encoder(texts):
        pytest.fail("embedded")

    with pytest.raises(KwcatError, match="at most 15,000"):
        kwcat.categorize(names(15_001), algorithm="complete", model=encoder)
