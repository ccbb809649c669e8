"""Broader headings above the categories, where there are many."""

from collections.abc import Iterator

import numpy as np

from kwcat.base.arrays import Ints, group_members, group_sums, unit
from kwcat.base.options import Options
from kwcat.base.threads import one_blas_thread
from kwcat.clustering.smoothed_ward import grow_tree, refine
from kwcat.clustering.tree import cut_tree, renumber
from kwcat.inputs.cells import fold
from kwcat.naming import name_groups
from kwcat.naming.languages import Wording, naming_language, wording
from kwcat.naming.sectors import find_sectors
from kwcat.similarity.recipe import uses_lexicon
from kwcat.validity.grouping import Grouping

AT_A_GLANCE = 20  # So many categories need no parents, and there are never more parents.
PER_ROOT = 1.7  # Parents for the square root of the count. Fewer join unrelated categories.
SAMPLE = 32  # Keywords that stand for a category.


@one_blas_thread()
def find_parents(
    keywords: list[str], labels: Ints, names: list[str], options: Options, grouping: Grouping | None
) -> list[str | None]:
    """By label, a name unlike that of any category. A table's own categories get none."""
    if grouping is None or len(names) <= AT_A_GLANCE:
        return [None] * len(names)
    space = grouping.space
    rows, homes = _sample(grouping.positions, labels, len(names))
    texts, meanings = [space.texts[row] for row in rows.tolist()], space.meanings[rows]
    language = naming_language(texts, options.language)
    parents = None
    if uses_lexicon(options) and not options.namer and space.with_purposes is not None:
        scores = group_sums(space.with_purposes.purposes(rows), homes)
        parents = find_sectors(scores, language)
    if parents is None:
        families = _families(grouping, rows, homes)
        headings = name_groups(
            texts,
            families[homes],
            meanings,
            space.embed,
            language=language,
            taken=names,
            namer=options.namer,
            phrases=space.phrases and [space.phrases[row] for row in rows.tolist()],
        )
        parents = [headings[family] for family in families]
    return list(_improved(parents, names, wording(language)))


def _improved(parents: list[str], names: list[str], words: Wording) -> Iterator[str]:
    """Where the categories left a parent no name of its own, it is "transfers & more"."""
    vague = tuple(filter(None, (words.mixed, words.other.format(""))))
    taken = set(map(fold, names))
    better: dict[str, str] = {}
    wanted = [parent.removeprefix(words.other.format("")) for parent in parents]
    # The name that it wanted, or else that of its largest category.
    for parent, name in zip(parents * 2, wanted + names, strict=True):
        wider = words.more.format(name)
        is_plain = not name.startswith(vague) and not name.endswith(words.more.format(""))
        if is_plain and fold(wider) not in taken:
            better.setdefault(parent, wider)
    for parent in parents:
        is_poor = parent.startswith(vague) or fold(parent) in taken
        yield better.get(parent, parent) if is_poor else parent


def _sample(positions: Ints, labels: Ints, count: int) -> tuple[Ints, Ints]:
    """Some places in the space for each category, and their labels."""
    members = (np.unique(positions[own]) for own in group_members(labels + 1, count + 1)[1:])
    samples = [own[:: len(own) // SAMPLE + 1] for own in members]
    return np.concatenate(samples), np.repeat(np.arange(count), list(map(len, samples)))


def _families(grouping: Grouping, rows: Ints, homes: Ints) -> Ints:
    """By label, its group among the categories' centres."""
    clustering = grouping.clustering
    vectors = clustering.points if clustering.graph else grouping.space.vectors  # Smoothed, or not.
    centres = unit(group_sums(vectors[rows], homes))
    leaves, merges = grow_tree(centres, grouping.options.seed)
    count = min(round(PER_ROOT * len(centres) ** 0.5), AT_A_GLANCE, len(merges) + 1)
    return renumber(refine(centres, cut_tree(merges, count)[leaves]))
