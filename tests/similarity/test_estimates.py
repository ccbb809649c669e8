import random

import numpy as np
import pytest
from scipy.sparse import random_array
from sklearn.linear_model import Ridge

from kwcat.base.options import Options
from kwcat.similarity import estimates
from kwcat.similarity.encoders import Embedder
from kwcat.similarity.estimates import embed_list
from kwcat.similarity.recipe import Recipe

KINDS = "cheap red vegan organic used wooden local electric large french".split()
THINGS = "sofa bread plumber guitar tent lawyer bicycle cheese hotel lamp drill dentist".split()
PLACES = ["", "near me", "online", "for kids", "in London", "reviews", "Zürich", "\u200b"]
TEXTS = [f"{kind} {thing} {place}" for kind in KINDS for thing in THINGS for place in PLACES]
TEXTS += ["xylophone", "", "\u200b", "lone \udc80"]


@pytest.fixture(autouse=True)
def short_lists_are_long(monkeypatch):
    for name, value in {"MAX_EXACT": 500, "ALWAYS_READ": 300, "TESTED": 50}.items():
        monkeypatch.setattr(estimates, name, value)


@pytest.mark.parametrize("language", ["en", "de"])
def test_estimates_are_close_and_rare_words_are_read(language):
    embed = Embedder(Options(language=language))
    found, true = embed_list(TEXTS, embed), embed(TEXTS)
    is_read = (found == true).all(1)
    assert 350 <= is_read.sum() < 400
    assert is_read[TEXTS.index("xylophone")]
    assert (found * true).sum(1)[~is_read].mean() > 0.95
    assert np.linalg.norm(found[~is_read], axis=1) == pytest.approx(
        estimates.ESTIMATE_LENGTH, abs=1e-5
    )


def test_order_threads_and_cache_change_nothing(monkeypatch):
    found = embed_list(TEXTS, Embedder(Options(language="en")))
    order = random.Random(0).sample(range(len(TEXTS)), len(TEXTS))
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    again = embed_list([TEXTS[row] for row in order], Embedder(Options(language="en", cache=False)))
    assert np.array_equal(again, found[order])


def test_the_model_reads_all_if_it_was_chosen_or_estimates_are_poor(monkeypatch):
    chosen = Embedder(Options(language="en", model="all-MiniLM-L6-v2"))
    assert np.array_equal(embed_list(TEXTS, chosen), chosen(TEXTS))
    monkeypatch.setattr(estimates, "MAX_ERROR", 0.001)
    assert np.array_equal(embed_list(TEXTS, Embedder(Options(language="en"))), chosen(TEXTS))


def test_a_list_that_repeats_no_piece_is_read_whole(monkeypatch):
    monkeypatch.setattr(estimates, "SIGHTINGS", len(TEXTS))
    monkeypatch.setattr(estimates, "ALWAYS_READ", len(TEXTS))
    embed = Embedder(Options(language="en"))
    assert np.array_equal(embed_list(TEXTS, embed), embed(TEXTS))


def test_estimates_count_for_less():
    options = Options(language="en")
    embed, weights = Embedder(options), Recipe(options).weights
    assert weights({"meanings": embed(TEXTS)})["meanings"].value == 1
    assert 0.75 < weights({"meanings": embed_list(TEXTS, embed)})["meanings"].value < 0.9


def test_the_regression_is_ridge():
    bags = random_array((400, 30), density=0.2, format="csr", rng=0)
    vectors = np.random.default_rng(0).normal(size=(400, 70))
    expected = Ridge(estimates.RIDGE, fit_intercept=False).fit(bags.toarray(), vectors).coef_.T
    assert estimates._regress(bags, vectors) == pytest.approx(expected, abs=1e-4)
