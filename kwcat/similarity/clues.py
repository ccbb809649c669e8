"""The clues that a text gives to what it is for: its words, word pairs and runs of letters."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise
from zlib import crc32

import numpy as np

from kwcat.base.arrays import Ints
from kwcat.text.morphology import singular, stem
from kwcat.text.words import UNSPACED, plain_words, split_words, stop_words

MAX_LETTERS = 300  # Of a text that are read.
WORD, RUN, WHOLE = range(3)  # The kinds of clue. A key's two lowest bits hold its kind.


def find_clues(texts: Sequence[str], is_english: bool) -> tuple[Ints, Ints]:
    """For each clue in turn, the place of its text and its key."""
    keys = [_text_keys(text[:MAX_LETTERS], is_english) for text in texts]
    rows = np.repeat(np.arange(len(texts)), list(map(len, keys)))
    return rows, np.fromiter(chain.from_iterable(keys), np.uint32, len(rows))


def _text_keys(text: str, is_english: bool) -> list[int]:
    if is_english:
        stop = stop_words("en")
        words = [singular(word) for word in plain_words(text) if word not in stop]
    elif UNSPACED.search(text):  # Without its marks, バッグ would be ハック.
        words = split_words(unicodedata.normalize("NFKC", text).lower())
    else:
        words = plain_words(text.casefold())
    if not words:
        return []
    # A lexicon may have only the plural, or another case.
    stems = words if is_english else [stem(word, "mixed") for word in words]
    # The last word is the head in English, and counts again as a pair with the end.
    pairs = (_key(f"{first} {second}", WORD) for first, second in pairwise([*stems, ""]))
    return [_key(" ".join(stems), WHOLE), *pairs, *chain.from_iterable(map(_word_keys, words))]


@lru_cache(2**17)
def _word_keys(word: str) -> tuple[int, ...]:
    letters, sizes = (word, (1, 2, 3)) if UNSPACED.match(word) else (f" {word} ", (4, 5))
    runs = (letters[i : i + size] for size in sizes for i in range(len(letters) - size + 1))
    return _key(word, WORD), *(_key(run, RUN) for run in runs)


def _key(clue: str, kind: int) -> int:
    return crc32(clue.encode(errors="replace")) & ~3 | kind
