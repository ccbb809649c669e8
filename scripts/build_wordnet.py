"""Build kwcat's WordNet table from NLTK's WordNet 3.0: python scripts/build_wordnet.py

Needs the extra `counts` and `python -m nltk.downloader wordnet`.
"""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from nltk.corpus import wordnet

TABLE = Path(__file__).parent.parent / "kwcat/text/data/wordnet.npz"


def lines(texts: Iterable[str]) -> np.ndarray:
    return np.frombuffer("\n".join(texts).encode(), np.uint8)


def ragged(name: str, rows: list[list[int]]) -> dict[str, np.ndarray]:
    return {
        name: np.array(list(chain(*rows)), np.int32),
        f"{name}_lengths": np.array([len(row) for row in rows], np.uint8),
    }


def parents(sense: Any) -> list[Any]:
    return sense.hypernyms() + sense.instance_hypernyms()


def sense_arrays(senses: list[Any], number: dict[Any, int]) -> dict[str, np.ndarray]:
    counts = np.zeros(len(senses), np.int32)
    sizes = np.zeros(len(senses), np.int32)
    for sense in senses:
        above = [number[ancestor] for ancestor in {sense, *sense.closure(parents)}]
        counts[above] += sum(lemma.count() for lemma in sense.lemmas())
        sizes[above] += 1
    return {
        "offsets": np.array([sense.offset() for sense in senses], np.int32),
        "is_verb": np.array([sense.pos() == "v" for sense in senses]),
        "counts": counts,
        "sizes": sizes,
        "synonyms": lines(" ".join(sense.lemma_names()) for sense in senses),
        "definitions": lines(sense.definition() for sense in senses),
        **ragged("parents", [sorted(number[p] for p in parents(sense)) for sense in senses]),
    }


def word_arrays(pos: str, number: dict[Any, int]) -> dict[str, np.ndarray]:
    words = sorted(set(wordnet.all_lemma_names(pos)))
    lemmas = [wordnet.lemmas(word, pos) for word in words]
    counts: list[dict[Any, int]] = [{} for _ in words]
    for by_sense, spellings in zip(counts, lemmas, strict=True):
        for lemma in spellings:
            by_sense[lemma.synset()] = by_sense.get(lemma.synset(), 0) + lemma.count()
    with wordnet.open(f"{ {'n': 'noun', 'v': 'verb', 'a': 'adj', 'r': 'adv'}[pos] }.exc") as file:
        exceptions = file.read().splitlines()
    return {
        f"{pos}_words": lines(words),
        f"{pos}_exceptions": lines(exceptions),
        f"{pos}_uses": np.array([n for row in counts for n in row.values()], np.uint16),
        # Adjectives and adverbs have no hierarchy, so their senses are only counted.
        **ragged(f"{pos}_senses", [[number.get(sense, -1) for sense in row] for row in counts]),
    }


def build() -> dict[str, np.ndarray]:
    senses = [*wordnet.all_synsets("n"), *wordnet.all_synsets("v")]
    number = {sense: position for position, sense in enumerate(senses)}
    arrays = sense_arrays(senses, number)
    for pos in "nvar":
        arrays |= word_arrays(pos, number)
    return arrays


if __name__ == "__main__":
    if wordnet.get_version() != "3.0":
        raise SystemExit(f"NLTK has WordNet {wordnet.get_version()}; the table needs 3.0.")
    np.savez(TABLE, **build())  # Unpacking would take longer than reading.
