"""Broader headings above the categories, where there are many."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain, combinations

import numpy as np

from kwcat.base.arrays import Ints, group_members, group_sums, unit
from kwcat.base.options import Options
from kwcat.base.threads import one_blas_thread
from kwcat.clustering.smoothed_ward import grow_tree, refine
from kwcat.clustering.tree import cut_tree, renumber
from kwcat.inputs.cells import fold
from kwcat.naming import Keywords, name_groups
from kwcat.naming.candidate import MAX_LETTERS, Form, join
from kwcat.naming.candidates import ENOUGH
from kwcat.naming.english import is_adjective
from kwcat.naming.languages import naming_language, wording
from kwcat.naming.ranking import Group, rank_names
from kwcat.naming.reading import Role, as_text, read_words
from kwcat.naming.sectors import find_sectors
from kwcat.result.outline import without_small
from kwcat.similarity.recipe import uses_lexicon
from kwcat.validity.grouping import Grouping

AT_A_GLANCE = 20  # So many categories need no parents, and there are never more parents.
PER_ROOT = 1.7  # Parents for the square root of the count. Fewer join unrelated categories.
KEYS = 5  # The categories of a family that may be listed in its heading.
SHORT = 32  # Letters in a heading that lists three categories.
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
    if uses_lexicon(options) and not options.namer and space.with_purposes is not None:
        scores = group_sums(space.with_purposes.purposes(rows), homes)
        if sectors := find_sectors(scores, language):
            taken, more = set(map(fold, names)), wording(language).more
            return [more.format(one) if fold(one) in taken else one for one in sectors]
    families = _families(grouping, rows, homes)
    phrases = space.phrases and [space.phrases[row] for row in rows.tolist()]
    sample = Keywords(texts, meanings, space.embed, None, language, options.namer, phrases)
    if options.namer:
        headings = name_groups(labels=families[homes], taken=names, **vars(sample))
    else:
        headings = _headings(sample, families, homes, names, np.bincount(labels + 1)[1:])
    return [headings[family] for family in families]


def _headings(
    sample: Keywords, families: Ints, homes: Ints, names: list[str], sizes: Ints
) -> list[str]:
    """By family, what its categories share, or else a list of the largest."""
    groups = rank_names(sample, [group_members(families[homes])], are_parts=False)[0]
    headings, taken = [], set(map(fold, names))
    for group, children in zip(groups, group_members(families), strict=True):
        own = {names[child]: int(sizes[child]) for child in children}
        largest = max(own, key=own.__getitem__)
        keys = _key_words(own, sample.language)
        wider = map(wording(sample.language).more.format, chain(keys, own))
        choices = chain(_shared(group), _lists(keys, sample.language), wider)
        headings.append(next((one for one in choices if fold(one) not in taken), largest))
        taken.add(fold(headings[-1]))
    return headings


def _shared(group: Group) -> list[str]:
    """The noun that is true of most of a family. Beside a shared word, a heading may be a wrong
    sense of it: bank cards are no "cards and gift wrap"."""
    true = [one for one in group.candidates if one.coverage >= ENOUGH]
    true = [one for one in true if one.is_term] or [
        one for one in true if not (one.is_broad and group.seed)
    ]
    nouns = {one.name for one in true if one.form is Form.NOUN}
    return [proposal.name for proposal in group.proposals if proposal.name in nouns][:1]


def _key_words(sizes: dict[str, int], language: str) -> dict[str, int]:
    """A noun from each of the largest categories' names, with the sizes that they stand for."""
    words, keys = wording(language), Counter[str]()
    for name, size in sizes.items():
        bare = name.removeprefix(words.other.format("")).removesuffix(words.more.format(""))
        if not (words.mixed and name.startswith(words.mixed)):
            halves = re.split(" & | and |・", re.split(": | …", bare)[0])
            keys[min(halves, key=is_adjective) if language == "en" else halves[0]] += size
    return dict(keys.most_common(KEYS))


def _lists(keys: dict[str, int], language: str) -> Iterator[str]:
    """Lists of two or three keys in which no word comes twice, those with the largest first."""
    choices = chain(combinations(keys, 2), combinations(keys, 3))
    for chosen in sorted(
        choices, key=lambda own: (-keys[own[0]], -sum(map(keys.__getitem__, own)))
    ):
        *first, last = _without_repeats(chosen, language)
        heading = join(", ".join(first), last)
        stems = [word.stem for word in read_words(heading, language) if word.stem]
        if len(set(stems)) == len(stems) and len(heading) <= (SHORT if first[1:] else MAX_LETTERS):
            yield heading


def _without_repeats(keys: Collection[str], language: str) -> list[str]:
    """A shared noun or opening is said once: "dog & cat food", "how to inject & store"."""
    words = [read_words(key, language) for key in keys]
    if all(len(own) > 1 and all(word.role is Role.WORD for word in own) for own in words):
        if len({own[-1].stem for own in words}) == 1:
            return [*(as_text(own[:-1]) for own in words[:-1]), as_text(words[-1])]
    elif all(len(own) > 2 for own in words) and len({own[:-1] for own in words}) == 1:
        return [as_text(words[0]), *(as_text(own[-1:]) for own in words[1:])]
    return list(keys)


def _sample(positions: Ints, labels: Ints, count: int) -> tuple[Ints, Ints]:
    """Some places in the space for each category, and their labels."""
    members = (np.unique(positions[own]) for own in group_members(labels + 1, count + 1)[1:])
    samples = [own[:: len(own) // SAMPLE + 1] for own in members]
    return np.concatenate(samples), np.repeat(np.arange(count), list(map(len, samples)))


def _families(grouping: Grouping, rows: Ints, homes: Ints) -> Ints:
    """By label, its group among the categories' centres."""
    vectors = grouping.vectors
    centres = unit(group_sums(vectors[rows], homes))
    leaves, merges = grow_tree(centres, grouping.options.seed)
    count = min(round(PER_ROOT * len(centres) ** 0.5), AT_A_GLANCE, len(merges) + 1)
    return renumber(without_small(centres, refine(centres, cut_tree(merges, count)[leaves]), 2))
