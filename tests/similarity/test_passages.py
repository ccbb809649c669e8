import random

import numpy as np
import pytest

from kwcat.base.options import Options
from kwcat.similarity.encoders import embed
from kwcat.similarity.passages import document_vectors, split_passages


@pytest.mark.parametrize("letters", ["abcdefg   .\n", "寿司学习。", "абвгд ", "x"])
def test_passages_lose_nothing_and_stay_near_their_size(letters):
    generator = random.Random(0)
    for length in (0, 1, 399, 401, 5000):
        text = "".join(generator.choices(letters, k=length))
        passages = split_passages(text, 400)
        assert "".join("".join(passages).split()) == "".join(text.split())
        assert max(len(passage.encode()) for passage in passages) < 550


def test_a_short_document_has_the_vector_of_its_text():
    texts = ["Solar panels on the roof.", "Mortgage rates rose."]
    assert np.allclose(document_vectors(texts, Options()), embed(texts, Options()), atol=1e-6)
