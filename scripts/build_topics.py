"""Build the table of word topics: python scripts/build_topics.py

Each single word of WordNet, and each whole word of the model's vocabulary, gets its vector under
all-mpnet-base-v2, moved towards the words that define it. It takes about ten minutes of CPU time.
"""

import re

import numpy as np
from tokenizers import Tokenizer

from kwcat.base.arrays import Bools, Floats, unit
from kwcat.base.options import Options
from kwcat.similarity.encoders import embed
from kwcat.similarity.topics import LEVELS, TABLE, TOPIC_MODEL, content_words, word_row
from kwcat.text import wordnet

MODEL = f"sentence-transformers/{TOPIC_MODEL}"
FRAMES = ("{}", "Category: {}", "{} products")  # A frame brings out the sense that a tag has.
DIMENSIONS = 384
DEFINITION_WEIGHT = 0.7
SENSES = 4


def vocabulary() -> tuple[list[str], Bools]:
    """Sorted words, and which of them are common enough to be tokens."""
    tokens = set(Tokenizer.from_pretrained(MODEL).get_vocab())
    entries = tokens.union(*map(wordnet.words, "nva"))
    words = sorted(word for word in entries if re.fullmatch("[a-z]{2,}", word))
    return words, np.array([word in tokens for word in words])


def model_vectors(words: list[str], is_common: Bools) -> Floats:
    """The mean and the axes come from common words, as the model knows rare ones by spelling."""
    total = np.zeros(1, np.float32)
    for frame in FRAMES:
        vectors = embed([frame.format(word) for word in words], Options(model=MODEL, cache=False))
        total = total + unit(vectors - vectors[is_common].mean(0))
    total = unit(total)
    axes = np.linalg.eigh(total[is_common].T @ total[is_common])[1]
    return unit(total @ axes[:, ::-1][:, :DIMENSIONS])


def with_definitions(words: list[str], vectors: Floats) -> Floats:
    def defined(sense: int) -> Floats:
        kinds = [wordnet.synonyms(parent)[0] for parent in wordnet.parents(sense)]
        text = " ".join([*wordnet.synonyms(sense)[:3], *kinds, wordnet.definition(sense)])
        rows = [word_row(word, words) for word in content_words(text)]
        return unit(vectors[[row for row in rows if row >= 0]].sum(0))

    definitions = np.zeros_like(vectors)
    for row, word in enumerate(words):
        for pos in "nv":
            senses = list(wordnet.sense_uses(word, pos).items())[:SENSES]
            for rank, (sense, uses) in enumerate(senses, start=1):
                definitions[row] += (uses + 1) ** 0.5 / rank * defined(sense)
    return unit(vectors + DEFINITION_WEIGHT * unit(definitions))


def write(words: list[str], vectors: Floats) -> None:
    """Two bits a number, which group as well as floats do."""
    scales = vectors.std(0)
    codes = np.digitize(vectors / scales, (LEVELS[1:] + LEVELS[:-1]) / 2).astype(np.uint8)
    packed = (codes.reshape(len(words), -1, 4) << np.arange(0, 8, 2)).sum(2).astype(np.uint8)
    text = np.frombuffer("\n".join(words).encode(), np.uint8)
    np.savez(TABLE, words=text, codes=packed, scales=scales.astype(np.float32))


if __name__ == "__main__":
    words, is_common = vocabulary()
    write(words, with_definitions(words, model_vectors(words, is_common)))
