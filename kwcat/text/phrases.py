"""Finding the WordNet entry that stands for a keyword."""

from dataclasses import dataclass
from functools import lru_cache

from kwcat.text import wordnet
from kwcat.text.wordnet import NOUN, VERB
from kwcat.text.words import plain_words, stop_words

_LONGEST_COMPOUND = 3  # Words.
# What follows a preposition qualifies the phrase: "boots for hiking" are boots.
_PREPOSITIONS = frozenset("about at by for from in near of on under vs with without".split())


@dataclass(frozen=True)
class Entry:
    word: str  # Empty if WordNet has no part of the keyword.
    whole: bool  # Whether it is the keyword itself, not just its head.


def _spellings(keyword: str, words: list[str]) -> list[str]:
    """Ways in which WordNet may write the whole keyword. Few long ones are hyphened or closed."""
    typed = keyword.lower().split()
    joints = ("_", "-", "")[: max(5 - len(words), 1)]
    found = [joint.join(words) for joint in joints]
    return found if typed == words else ["_".join(typed), *found]


@lru_cache(2**17)
def find_entry(keyword: str) -> Entry:
    """The keyword as a noun or verb, else the longest noun that ends its head.

    >>> find_entry("Ice Creams"), find_entry("cheap hot dogs near me")
    (Entry(word='ice_creams', whole=True), Entry(word='hot_dogs', whole=False))
    """
    words = plain_words(keyword)
    spellings = _spellings(keyword, words)
    for pos, tried in ((NOUN, spellings), (VERB, spellings[: 1 if " " in keyword else None])):
        for spelling in tried:
            if wordnet.base_forms(spelling, pos):
                return Entry(spelling, True)
    head_end = next((i for i, w in enumerate(words) if i and w in _PREPOSITIONS), len(words))
    ends = [*range(head_end, 0, -1), *range(len(words), head_end, -1)]
    for pos in (NOUN, VERB):
        for end in ends:
            if words[end - 1] in stop_words("en") or words[end - 1].isdigit():
                continue
            for start in range(max(end - _LONGEST_COMPOUND, 0), end):
                if wordnet.base_forms(part := "_".join(words[start:end]), pos):
                    return Entry(part, False)
    return Entry("", False)
