"""What texts are for, by the tables that `scripts/build_lexicon.py` learns from `lexicon/`.

A text gets a score, from 0 to about 1, for each topic (tree care), each domain (garden) and each
sort of thing (a service). The scores need no model.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from kwcat.base.arrays import Bools, Floats, Ints, row_blocks
from kwcat.similarity.clues import find_clues

FOLDER = Path(__file__).parent / "data"
SORTS = ("shop", "place", "service", "product", "activity", "brand")
WEIGHT_STEP = 1 / 64  # Weights are stored as bytes, in steps of this.


@dataclass(frozen=True, eq=False)
class Lexicon:
    """A sparse linear model. Its columns are the topics, then the domains, then the sorts."""

    is_english: bool
    headings: list[str]  # By topic and then by domain, what the language calls it.
    domain_of: Ints  # By topic, from 0.
    keys: Ints  # Of the clues, sorted.
    rarity: Floats  # By clue.
    starts: Ints  # By clue, where its entries of `columns` and `weights` begin.
    columns: Ints
    weights: Ints

    @property
    def topics(self) -> slice:
        return slice(len(self.domain_of))

    @property
    def domains(self) -> slice:
        return slice(len(self.domain_of), len(self.headings))

    @property
    def sorts(self) -> slice:
        return slice(len(self.headings), len(self.headings) + len(SORTS))

    def scores(self, texts: Sequence[str]) -> Floats:
        """Texts × columns. A row does not depend on the other texts.

        >>> lexicon = read_lexicon("en")
        >>> lexicon.headings[lexicon.scores(["tree surgeon"])[0, lexicon.topics].argmax()]
        'tree care'
        """
        width = self.sorts.stop
        scores = np.empty((len(texts), width), np.float32)
        for block in row_blocks(len(texts), 8 * width):
            own = texts[block]
            rows, clues, values = weigh_clues(own, self.is_english, self.keys, self.rarity)
            starts, counts = self.starts[clues], self.starts[clues + 1] - self.starts[clues]
            entries = np.repeat(starts - (counts.cumsum() - counts), counts)
            entries += np.arange(len(entries))
            cells = np.repeat(rows * width, counts) + self.columns[entries]
            terms = np.repeat(values * WEIGHT_STEP, counts) * self.weights[entries]
            scores[block] = np.bincount(cells, terms, len(own) * width).reshape(-1, width)
        return scores.clip(0, out=scores)


def weigh_clues(
    texts: Sequence[str], is_english: bool, keys: Ints, rarity: Floats
) -> tuple[Ints, Ints, Floats]:
    """TF-IDF of the clues that are among `keys`, as rows, places in `keys` and values.

    Each kind of clue has length 1 in a text.
    """
    rows, found = find_clues(texts, is_english)
    clues, is_known = look_up(found, keys)
    values = np.where(is_known, rarity[clues], 0).astype(float)
    kinds = 4 * rows + (found & 3)
    values /= np.sqrt(np.bincount(kinds, values**2).clip(1e-9))[kinds]
    return rows[is_known], clues[is_known], values[is_known]


def look_up(found: Ints, keys: Ints) -> tuple[Ints, Bools]:
    """The places of clues among the sorted `keys`, and which of them are there at all."""
    places = keys.searchsorted(found).clip(max=len(keys) - 1)
    return places, keys[places] == found


@cache
def lexicon_languages() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in FOLDER.glob("??.npz")))


@cache
def read_lexicon(language: str) -> Lexicon:
    with np.load(FOLDER / f"{language}.npz") as table:
        return Lexicon(
            language == "en",
            table["headings"].tobytes().decode().split("\n"),
            table["domain_of"],
            table["keys"],
            table["rarity"],
            np.concatenate([[0], table["counts"].cumsum(dtype=np.intp)]),
            table["columns"],
            table["weights"],
        )
