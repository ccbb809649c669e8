import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

import kwcat


@pytest.fixture(scope="module")
def result(service_tags):
    return kwcat.categorize(["", *service_tags], k=30)


def parent_of(result, keyword):
    return result.parents[result.labels[result.keywords.index(keyword)]]


def test_many_categories_get_a_few_parents_with_names_of_their_own(result):
    parents = set(result.parents)
    assert 5 <= len(parents) <= 10 and all(parents)
    assert {name.casefold() for name in parents}.isdisjoint(map(str.casefold, result.names))
    assert parent_of(result, "") is None
    assert parent_of(result, "bakery") == parent_of(result, "pizzeria")
    assert parent_of(result, "bakery") != parent_of(result, "plumber")


def test_twenty_categories_need_none(service_tags):
    assert kwcat.categorize(service_tags, k=20).parents == [None] * 20


def test_the_order_of_the_input_does_not_matter(result, service_tags):
    assert kwcat.categorize(service_tags[::-1] * 2, k=30).parents == result.parents


@pytest.mark.parametrize("algorithm", ["auto", "average"])
def test_parents_find_planted_families(algorithm):
    rng = np.random.default_rng(0)
    families, categories = np.arange(270) // 30, np.arange(270) // 10
    vectors = rng.normal(size=(9, 50))[families] + 0.6 * rng.normal(size=(27, 50))[categories]
    vectors += 0.05 * rng.normal(size=vectors.shape)
    texts = [f"item {number}" for number in range(270)]
    result = kwcat.categorize(texts, vectors=vectors, k=27, algorithm=algorithm)
    assert adjusted_rand_score(families, [result.parents[label] for label in result.labels]) == 1


def test_edits_and_tables_keep_parents(result, tmp_path):
    edited = result.move("bakery", "bread shops").merge(0, 1)
    assert all(edited.parents) and len(edited.parents) == len(edited.names)
    edited.save(tmp_path / "tags.csv")
    loaded = kwcat.load(tmp_path / "tags.csv")
    assert dict(zip(loaded.names, loaded.parents, strict=True)) == dict(
        zip(edited.names, edited.parents, strict=True)
    )
