"""Renaming and merging categories, and moving keywords. Each edit makes a new result."""

from collections.abc import Iterable
from dataclasses import replace
from numbers import Integral

import numpy as np

from kwcat.base.arrays import Bools
from kwcat.base.errors import KwcatError
from kwcat.inputs.cells import fold, listing
from kwcat.inputs.table import as_texts
from kwcat.result.data import UNPLACED, Categories, Names
from kwcat.text.language import resolve_language
from kwcat.text.variants import variant_key

OWN_SIMILARITY = "own"  # The user's vectors or distances, which no new keyword has.


def settled(result: Categories) -> Categories:
    """The result as a plain table of categories, without the tree that it was cut from."""
    if result.grouping is None:
        return result
    options = result.options
    if result.grouping.space.embed is None and options.similarity in ("auto", "embedding"):
        options = replace(options, similarity=OWN_SIMILARITY)
    return replace(result, options=options, grouping=None, given_subcategories=result.subcategories)


def rename(result: Categories, category: str | int, name: str) -> Categories:
    label, name = _label(result, category), _checked_name(name)
    if (other := _named(result, name)) not in (None, label):
        return merge(result, result.ids[other], category, name=name)
    names = Names(result.names)
    names[label] = name
    return replace(settled(result), names=names)


def merge(result: Categories, *categories: str | int, name: str | None = None) -> Categories:
    labels = list(dict.fromkeys(_label(result, category) for category in categories))
    if len(labels) < 2:
        raise KwcatError(f"Merging takes two or more different categories, not {categories!r}.")
    targets = np.arange(len(result.names))
    targets[labels] = labels[0]
    merged = _relabelled(settled(result), targets.tolist())
    return merged if name is None else rename(merged, result.ids[labels[0]], name)


def move(result: Categories, keywords: str | Iterable[str], to: str | int) -> Categories:
    wanted = [keywords] if isinstance(keywords, str) else as_texts(keywords)
    result = settled(result)
    label = _named(result, _checked_name(to)) if isinstance(to, str) else _label(result, to)
    if label is None:
        label, new_id = len(result.names), max(result.next_id, max(result.ids) + 1)
        result = replace(result, names=Names([*result.names, str(to).strip()]))
        result = replace(result, ids=[*result.ids, new_id])

    parts = [result, *filter(None, [result.earlier])]
    language = resolve_language(result.keywords, result.options.language)
    keys = [[variant_key(k, language) if k else None for k in part.keywords] for part in parts]
    moving = {variant_key(keyword, language): keyword for keyword in wanted}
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


def _moved(result: Categories, is_moving: Bools, label: int) -> Categories:
    """A person's word is final, so what they place has fit 1."""
    changes = is_moving & (result.labels != label)
    subcategories = zip(result.subcategories, changes.tolist(), strict=True)
    return replace(
        result,
        labels=np.where(changes, label, result.labels),
        fit=np.where(is_moving, 1, result.fit),
        weak=result.weak & ~is_moving,
        runner_up=np.where(changes & (result.labels >= 0), result.labels, result.runner_up),
        given_subcategories=[None if changed else name for name, changed in subcategories],
    )


def _in_use(results: list[Categories]) -> set[int]:
    return {label for result in results for label in result.labels.tolist()}


def _relabelled(result: Categories, targets: list[int]) -> Categories:
    """Send each label to its target, and number those that are left from 0."""
    kept = sorted(set(targets) - {UNPLACED})
    new_labels = np.where(np.array([*targets, -1]) < 0, -1, np.searchsorted(kept, [*targets, -1]))
    names, ids = Names(result.names[label] for label in kept), [result.ids[label] for label in kept]

    def renumbered(part: Categories) -> Categories:
        labels, runner_up = new_labels[part.labels], new_labels[part.runner_up]
        runner_up[runner_up == labels] = UNPLACED
        return replace(part, labels=labels, runner_up=runner_up, names=names, ids=ids)

    earlier = result.earlier and renumbered(result.earlier)
    next_id = max(result.next_id, max(result.ids) + 1)
    return replace(renumbered(result), earlier=earlier, next_id=next_id)


def _named(result: Categories, name: str) -> int | None:
    return next((i for i, own in enumerate(result.names) if fold(own) == fold(name)), None)


def _label(result: Categories, category: str | int) -> int:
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
