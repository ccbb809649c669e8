"""Vectors of texts that are longer than a model reads at once."""

import math
import re
from collections.abc import Sequence

import numpy as np

from kwcat.base.arrays import Floats, group_sums, unit
from kwcat.base.options import Options
from kwcat.similarity.encoders import embed

# In UTF-8 bytes, which follow the number of tokens across scripts better than characters do. The
# English model reads 256 tokens and the multilingual one 128.
_ENGLISH_PASSAGE, _OTHER_PASSAGE = 900, 400
_OPENING_WEIGHT = 0.3  # Most documents begin by saying what they are about.
_NEAR_SENTENCE_END = re.compile(r".{0,40}?(?:[.!?] |[。！？])|[^ ]{0,40} ")


def split_passages(text: str, size: int) -> list[str]:
    """Cut a text between sentences or words into even parts of about `size` bytes at most.

    >>> split_passages("Roses need a lot of sun.  Rates rose again.", 25)
    ['Roses need a lot of sun.', 'Rates rose again.']
    """
    text = " ".join(text.split())
    count = max(1, math.ceil(len(text.encode()) / size))
    cuts = [0]
    for part in range(1, count):
        place = len(text) * part // count
        boundary = _NEAR_SENTENCE_END.match(text, place)
        cuts.append(boundary.end() if boundary else place)
    parts = (text[start:end].strip() for start, end in zip(cuts, [*cuts[1:], None], strict=True))
    return [part for part in parts if part] or [""]


def document_vectors(texts: Sequence[str], options: Options) -> Floats:
    """One unit vector a text: the mean over all its passages, leaning towards the first."""
    size = _ENGLISH_PASSAGE if options.language in ("en", "auto") else _OTHER_PASSAGE
    passages = [split_passages(text, size) for text in texts]
    owners = np.repeat(np.arange(len(texts)), [len(parts) for parts in passages])
    vectors = embed([part for parts in passages for part in parts], options)
    openings = vectors[np.searchsorted(owners, np.arange(len(texts)))]
    return unit(unit(group_sums(vectors, owners)) + _OPENING_WEIGHT * openings)
