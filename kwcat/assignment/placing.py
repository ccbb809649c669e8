"""Sorting new keywords into the categories of an earlier result."""

from collections.abc import Iterable
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from kwcat.assignment.growing import grown
from kwcat.assignment.next_table import combine
from kwcat.assignment.sorter import Sorter
from kwcat.base.arrays import UNPLACED
from kwcat.base.errors import KwcatError, check_choice
from kwcat.base.options import OWN_SIMILARITY, SIMILARITIES, Options
from kwcat.base.threads import one_blas_thread
from kwcat.inputs.table import KeywordTable, as_table
from kwcat.result.data import Result
from kwcat.text.language import resolve_language

SETTINGS = tuple("similarity model ic language device cache documents namer seed".split())
LAST_LATIN = "\u024f"


def assign(
    categories: Result,
    keywords: Iterable[str],
    weights: Iterable[float] | None,
    threshold: float | None,
    grow: bool,
    independent: bool,
    settings: dict[str, Any],
) -> Result:
    """Place each keyword in one of the categories. `settings` replace their options."""
    check_threshold(threshold)
    earlier, table, sorter = prepare(categories, keywords, weights, independent, settings)
    result = sort_into(earlier, table, sorter, threshold, independent)
    unplaced = [i for i in np.flatnonzero(result.labels == UNPLACED).tolist() if table.keywords[i]]
    if not unplaced:
        return result
    if grow:
        return grown(result, unplaced)
    note = "For those not placed, `grow=True` makes categories and `threshold=0` takes the nearest."
    return replace(result, notes=(*result.notes, note))


def prepare(
    categories: Result,
    keywords: Iterable[str],
    weights: Iterable[float] | None,
    independent: bool,
    settings: dict[str, Any],
) -> tuple[Result, KeywordTable, Sorter]:
    """The table to sort into, the new keywords, and what places them."""
    earlier = combine(categories)
    options = with_settings(earlier.options, settings)
    table = as_table(keywords, weights, options.documents)
    if settings.get("language", "auto") == "auto":
        language = _language(earlier, [] if independent else table.keywords)
        options = replace(options, language=language)
    sorter = Sorter.of(earlier, options)
    return _ready_for_review(earlier, sorter), table, sorter


def check_threshold(threshold: float | None) -> None:
    if threshold is not None and not (isinstance(threshold, Real) and 0 <= float(threshold) <= 1):
        raise KwcatError(
            f"The threshold is {threshold!r}. Give a fit from 0, which places every keyword, to 1."
        )


def with_settings(options: Options, settings: dict[str, Any]) -> Options:
    """The options that matter for placing, with those that the caller names replaced."""
    for name in settings:
        check_choice("option", name, SETTINGS)
    kept = {name: getattr(options, name) for name in SETTINGS}
    if options.similarity == OWN_SIMILARITY and "similarity" not in settings:
        if settings.get("model") is None:
            raise KwcatError(
                "These categories were made from your own vectors or distances, which kwcat "
                "cannot compute for new keywords. Pass model= your encoder, or "
                'similarity="auto" to compare the keywords by their text.'
            )
        kept["similarity"] = "embedding"
    options = Options(**kept | settings)
    check_choice("similarity", options.similarity, SIMILARITIES)
    if options.language != "auto":
        return replace(options, language=resolve_language([], options.language))
    return options


def _language(earlier: Result, keywords: list[str]) -> str:
    """That of the categories, unless they are English and the new keywords are not."""
    texts = [*earlier.keywords, *earlier.names]
    language = earlier.options.language
    if language == "auto":
        language = resolve_language(texts)
    elif language == "en" and resolve_language(texts) != "en":
        return language  # The user's own choice.
    if language != "en" or not keywords or resolve_language(keywords) == "en":
        return language
    # A brand name or two can pass for foreign, so it takes several keywords or another script.
    distinct = set(keywords)
    is_sure = len(distinct) >= 5 or any(c > LAST_LATIN and c.isalpha() for c in "".join(distinct))
    return "mixed" if is_sure else language


@one_blas_thread()
def _ready_for_review(table: Result, sorter: Sorter) -> Result:
    """Mark the weak fits if the table does not, and give each a runner-up, as a rename loses it."""
    weak, runner_up = table.weak, table.runner_up.copy()
    if not table.is_weak_known:
        weak = (table.fit < sorter.thresholds[table.labels]) & (table.labels != UNPLACED)
    rows = [i for i in np.flatnonzero(weak & (runner_up < 0)).tolist() if table.keywords[i]]
    if rows:
        texts, places = np.unique(np.array(table.keywords, object)[rows], return_inverse=True)
        found = sorter.place(texts.tolist(), independent=True)
        best = found.labels[places]
        runner_up[rows] = np.where(best == table.labels[rows], found.runner_up[places], best)
    return replace(table, weak=weak, runner_up=runner_up, is_weak_known=True)


@one_blas_thread()
def sort_into(
    earlier: Result,
    table: KeywordTable,
    sorter: Sorter,
    threshold: float | None,
    independent: bool,
) -> Result:
    """Let the table decide on the keywords that it holds, and the sorter on the others."""
    texts = sorted(set(table.keywords) - {""})
    placement = sorter.place(texts, independent)
    places = placement.known
    is_known = places >= 0
    labels = np.where(is_known, np.append(earlier.labels, UNPLACED)[places], placement.labels)
    # The table has the last word, except on a weak fit that nobody has reviewed.
    known_fit = np.where(earlier.weak, earlier.fit, 1)
    fit = np.where(is_known, known_fit[places], placement.fit)
    weak = np.where(is_known, earlier.weak[places], placement.weak)
    labels[~is_known & (weak if threshold is None else fit < threshold)] = UNPLACED
    runner_up = np.where(labels == placement.labels, placement.runner_up, placement.labels)
    closest = np.where(labels == UNPLACED, -1, np.where(is_known, places, placement.closest))

    # A blank keyword is at −1, which is each array's appended value.
    position = {text: place for place, text in enumerate(texts)}
    rows = np.array([position.get(keyword, -1) for keyword in table.keywords])
    subcategories = [*earlier.subcategories, None]
    notes = [*table.notes, *earlier.notes, *sorter.known.notes(), *sorter.features.notes(texts)]
    if known := int(np.append(is_known, False)[rows].sum()):
        notes.append(f"Already in the table, and kept in their categories: {known:,}.")
    return Result(
        # Notes on reading either file may quote it, and the report leaves out the table's notes.
        replace(table, notes=(*table.notes, *earlier.table.notes)),
        sorter.features.options,
        labels=np.append(labels, UNPLACED)[rows],
        names=earlier.names,
        ids=earlier.ids,
        fit=np.append(fit, 0)[rows],
        weak=np.append(weak & (labels != UNPLACED), False)[rows],
        runner_up=np.append(runner_up, UNPLACED)[rows],
        notes=tuple(notes),
        find_subcategories=[subcategories[i] for i in np.append(closest, -1)[rows].tolist()].copy,
        earlier=earlier,
        next_id=earlier.next_id,
        given=earlier.given,
        source=earlier.source,
        is_edited=earlier.is_edited,
    )
