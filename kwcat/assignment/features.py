"""Vectors in which examples and new keywords can be compared.

They are set up from the examples alone, so a keyword's vector does not depend on the other new
keywords. Shared WordNet ancestors and shared letter sequences are folded into a few columns.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from kwcat.base.arrays import Floats, sample_rows
from kwcat.base.options import Options
from kwcat.inputs.cells import listing
from kwcat.similarity.encoders import coverage_notes, embed
from kwcat.similarity.jiang_conrath import information_content
from kwcat.similarity.passages import document_vectors
from kwcat.similarity.sketch import Bag, Sketch
from kwcat.similarity.spelling import tfidf_sketch
from kwcat.text import wordnet
from kwcat.text.phrases import find_entry

WIDTH_ALONE, WIDTH_BESIDE_EMBEDDING = 768, 128
MIN_COVERAGE = 0.2  # Where WordNet has fewer of the examples whole, it does not pay for its time.
SAMPLED = 20_000  # Examples from which features are drawn.


@dataclass(frozen=True, eq=False)
class Features:
    options: Options
    sketch: Sketch | None = None
    sketch_weight: float = 1  # Beside an embedding's 1.

    @property
    def is_embedded(self) -> bool:
        return self.options.similarity in ("auto", "embedding")

    def vectors(self, texts: Sequence[str]) -> Floats:
        """The embedding, if any, and then the sketch, if any."""
        encode = document_vectors if self.options.documents else embed
        embedded = encode(texts, self.options) if self.is_embedded else np.empty((len(texts), 0))
        if self.sketch is None:
            return embedded
        rows = np.zeros((len(texts), embedded.shape[1] + self.sketch.width), np.float32)
        rows[:, : embedded.shape[1]] = embedded
        self.sketch.fill(rows[:, embedded.shape[1] :], texts, self.sketch_weight**0.5)
        return rows

    def notes(self, texts: Sequence[str]) -> tuple[str, ...]:
        """Say which keywords cannot be compared."""
        if self.options.similarity != "wordnet":
            return coverage_notes(texts, self.options) if self.is_embedded else ()
        unknown = [text for text in texts if not find_entry(text).word]
        return (f"Not in WordNet, so with fit 0: {listing(unknown, 5)}.",) if unknown else ()

    def meanings(self, vectors: Floats) -> Floats:
        """The part of the vectors on which fit is measured."""
        return vectors[:, : -self.sketch.width] if self.sketch and self.is_embedded else vectors


def choose_features(examples: Sequence[str], names: Sequence[str], options: Options) -> Features:
    sample = [examples[row] for row in sample_rows(len(examples), SAMPLED)]
    texts, senses = [*sample, *names], partial(_senses, ic=str(options.ic))
    if options.similarity == "tfidf":
        return Features(options, tfidf_sketch(texts))
    if options.similarity == "wordnet":
        return Features(options, Sketch.of(texts, senses, WIDTH_ALONE))
    if options.similarity == "auto" and options.language == "en":
        # Names say less than examples do about what kind of text will come.
        coverage = _coverage(sample) if sample else _coverage(names) / 2
        if coverage >= MIN_COVERAGE:
            sketch = Sketch.of(texts, senses, WIDTH_BESIDE_EMBEDDING)
            return Features(options, sketch, 0.5 * coverage**2)
    return Features(options)


def _coverage(texts: Sequence[str]) -> float:
    return float(np.mean([find_entry(texts[row]).whole for row in sample_rows(len(texts), 1000)]))


def _senses(text: str, ic: str) -> Bag:
    return _ancestry(find_entry(text).word, ic)


@lru_cache(2**15)
def _ancestry(word: str, ic: str) -> Bag:
    """A word's senses and their ancestors, by the information that each adds to its parent's.

    Between two senses, the squared distance of these weights is the Jiang-Conrath distance.
    """
    content = information_content(ic)
    uses = wordnet.sense_uses(word) or wordnet.sense_uses(word, wordnet.VERB)
    bag: dict[int, float] = {}
    for rank, (sense, count) in enumerate(uses.items(), 1):
        for ancestor in sorted(wordnet.ancestors(sense)):
            above = max((content.item(parent) for parent in wordnet.parents(ancestor)), default=0)
            if 0 < (gain := content.item(ancestor) - above) < math.inf:
                bag[ancestor] = bag.get(ancestor, 0) + math.sqrt(gain * (count + 1) / rank)
    return bag
