"""Reading categories from a table that kwcat wrote, a person corrected, or a person made."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from kwcat.base.arrays import UNPLACED, Ints
from kwcat.base.errors import KwcatError
from kwcat.base.options import Options
from kwcat.inputs.cells import fold, listing
from kwcat.inputs.columns import find_weight_column
from kwcat.inputs.keywords import read_volumes
from kwcat.inputs.table import KeywordTable, check_keywords
from kwcat.inputs.taxonomy import Taxonomy
from kwcat.result.data import Result
from kwcat.result.fit import WEAK_FIT


def load_categories(found: Taxonomy, source: Any, options: Options) -> Result:
    names, labels, ids = _categories(found)

    # A row that has the id of another category, or no id, was placed by hand.
    by_id: dict[int | None, int] = {own: label for label, own in enumerate(ids)}
    was = np.array([by_id.get(own, UNPLACED) for own in found.ids])
    is_moved = (was != UNPLACED) & (was != labels)
    is_by_hand = is_moved | (np.array([own is None for own in found.ids]) & (labels != UNPLACED))
    fit = np.array(found.fits, float)
    fit = np.where(is_by_hand | np.isnan(fit), labels != UNPLACED, fit)
    by_name = {fold(name): label for label, name in enumerate(names)}
    runner_up = np.where(is_moved, was, [by_name.get(fold(n), UNPLACED) for n in found.runners_up])
    # A row with only a category stays, as a blank keyword, so that saving does not lose it.
    kept = [row for row, text in enumerate(found.keywords) if text or labels[row] != UNPLACED]
    return Result(
        _keyword_table(found, kept, source, options.documents),
        options,
        labels=labels[kept],
        names=names,
        ids=ids,
        fit=fit[kept],
        weak=((fit < WEAK_FIT) & (labels != UNPLACED))[kept],
        runner_up=np.where(runner_up == labels, UNPLACED, runner_up)[kept],
        notes=found.notes,
        find_subcategories=[
            None if is_moved[i] else found.subcategories[i] or None for i in kept
        ].copy,
        next_id=max((own + 1 for own in found.ids if own is not None), default=0),
    )


def _categories(found: Taxonomy) -> tuple[list[str], Ints, list[int]]:
    """The names in the order of their ids, each row's label, and the ids."""
    names, labels = _names(found)
    _check_agreement(found, labels, names)
    ids = _stable_ids(labels, found.ids, len(names))
    order = np.argsort(ids)
    return [names[i] for i in order], np.append(np.argsort(order), UNPLACED)[labels], sorted(ids)


def _names(found: Taxonomy) -> tuple[list[str], list[int]]:
    """The names, whatever their case and spacing, each as it is mostly typed, and each row's."""
    spellings: dict[str, str] = {}
    for name, _ in sorted(Counter(found.categories).items(), key=lambda own: (-own[1], own[0])):
        spellings.setdefault(fold(name), name)
    keys = sorted(spellings.keys() - {""})
    if not keys:
        raise KwcatError(
            f"{found.table.source} names no category: its category column is empty. "
            "Give a table with at least one."
        )
    places = {key: place for place, key in enumerate(keys)}
    by_spelling = {name: places.get(fold(name), UNPLACED) for name in set(found.categories)}
    return [spellings[key] for key in keys], [by_spelling[name] for name in found.categories]


def _check_agreement(found: Taxonomy, labels: list[int], names: list[str]) -> None:
    first_rows: dict[str, int] = {}
    clashes: dict[str, dict[int, int]] = {}  # By keyword and label, the first such row.
    for row, (keyword, label) in enumerate(zip(found.keywords, labels, strict=True)):
        if keyword and label != UNPLACED:
            first = first_rows.setdefault(keyword, row)
            if labels[first] != label:
                clashes.setdefault(keyword, {labels[first]: first}).setdefault(label, row)
    if not clashes:
        return
    table = found.table
    lines = [
        f"  {listing([keyword])} is in "
        + " and in ".join(
            f"{listing([names[label]])} ({table.unit} {table.lines[row]})"
            for label, row in list(rows.items())[:5]
        )
        for keyword, rows in list(clashes.items())[:10]
    ]
    lines += [f"  and {len(clashes) - 10:,} more keywords"] * (len(clashes) > 10)
    raise KwcatError(
        "\n".join([f"Rows of {table.source} contradict each other:", *lines])
        + "\nGive each keyword one category, or delete the rows that are wrong."
    )


def _stable_ids(labels: Sequence[int], old_ids: Sequence[int | None], count: int) -> list[int]:
    """By label, the id that most of its rows carry and no other category has more of.

    >>> _stable_ids([0, 0, 0, 1, 1, 2], [7, 7, 4, 4, 4, None], 3)
    [7, 4, 8]
    """
    pairs = zip(labels, old_ids, strict=True)
    votes = Counter((label, own) for label, own in pairs if label != UNPLACED and own is not None)
    claims = sorted(votes, key=lambda claim: (-votes[claim], claim[1], claim[0]))
    ids: dict[int, int] = {}
    owners: dict[int, int] = {}
    for label, own in claims:
        if label not in ids and own not in owners:
            ids[label], owners[own] = own, label
    # A category that lost most of its rows takes its id back from one that has its own as well.
    spare = {label: own for label, own in reversed(claims) if own not in owners}
    for label, own in claims:
        holder = owners.get(own)
        if label not in ids and holder in spare and spare[holder] not in owners:
            ids[label], ids[holder] = own, spare.pop(holder)
            owners[own], owners[ids[holder]] = label, holder
    start = max((own + 1 for own in old_ids if own is not None), default=0)
    fresh = iter(range(start, start + count))
    return [ids[label] if label in ids else next(fresh) for label in range(count)]


def _keyword_table(found: Taxonomy, rows: list[int], source: Any, documents: bool) -> KeywordTable:
    table, keywords = found.table, [found.keywords[row] for row in rows]
    if any(keywords):
        check_keywords(keywords, table.source, lambda place: table.where(rows[place]), documents)
    is_file = isinstance(source, str | os.PathLike) and source != "-"
    result = KeywordTable(
        keywords,
        table.header,
        table.rows,
        rows,
        column=table.header[found.column],
        path=Path(source) if is_file else None,
        column_place=found.column,
        cells=table,
    )
    # Volumes play no part in placing, so unclear ones are just another column.
    with suppress(KwcatError):
        if (place := find_weight_column(table, found.column)) is not None:
            volumes = read_volumes(table, place, rows, [])
            return replace(result, weights=volumes, weight_column=table.header[place])
    return result
