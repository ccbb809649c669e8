"""Renaming and merging categories, and moving keywords. Each edit makes a new result."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from numbers import Integral
from unicodedata import normalize

import numpy as np

from kwcat.base.arrays import UNPLACED, Bools
from kwcat.base.errors import KwcatError
from kwcat.inputs.cells import fold, listing
from kwcat.inputs.table import as_texts
from kwcat.result.data import Result
from kwcat.text.language import resolve_language
from kwcat.text.variants import variant_key


def rename(result: Result, category: str | int, name: str) -> Result:
    label, name = _label(result, category), _checked_name(name)
    if (other := _named(result, name)) not in (None, label):
        return merge(result, result.ids[other], category, name=name)
    names = list(result.names)
    names[label] = name
    return replace(result, names=names, is_edited=True)


def merge(result: Result, *categories: str | int, name: str | None = None) -> Result:
    labels = list(dict.fromkeys(_label(result, category) for category in categories))
    if len(labels) < 2:
        raise KwcatError(f"Merging takes two or more different categories, not {categories!r}.")
    targets = np.arange(len(result.names))
    targets[labels] = labels[0]
    merged = _relabelled(result, targets.tolist())
    return merged if name is None else rename(merged, result.ids[labels[0]], name)


def move(result: Result, keywords: str | Iterable[str], to: str | int) -> Result:
    wanted = [keywords] if isinstance(keywords, str) else as_texts(keywords)
    label = _named(result, _checked_name(to)) if isinstance(to, str) else _label(result, to)
    if label is None:
        label, names = len(result.names), [*result.names, str(to).strip()]
        result = replace(result, names=names, ids=[*result.ids, result.free_id])

    parts = [result, *filter(None, [result.earlier])]
    language = resolve_language(result.keywords, result.options.language)
    keys = [[variant_key(k, language) if k else None for k in part.canonical] for part in parts]
    meant = {
        variant_key(keyword, language): key
        for part, own in zip(parts, keys, strict=True)
        for keyword, key in zip(part.keywords, own, strict=True)
    }
    given = {variant_key(keyword, language): keyword for keyword in wanted}
    moving = {meant.get(key, key): keyword for key, keyword in given.items()}
    if missing := moving.keys() - {key for own in keys for key in own}:
        unknown = listing(sorted(map(moving.__getitem__, missing)))
        raise KwcatError(f"There is no keyword {unknown} here. New keywords go through assign().")
    # A variant that the table keeps apart from the spelling given stays where it is.
    homes: dict[str | None, set[int]] = {}
    spellings = set(wanted)
    for part, own in zip(parts, keys, strict=True):
        for keyword, key, home in zip(part.keywords, own, part.labels.tolist(), strict=True):
            if keyword in spellings:
                homes.setdefault(key, set()).add(home)

    def is_moving(key: str | None, home: int) -> bool:
        return key in moving and (home == UNPLACED or home in homes.get(key, [home]))

    moved, *earlier = (
        _moved(part, np.array(list(map(is_moving, own, part.labels.tolist())), bool), label)
        for part, own in zip(parts, keys, strict=True)
    )
    emptied = _in_use(parts) - _in_use([moved, *earlier])
    targets = [UNPLACED if own in emptied else own for own in range(len(result.names))]
    return _relabelled(replace(moved, earlier=next(iter(earlier), None)), targets)


def _moved(result: Result, is_moving: Bools, label: int) -> Result:
    """A person's word is final, so what they place has fit 1."""
    changes = is_moving & (result.labels != label)
    subcategories = zip(result.subcategories, changes.tolist(), strict=True)
    labels = np.where(changes, label, result.labels)
    return replace(
        result,
        labels=labels,
        given=result.given.after_moves(result.keywords, labels, changes),
        fit=np.where(is_moving, 1, result.fit),
        weak=result.weak & ~is_moving,
        runner_up=np.where(changes & (result.labels >= 0), result.labels, result.runner_up),
        find_subcategories=[None if changed else name for name, changed in subcategories].copy,
    )


def _in_use(results: list[Result]) -> set[int]:
    return {label for result in results for label in result.labels.tolist()}


def _relabelled(result: Result, targets: list[int]) -> Result:
    """Send each label to its target, and number those that are left from 0."""
    kept = sorted(set(targets) - {UNPLACED})
    new_labels = np.where(np.array([*targets, -1]) < 0, -1, np.searchsorted(kept, [*targets, -1]))
    names, ids = [result.names[label] for label in kept], [result.ids[label] for label in kept]

    def renumbered(part: Result) -> Result:
        labels, runner_up = new_labels[part.labels], new_labels[part.runner_up]
        runner_up[runner_up == labels] = UNPLACED
        return replace(part, labels=labels, runner_up=runner_up, names=names, ids=ids)

    earlier = result.earlier and renumbered(result.earlier)
    return replace(renumbered(result), earlier=earlier, next_id=result.free_id, is_edited=True)


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """What all spellings of a category's name share, whatever their case, spacing and coding."""
    return normalize("NFC", fold(name))


def _named(result: Result, name: str) -> int | None:
    return next((i for i, own in enumerate(result.names) if name_key(own) == name_key(name)), None)


def _label(result: Result, category: str | int) -> int:
    label = _named(result, category) if isinstance(category, str) else None
    if isinstance(category, Integral) and category in result.ids:
        label = result.ids.index(int(category))
    if label is None:
        raise KwcatError(
            f"There is no category {category!r}. Give the id or the name of one of "
            f"{listing(result.names, 20)}."
        )
    return label


def _checked_name(name: str) -> str:
    if not isinstance(name, str) or not name.strip():
        raise KwcatError(f"A category cannot be named {name!r}. Give a text that is not blank.")
    return name.strip()
