import random
import subprocess
import sys

import numpy as np
import pytest
from scipy import sparse

from kwcat import KwcatError
from kwcat.base.options import Options
from kwcat.similarity.encoders import embed, model_name

WORDS = "pizza plumber near me cheap Zürich c++ 007 garden tax 東京 ラーメン lawyer x-ray".split()
AWKWARD = ["", " ", "\x00", "bad \udcff byte", "[CLS]", "🍕", "word " * 2000]


def phrases(count):
    chance = random.Random(0)
    return [" ".join(chance.choices(WORDS, k=chance.randint(1, 5))) for _ in range(count)]


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_vector_is_the_same_in_any_batch_order_and_thread_count(language, monkeypatch):
    options = Options(language=language, cache=False)
    texts = phrases(150) + AWKWARD
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    vectors = embed(texts, options)
    assert vectors.dtype == np.float32
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-6)

    monkeypatch.setenv("OMP_NUM_THREADS", "3")
    order = np.random.default_rng(0).permutation(len(texts))[:100]
    assert np.array_equal(embed([texts[row] for row in order], options), vectors[order])
    for row in range(len(texts) - 30, len(texts)):
        assert np.array_equal(embed([texts[row]], options)[0], vectors[row])


def test_no_texts():
    assert embed([], Options()).shape == (0, 384)


def test_the_language_chooses_the_model():
    assert model_name(Options()) == model_name(Options(language="en")) == "all-MiniLM-L6-v2"
    assert model_name(Options(language="mixed")) == "paraphrase-multilingual-MiniLM-L12-v2"
    dog, german, japanese, tax = embed(["dog", "Hund", "犬", "Steuer"], Options(language="de"))
    assert min(dog @ german, dog @ japanese) > 0.9 > 0.5 > dog @ tax


def test_later_runs_import_only_what_they_need(tmp_path, monkeypatch):
    embed(["download and convert"], Options(cache=False))
    monkeypatch.setenv("KWCAT_CACHE_DIR", str(tmp_path))
    script = """
import sys
from kwcat.base.options import Options
from kwcat.similarity.encoders import embed
embed(["pear"], Options())
print(*sorted({"huggingface_hub.utils", "onnx", "onnxruntime", "torch"} & set(sys.modules)))
"""
    cold, warm = (subprocess.check_output([sys.executable, "-c", script]) for _ in range(2))
    assert (cold.split(), warm.split()) == ([b"onnxruntime"], [])


def letters(texts):
    return [[text.count("a"), text.count("b")] for text in texts]


class Letters:
    def encode(self, texts):
        self.given = texts
        return sparse.csr_array(letters(texts))


@pytest.mark.parametrize("encoder", [letters, Letters()])
def test_own_encoder(encoder):
    vectors = embed(["bb", "aaabbbb", "bb"], Options(model=encoder))
    np.testing.assert_allclose(vectors, [[0, 1], [0.6, 0.8], [0, 1]])
    assert vectors.dtype == np.float32
    assert model_name(Options(model=encoder)).lower() == "letters"


def test_own_encoder_is_asked_the_same_whatever_the_order():
    encoder = Letters()
    embed(["b", "a", "b"], Options(model=encoder))
    assert encoder.given == ["a", "b"]


@pytest.mark.parametrize(
    ("encoder", "message"),
    [
        (42, "of type int"),
        (lambda texts: None, r"2 texts. It returned the shape \(\)"),
        (lambda texts: [[1, 2]], r"shape \(1, 2\)"),
        (lambda texts: [1, 2], r"shape \(2,\)"),
        (lambda texts: [[], []], r"shape \(2, 0\)"),
        (lambda texts: [[1], [1, 2]], "Its list is not that"),
        (lambda texts: texts, "Its list is not that"),
        (lambda texts: [[1, 2], [np.nan, 1]], "NaN or infinity for 'b'"),
    ],
)
def test_own_encoder_is_checked(encoder, message):
    with pytest.raises(KwcatError, match=message):
        embed(["a", "b"], Options(model=encoder))


@pytest.mark.parametrize(("language", "word"), [("fr", "pomme"), ("de", "apfel")])
def test_letter_case_does_not_sway_the_multilingual_model(language, word):
    lower, title, upper = embed([word, word.title(), word.upper()], Options(language=language))
    assert lower.tolist() == title.tolist() == upper.tolist()
