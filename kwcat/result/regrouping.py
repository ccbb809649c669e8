"""Bringing categories that a chat model made to another count, by merging and dividing them."""

import numpy as np

from kwcat.base.arrays import Ints, group_sums, unit
from kwcat.clustering.smoothed_ward import grow_tree
from kwcat.clustering.tree import cut_tree
from kwcat.naming import name_groups
from kwcat.validity.grouping import Grouping

MAX_JOINED = 3  # Names that a merged category shows.


def regrouped(
    grouping: Grouping, labels: Ints, names: list[str], count: int
) -> tuple[Ints, list[str], list[str]]:
    """For `count` categories: labels by distinct keyword, names, and a note on any change."""
    labels, names = _by_size(labels, names)
    if count == len(names):
        return labels, names, []
    change, verb = (_merged, "merged") if count < len(names) else (_divided, "divided")
    note = f"kwcat {verb} the model's categories, from {len(names):,} to {count:,}."
    return *_by_size(*change(grouping, labels, names, count)), [note]


def _by_size(labels: Ints, names: list[str]) -> tuple[Ints, list[str]]:
    """The categories that have members, numbered from the largest."""
    sizes = np.bincount(labels)
    order = np.argsort(-sizes, kind="stable")
    return np.argsort(order)[labels], [names[label] for label in order if sizes[label]]


def _merged(
    grouping: Grouping, labels: Ints, names: list[str], count: int
) -> tuple[Ints, list[str]]:
    """The smallest joins the one that is most like it, again and again."""
    sums, sizes = group_sums(grouping.space.vectors, labels), np.bincount(labels)
    parts = {label: [label] for label in range(len(names))}
    while len(parts) > count:
        smallest = min(parts, key=sizes.__getitem__)
        others = [label for label in parts if label != smallest]
        nearest = others[int((unit(sums[others]) @ sums[smallest]).argmax())]
        sums[nearest] += sums[smallest]
        sizes[nearest] += sizes[smallest]
        parts[nearest] = sorted(parts[nearest] + parts.pop(smallest))
    targets, joined = np.empty(len(names), int), []
    for label, own in enumerate(parts.values()):
        targets[own] = label
        shown = [names[part] for part in own[:MAX_JOINED]]
        joined.append(" + ".join([*shown, *["…"] * (len(own) > MAX_JOINED)]))
    return targets[labels], joined


def _divided(
    grouping: Grouping, labels: Ints, names: list[str], count: int
) -> tuple[Ints, list[str]]:
    """Each further category goes to the one whose parts would otherwise be the largest."""
    space, sizes, shares = grouping.space, np.bincount(labels), np.ones(len(names), int)
    for _ in range(count - len(names)):
        shares[(sizes / shares).argmax()] += 1
    divided, names = labels.copy(), names.copy()
    for label in np.flatnonzero(shares > 1):
        rows = np.flatnonzero(labels == label)
        leaves, merges = grow_tree(space.vectors[rows], cells=max(1_500, 2 * shares[label]))
        parts = cut_tree(merges, min(shares[label], len(merges) + 1))[leaves]
        own = name_groups(
            [space.texts[row] for row in rows],
            parts,
            space.meanings[rows],
            space.embed,
            language=grouping.options.language,
            taken=[names[label]],
            phrases=space.phrases and [space.phrases[row] for row in rows],
        )
        divided[rows] = len(names) + parts
        names += [f"{names[label]}: {name}" for name in own]
    return divided, names
