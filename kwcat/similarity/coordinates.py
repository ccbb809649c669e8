"""Coordinates for items that have only similarities, from a bounded number of landmarks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kwcat.base.arrays import Floats, Ints, sample_rows
from kwcat.similarity.jiang_conrath import sense_distances
from kwcat.text import wordnet
from kwcat.text.phrases import find_entry
from kwcat.text.wordnet import VERB

Senses = tuple[int, ...]

LANDMARKS = 500
MAX_AXES = 256
FARTHEST = 30.0  # Above any distance that the built-in counts give.


def coordinates(similarities: Floats, landmarks: Ints, *, centred: bool) -> Floats:
    """Rows whose dot products come close to the similarities (the Nyström method).

    Column j of `similarities` belongs to the item `landmarks[j]`. With `centred`, and half the
    negated squared distances for similarities, this is classical scaling.
    """
    origin, axes = _frame(similarities[landmarks], centred)
    return ((similarities - origin) @ axes).astype(np.float32)


def _frame(among_landmarks: Floats, centred: bool) -> tuple[Floats, Floats]:
    """What is subtracted from an item's similarities, and what they are then multiplied by."""
    origin = among_landmarks.mean(0) * centred
    among = among_landmarks - origin
    values, axes = np.linalg.eigh(among - centred * among.mean(1, keepdims=True))
    kept = np.flatnonzero(values > 1e-9 * max(values.max(initial=0), 1))[-MAX_AXES:]
    axes = axes[:, kept] / np.sqrt(values[kept]) if len(kept) else np.zeros((len(axes), 1))
    return origin, axes - centred * axes.mean(0)


@dataclass(frozen=True, eq=False)
class Kinds:
    """Coordinates from the Jiang-Conrath distances of head nouns. Zeros for a text without one.

    Unless `centred`, their cosine is 1 for synonyms and near 0 for strangers.
    """

    ic: str
    centred: bool
    verbs: bool  # Whether a verb may stand in for a noun.
    landmarks: list[Senses]
    frame: tuple[Floats, Floats]
    known: dict[Senses, Floats]

    @classmethod
    def of(
        cls, texts: Sequence[str], ic: str, *, centred: bool = True, verbs: bool = False
    ) -> "Kinds":
        words = list(dict.fromkeys(filter(None, (head_senses(text, verbs) for text in texts))))
        rows = sample_rows(len(words), LANDMARKS)
        landmarks = [words[row] for row in rows]
        found = _similarities(words, landmarks, ic, centred) if words else np.zeros((1, 1))
        origin, axes = _frame(found[rows] if words else found, centred)
        known = dict(zip(words, ((found - origin) @ axes).astype(np.float32), strict=False))
        known[()] = np.zeros(axes.shape[1], np.float32)
        return cls(ic, centred, verbs, landmarks, (origin, axes), known)

    def __call__(self, texts: Sequence[str]) -> Floats:
        words = [head_senses(text, self.verbs) if self.landmarks else () for text in texts]
        known, (origin, axes) = self.known, self.frame
        if new := list(dict.fromkeys(word for word in words if word not in known)):
            found = (_similarities(new, self.landmarks, self.ic, self.centred) - origin) @ axes
            known = known | dict(zip(new, found, strict=True))
        return np.array([known[word] for word in words], np.float32).reshape(-1, axes.shape[1])


def head_senses(text: str, verbs: bool) -> Senses:
    word = find_entry(text).word
    return wordnet.senses(word) or (wordnet.senses(word, VERB) if verbs else ())


def _similarities(words: list[Senses], landmarks: list[Senses], ic: str, centred: bool) -> Floats:
    distances = np.minimum(sense_distances(words, landmarks, str(ic)), FARTHEST)
    return -distances if centred else np.exp(-distances / 6)
