"""Whether a list is one group, or has no groups at all.

Centring hides how alike keywords really are, so these questions are put to vectors whose cosine
is about 0 for unrelated texts.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from kwcat.base.arrays import Floats, Ints, mean_cosines
from kwcat.clustering.ward import ward_tree
from kwcat.text.words import split_words

MAX_TINY = 8  # So few keywords have no neighbourhoods to speak of.
MAX_SHORT = 40  # A longer list is worth dividing, however alike or unlike its keywords are.
RELATED = 0.18  # The mean cosine from which two groups of a tiny list belong together.
WEAK = 0.14  # Groups whose members' mean cosine is lower are hardly groups.
ALIKE = 0.28  # Groups with a higher mean cosine between them are one,
CONTRAST = 0.25  # unless their own members are this much closer still.
NEARLY_ALL = 0.8


@dataclass(frozen=True, eq=False)
class Structure:
    is_weak: bool = False
    count: int | None = None  # Where it overrules the index.
    merges: Floats | None = None  # The tree to cut, where the smoothed one would mislead.


def judge_structure(absolute: Floats, labels: Ints, has_seed: bool) -> Structure:
    """A second opinion on the groups that the default method found.

    With `has_seed`, nearly all keywords share a word, which is no reason to make them one group.
    """
    within, between = mean_cosines(absolute, labels)
    is_weak = within < WEAK
    if len(labels) > (MAX_TINY if has_seed else MAX_SHORT):
        return Structure(is_weak)
    if is_weak or len(labels) <= MAX_TINY:
        # A zero vector is an unknown word, which is like no other, not even another unknown one.
        absolute = np.hstack([absolute, np.diag(~absolute.any(1, keepdims=True).ravel())])
        merges = ward_tree(absolute, np.ones(len(labels), int))
        count = related_groups(absolute, merges)
        if count > 1 or len(labels) < 4:
            return Structure(count > max(0.7 * len(labels), 1), count, merges)
    if between >= ALIKE and within - between <= CONTRAST * (1 - between) + 1e-6:
        return Structure(count=1)
    return Structure(is_weak)


def share_a_word(texts: list[str]) -> bool:
    uses = Counter(word for text in texts for word in set(split_words(text.lower())))
    return max(uses.values(), default=0) >= NEARLY_ALL * len(texts)


def related_groups(vectors: Floats, merges: Floats) -> int:
    """How many groups are left when the tree first joins two that are not related."""
    groups = [[row] for row in range(len(vectors))]
    for done, (left, right) in enumerate(merges[:, :2].astype(int)):
        if vectors[groups[left]].mean(0) @ vectors[groups[right]].mean(0) < RELATED:
            return len(vectors) - done
        groups.append(groups[left] + groups[right])
    return 1
