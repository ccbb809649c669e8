"""The stages of the main job, in order."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kwcat.base.arrays import Ints
from kwcat.base.errors import KwcatError
from kwcat.base.options import Options, check_counts, checked_options
from kwcat.base.threads import one_blas_thread
from kwcat.clustering.algorithms import check_size
from kwcat.inputs.table import as_table
from kwcat.result.data import Categories, cut_grouping
from kwcat.similarity.given import given_space
from kwcat.similarity.space import Space, build_space
from kwcat.text.language import resolve_language
from kwcat.text.variants import distinct_texts, merge_variants
from kwcat.validity.grouping import Grouping


@one_blas_thread()
def categorize(
    keywords: Iterable[str],
    *,
    weights: Iterable[float] | None = None,
    vectors: ArrayLike | None = None,
    distances: ArrayLike | None = None,
    **settings: Any,
) -> Categories:
    """Group keywords into named categories, and choose how many there are.

    `weights` are volumes, one a keyword. `vectors` (one row a keyword) or `distances` (a square
    matrix) take the place of kwcat's own similarity. The settings are those of the command line:
    `k`, `min_k`, `max_k`, `detail`, `index`, `algorithm`, `seed`, `similarity`, `model`, `ic`,
    `language`, `device`, `cache` and `documents`, and `namer`, a function that names a group.

    >>> result = categorize(["apple", "hammer", "pear", "saw", "plum", "drill"])
    >>> result.labels.tolist()
    [0, 1, 0, 1, 0, 1]
    """
    options = checked_options(settings)
    table = as_table(keywords, weights, options.documents)
    filled = np.flatnonzero([bool(keyword) for keyword in table.keywords])
    texts = [table.keywords[place] for place in filled.tolist()]
    options = replace(options, language=resolve_language(texts, options.language))

    positions = np.full(len(table), -1)
    if vectors is None and distances is None:
        space, positions[filled] = _compare(texts, options)
    elif options.similarity != "auto" or options.model is not None:
        raise KwcatError("With your own vectors or distances, leave `similarity` and `model` out.")
    else:
        space, positions[filled] = given_space(table.keywords, filled, vectors, distances)
        check_counts(options, len(space.texts))

    grouping = Grouping(space, positions, options)
    return cut_grouping(table, grouping, grouping.count)


def _compare(texts: list[str], options: Options) -> tuple[Space, Ints]:
    """The space of the distinct keywords, and each text's place in it."""
    distinct = (
        distinct_texts(texts) if options.documents else merge_variants(texts, options.language)
    )
    check_counts(options, len(distinct.texts))
    check_size(options.algorithm, len(distinct.texts))
    return build_space(distinct.texts, options), distinct.positions
