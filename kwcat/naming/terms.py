"""The runs of words in a text that could stand as a name."""

import re
from functools import cache, lru_cache
from itertools import pairwise

from kwcat.text.morphology import stem
from kwcat.text.words import stop_words, word_spans

MAX_WORDS = 4
MAX_LETTERS = 40
_TEXT_LIMIT = 160  # Characters read of each text.

Stems = tuple[str, ...]

_FRAMES = "affordable better buy cheap cheaper cheapest good great nearby need needs want"
_TAIL = re.compile(r"up|off|out|[b-d]|\d+")  # Only after a word: "top up", "vitamin c".
_NO_NAME = re.compile(r"[\d\W]*|[a-z]|[\u3040-\u309f]{1,2}|用")  # Numbers, letters, kana endings.


@cache
def _function_words(language: str) -> frozenset[str]:
    if language == "en":
        return stop_words(language).union(_FRAMES.split())
    # The longer words of the published lists are often fine names: "trabajo", "работа".
    return frozenset(word for word in stop_words(language) if len(word) < 4)


@lru_cache(2**14)
def find_terms(text: str, language: str) -> dict[Stems, str]:
    """By the stems of its words, each term's spelling.

    >>> sorted(find_terms("how to boil rice", "en").values())
    ['boil', 'boil rice', 'rice']
    """
    spans = word_spans(text[: _TEXT_LIMIT + 1])
    spans = [(start, end) for start, end in spans if end <= _TEXT_LIMIT]
    words = [text[start:end].lower() for start, end in spans]
    function_words = _function_words(language)
    stems = [
        "" if w in function_words or _NO_NAME.fullmatch(w) else stem(w, language) for w in words
    ]
    gaps = [text[end:start].strip() for (_, end), (start, _) in pairwise(spans)]
    terms = {}
    for first in (place for place, word_stem in enumerate(stems) if word_stem):
        key: Stems = ()
        for last in range(first, min(first + MAX_WORDS, len(words))):
            spelling = text[spans[first][0] : spans[last][1]]
            if len(spelling) > MAX_LETTERS or stems[last] in key or len(key) == 3:
                break
            is_end = last == len(gaps) or bool(gaps[last])
            if stems[last] or (stems[last - 1] and _TAIL.fullmatch(words[last])):
                key += (stems[last] or words[last],)
                terms[key] = spelling
            if is_end:
                break
    return terms
