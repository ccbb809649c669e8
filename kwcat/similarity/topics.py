"""What English words are about, from a table that `scripts/build_topics.py` writes.

The table holds what a model eight times slower than the default knows of single words. Looking
words up costs almost nothing.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from kwcat.base.arrays import Floats, Ints, unit
from kwcat.text import wordnet
from kwcat.text.words import plain_words, stop_words

TOPIC_MODEL = "all-mpnet-base-v2"
TABLE = Path(__file__).parent / "data/topics.npz"
LEVELS = np.array([-1.51, -0.45, 0.45, 1.51], np.float32)  # The best four for a normal variable.
_UNPACKED = LEVELS[(np.arange(256)[:, None] >> np.arange(0, 8, 2)) & 3]


@cache
def _table() -> tuple[list[str], Ints, Floats]:
    with np.load(TABLE) as table:
        return table["words"].tobytes().decode().split("\n"), table["codes"], table["scales"]


def content_words(text: str) -> list[str]:
    return [word for word in plain_words(text) if word not in stop_words("en")]


def word_row(word: str, words: Sequence[str]) -> int:
    """The place of a word or of its base form among sorted words, or −1."""

    def place(form: str) -> int:
        row = bisect_left(words, form)
        return row if row < len(words) and words[row] == form else -1

    if (row := place(word)) >= 0:
        return row
    rows = (place(form) for pos in "nva" for form in wordnet.base_forms(word, pos))
    return next((row for row in rows if row >= 0), -1)


@lru_cache(2**17)
def _row(word: str) -> int:
    return word_row(word, _table()[0])


def topic_vectors(texts: Sequence[str]) -> Floats:
    """For each text the mean direction of its words, or zeros if the table has none of them.

    >>> first, second, third = topic_vectors(["bistro", "cheap pizzerias", "tyre fitting"])
    >>> bool(first @ second > first @ third)
    True
    """
    _, codes, scales = _table()
    rows = [[row for word in content_words(text) if (row := _row(word)) >= 0] for text in texts]
    used, places = np.unique(np.array([r for own in rows for r in own], int), return_inverse=True)
    words = unit(_UNPACKED[codes[used]].reshape(len(used), len(scales)) * scales)
    lengths = np.array([len(own) for own in rows], int)
    starts, sums = np.cumsum(lengths) - lengths, np.zeros((len(texts), len(scales)), np.float32)
    for position in range(lengths.max(initial=0)):
        longer = np.flatnonzero(lengths > position)
        sums[longer] += words[places[starts[longer] + position]]
    return unit(sums)
