"""What keywords mean and are for, on a scale that is the same in every list.

Vectors for grouping lack what a whole list has in common, so among lawyers alone they cannot show
that a midwife is a stranger. In profiles, the cosine of unrelated keywords is about 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kwcat.base.arrays import Floats, Ints, unit
from kwcat.similarity.encoders import Embedder, is_multilingual
from kwcat.similarity.lexicon import SORTS, read_lexicon
from kwcat.similarity.recipe import MULTILINGUAL, SOFTENING, Recipe, uses_lexicon
from kwcat.similarity.views import Views

TOPICS, DOMAINS = 0.9, 0.8  # Weights, beside the embedding's 1.
STRONGEST = 4  # So many of a keyword's topics are kept, and of its domains.
CLEAR = 0.25  # A lower score is only a guess.
# Words with nothing in common, so their mean is what a model gives any text.
_UNRELATED = "window river justice yellow engine uncle Monday theory wool laughter island payment"


@dataclass(frozen=True, eq=False)
class Profiles:
    """Indexed by rows, it gives unit vectors. It adds 146 bytes a keyword to the embeddings."""

    meanings: Floats
    background: Floats  # The direction that the model gives any text.
    scale: float  # Of the purposes. They count for more beside a weaker model.
    width: int  # The number of topics and domains, or 0 without the lexicon.
    columns: Ints  # Of each keyword's strongest topics and domains,
    scores: Floats  # and their weighted scores.
    broad: Floats  # Its plain scores for every domain and sort, for naming.

    @classmethod
    def of(cls, meanings: Floats, embed: Embedder) -> "Profiles":
        """With room for the purposes, which `view` enters."""
        width = len(read_lexicon("en").headings) if uses_lexicon(embed.options) else 0
        shape = len(meanings), 2 * STRONGEST * bool(width)
        background = unit(embed(_UNRELATED.split()).mean(0))
        scale = 1 / MULTILINGUAL if is_multilingual(embed.options) else 1
        columns, scores = np.zeros(shape, np.uint16), np.zeros(shape, np.float32)
        rest = width and read_lexicon("en").sorts.stop - read_lexicon("en").topics.stop
        broad = np.zeros((len(meanings), rest), np.float16)
        return cls(meanings, background, scale, width, columns, scores, broad)

    def view(self, recipe: Recipe, texts: Sequence[str], rows: Ints) -> Views:
        """The recipe's views of some of the texts, whose profiles are completed on the way."""
        views = recipe.views([texts[row] for row in rows.tolist()], self.meanings[rows])
        if self.width:
            topics, of_topics = _strongest(views["topics"])
            domains, of_domains = _strongest(views["domains"])
            self.columns[rows] = np.hstack([topics, domains + views["topics"].shape[1]])
            self.scores[rows] = self.scale * np.hstack([TOPICS * of_topics, DOMAINS * of_domains])
            self.broad[rows] = np.hstack([views["domains"] ** (1 / SOFTENING), views["sorts"]])
        return views

    def purposes(self, rows: Ints) -> Floats:
        """The lexicon's scores of some keywords, but 0 for their weaker topics."""
        found = np.zeros((len(rows), self.width + len(SORTS)), np.float32)
        scores = self.scores[rows] / (self.scale * TOPICS)
        np.put_along_axis(found, self.columns[rows], scores, axis=1)
        found[:, -self.broad.shape[1] :] = self.broad[rows]
        return found

    def about(self, row: int) -> list[int]:
        """The lexicon's columns of a keyword's topic and domain, or of those that are clear."""
        if not self.width:
            return []
        lexicon, scores = read_lexicon("en"), np.zeros(self.width)
        scores[self.columns[row]] = self.scores[row] / self.scale
        domain = int(scores[lexicon.domains].argmax())
        topic = int((scores[lexicon.topics] * (lexicon.domain_of == domain)).argmax())
        return [own for own in (topic, lexicon.domains.start + domain) if scores[own] >= CLEAR]

    def without_background(self, rows: Ints | slice) -> Floats:
        meanings = self.meanings[rows]
        return unit(meanings - np.outer(meanings @ self.background, self.background))

    def __len__(self) -> int:
        return len(self.meanings)

    def __getitem__(self, rows: Ints | slice) -> Floats:
        meanings, scores = self.without_background(rows), self.scores[rows]
        count, width = meanings.shape
        lengths = np.sqrt(1 + (scores**2).sum(1, keepdims=True))
        vectors = np.zeros((count, width + self.width), np.float32)
        vectors[:, :width] = meanings / lengths
        np.put_along_axis(vectors[:, width:], self.columns[rows], scores / lengths, axis=1)
        return vectors


Rows = Profiles | Floats  # Without a model, or with the user's own vectors, plain unit rows do.


def _strongest(view: Floats) -> tuple[Ints, Floats]:
    rest, rows = view.copy(), np.arange(len(view))
    columns = np.empty((len(view), STRONGEST), np.intp)
    for rank in range(STRONGEST):  # Many times quicker than a partition.
        columns[:, rank] = rest.argmax(1)
        rest[rows, columns[:, rank]] = -1
    return columns, np.take_along_axis(view, columns, 1) ** (1 / SOFTENING)
