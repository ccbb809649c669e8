"""Coordinates for items that have only similarities, from a bounded number of landmarks."""

from collections.abc import Callable, Sequence

import numpy as np

from kwcat.base.arrays import Floats, Ints, sample_rows
from kwcat.similarity.jiang_conrath import sense_distances
from kwcat.text import wordnet
from kwcat.text.phrases import find_entry
from kwcat.text.wordnet import VERB

LANDMARKS = 500
MAX_AXES = 256
FARTHEST = 30.0  # Above any distance that the built-in counts give.


def coordinates(similarities: Floats, landmarks: Ints, *, centred: bool) -> Floats:
    """Rows whose dot products come close to the similarities (the Nyström method).

    Column j of `similarities` belongs to the item `landmarks[j]`. With `centred`, and half the
    negated squared distances for similarities, this is classical scaling.
    """
    if centred:
        similarities = similarities - similarities[landmarks].mean(0)
        similarities -= similarities.mean(1, keepdims=True)
    values, axes = np.linalg.eigh(similarities[landmarks])
    kept = np.flatnonzero(values > 1e-9 * max(values[-1], 1))[-MAX_AXES:]
    if not len(kept):
        return np.zeros((len(similarities), 1), np.float32)
    return (similarities @ (axes[:, kept] / np.sqrt(values[kept]))).astype(np.float32)


def closeness(distances: Floats) -> Floats:
    """Jiang-Conrath distances as similarities that are 1 for synonyms and near 0 for strangers."""
    return np.exp(-distances / 6)


def wordnet_coordinates(
    texts: Sequence[str],
    ic: str,
    similarity: Callable[[Floats], Floats] = np.negative,
    *,
    centred: bool = True,
    verbs: bool = False,
) -> tuple[Floats, Ints]:
    """Coordinates from the Jiang-Conrath distances of nouns, and each text's row of them.

    Texts with the same head share a row. Those without a noun have the row −1, which is zero,
    unless `verbs` lets a verb stand in.
    """
    entries = [find_entry(text).word for text in texts]
    senses = [wordnet.senses(e) or (wordnet.senses(e, VERB) if verbs else ()) for e in entries]
    words = list(dict.fromkeys(filter(None, senses)))
    places = {word: place for place, word in enumerate(words)}
    rows = np.array([places.get(word, -1) for word in senses])
    if not words:
        return np.zeros((1, 1), np.float32), rows
    landmarks = sample_rows(len(words), LANDMARKS)
    distances = sense_distances(words, [words[landmark] for landmark in landmarks], str(ic))
    found = coordinates(similarity(np.minimum(distances, FARTHEST)), landmarks, centred=centred)
    return np.vstack([found, np.zeros_like(found[:1])]), rows
