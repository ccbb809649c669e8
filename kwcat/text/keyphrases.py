"""The words and phrases of a document that could be its keywords."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from kwcat.text import wordnet
from kwcat.text.variants import variant_key
from kwcat.text.wordnet import ADJECTIVE, ADVERB, NOUN, VERB
from kwcat.text.words import UNSPACED, stop_words, word_spans

_LONGEST_WORD = 40
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+|(?<!\S)[^\s@]{1,64}@\S+")
_ENGLISH_CLITIC = re.compile(r"(?<=\w)'(?:s|d|ll|m|re|ve)\b", re.IGNORECASE)
_ELISION = re.compile(r"\b(?:[cdjlmnst]|qu|[a-z]{1,3}ll|un)'(?=\w\w)", re.IGNORECASE)  # L'eau.
# An initial, a lone small letter, a scrap of Japanese grammar, or an amount such as 5th or 1.2bn.
_NO_KEYWORD = re.compile(r"[a-zà-ÿ]|\w(?:\.\w)+|[\u3040-\u309f]{1,2}|[\d\W_]*|[\d.,]{2,}[a-z]{1,2}")


def word_runs(text: str, language: str) -> list[list[str]]:
    """The lower-case words, in runs that no stop word, number or punctuation interrupts.

    >>> word_runs("Bank of America hires C++ and R coders. Node.js too", "en")
    [['bank'], ['america', 'hires', 'c++'], ['r', 'coders'], ['node.js']]
    """
    text = unicodedata.normalize("NFC", text).replace("’", "'").replace("İ", "I")
    text = (_ENGLISH_CLITIC if language == "en" else _ELISION).sub(";", _ADDRESS.sub(";", text))
    runs: list[list[str]] = []
    last_end = None
    for start, end in word_spans(text):
        word = text[start:end].lower()
        is_letter_name = len(word) == 1 and text[start].isupper() and text[end : end + 1] != "."
        if _is_usable(word, language, is_letter_name):
            if last_end is None or text[last_end:start] not in ("", " ", "\xa0"):
                runs.append([])
            runs[-1].append(word)
            last_end = end
    return runs


@lru_cache(2**17)
def _is_usable(word: str, language: str, is_letter_name: bool) -> bool:
    if UNSPACED.match(word):  # Even in an English collection.
        language = "mixed" if language == "en" else language
    if word in stop_words(language) or word.endswith("n't") or len(word) > _LONGEST_WORD:
        return False
    return is_letter_name or not _NO_KEYWORD.fullmatch(word)


def phrases_around(
    runs: list[list[str]], words: Collection[str], max_words: int, language: str
) -> list[str]:
    """The phrases that hold one of the `words`, as often as they occur.

    >>> phrases_around([["thin", "solar", "panels", "convert", "light"]], {"panels"}, 2, "en")
    ['solar panels']
    """
    slices = (
        run[start : start + length]
        for run in runs
        for length in range(2, min(max_words, len(run)) + 1)
        for start in range(len(run) - length + 1)
    )
    return [
        _join(phrase)
        for phrase in slices
        if any(word in words for word in phrase)
        and len(set(phrase)) == len(phrase)
        and (language != "en" or _is_noun_phrase(phrase))
    ]


def _join(words: list[str]) -> str:
    return ("" if all(map(UNSPACED.match, words)) else " ").join(words)


def _is_noun_phrase(words: list[str]) -> bool:
    if wordnet.senses("_".join(words)):
        return True
    *modifiers, head = words
    return _usual_part(head) == NOUN and all(
        _usual_part(word) in (NOUN, ADJECTIVE) or word.endswith("ing") for word in modifiers
    )


@lru_cache(2**17)
def _usual_part(word: str) -> str:
    """The part of speech that a word most likely is. Many a verb is a noun too, so nouns lead."""
    parts = [p for p in (NOUN, ADJECTIVE, VERB, ADVERB) if wordnet.base_forms(word, p)] or [NOUN]
    return max(parts, key=lambda p: (wordnet.uses(word, p) + 1) * (1 if p == VERB else 3))


def without_variants(terms: list[str], language: str) -> list[str]:
    """The first of each set of variants."""
    first: dict[str, str] = {}
    for term in dict.fromkeys(terms):
        first.setdefault(_cached_key(term, language), term)
    return list(first.values())


_cached_key = lru_cache(2**17)(variant_key)
