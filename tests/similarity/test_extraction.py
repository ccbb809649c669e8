import sys

import numpy as np
import pytest

import kwcat
from kwcat.base.options import Options
from kwcat.similarity.encoders import embed

keybert = pytest.importorskip("keybert")

SOLAR = "Solar panels convert sunlight into electricity. An inverter feeds the power to the grid."
BREAD = "Knead the dough with flour, water and yeast, then bake the loaf in a hot oven."
GARDEN = "Prune the roses in spring, mulch the flower beds and water the seedlings in the garden. "
LOAN = "A fixed mortgage keeps its interest rate, and the lender sets the monthly repayments. "


def words(found):
    return [keyword for keyword, _ in found]


def test_single_words_are_those_of_plain_keybert():
    class Embedder(keybert.backend.BaseEmbedder):
        def embed(self, documents, verbose=False):
            return embed(list(map(str, documents)), Options())

    expected = keybert.KeyBERT(Embedder()).extract_keywords([SOLAR, BREAD], top_n=4)
    assert kwcat.extract_keywords([SOLAR, BREAD], top=4, max_words=1, diversity=0) == expected


def test_scores_are_cosines_with_the_document_in_falling_order():
    (found,) = kwcat.extract_keywords([SOLAR])
    vectors = embed([SOLAR, *words(found)], Options())
    scores = [keyword.score for keyword in found]
    assert words(found)[0] == "solar panels"
    assert scores == sorted(scores, reverse=True)
    assert np.allclose(scores, vectors[1:] @ vectors[0], atol=1e-4)


def test_a_document_does_not_depend_on_the_others():
    together = kwcat.extract_keywords([BREAD, SOLAR, BREAD])
    assert together == [kwcat.extract_keywords([text])[0] for text in (BREAD, SOLAR, BREAD)]


def test_empty_documents_keep_their_place():
    found = kwcat.extract_keywords(["", "the of", "Name", None, "solar panels"])
    assert [words(one)[:1] for one in found] == [[], [], ["name"], [], ["solar panels"]]
    assert kwcat.extract_keywords(["the of", "???"]) == [[], []]


def test_long_documents_are_read_to_the_end():
    (found,) = kwcat.extract_keywords([GARDEN * 20 + LOAN * 110])
    assert "mortgage" in words(found)[0]


def test_unspaced_scripts_give_short_terms():
    (found,) = kwcat.extract_keywords(["我想在周末学习做寿司"])
    assert any("寿司" in word for word in words(found))
    assert max(map(len, words(found))) <= 4


def test_keywords_are_spelled_as_in_the_text():
    text = "Bank of America wants C++ and node.js."
    (found,) = kwcat.extract_keywords([text], top=20)
    assert {"c++", "node.js"} <= set(words(found))
    assert all(word in text.lower() for word in words(found))


def test_an_encoder_of_ones_own():
    def encode(texts):
        return [["yeast" in text, 0.1] for text in texts]

    assert words(kwcat.extract_keywords([BREAD], top=1, model=encode)[0]) == ["yeast"]


@pytest.mark.parametrize(
    ("documents", "settings", "message"),
    [
        (SOLAR, {}, "a flat list"),
        ([], {}, "no documents"),
        ([SOLAR], {"top": 0}, "from 1 to 100, not 0"),
        ([SOLAR], {"max_words": 1.5}, "whole number"),
        ([SOLAR], {"diversity": float("nan")}, "from 0 to 1"),
        ([SOLAR], {"language": "klingon"}, "Unknown language"),
    ],
)
def test_bad_input(documents, settings, message):
    with pytest.raises(kwcat.KwcatError, match=message):
        kwcat.extract_keywords(documents, **settings)


def test_without_the_extra_the_error_has_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "keybert", None)
    with pytest.raises(kwcat.KwcatError, match=r"pip install .*\[models\]"):
        kwcat.extract_keywords([SOLAR])


@pytest.mark.parametrize("similarity", ["auto", "tfidf", "wordnet"])
def test_documents_are_grouped_and_empty_ones_keep_their_place(similarity):
    loans = [LOAN, f"{LOAN}Ask your bank.", f"Buying a house? {LOAN}"]
    gardens = [GARDEN, f"{GARDEN}Pull the weeds.", f"It is March. {GARDEN}"]
    result = kwcat.categorize([*loans, "", *gardens], documents=True, similarity=similarity, k=2)
    loan, garden = result.labels[0], result.labels[-1]
    assert result.labels.tolist() == [loan] * 3 + [-1] + [garden] * 3
    assert loan != garden
    assert all(len(name.split()) <= 4 for name in result.names)
