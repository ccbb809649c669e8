from collections import Counter
from itertools import chain

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

import kwcat
from kwcat.naming.sectors import TABLE, find_sectors
from kwcat.result.parents import _key_words, _lists
from kwcat.similarity.lexicon import lexicon_languages, read_lexicon


@pytest.fixture(scope="module")
def result(service_tags):
    return kwcat.categorize(["", *service_tags], k=30)


def parent_of(result, keyword):
    return result.parents[result.labels[result.keywords.index(keyword)]]


def test_many_categories_get_a_few_parents_with_names_of_their_own(result):
    parents = set(result.parents)
    assert 5 <= len(parents) <= 12 and all(parents)
    assert {name.casefold() for name in parents}.isdisjoint(map(str.casefold, result.names))
    assert parent_of(result, "") is None
    assert parent_of(result, "bakery") == parent_of(result, "pizzeria") == "food and drink"
    assert parent_of(result, "bakery") != parent_of(result, "plumber")


def test_a_narrow_list_gets_headings_of_its_own():
    cuisines = "thai italian mexican french greek indian".split()
    dishes = "soup salad bread dessert sauce".split()
    keywords = [f"{cuisine} {dish}" for cuisine in cuisines for dish in dishes]
    result = kwcat.categorize(keywords, k=24)
    assert set(result.parents).isdisjoint(result.names)
    for keyword, label in zip(keywords, result.labels, strict=True):
        assert keyword.split()[1] in result.parents[label]
    assert min(Counter(result.parents).values()) > 1


@pytest.mark.parametrize(
    "names, expected",
    [
        (["insurance", "cost & more"], "insurance & cost"),
        (["units", "other doses", "miscellaneous 2", "needles"], "units, doses & needles"),
        (["transfer", "transfer: how long", "transfer fees", "delivery"], "transfer & delivery"),
        (["virtual card", "disposable cards"], "virtual & disposable cards"),
        (["how to inject", "how to store"], "how to inject & store"),
        (["how do they work", "does it help"], "how do they work & does it help"),
        (["metformin", "oral & pills"], "metformin & pills"),
        (["diet and nutrition", "recipes"], "diet & recipes"),
    ],
)
def test_a_family_that_shares_no_noun_is_headed_by_its_largest_categories(names, expected):
    sizes = {name: 100 - place for place, name in enumerate(names)}
    assert next(_lists(_key_words(sizes, "en"), "en")) == expected


def test_every_domain_has_a_sector_in_every_language_of_the_lexicon():
    lexicon = read_lexicon("en")
    scores = np.eye(lexicon.sorts.stop)[lexicon.domains][:-1]  # The last is "names and places".
    for language in lexicon_languages():
        assert len(set(find_sectors(scores, language))) == 12
    listed = [line.split("\t")[0].split(", ") for line in TABLE.read_text("utf-8").splitlines()[1:]]
    assert sorted(chain(*listed)) == sorted(lexicon.headings[lexicon.domains][:-1])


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
