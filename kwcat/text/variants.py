"""Merging the spellings of one keyword."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from kwcat.base.arrays import Ints
from kwcat.text import wordnet
from kwcat.text.spelling import unaccented, without_plural
from kwcat.text.vocabulary import commonness, spelt_words

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufe0f\ufeff®™")
    | dict.fromkeys("‘’´", "'")
    | dict.fromkeys("‐‑–—・", "-")
)
_TURKISH_CAPITALS = str.maketrans("Iİ", "ıi")
_HYPHEN = re.compile(r"(?<=\w)(?:[-_]| - )(?=\w)")  # Not the sign of -5, A- or c--.
_POSSESSIVE = re.compile(r"(?<=\w{3})(?:'s|s')$")
_DIGIT = re.compile(r"\d")
_IDLE_SPACE = re.compile(r" (?:(?!\d)|(?<!\d ))")  # "1 2" is not "12".


@dataclass(frozen=True, eq=False)
class DistinctKeywords:
    """One text for each set of variants. `texts` depends only on the set of inputs."""

    texts: list[str]  # Spellings from the input, in alphabetical order whatever their case.
    positions: Ints  # By input keyword, its place in `texts`.
    keys: Sequence[str] = ()  # By text, its `variant_key`, where variants were merged.


def merge_variants(keywords: Sequence[str], language: str = "en") -> DistinctKeywords:
    """Let the most natural spelling stand for all keywords with the same `variant_key`.

    >>> merged = merge_variants(["T-Shirts", "glasses", "tshirt", "glass", "t-shirt"])
    >>> merged.texts, merged.positions.tolist()
    (['glass', 'glasses', 't-shirt'], [2, 1, 2, 0, 2])
    """
    keys = {keyword: variant_key(keyword, language) for keyword in dict.fromkeys(keywords)}
    chosen: dict[str, str] = {}
    for keyword, key in keys.items():
        text = " ".join(keyword.split())
        if (rival := chosen.setdefault(key, text)) != text:
            chosen[key] = min(rival, text, key=lambda text: _awkwardness(text, language))
    order = sorted(chosen, key=lambda key: (chosen[key].casefold(), key))
    places = {key: place for place, key in enumerate(order)}
    positions = np.array([places[keys[keyword]] for keyword in keywords], np.intp)
    return DistinctKeywords([chosen[key] for key in order], positions, order)


def distinct_texts(texts: Sequence[str]) -> DistinctKeywords:
    """Merge only exact repeats, as suits documents."""
    places = {text: place for place, text in enumerate(sorted(set(texts)))}
    return DistinctKeywords(list(places), np.array([places[text] for text in texts], np.intp))


def variant_key(keyword: str, language: str = "en") -> str:
    """A text that two keywords share if they differ only in case, spacing, plural or accents.

    >>> variant_key("Café  Tables") == variant_key("cafe-table")
    True
    """
    text = keyword if keyword.isascii() else _standard_form(keyword)
    text = (text.translate(_TURKISH_CAPITALS) if language in ("tr", "az") else text).casefold()
    words = text.split()
    if "-" in text or "_" in text:
        words = _HYPHEN.sub(" ", " ".join(words)).split()
    if len(words) == 1:
        return _word_key(words[0], language, True)
    if len(words) == 2 and language == "en":
        if _is_other_word_when_joined(*words):
            return " ".join(words)
        # As one word, "wine glasses" and "sports wear" show which s is a plural.
        if min(map(len, words)) > 1 and wordnet.base_forms("".join(words)):
            words = ["".join(words)]
        elif forms := wordnet.base_forms("_".join(words)):
            words = forms[0].split("_")
    keys = [_word_key(word, language, False) for word in words]
    return _IDLE_SPACE.sub("", " ".join(keys)) if _DIGIT.search(text) else "".join(keys)


def _standard_form(text: str) -> str:
    return unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY))


@lru_cache(2**17)
def _word_key(word: str, language: str, alone: bool) -> str:
    if "'" in word and language in ("en", "mixed"):
        word = _POSSESSIVE.sub("s", word)
    # WordNet spells without accents, so they have to go before it is asked for the singular.
    return without_plural(unaccented(word, language, alone), language, alone)


def _is_other_word_when_joined(first: str, second: str) -> bool:
    """Whether WordNet has both spellings, with no sense in common: co-op and coop."""
    joined = set(wordnet.senses(first + second))
    if not joined:
        return False
    apart = wordnet.senses(f"{first}-{second}") + wordnet.senses(f"{first}_{second}")
    return bool(apart) and joined.isdisjoint(apart)


def _awkwardness(text: str, language: str) -> tuple[object, ...]:
    """Case comes last, so that a list in capitals is left with the same words."""
    lower = text.lower()
    return (
        text != _standard_form(text),
        -sum(not letter.isascii() for letter in text),
        language == "en" and not wordnet.is_known(lower),
        language == "en" and sum(not commonness(word) for word in spelt_words(text)),
        -len(re.findall("[ '-]", text)),
        len(text),
        lower,
        text.isupper(),
        text.islower() == (language == "de"),  # German nouns have a capital.
        text,
    )
