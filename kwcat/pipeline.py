"""The stages of the main job, in order: space, tree, count, cut, names."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from kwcat.base.arrays import UNPLACED, Ints
from kwcat.base.collector import uncollected
from kwcat.base.errors import KwcatError
from kwcat.base.lazy import Lazy
from kwcat.base.options import OWN_SIMILARITY, Options, check_counts
from kwcat.base.threads import one_blas_thread
from kwcat.clustering.algorithms import check_size
from kwcat.inputs.table import KeywordTable
from kwcat.result.data import Result
from kwcat.result.fit import measure_fit, weak_below
from kwcat.result.outline import name_categories, name_subcategories
from kwcat.result.regrouping import regrouped
from kwcat.similarity.given import given_space
from kwcat.similarity.space import build_space
from kwcat.text.distinct import distinct_keywords
from kwcat.text.language import resolve_language
from kwcat.validity.grouping import Grouping, choose_count, grow_grouping


@uncollected()
@one_blas_thread()
def categorize(
    table: KeywordTable,
    options: Options,
    vectors: ArrayLike | None = None,
    distances: ArrayLike | None = None,
) -> Result:
    grouping, canonical = grow(table, options, vectors, distances)
    return replace(cut(table, grouping, choose_count(grouping)), find_canonical=canonical.copy)


@one_blas_thread()
def grow(
    table: KeywordTable,
    options: Options,
    vectors: ArrayLike | None = None,
    distances: ArrayLike | None = None,
) -> tuple[Grouping, list[str]]:
    """The tree of the distinct keywords, and each input keyword's canonical spelling."""
    options = replace(options, language=resolve_language(table.keywords, options.language))
    if vectors is None and distances is None:
        distinct = distinct_keywords(table.keywords, options)
        positions, canonical = distinct.positions, distinct.canonical
        check_counts(options, len(distinct.texts))
        check_size(options.algorithm, len(distinct.texts))
        space = build_space(distinct.texts, options)
    elif options.similarity != "auto" or options.model is not None:
        raise KwcatError("With your own vectors or distances, leave `similarity` and `model` out.")
    else:
        options, canonical = replace(options, similarity=OWN_SIMILARITY), table.keywords
        space, positions = given_space(table.keywords, vectors, distances)
        check_counts(options, len(space.texts))
    return grow_grouping(space, positions, options), canonical


@one_blas_thread()
def cut(table: KeywordTable, grouping: Grouping, count: int) -> Result:
    """Cut into `count` named categories."""
    labels = grouping.labels(count)
    names = name_categories(grouping, labels, table.weights)
    return describe(table, grouping, labels, names, grouping.notes)


@one_blas_thread()
def describe(
    table: KeywordTable, grouping: Grouping, labels: Ints, names: list[str], notes: Iterable[str]
) -> Result:
    """Measure the fits, and give each input keyword the category of its variants."""
    profiles, positions = grouping.space.profiles, grouping.positions
    fit, runner_up = measure_fit(profiles, labels, grouping.space.vectors)
    return Result(
        table,
        grouping.options,
        labels=np.append(labels, UNPLACED)[positions],
        names=names,
        ids=list(range(len(names))),
        fit=np.append(fit, 0)[positions],
        weak=np.append(fit < weak_below(profiles, labels, fit), False)[positions],
        runner_up=np.append(runner_up, UNPLACED)[positions],
        notes=(*table.notes, *notes),
        find_subcategories=Lazy(name_subcategories, grouping, labels, names, table.weights),
        grouping=grouping,
    )


def recut(result: Result, count: int) -> Result:
    if result.grouping is None:
        raise KwcatError(
            "Only a result of categorize() can be cut again, not one that was loaded or "
            "assigned. Call kwcat.categorize(result.keywords, k=...)."
        )
    grouping = result.grouping
    check_counts(Options(k=0 if count is None else count), len(grouping.space.texts))
    if result.options.llm is None:
        return replace(cut(result.table, grouping, count), find_canonical=result.find_canonical)
    # A chat model's categories are not in the tree, so they are merged or divided instead.
    labels = np.zeros(len(grouping.space.texts) + 1, int)
    labels[grouping.positions] = result.labels
    labels, names, notes = regrouped(grouping, labels[:-1], result.names, count)
    found = describe(result.table, grouping, labels, names, (*grouping.space.notes, *notes))
    return replace(found, find_canonical=result.find_canonical)
