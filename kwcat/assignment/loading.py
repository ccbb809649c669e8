"""Reading categories from a table that kwcat wrote, a person corrected, or a person made."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from kwcat.assignment.other_sheets import check_workbook
from kwcat.base.arrays import UNPLACED, Bools, Ints
from kwcat.base.errors import KwcatError
from kwcat.base.options import Options
from kwcat.inputs.cells import fold, listing
from kwcat.inputs.columns import find_weight_column
from kwcat.inputs.keywords import read_volumes
from kwcat.inputs.table import KeywordTable, check_keywords
from kwcat.inputs.taxonomy import Taxonomy
from kwcat.result.data import Result
from kwcat.result.edits import name_key
from kwcat.result.fit import WEAK_FIT
from kwcat.result.given import Given


def load_categories(found: Taxonomy, source: Any, options: Options) -> Result:
    names, labels, ids = _categories(found)
    blank, is_placed = [""] * len(labels), labels != UNPLACED
    was, is_moved = _moves(found.ids, labels, ids)
    fit = np.array(found.fits, float)
    is_by_hand = is_moved | (np.array([own is None for own in found.ids]) & is_placed)
    fit = np.where(is_by_hand | np.isnan(fit), is_placed, fit)
    marks = found.texts.get("weak")
    is_marked = np.isin(np.char.lower(marks), ("yes", "true")) if marks else fit < WEAK_FIT
    by_name = {name_key(name): label for label, name in enumerate(names)}
    others = [by_name.get(name_key(text), UNPLACED) for text in found.texts.get("runner_up", blank)]
    runner_up = np.where(is_moved & (was != UNPLACED), was, others)
    subcategories = _subcategories(found.texts.get("subcategory", blank), labels, was, is_moved)
    # A row with only a category stays, as a blank keyword, so that saving does not lose it.
    kept = [row for row, text in enumerate(found.keywords) if text or is_placed[row]]
    path = Path(source) if isinstance(source, str | os.PathLike) and source != "-" else None
    parents, remarks = _parents(found.texts.get("parent", []), labels, is_moved, names)
    notes = (*found.notes, *remarks, *check_workbook(path, found, is_moved))
    given = Given(
        _by_keyword(found, "canonical"),
        _by_keyword(found, "main_keyword"),
        {ids[label]: parent for label, parent in parents.items()},
    )
    return Result(
        replace(_keyword_table(found, kept, options.documents), path=path, notes=notes),
        options,
        labels=labels[kept],
        names=names,
        ids=ids,
        fit=fit[kept],
        weak=(is_marked & is_placed & (fit < 1))[kept],
        runner_up=np.where(runner_up == labels, UNPLACED, runner_up)[kept],
        notes=notes,
        find_subcategories=[subcategories[row] for row in kept].copy,
        next_id=max((own + 1 for own in found.ids if own is not None), default=0),
        given=given.after_moves(found.keywords, labels, is_moved),
        source=path and path.resolve(),
        is_weak_known=bool(marks),
    )


def _moves(old_ids: list[int | None], labels: Ints, ids: list[int]) -> tuple[Ints, Bools]:
    """By row, the label that has its id, and whether someone took the row out of its category.

    An id that no label has was merged into another, unless its rows went separate ways.
    """
    by_id: dict[int | None, int] = {own: label for label, own in enumerate(ids)}
    was = np.array([by_id.get(own, UNPLACED) for own in old_ids])
    ways = Counter(own for own, _ in set(zip(old_ids, labels.tolist(), strict=True)))
    is_divided = np.array([own is not None and ways[own] > 1 for own in old_ids])
    return was, np.where(was == UNPLACED, is_divided, was != labels)


def _subcategories(texts: list[str], labels: Ints, was: Ints, is_moved: Bools) -> list[str | None]:
    """A moved row loses a subcategory only if that plainly belongs to the category that it left."""
    rows = list(zip(texts, labels.tolist(), was.tolist(), is_moved.tolist(), strict=True))
    homes = {(text, label) for text, label, _, moved in rows if not moved}
    return [
        None if (text, old) in homes and (text, label) not in homes else text or None
        for text, label, old, _ in rows
    ]


def _by_keyword(found: Taxonomy, name: str) -> dict[str, str]:
    return dict(filter(all, zip(found.keywords, found.texts.get(name, []), strict=False)))


def _parents(
    texts: list[str], labels: Ints, is_moved: Bools, names: list[str]
) -> tuple[dict[int, str | None], list[str]]:
    """By label, the parent that most of its own rows name, and a note where they differ."""
    votes = Counter(zip(labels.tolist(), is_moved.tolist(), texts, strict=False))
    named: dict[int, list[tuple[bool, str]]] = {}
    for label, moved, text in sorted(votes, key=lambda v: (v[1], not v[2], -votes[v], v[2])):
        if label != UNPLACED:
            named.setdefault(label, []).append((moved, text))
    divided = [
        names[label]
        for label, own in sorted(named.items())
        if sum(bool(text) and not moved for moved, text in own) > 1
    ]
    note = (
        f"The rows of {listing(divided)} name different parents, and the commonest was taken. "
        "To change a parent, change it in all of the category's rows."
    )
    return {label: own[0][1] or None for label, own in named.items()}, [note] * bool(divided)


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
    for name, _ in sorted(
        Counter(found.texts["category"]).items(), key=lambda own: (-own[1], own[0])
    ):
        spellings.setdefault(name_key(name), name)
    keys = sorted(spellings.keys() - {""})
    if not keys:
        raise KwcatError(
            f"{found.table.source} names no category: its category column is empty. "
            "Give a table with at least one."
        )
    places = {key: place for place, key in enumerate(keys)}
    by_spelling = {
        name: places.get(name_key(name), UNPLACED) for name in set(found.texts["category"])
    }
    return [spellings[key] for key in keys], [by_spelling[name] for name in found.texts["category"]]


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


def _keyword_table(found: Taxonomy, rows: list[int], documents: bool) -> KeywordTable:
    table, keywords = found.table, [found.keywords[row] for row in rows]
    if any(keywords):
        check_keywords(keywords, table.source, lambda place: table.where(rows[place]), documents)
    result = KeywordTable(
        keywords,
        table.header,
        table.rows,
        rows,
        column=table.header[found.column],
        column_place=found.column,
        cells=table,
    )
    is_tags = fold(table.header[found.column]) == "tag"
    # Volumes play no part in placing, so unclear ones are just another column.
    with suppress(KwcatError):
        if (place := find_weight_column(table, found.column)) is not None:
            volumes = read_volumes(table, place, rows, [], () if is_tags else keywords)
            return replace(result, weights=volumes, weight_column=table.header[place])
    return result
