"""Why a keyword is in its category."""

from dataclasses import dataclass
from difflib import get_close_matches

import numpy as np

from kwcat.base.arrays import UNPLACED
from kwcat.base.errors import KwcatError
from kwcat.inputs.cells import listing
from kwcat.result.data import Result
from kwcat.similarity.jiang_conrath import word_similarity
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
    category: str
    fit: float
    runner_up: str | None
    neighbours: list[Neighbour]
    relative: str | None = None  # Where WordNet took part: the nearest fellow member that it knows,
    ancestor: str | None = None  # and what both are a kind of.


def explain(result: Result, keyword: str) -> Explanation:
    grouping = result.grouping
    if grouping is None:
        raise KwcatError("Only a result of categorize() can explain itself. See `runner_up`.")
    row, space = _find(result, keyword), grouping.space
    place = grouping.positions[row]
    cosines = space.vectors @ space.vectors[place]
    nearest = [
        other for other in np.argsort(-cosines, kind="stable")[: NEIGHBOURS + 1] if other != place
    ]
    neighbours = [
        Neighbour(
            space.texts[other],
            result.names[result.labels[np.argmax(grouping.positions == other)]],
            round(float(cosines[other]), 3),
        )
        for other in nearest[:NEIGHBOURS]
    ]
    category, runner_up = result.names[result.labels[row]], result.runner_up[row]
    fellows = [near.keyword for near in neighbours if near.category == category]
    uses_wordnet = result.options.similarity == "wordnet" or (space.recipe and space.recipe.kinds)
    return Explanation(
        result.keywords[row],
        category,
        float(result.fit[row]),
        None if runner_up == UNPLACED else result.names[runner_up],
        neighbours,
        *_kinship(
            space.texts[place],
            fellows if uses_wordnet else [],
            result.options.ic,
        ),
    )


def _kinship(keyword: str, fellows: list[str], ic: str) -> tuple[str | None, str | None]:
    for fellow in fellows:
        try:
            ancestor = word_similarity(keyword, fellow, ic).ancestor
        except KwcatError:  # WordNet lacks one of the two.
            continue
        if ancestor and ancestor.information_content >= TELLING:
            return fellow, ancestor.name.rsplit(".", 2)[0].replace("_", " ")
    return None, None


def _find(result: Result, keyword: str) -> int:
    if keyword and keyword in result.keywords:
        return result.keywords.index(keyword)
    language = result.options.language
    key = variant_key(keyword, language)
    for row, other in enumerate(result.keywords):
        if other and variant_key(other, language) == key:
            return row
    close = get_close_matches(keyword, set(result.keywords[:20_000]))
    hint = f"Did you mean {listing(close)}?" if close else "Give one of its keywords."
    raise KwcatError(f"The list does not have {listing([keyword])}. {hint}")
