"""The space in which keywords are compared, for each kind of similarity."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from kwcat.base.arrays import Floats, Ints, unit
from kwcat.base.errors import KwcatError
from kwcat.base.lazy import Lazy
from kwcat.base.options import Options
from kwcat.inputs.cells import listing
from kwcat.similarity.coordinates import Kinds, head_senses
from kwcat.similarity.encoders import Embedder, coverage_notes
from kwcat.similarity.estimates import embed_list
from kwcat.similarity.jiang_conrath import jiang_conrath_matrix, scale_distances
from kwcat.similarity.profiles import Profiles, Rows
from kwcat.similarity.recipe import Recipe, uses_lexicon
from kwcat.similarity.spelling import closest_spellings, letter_sequences, tfidf_sketch, whole_words
from kwcat.similarity.views import Join, centred, join_list
from kwcat.text.language import LANGUAGES

MEANINGS, KINDS = 0.3, 0.8  # Beside a profile's 1. They relate words whose purposes differ.


@dataclass(frozen=True, eq=False)
class Space:
    """Each array has one row a text."""

    texts: list[str]
    meanings: Floats  # Unit vectors as the model gives them, or a long list's shorter estimates.
    vectors: Floats  # Unit vectors without what the whole list has in common, for grouping.
    points: Floats  # What a textbook algorithm gets.
    # Of some rows, unit vectors whose cosine is about 0 for unrelated texts.
    absolute: Callable[[Ints], Floats] | None = None
    distances: Callable[[], Floats] | None = None  # From 0 to 1, where points only mimic them.
    embed: Callable[[Sequence[str]], Floats] | None = None
    phrases: list[list[str]] | None = None  # The keywords of documents.
    recipe: Recipe | None = None  # With `join`, it turns further texts into `vectors`.
    join: Join | None = None
    with_purposes: Profiles | None = None
    notes: tuple[str, ...] = ()

    @property
    def profiles(self) -> Rows:
        """The unit vectors on which fit is measured."""
        return self.meanings if self.with_purposes is None else self.with_purposes


def build_space(texts: list[str], options: Options) -> Space:
    build = SPACES[options.similarity]
    if not options.documents:
        return build(texts, options)

    from kwcat.similarity.documents import describe_documents

    phrases, vectors = describe_documents(texts, options)
    if options.similarity in ("auto", "embedding"):
        space = _embedded_space(texts, options, vectors)
    else:
        # The best keyword goes last, where WordNet looks for the head.
        space = build([", ".join(reversed(own)) for own in phrases], options)
    empty = sum(not own for own in phrases)
    notes = (f"Documents with no keywords in them: {empty:,}.",) * bool(empty)
    return replace(space, texts=texts, phrases=phrases, notes=space.notes + notes)


def _embedded_space(texts: list[str], options: Options, meanings: Floats | None = None) -> Space:
    notes, embed = coverage_notes(texts, options), Embedder(options)
    found = embed_list(texts, embed) if meanings is None else meanings
    recipe, profiles = Recipe.of(texts, options), Profiles.of(found, embed)
    join, vectors = join_list(partial(profiles.view, recipe, texts), recipe.weights, len(texts))
    return Space(
        texts,
        found,
        vectors,
        points=vectors if uses_lexicon(options) else found,
        absolute=partial(_absolute, recipe, texts, profiles),
        embed=embed,
        recipe=recipe,
        join=join,
        with_purposes=profiles,
        notes=(*notes, *_language_notes(options)),
    )


def _absolute(recipe: Recipe, texts: list[str], profiles: Profiles, rows: Ints) -> Floats:
    parts = [profiles[rows], MEANINGS * profiles.without_background(rows)]
    if recipe.kinds:
        own = [texts[row] for row in rows.tolist()]
        kinds = Kinds.of(own, recipe.options.ic, centred=False)(own)
        parts.append(KINDS * recipe.plain**4 * kinds)
    return unit(np.hstack(parts))


def _language_notes(options: Options) -> list[str]:
    if options.language == "en":
        return []
    language = LANGUAGES.get(options.language, "").title() or "several languages"
    return [f"Read as {language}. If that is wrong, give `language`."]


def _wordnet_space(texts: list[str], options: Options) -> Space:
    if options.language != "en":
        raise KwcatError(
            f"WordNet is English, and this list is not (language: {options.language}). "
            'Leave `similarity` out, or use `similarity="tfidf"`, or overrule with `language="en"`.'
        )
    known = [text for text in texts if head_senses(text, verbs=True)]
    missing = [text for text in texts if not head_senses(text, verbs=True)]
    notes = [f"Not in WordNet, so with fit 0: {listing(filter(None, missing), 8)}."] * any(missing)
    stand_ins = {}
    if missing and known:
        # Being unknown is no likeness, so each follows the known keyword that it is spelled like.
        closest = closest_spellings(missing, known)
        stand_ins = {text: known[place] for text, place in zip(missing, closest, strict=True)}
    meanings = unit(Kinds.of(texts, options.ic, centred=False, verbs=True)(texts))
    kinds = Kinds.of(texts, options.ic, verbs=True)
    vectors = centred(kinds([stand_ins.get(text, text) for text in texts]))
    return Space(
        texts,
        meanings,
        vectors,
        points=vectors,
        absolute=meanings.__getitem__,
        distances=Lazy(_scaled_jiang_conrath, texts, options.ic),
        notes=tuple(notes),
    )


def _scaled_jiang_conrath(texts: list[str], ic: str) -> Floats:
    return scale_distances(jiang_conrath_matrix(texts, ic))


def _tfidf_space(texts: list[str], options: Options) -> Space:
    terms = whole_words if options.documents else letter_sequences
    meanings = unit(tfidf_sketch(texts, terms).vectors(texts))
    vectors = centred(meanings)
    return Space(texts, meanings, vectors, points=meanings, absolute=meanings.__getitem__)


SPACES: dict[str, Callable[[list[str], Options], Space]] = {
    "auto": _embedded_space,
    "wordnet": _wordnet_space,
    "embedding": _embedded_space,
    "tfidf": _tfidf_space,
}
