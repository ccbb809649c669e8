"""Why a keyword is in its category."""

from dataclasses import dataclass, replace
from difflib import get_close_matches

import numpy as np

from kwcat.base.arrays import UNPLACED
from kwcat.base.errors import KwcatError
from kwcat.inputs.cells import listing
from kwcat.result.data import Result
from kwcat.similarity.features import Features
from kwcat.similarity.jiang_conrath import word_similarity
from kwcat.similarity.lexicon import lexicon_languages, read_lexicon
from kwcat.similarity.profiles import Profiles, Rows
from kwcat.text.language import resolve_language
from kwcat.text.variants import variant_key

NEIGHBOURS = 5
TELLING = 4.5  # The least IC of an ancestor that explains anything. "Act" and "region" have less.


@dataclass(frozen=True)
class Neighbour:
    keyword: str
    category: str
    similarity: float  # The cosine in the space where the list was grouped.


@dataclass(frozen=True)
class Explanation:
    keyword: str
    category: str | None  # None if `assign` left it out.
    fit: float
    runner_up: str | None
    neighbours: list[Neighbour]
    relative: str | None = None  # Where WordNet took part: the nearest fellow member that it knows,
    ancestor: str | None = None  # and what both are a kind of.
    about: tuple[str, ...] = ()  # The topic and then the domain, where the lexicon can tell.


def explain(result: Result, keyword: str) -> Explanation:
    options = result.options
    options = replace(options, language=resolve_language(result.keywords, options.language))
    part, row = _find(result, keyword, options.language)
    if result.grouping:
        space, place = result.grouping.space, result.grouping.positions[row]
        texts, vectors, profiles, recipe = space.texts, space.vectors, space.profiles, space.recipe
        labels = np.empty(len(texts) + 1, int)
        labels[result.grouping.positions] = result.labels
    else:
        by_text = _placed(result) | {part.keywords[row]: int(part.labels[row])}
        texts = sorted(by_text)
        labels, place = np.array([by_text[text] for text in texts]), texts.index(part.keywords[row])
        features, vectors, profiles = Features.of(texts, [], options)
        recipe = features.recipe

    cosines = vectors @ vectors[place]
    nearest = np.argsort(-cosines, kind="stable")[: NEIGHBOURS + 1]
    neighbours = [
        Neighbour(texts[other], result.names[labels[other]], round(float(cosines[other]), 3))
        for other in nearest[nearest != place][:NEIGHBOURS]
    ]
    category = result.names[part.labels[row]]
    fellows = [near.keyword for near in neighbours if near.category == category]
    uses_wordnet = options.similarity == "wordnet" or (recipe and recipe.kinds)
    return Explanation(
        part.keywords[row],
        category,
        float(part.fit[row]),
        result.names[part.runner_up[row]],
        neighbours,
        *_kinship(texts[place], fellows if uses_wordnet else [], options.ic),
        about=_about(profiles, place, options.language),
    )


def _parts(result: Result) -> list[Result]:
    """The result, and the table that its keywords were sorted into."""
    return [result, *filter(None, [result.earlier])]


def _placed(result: Result) -> dict[str, int]:
    return {
        keyword: label
        for part in _parts(result)
        for keyword, label in zip(part.keywords, part.labels.tolist(), strict=True)
        if keyword and label != UNPLACED
    }


def _about(profiles: Rows, place: int, language: str) -> tuple[str, ...]:
    if not isinstance(profiles, Profiles):
        return ()
    english = read_lexicon("en")
    lexicon = read_lexicon(language) if language in lexicon_languages() else english
    columns = profiles.about(place)
    return tuple(dict.fromkeys(lexicon.headings[own] or english.headings[own] for own in columns))


def _kinship(keyword: str, fellows: list[str], ic: str) -> tuple[str | None, str | None]:
    for fellow in fellows:
        try:
            ancestor = word_similarity(keyword, fellow, ic).ancestor
        except KwcatError:  # WordNet lacks one of the two.
            continue
        if ancestor and ancestor.information_content >= TELLING:
            return fellow, ancestor.name.rsplit(".", 2)[0].replace("_", " ")
    return None, None


def _find(result: Result, keyword: str, language: str) -> tuple[Result, int]:
    for part in _parts(result):
        if keyword and keyword in part.keywords:
            return part, part.keywords.index(keyword)
    key = variant_key(keyword, language)
    for part in _parts(result):
        for row, other in enumerate(part.keywords):
            if other and variant_key(other, language) == key:
                return part, row
    close = get_close_matches(keyword, set(result.keywords[:20_000]))
    hint = f"Did you mean {listing(close)}?" if close else "Give one of its keywords."
    raise KwcatError(f"The list does not have {listing([keyword])}. {hint}")
