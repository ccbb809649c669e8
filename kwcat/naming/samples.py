"""The few members that stand for a group, so that naming takes bounded time a group."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from kwcat.base.arrays import Floats, Ints, unit
from kwcat.naming.candidate import Stems
from kwcat.naming.keywords import Keywords
from kwcat.naming.reading import Word, is_frame, read_words

SAMPLED = 4_500  # Members that are read, shared among the groups.
SAMPLE = 16, 48  # The least and most of them in one group.
SEED = 0.5  # The share of a list that holds a word of its seed term.
_LONGEST_KEYWORD = 100  # Characters.


@dataclass(frozen=True, eq=False)
class Sample:
    """Members of one group, from the most typical to the least."""

    group_size: int
    rows: Ints
    texts: list[str]
    phrases: list[Sequence[str]]  # By member, what names are drawn from.
    words: list[list[Sequence[Word]]]  # By member and phrase.
    holders: dict[str, set[int]]  # By stem, the members that have it.
    shares: Floats  # By member, how much of the group it stands for. They sum to 1.
    centre: Floats

    @property
    def size(self) -> int:
        return len(self.texts)

    @property
    def is_prose(self) -> bool:
        return 2 * sum(len(text) > _LONGEST_KEYWORD for text in self.texts) > self.size

    def mostly_holds(self, stem: str) -> bool:
        return 2 * len(self.holders.get(stem, ())) > self.size

    def truth(self, members: Collection[int]) -> tuple[Floats, float]:
        """A candidate's `truth` and `coverage`, if it is true of these members."""
        truth = np.zeros(self.size)
        truth[list(members)] = 1
        return truth, float(self.shares @ truth)


def take_sample(keywords: Keywords, members: Ints, groups: int) -> Sample:
    """Of one group among so many."""
    texts, weights, phrases = keywords.texts, keywords.weights, keywords.phrases
    rows = keywords.vectors[members]
    centre = unit(_shares(members, weights).astype(rows.dtype) @ rows)
    order = np.argsort(-(rows @ centre).round(5), kind="stable")
    size = min(len(members), int(np.clip(SAMPLED // groups, *SAMPLE)))
    chosen = members[order[np.arange(size) * len(members) // size]]
    own_texts = [texts[row] for row in chosen.tolist()]
    own = [[texts[row]] if phrases is None else phrases[row] for row in chosen.tolist()]
    words: list[list[Sequence[Word]]] = []
    holders = defaultdict(set)
    for member, found in enumerate(own):
        words.append([read_words(phrase, keywords.named_in) for phrase in found])
        for stem in (word.stem for phrase in words[-1] for word in phrase if word.stem):
            holders[stem].add(member)
    shares = _shares(chosen, weights)
    return Sample(len(members), chosen, own_texts, own, words, dict(holders), shares, centre)


def _shares(members: Ints, weights: Floats | None) -> Floats:
    shares = np.full(len(members), 1 / len(members))
    if weights is None:
        return shares
    # Half the say, and by square roots, so that one huge keyword cannot name a group alone.
    say = np.sqrt(np.nan_to_num(weights[members], posinf=0).clip(0))
    return (shares + say / say.sum()) / 2 if say.any() else shares


def find_seed(samples: list[Sample]) -> Stems:
    """The stems that most of the list holds, in more than one group. They set no group apart."""
    held: dict[str, float] = defaultdict(float)
    for sample in samples:
        for stem, members in sample.holders.items():
            held[stem] += len(members) / sample.size * sample.group_size
    least = SEED * sum(sample.group_size for sample in samples)
    common = (stem for stem, count in held.items() if count >= least and not is_frame(stem))
    return frozenset(stem for stem in common if sum(one.mostly_holds(stem) for one in samples) > 1)
