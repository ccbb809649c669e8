"""The shipped tables against their source, and against scikit-learn's regression."""

import runpy
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import Ridge

import kwcat
from kwcat.similarity.clues import find_clues
from kwcat.similarity.lexicon import WEIGHT_STEP, lexicon_languages, read_lexicon, weigh_clues

ROOT = Path(__file__).parents[2]
BUILD = runpy.run_path(str(ROOT / "scripts/build_lexicon.py"))
LANGUAGES = sorted(path.stem for path in (ROOT / "lexicon").glob("??.txt"))


def test_every_text_file_has_its_table():
    assert list(lexicon_languages()) == LANGUAGES
    assert len(LANGUAGES) >= 11


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_table_is_built_from_todays_source(language):
    source, lexicon = BUILD["read_source"](language), read_lexicon(language)
    terms = sorted({term for term, _, _ in source.entries})
    assert len(terms) >= 8_000
    assert np.array_equal(np.unique(find_clues(terms, language == "en")[1]), lexicon.keys)
    assert lexicon.headings == [source.headings[column] for column in BUILD["layout"]()[0]]


def test_the_regression_is_scikit_learns():
    random = np.random.default_rng(0)
    clues = sparse.random_array((300, 80), density=0.05, rng=random, dtype=np.float32).tocsr()
    wanted, counts = random.random((300, 3), np.float32), random.random(300, np.float32)
    model = Ridge(BUILD["RIDGE"], fit_intercept=False).fit(clues.toarray(), wanted, counts)
    found = BUILD["ridge"](clues, wanted, counts).toarray() * WEIGHT_STEP
    np.testing.assert_allclose(found, model.coef_.T, atol=BUILD["SMALLEST"] + 1e-3)


def test_scores_are_the_sparse_product():
    own, texts = read_lexicon("en"), ["hedge trimming", "", "zzqx", "cheap dog food near me", "🍕"]
    rows, clues, values = weigh_clues(texts, True, own.keys, own.rarity)
    weights = sparse.csr_array((own.weights * WEIGHT_STEP, own.columns, own.starts))
    product = sparse.csr_array((values, (rows, clues)), (len(texts), len(own.keys))) @ weights
    np.testing.assert_allclose(own.scores(texts), product.toarray().clip(0), atol=1e-5)


@pytest.mark.parametrize("model", [None, "all-mpnet-base-v2"])
def test_keywords_go_by_purpose_and_not_by_wording(service_tags, model):
    result = kwcat.categorize(service_tags, model=model)
    label = dict(zip(service_tags, result.labels, strict=True))
    assert label["hedge trimming"] == label["gardener"] != label["beard trim"]
    assert label["tree surgeon"] == label["gardener"] != label["doctor"]
    assert label["climbing wall"] != label["roofing"]
    assert label["church"] != label["hotel"]
    assert label["lawyer"] != label["bank"]


@pytest.mark.parametrize(
    ("language", "groups"),
    [
        ("de", "Apfel Birne Pflaume | Hammer Säge Bohrer | Geige Cello Flöte"),
        ("es", "cereza ciruela uva | martillo sierra taladro | violín flauta trompeta"),
        ("sv", "tandläkare sjukhus apotek | hundmat kattmat veterinär | pizzeria restaurang kafé"),
    ],
)
def test_bare_nouns_group_in_other_languages(language, groups):
    groups = [group.split() for group in groups.split("|")]
    words = [word for group in groups for word in group]
    truth = [place for place, group in enumerate(groups) for _ in group]
    result = kwcat.categorize(words, language=language)
    assert kwcat.evaluate(truth, result)["ami"] == pytest.approx(1)
