"""Comparing texts by their letters and words alone, with no model."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from kwcat.base.arrays import Ints, row_blocks, sample_rows
from kwcat.similarity.sketch import Bag, Sketch

WIDTH = 768
SAMPLED = 20_000  # Texts from which terms are counted.
MAX_COMPARED = 5_000
_DENSE_SCRIPTS = "\u2e80"  # From here on (Chinese, Japanese, Korean) a character is a syllable.


def letter_sequences(text: str) -> list[str]:
    """Runs of 3 and 4 letters within words, or of 1 and 2 characters in denser scripts.

    >>> letter_sequences("Tea"), letter_sequences("緑茶")
    ([' te', 'tea', 'ea ', ' tea', 'tea '], ['緑', '茶', '緑茶'])
    """
    runs = []
    for word in text.casefold().split():
        letters, sizes = (word, (1, 2)) if max(word) >= _DENSE_SCRIPTS else (f" {word} ", (3, 4))
        runs += [letters[i : i + size] for size in sizes for i in range(len(letters) - size + 1)]
    return runs


def whole_words(text: str) -> list[str]:
    return re.findall(r"[^\s,]+", text.casefold())


def tfidf_sketch(
    texts: Sequence[str], terms: Callable[[str], list[str]] = letter_sequences
) -> Sketch:
    """TF-IDF with scikit-learn's smoothing. It is exact while the terms fit in 768 columns."""
    sample = [texts[row] for row in sample_rows(len(texts), SAMPLED)]
    uses = Counter(term for text in sample for term in dict.fromkeys(terms(text)))
    rarity = {term: 1 + math.log((1 + len(sample)) / (1 + count)) for term, count in uses.items()}
    unseen = 1 + math.log(1 + len(sample))
    return Sketch.ranked(uses, partial(_weigh, terms, rarity, unseen), WIDTH)


def _weigh(
    terms: Callable[[str], list[str]], rarity: dict[str, float], unseen: float, text: str
) -> Bag:
    return {term: n * rarity.get(term, unseen) for term, n in Counter(terms(text)).items()}


def closest_spellings(texts: Sequence[str], others: Sequence[str]) -> Ints:
    """For each text, the place among `others` of the one that is spelled most like it."""
    places = sample_rows(len(others), MAX_COMPARED)
    pool = [others[place] for place in places]
    sketch = tfidf_sketch(pool, lambda text: [*text.casefold(), *letter_sequences(text)])
    vectors = sketch.vectors(pool).T
    blocks = row_blocks(len(texts), max(vectors.shape))
    return places[np.concatenate([(sketch.vectors(texts[b]) @ vectors).argmax(1) for b in blocks])]
