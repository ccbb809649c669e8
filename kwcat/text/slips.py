"""How likely one word is to be typed for another, and which words of a list are close."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache

import numpy as np

from kwcat.base.arrays import row_blocks

_ALIKE = str.maketrans("cqzy", "kksi")
_SOFT_C = re.compile("c(?=[eiy])")
_DOUBLE = re.compile(r"(.)\1+")
_VOWELS = re.compile("(?<=.)[aeiou]")
# Letters that are typed for each other stand side by side: on the keyboard, or by their sound.
_NEIGHBOURS = "qwertyuiop asdfghjkl zxcvbnm aeiaoeuaiyeuo scks gj dt"


def difference(typo: str, word: str) -> int:
    """Edits in the letters, in the sounds and in the consonants, and one more for each oddity.

    >>> [difference(typo, "massage") for typo in ("masage", "massege", "massafe", "passage")]
    [1, 2, 3, 5]
    """
    from rapidfuzz.distance import OSA

    ours, theirs = _outlines(typo), _outlines(word)
    edits = list(map(OSA.distance, ours, theirs))
    if edits[0] == 1 and sorted(typo) == sorted(word):
        return 2
    replaced = [a + b for a, b in zip(typo, word, strict=False) if a != b]
    is_far_key = (
        len(typo) == len(word) and len(replaced) == 1 and edits[1] > 0
        and replaced[0] not in _NEIGHBOURS and replaced[0][::-1] not in _NEIGHBOURS
    )  # fmt: skip
    is_other_start = ours[1][0] != theirs[1][0]
    is_other_ending = ours[1][-1] != theirs[1][-1] and not word.startswith(typo)
    return min(sum(edits), 3 * edits[0]) + is_far_key + is_other_start + is_other_ending


@lru_cache(2**16)
def _outlines(word: str) -> tuple[str, str, str]:
    sounds = _DOUBLE.sub(r"\1", _SOFT_C.sub("s", word).replace("ph", "f").translate(_ALIKE))
    return word, sounds, _VOWELS.sub("", sounds)


def is_plain_slip(typo: str, word: str) -> bool:
    """Whether one letter inside a long word is left out, added or swapped with the next."""
    from rapidfuzz.distance import OSA

    is_inside = len(word) >= 7 and typo[0] == word[0] and typo[-2:] == word[-2:]
    is_replaced = len(typo) == len(word) and sorted(typo) != sorted(word)
    return is_inside and not is_replaced and OSA.distance(typo, word) == 1


def close_pairs(typos: list[str], words: list[str]) -> Iterator[tuple[str, str]]:
    """Each typo with the other words within one edit of it, or up to three as it gets longer."""
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import cdist

    for block in row_blocks(len(typos), len(words)):
        some = typos[block]
        edits = cdist(some, words, scorer=OSA.distance, score_cutoff=3, dtype=np.uint8)
        reach = np.array([1 + (len(typo) > 4) + (len(typo) > 7) for typo in some])
        for row, column in np.argwhere((edits <= reach[:, None]) & (edits > 0)).tolist():
            yield some[row], words[column]


def by_part(words: Collection[str], part: slice) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for word in words:
        groups[word[part]].append(word)
    return groups
