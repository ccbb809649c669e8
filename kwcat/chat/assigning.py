"""A chat model sorts new keywords into a table's categories."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from kwcat.assignment.growing import grown
from kwcat.assignment.placing import check_threshold, prepare, sort_into
from kwcat.assignment.sorter import Sorter
from kwcat.base.arrays import UNPLACED, Bools, Floats, Ints, row_blocks
from kwcat.base.errors import KwcatError
from kwcat.base.options import CHAT_SETTINGS, Options, checked_options
from kwcat.base.threads import one_blas_thread
from kwcat.chat.categorizing import as_typed
from kwcat.chat.interview import OPEN, Interview, choose_examples, examples_each
from kwcat.chat.model import Model
from kwcat.chat.sampling import taught
from kwcat.inputs.cells import listing
from kwcat.result.data import Result
from kwcat.result.fit import member_fit, weak_below
from kwcat.similarity.space import build_space
from kwcat.text.distinct import distinct_keywords

COMPARED = 200  # Members of a category against which the fit of the model's choice is measured.


def assign(
    categories: Result,
    keywords: Iterable[str],
    weights: Iterable[float] | None,
    threshold: float | None,
    grow: bool,
    independent: bool,
    settings: dict[str, Any],
) -> Result:
    """As `placing.assign`. Keywords that the table holds are not asked about."""
    check_threshold(threshold)
    if independent:
        raise KwcatError("A chat model sees keywords in batches. Leave out `independent` or `llm`.")
    asking = {name: settings.pop(name) for name in CHAT_SETTINGS if name in settings}
    model = Model(
        checked_options(asking | {"cache": settings.get("cache", categories.options.cache)})
    )
    earlier, table, sorter = prepare(categories, keywords, weights, independent, settings)
    result = sort_into(earlier, table, sorter, 0, independent)
    texts = sorted(set(table.keywords) - {""})
    is_new = dict(zip(texts, sorter.place(texts, True).known < 0, strict=True))
    rows = [row for row, text in enumerate(table.keywords) if is_new.get(text)]
    if not rows:
        return result

    distinct = distinct_keywords([table.keywords[row] for row in rows], result.options)
    interview = Interview(model, as_typed(distinct), earlier.names)
    asked = _ask(interview, earlier, sorter, may_decline=grow or threshold != 0, grow=grow)
    added, notes = interview.names[len(earlier.names) :], interview.notes(asked)
    if added:
        notes.append(f"New categories from the model: {listing(added, 12)}.")
    result = replace(
        result,
        names=interview.names,
        ids=[*result.ids, *range(result.free_id, result.free_id + len(added))],
        notes=(*result.notes, *notes),
    )
    labels, fit, weak = _place(interview, earlier, result.options, threshold)
    places = distinct.positions
    result = _overruled(result, rows, labels[places], fit[places], weak[places])
    if not (unplaced := [row for row in rows if result.labels[row] == UNPLACED]):
        return result
    if grow:
        return grown(result, unplaced)
    note = "`grow=True` makes new categories of what is not placed, and `threshold=0` places it."
    return replace(result, notes=(*result.notes, note))


def _ask(
    interview: Interview, earlier: Result, sorter: Sorter, *, may_decline: bool, grow: bool
) -> Ints:
    """Ask about the keywords that kwcat is least sure of, and return their places."""
    model, texts = interview.model, interview.texts
    # Examples from the table are sent too, so they count against the budget.
    each = examples_each(len(earlier.names), max(model.budget - len(texts), model.budget // 4))
    trusted = np.where(earlier.weak, UNPLACED, earlier.labels)
    interview.examples = choose_examples(earlier.keywords, trusted, len(earlier.names), each)
    room, asked = model.budget - sum(map(len, interview.examples)), np.arange(len(texts))
    if len(texts) > room:
        asked = np.sort(np.argsort(_leads(sorter, texts), kind="stable")[:room])
    interview.announce(asked)
    interview.sort(asked, may_decline=may_decline)
    if grow:
        interview.extend()
    return asked


def _leads(sorter: Sorter, texts: list[str]) -> Floats:
    """By how much each keyword's best category is ahead of the next."""
    leads = []
    for block in row_blocks(len(texts), len(sorter.thresholds)):
        scores = np.sort(np.pad(sorter.scores(texts[block]), ((0, 0), (1, 0))))
        leads.append(scores[:, -1] - scores[:, -2])
    return np.concatenate(leads)


@one_blas_thread()
def _place(
    interview: Interview, earlier: Result, options: Options, threshold: float | None
) -> tuple[Ints, Floats, Bools]:
    """Each keyword's label, its fit, and whether that is weak."""
    labels, texts = interview.labels.copy(), np.array(interview.texts, object)
    fit, weak = np.zeros(len(labels)), np.zeros(len(labels), bool)
    sorted_, rest = np.flatnonzero(labels >= 0), np.flatnonzero(labels == OPEN)
    if len(sorted_):
        own = texts[sorted_].tolist(), labels[sorted_]
        fit[sorted_], weak[sorted_] = _fits(*own, earlier, interview.names, options)
    if len(rest):
        known = [*earlier.keywords, *texts], np.append(earlier.labels, labels)
        found = taught(*known, interview.names, options).place(texts[rest].tolist(), False)
        fit[rest], weak[rest] = found.fit, found.weak
        labels[rest] = np.where(weak[rest] & (threshold is None), UNPLACED, found.labels)
    labels[fit < (threshold or 0)] = UNPLACED
    return labels, fit, weak & (labels != UNPLACED)


def _fits(
    texts: list[str], labels: Ints, earlier: Result, names: list[str], options: Options
) -> tuple[Floats, Bools]:
    """Fit among a category's name, its members in the table and the other new ones."""
    examples = choose_examples(earlier.keywords, earlier.labels, len(names), COMPARED)
    members = [(text, label) for label, own in enumerate(examples) for text in (names[label], *own)]
    profiles = build_space([*texts, *(text for text, _ in members)], options).profiles
    labels = np.append(labels, [label for _, label in members])
    fit = member_fit(profiles, labels)
    return fit[: len(texts)], fit[: len(texts)] < weak_below(profiles, labels, fit)


def _overruled(result: Result, rows: list[int], labels: Ints, fit: Floats, weak: Bools) -> Result:
    """The result with new values in these rows. What kwcat had chosen becomes the runner-up."""
    changes: dict[str, Any] = {}
    for name, values in {"labels": labels, "fit": fit, "weak": weak}.items():
        changes[name] = getattr(result, name).copy()
        changes[name][rows] = values
    is_moved = changes["labels"] != result.labels
    parts = [
        None if moved else name for name, moved in zip(result.subcategories, is_moved, strict=True)
    ]
    runner_up = np.where(is_moved, result.labels, result.runner_up)
    return replace(result, **changes, runner_up=runner_up, find_subcategories=parts.copy)
