"""Words of any language, and which of them carry no meaning."""

import re
import unicodedata
from functools import cache

from kwcat.text import wordnet

# Thai, Lao, Myanmar, Khmer, kana and Chinese characters.
UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uff66-\uff9f]"
)
_ASCII_WORD = re.compile(r"[a-z0-9]+(?:['.&-][a-z0-9]+)*[+#]*", re.IGNORECASE)

# The published English lists hold good names such as "home", "computer" and "interest".
_ENGLISH = """
a about above after again against all already also am an and another any anyone anything are aren't
around as at be because been before being below best between both but by can can't cannot could
couldn't did didn't do does doesn't doing don't during each either else etc even ever every few for
from get gets getting got had has hasn't have haven't having he her here hers him his how however i
i'd i'll i'm i've if in into is isn't it it's its just many may me might more most much must my
myself near neither no nor not now of off on once only onto or other others our ours out over own
per please same shall she should since so some someone something still such than that that's the
their theirs them then there there's these they this those though through to too under until up upon
us versus very via vs was wasn't we were what what's when where whether which while who whom whose
why will with within without won't would yet you you're your yours
"""
_MIXED = ("de", "es", "fr", "it", "ja", "nl", "pt", "ru", "zh")


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where each word starts and ends. ICU's dictionaries split the unspaced scripts."""
    if text.isascii():
        return [match.span() for match in _ASCII_WORD.finditer(text)]
    from icu4py.breakers import WordBreaker

    spans: list[tuple[int, int]] = []
    start = 0
    for piece in WordBreaker(text.encode(errors="replace").decode(), "und"):  # No lone surrogates.
        end = start + len(piece)
        if any(map(str.isalnum, piece)):
            joined = spans and text[spans[-1][1] : start] in ("-", "&")
            spans.append((spans.pop()[0] if joined else start, end))
        elif piece in "+#" and spans and spans[-1][1] == start:
            spans.append((spans.pop()[0], end))
        start = end
    return spans


def split_words(text: str) -> list[str]:
    """The words of a text as they are spelled.

    >>> split_words("C++ or node.js?"), split_words("周末学习做寿司")
    (['C++', 'or', 'node.js'], ['周末', '学习', '做', '寿司'])
    """
    return [text[start:end] for start, end in word_spans(text)]


def plain_words(text: str) -> list[str]:
    """The words as WordNet spells them: in lower case, without accents, and parted at hyphens."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.replace("’", "'"))
        text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return split_words(text.lower().replace("-", " ").replace("&", " ").replace("_", " "))


@cache
def stop_words(language: str) -> frozenset[str]:
    """The lower-case words that say little in a language, given as an ISO code or "mixed"."""
    if language == "en":
        return frozenset(_ENGLISH.split())
    from stopwordsiso import stopwords

    if language == "mixed":
        foreign = (word for word in stopwords(_MIXED) if len(word) < 3 or not wordnet.uses(word))
        return stop_words("en").union(foreign)
    return frozenset(stopwords(language))
