"""Reducing documents to keywords with KeyBERT."""

import warnings
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from kwcat.base.arrays import Floats, unit
from kwcat.base.errors import import_extra
from kwcat.base.options import DIVERSITY, PHRASE_WORDS, TOP_KEYWORDS, Options
from kwcat.base.progress import progress
from kwcat.similarity.encoders import embed
from kwcat.similarity.passages import document_vectors
from kwcat.text.keyphrases import phrases_around, without_variants, word_runs

_KEYWORD_WEIGHT = 0.25  # Beside the whole document. Keywords alone group clearly worse.
_DOCUMENTS_AT_ONCE = 2000  # KeyBERT holds a vector for each word of them all.


class Keyword(NamedTuple):
    keyword: str
    score: float  # Its cosine with the document.


def describe_documents(texts: Sequence[str], options: Options) -> tuple[list[list[str]], Floats]:
    """By document, its keywords and the unit vector by which it is grouped."""
    found, vectors = find_keywords(texts, options)
    keywords = [[keyword for keyword, _ in pairs] for pairs in found]
    summaries = embed(
        [", ".join(own) or text for own, text in zip(keywords, texts, strict=True)], options
    )
    return keywords, unit(vectors + _KEYWORD_WEIGHT * summaries)


def find_keywords(
    texts: Sequence[str],
    options: Options,
    top: int = TOP_KEYWORDS,
    max_words: int = PHRASE_WORDS,
    diversity: float = DIVERSITY,
) -> tuple[list[list[Keyword]], Floats]:
    """By document, its best keywords, the closest first, and its own vector.

    Embedding every phrase would take many times as long as embedding the documents. Words are
    few, as documents share them, so KeyBERT first ranks the words, and then chooses among the best
    of those and the phrases that they are in.
    """
    model, language = _load_keybert(options), options.language
    vectors = document_vectors(texts, options)
    keywords = []
    for start in range(0, len(texts), _DOCUMENTS_AT_ONCE):
        block = slice(start, start + _DOCUMENTS_AT_ONCE)
        runs = [word_runs(text, language) for text in texts[block]]
        words = [without_variants([w for run in one for w in run], language) for one in runs]
        best = _rank(model, words, vectors[block], 2 * top)
        candidates = []
        for one, ranked in zip(runs, best, strict=True):
            leading = [keyword for keyword, _ in ranked]
            phrases = Counter(phrases_around(one, set(leading[:top]), max_words, language))
            commonest = [phrase for phrase, _ in phrases.most_common(3 * top)]
            candidates.append(without_variants(leading + commonest, language))
        keywords += _rank(model, candidates, vectors[block], top, diversity)
    return keywords, vectors


def _load_keybert(options: Options) -> Any:
    # Importing KeyBERT warns in notebooks, and changes the warning filters of the whole process.
    with progress("Loading KeyBERT"), warnings.catch_warnings(action="ignore"):
        keybert = import_extra("keybert", "models", "Reading documents")
        from keybert.backend import BaseEmbedder

    class Embedder(BaseEmbedder):
        def embed(self, documents: Sequence[str], verbose: bool = False) -> Floats:
            return embed([str(text) for text in documents], options)

    return keybert.KeyBERT(Embedder())


def _rank(
    model: Any, candidates: list[list[str]], vectors: Floats, top: int, diversity: float = 0
) -> list[list[Keyword]]:
    """KeyBERT's choice among each document's candidates."""
    from sklearn.feature_extraction.text import CountVectorizer

    if not any(candidates):
        return [[] for _ in candidates]
    found = model.extract_keywords(
        candidates,  # With their vectors given, KeyBERT reads documents only through the analyzer.
        vectorizer=CountVectorizer(analyzer=list),
        doc_embeddings=vectors,
        top_n=top,
        use_mmr=diversity > 0,
        diversity=diversity,
    )
    nested = [found] if len(candidates) == 1 else found  # KeyBERT unwraps a single result.
    return [[Keyword(str(keyword), score) for keyword, score in pairs] for pairs in nested]
