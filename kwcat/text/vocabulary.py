"""The everyday words of each language, from the table that `scripts/build_vocabulary.py` writes."""

import re
import unicodedata
from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from kwcat.text import wordnet

TABLE = Path(__file__).parent / "data/vocabulary.npz"

_LATIN_ACCENT = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_WORD = re.compile(r"\b[^\W\d_]{3,}\b")  # Shorter ones are words in every language.
_PLAIN_LETTERS = str.maketrans({"ł": "l", "œ": "oe", "ё": "е"})
_WRONG_JOINT = re.compile(
    r"(?:[sxz]|sh|[^aeiou]ch|[^aeiou]y)\+s$|[^sxzhoi]\+es$|[^aeiouyg]e\+ing|e\+e|[^aeiou]y\+e"
    r"|^[^aeiou]+[aeiou][^aeiouwxy]\+(?:ing|e[dr]|est)"
)
_SUFFIX = re.compile("(?:i[sz])?(?:ing|ed|[eo]rs?)$")
_COMMON = 10  # The count of a word that the lexicon has twice.


def as_typed(text: str) -> str:
    """The text in lower case and without the accents that people leave out."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN_LETTERS))
    return unicodedata.normalize("NFC", _LATIN_ACCENT.sub("", letters))


def spelt_words(text: str) -> list[str]:
    """The words that a dictionary might hold, as the table spells them.

    >>> spelt_words("Szkło do iPhone 15, 128gb")
    ['szklo', 'iphone']
    """
    return _WORD.findall(as_typed(text))


@cache
def languages() -> list[str]:
    with np.load(TABLE) as table:
        return [name for name in table if "_" not in name]


@cache
def _column(name: str) -> bytes:
    with np.load(TABLE) as table:
        return table[name].tobytes() if name in table else b""


@cache
def _lines(name: str) -> list[str]:
    return _column(name).decode().splitlines()


def commonness(word: str, language: str = "en") -> int:
    """From 1 to 255, or 0 for a word that the table lacks."""
    words = _lines(language)
    place = bisect_left(words, word)  # A dictionary would take longer to build than a run to ask.
    return _column(f"{language}_counts")[place] if words[place : place + 1] == [word] else 0


@lru_cache(2**17)
def is_english(word: str) -> bool:
    """Whether English texts have the word, be it a loanword, a brand or a name.

    >>> [is_english(word) for word in ("cortado", "groomers", "baking", "bakeing", "benchs")]
    [True, True, True, False, False]
    """
    bases = (base for pos in "nvar" for base in wordnet.base_forms(word, pos))
    if any(word == base or _may_inflect(word, base) for base in bases):
        return True
    return commonness(word) > 0 or any(
        word.endswith(ending)
        and commonness(base := word[: -len(ending)] + old)
        and _may_inflect(word, base)
        for ending, old in (("s", ""), ("es", ""), ("ies", "y"))
    )


def _may_inflect(word: str, base: str) -> bool:
    """WordNet strips any ending from any word, so it would pass "makeing" and "chesss"."""
    return not word.startswith(base) or not _WRONG_JOINT.search(f"{base}+{word[len(base) :]}")


def in_lexicon(word: str, language: str) -> bool:
    """Whether the lexicon has the word, be it only in a plural such as "cerezas"."""
    return any(commonness(word + ending, language) for ending in ("", "s", "es"))


def is_word(word: str, language: str) -> bool:
    """Whether a word as the table spells it is known, in English or in the list's language."""
    codes = languages() if language == "mixed" else [language]
    return is_english(word) or any(in_lexicon(word, code) for code in codes if code != "en")


def is_well_formed(word: str) -> bool:
    """Whether English might have coined it, from two common words or from one and a suffix.

    >>> [is_well_formed(word) for word in ("footbags", "scammed", "collator", "docter")]
    [True, True, True, False]
    """
    halves = ((word[:at], word[at:]) for at in range(4, len(word) - 3))
    if any(min(map(commonness, pair)) >= 3 * _COMMON for pair in halves):
        return True
    stem = _SUFFIX.sub("", word)
    stems = (stem, stem + "e", re.sub(r"(.)\1$", r"\1", stem))
    return stem != word and any(len(one) > 3 and is_english(one) for one in stems)


@cache
def common_words(start: str) -> list[str]:
    """The English words with this start that are common enough for a typo to mean them."""
    words = _lines("en")
    part = slice(bisect_left(words, start), bisect_left(words, start + "~"))
    return [
        word
        for word, count in zip(words[part], _column("en_counts")[part], strict=True)
        # A long word is seldom close to a typo by chance.
        if len(word) > 3 and count >= (_COMMON if len(word) < 9 else _COMMON / 2)
    ]


@cache
def known_acronyms() -> frozenset[str]:
    """Each an acronym, a space, and the variant key of what it stands for."""
    return frozenset(_lines("en_acronyms"))
