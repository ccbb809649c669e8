import random
from itertools import product

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.metrics import adjusted_rand_score

import kwcat
from kwcat.clustering.graph import Graph
from kwcat.clustering.links import Marks, link_groups
from kwcat.clustering.pages import find_pages
from kwcat.similarity.encoders import Embedder

SAME = [
    ("en", "running shoes", "best shoes for running"),
    ("en", "divorce lawyer NYC", "divorce attorneys in new york"),
    ("en", "cheap car insurance", "inexpensive auto insurance"),
    ("en", "gas station", "filling station"),
    ("en", "two bedroom flat", "flat with 2 bedrooms"),
    ("en", "pros and cons of solar", "solar cons and pros"),
    ("de", "schuhe für kinder", "Kinder Schuhe"),
    ("fr", "dressage de chien", "chien dressage"),
    ("ja", "東京 ホテル", "ホテル 東京"),
    ("tr", "kedi maması", "maması kedi"),
]
APART = [
    ("en", "how to lose weight fast", "how to gain weight fast"),
    ("en", "weight loss shakes", "weight gain shakes"),
    ("en", "loans with credit check", "loans without credit check"),
    ("en", "plumber in san diego", "plumber in san jose"),
    ("en", "wedding venues", "wedding venues chicago"),
    ("en", "iphone 14 case", "iphone 15 case"),
    ("en", "iphone 15 case", "iphone 15 pro case"),
    ("en", "vitamin c tablets", "vitamin d tablets"),
    ("en", "milk chocolate", "chocolate milk"),
    ("en", "convert pdf to word", "convert word to pdf"),
    ("en", "flights london to paris", "flights from paris to london"),
    ("en", "men's running shoes", "women's running shoes"),
    ("en", "eat before workout", "eat after workout"),
    ("en", "log in to gmail", "log out of gmail"),
    ("de", "kredit mit schufa", "kredit ohne schufa"),
    ("de", "schnell abnehmen", "schnell zunehmen"),
    ("de", "zahnarzt köln", "zahnarzt münchen"),
    ("es", "comprar piso", "vender piso"),
    ("ru", "кроссовки мужские", "кроссовки женские"),
    ("ja", "ホテル 東京", "ホテル 大阪"),
]
WORDINGS = ["{} {}", "{1} {0}", "best {} in {}", "top {} {}", "good {} in {}"]
EXPORT = {
    wording.format(f"wedding {trade}", city): (trade, city)
    for trade, city, wording in product(
        ["venues", "cakes", "photographer"], ["chicago", "denver", "los angeles"], WORDINGS
    )
}


@pytest.mark.parametrize(("language", "one", "other"), SAME)
def test_wording_does_not_part_keywords(language, one, other):
    assert find_pages([one, other], language).tolist() == [0, 0]


@pytest.mark.parametrize(("language", "one", "other"), APART)
def test_some_differences_part_keywords_however_close_their_vectors(language, one, other):
    # Rewordings make the list an export, and the last text shows that vectors join.
    texts = [one, other, *[one, other] * 9, f"{one} xyzzy", "quux"]
    meanings = np.eye(2)[[0] * 21 + [1]]
    pages = find_pages(texts, language, meanings, lambda: graph_of_all(meanings), True)
    assert pages[0] == pages[-2] != pages[1]


def graph_of_all(meanings):
    others = np.array([np.delete(np.arange(len(meanings)), row) for row in range(len(meanings))])
    return Graph(others, np.take_along_axis(meanings @ meanings.T, others, 1))


def test_an_export_gets_one_page_for_each_trade_and_city():
    volumes = random.Random(0).sample(range(1000), len(EXPORT))
    result = kwcat.categorize(list(EXPORT), weights=volumes, k=1)
    for keyword, main in zip(EXPORT, result.main_keywords, strict=True):
        page = [
            (volume, own)
            for own, volume in zip(EXPORT, volumes, strict=True)
            if EXPORT[own] == EXPORT[keyword]
        ]
        assert main == max(page)[1]


@pytest.mark.parametrize(
    "settings",
    [
        {"k": 7},
        {"similarity": "tfidf"},
        {"similarity": "wordnet"},
        {"algorithm": "kmeans", "k": 3},
        {"model": lambda texts: [[1, len(text) / 100, text.count("a") / 100] for text in texts]},
    ],
)
def test_pages_nest_in_categories_whatever_the_order(settings):
    keywords = ["", *EXPORT]
    result = kwcat.categorize(keywords, **settings)
    mains, homes = (
        dict(zip(keywords, result.main_keywords, strict=True)),
        dict(zip(keywords, result.labels, strict=True)),
    )
    assert mains.pop("") == "" and len(set(mains.values())) < len(mains)
    for keyword, main in mains.items():
        assert (mains[main], homes[main], EXPORT[main]) == (main, homes[keyword], EXPORT[keyword])
    again = kwcat.categorize(keywords[::-1] * 2, **settings)
    assert again.main_keywords == result.main_keywords[::-1] * 2


def test_own_coordinates_do_not_join_other_words():
    points = np.random.default_rng(0).normal(size=(len(EXPORT), 2))
    result = kwcat.categorize(list(EXPORT), vectors=points, k=1)
    assert [EXPORT[main] for main in result.main_keywords] == list(EXPORT.values())
    assert len(set(result.main_keywords)) < len(EXPORT)


def test_among_tags_only_synonyms_join(service_tags):
    tags = [*service_tags, "orthodontist", "cat grooming", "lawyer", "attorney", "glass", "glasses"]
    mains = kwcat.categorize(tags, k=1).main_keywords
    assert {(tag, main) for tag, main in zip(tags, mains, strict=True) if tag != main} == {
        ("attorney", "lawyer")
    }


def test_each_document_is_its_own():
    texts = ["The dog bit the man.", "The man bit the dog.", "Rain is due."]
    assert kwcat.categorize(texts, documents=True, k=1).main_keywords == texts


def test_a_moved_keyword_leaves_its_page():
    result = kwcat.categorize(["dog food", "food for dogs", "best dog food"], k=1)
    assert result.move("dog food", "other").main_keywords == ["dog food", *["best dog food"] * 2]


def test_a_loaded_table_gets_pages_without_a_model(tmp_path, monkeypatch):
    monkeypatch.delattr(Embedder, "__call__")
    rows = "keyword,volume,category\ndog food,5,a\nfood for dogs,9,a\nbest dog food,7,b\ncat,1,a\n"
    (tmp_path / "old.csv").write_text(rows)
    table = kwcat.load(tmp_path / "old.csv")
    table.save(tmp_path / "new.xlsx")
    assert table.main_keywords == ["food for dogs", "food for dogs", "best dog food", "cat"]


@pytest.mark.parametrize("seed", range(5))
def test_linking_all_pairs_is_average_linkage(seed):
    distances = np.random.default_rng(seed).random(40 * 39 // 2)
    marks = Marks(np.zeros(40, int), *np.zeros((2, 40), object))
    found = link_groups(np.arange(40), np.array(np.triu_indices(40, 1)), 1.4 - distances, marks, 1)
    expected = fcluster(linkage(distances, "average"), 0.4, "distance")
    assert adjusted_rand_score(expected, found) == 1


def test_a_neutral_keyword_is_no_bridge_between_marks():
    chain, gains = np.array([[0, 1], [1, 2]]), np.array([9.0, 8.0])
    for numbers, sides, against in (([1, 0, 2], [0] * 3, [0] * 3), ([0] * 3, [1, 0, 2], [2, 0, 1])):
        marks = Marks(np.array(numbers), np.array(sides, object), np.array(against, object))
        assert link_groups(np.arange(3), chain, gains, marks, 1).tolist() == [0, 0, 2]


def test_the_most_searched_spelling_leads():
    result = kwcat.categorize(["running shoe", "running shoes"], weights=[10, 900])
    assert result.main_keywords == ["running shoes"] * 2


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [("en", "will writing", "writing"), ("en", "vitamin a", "vitamin"), ("de", "Küchen", "Kuchen")],
)
def test_a_small_word_or_an_accent_may_be_all_the_difference(language, one, other):
    assert find_pages([one, other], language).tolist() == [0, 1]
