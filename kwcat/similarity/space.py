"""The space in which keywords are compared, for each kind of similarity."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from kwcat.base.arrays import Floats, Ints, sample_rows, unit
from kwcat.base.errors import KwcatError
from kwcat.base.lazy import Lazy
from kwcat.base.options import Options
from kwcat.inputs.cells import listing
from kwcat.similarity.coordinates import closeness, wordnet_coordinates
from kwcat.similarity.encoders import Embedder, coverage_notes, model_name
from kwcat.similarity.jiang_conrath import jiang_conrath_matrix, scale_distances
from kwcat.similarity.spelling import closest_spellings, letter_sequences, tfidf_sketch, whole_words
from kwcat.similarity.topics import TOPIC_MODEL, topic_vectors
from kwcat.similarity.views import View, join_views, side_by_side, text_view
from kwcat.text.language import LANGUAGES
from kwcat.text.phrases import find_entry

TOPIC_WEIGHT = 0.7  # Beside the embedding's 1.
SPELLING_WEIGHT = 0.8
MAX_MEAN_WORDS = 4.5  # In longer texts the head noun says too little.
# Words with nothing in common, so their mean is what a model gives any text.
_UNRELATED = "window river justice yellow engine uncle Monday theory wool laughter island payment"


@dataclass(frozen=True, eq=False)
class Space:
    """Each array has one row a text."""

    texts: list[str]
    meanings: Floats  # Unit vectors as the model gives them, for fit and for names.
    vectors: Floats  # Unit vectors without what the whole list has in common, for grouping.
    points: Floats  # What a textbook algorithm gets.
    absolute: View | None = None  # Unit vectors whose cosine is about 0 for unrelated texts.
    distances: Callable[[], Floats] | None = None  # From 0 to 1, where points only mimic them.
    embed: Callable[[Sequence[str]], Floats] | None = None
    phrases: list[list[str]] | None = None  # The keywords of documents.
    coverage: float | None = None  # The share of texts that WordNet has, whole or by their head.
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Extras:
    """What is joined to the embeddings, as weighted views."""

    views: tuple[tuple[View, float], ...] = ()
    absolute: tuple[tuple[View, float], ...] = ()
    coverage: float | None = None
    notes: tuple[str, ...] = ()


def build_space(texts: list[str], options: Options) -> Space:
    build = SPACES[options.similarity]
    if not options.documents:
        return build(texts, options)

    from kwcat.similarity.documents import describe_documents

    phrases, vectors = describe_documents(texts, options)
    if options.similarity in ("auto", "embedding"):
        space = _embedding_space(texts, options, vectors)
    else:
        # The best keyword goes last, where WordNet looks for the head.
        space = build([", ".join(reversed(own)) for own in phrases], options)
    empty = sum(not own for own in phrases)
    notes = (f"Documents with no keywords in them: {empty:,}.",) * bool(empty)
    return replace(space, texts=texts, phrases=phrases, notes=space.notes + notes)


def _embedding_space(texts: list[str], options: Options, meanings: Floats | None = None) -> Space:
    return _joined_space(texts, options, _Extras(), meanings)


def _default_space(texts: list[str], options: Options) -> Space:
    extras = _english_extras(texts, options) if options.language == "en" else _spellings(texts)
    return _joined_space(texts, options, extras)


def _joined_space(
    texts: list[str], options: Options, extras: _Extras, meanings: Floats | None = None
) -> Space:
    notes, embed = coverage_notes(texts, options), Embedder(options)
    found = embed(texts) if meanings is None else meanings
    vectors = join_views([(found.__getitem__, 1), *extras.views], len(texts))
    absolute: list[tuple[View, float]] = [
        (partial(_without_background, found, embed), 1),
        *extras.absolute,
    ]
    return Space(
        texts,
        found,
        vectors,
        points=vectors if extras.views else found,
        absolute=partial(side_by_side, absolute),
        embed=embed,
        coverage=extras.coverage,
        notes=(*notes, *_language_notes(options), *extras.notes),
    )


def _language_notes(options: Options) -> list[str]:
    if options.language == "en":
        return []
    language = LANGUAGES.get(options.language, "several languages").capitalize()
    return [f"{language}: compared with {model_name(options)}. `language` overrules this."]


def _english_extras(texts: list[str], options: Options) -> _Extras:
    """The topics of the words and, for short keywords, their kinds in WordNet."""
    is_source = model_name(options).endswith(TOPIC_MODEL)  # Then the table has less to add.
    topics = (partial(text_view, texts, topic_vectors), 0.4 if is_source else TOPIC_WEIGHT)
    if np.mean([text.count(" ") + 1 for text in texts]) > MAX_MEAN_WORDS:
        return _Extras((topics,), (topics,))

    kinds, places = wordnet_coordinates(texts, options.ic)
    coverage = float(np.mean(places >= 0))
    whole = np.mean([find_entry(texts[row]).whole for row in sample_rows(len(texts), 5_000)])
    # Plain words are best sorted by kind. Among phrases, "dentist" is nearer "braces" than "baker".
    weight = 0.25 + 0.75 * float(whole) ** 6
    return _Extras(
        (topics, (lambda rows: kinds[places[rows]], weight)),
        (topics, (partial(text_view, texts, partial(_plain_kinds, ic=options.ic)), weight)),
        coverage,
        (f"WordNet knows {coverage:.0%} of the keywords, {whole:.0%} as a whole.",),
    )


def _spellings(texts: list[str]) -> _Extras:
    """The multilingual model misses many a shared part of a compound, or a shared kanji."""
    spelling = (partial(text_view, texts, tfidf_sketch(texts).vectors), SPELLING_WEIGHT)
    return _Extras((spelling,))


def _plain_kinds(texts: list[str], ic: str, verbs: bool = False) -> Floats:
    """Coordinates that keep what all the texts have in common."""
    found, places = wordnet_coordinates(texts, ic, closeness, centred=False, verbs=verbs)
    return found[places]


def _without_background(meanings: Floats, embed: Embedder, rows: Ints) -> Floats:
    background = unit(embed(_UNRELATED.split()).mean(0))
    return unit(meanings[rows] - np.outer(meanings[rows] @ background, background))


def _wordnet_space(texts: list[str], options: Options) -> Space:
    if options.language != "en":
        raise KwcatError(
            f"WordNet is English, and this list is not (language: {options.language}). "
            'Leave `similarity` out, or use `similarity="tfidf"`, or overrule with `language="en"`.'
        )
    kinds, places = wordnet_coordinates(texts, options.ic, verbs=True)
    unknown, known = np.flatnonzero(places < 0), np.flatnonzero(places >= 0)
    coverage = len(known) / len(texts)
    note = f"WordNet knows {coverage:.0%} of the keywords."
    missing = [texts[row] for row in unknown]
    if any(missing):
        note += f" It lacks {listing(filter(None, missing), 8)}."
    if missing and len(known):
        # Being unknown is no likeness, so each follows the known keyword that it is spelled like.
        places[unknown] = places[known[closest_spellings(missing, [texts[row] for row in known])]]
    meanings = unit(_plain_kinds(texts, options.ic, verbs=True))
    vectors = join_views([(lambda rows: kinds[places[rows]], 1)], len(texts))
    return Space(
        texts,
        meanings,
        vectors,
        points=vectors,
        absolute=meanings.__getitem__,
        distances=Lazy(_scaled_jiang_conrath, texts, options.ic),
        coverage=coverage,
        notes=(note,),
    )


def _scaled_jiang_conrath(texts: list[str], ic: str) -> Floats:
    return scale_distances(jiang_conrath_matrix(texts, ic))


def _tfidf_space(texts: list[str], options: Options) -> Space:
    terms = whole_words if options.documents else letter_sequences
    meanings = unit(tfidf_sketch(texts, terms).vectors(texts))
    vectors = join_views([(meanings.__getitem__, 1)], len(texts))
    return Space(texts, meanings, vectors, points=meanings, absolute=meanings.__getitem__)


SPACES: dict[str, Callable[[list[str], Options], Space]] = {
    "auto": _default_space,
    "wordnet": _wordnet_space,
    "embedding": _embedding_space,
    "tfidf": _tfidf_space,
}
