"""Telling which language a list is in.

English borrows so freely that a detector takes a list of coffees for Italian. So it is shown only
the keywords with a word that English lacks, and each word once, which mutes repeated brand names.
"""

import heapq
import re
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Sequence

from kwcat.base.errors import KwcatError
from kwcat.text.vocabulary import as_typed, in_lexicon, is_english, languages, spelt_words
from kwcat.text.words import split_words

# The languages that may be named. CLD2 knows more, but its smallest languages attract brand names.
_TABLE = """
am:amharic ar:arabic az:azerbaijani bg:bulgarian bn:bengali ca:catalan cs:czech da:danish de:german
el:greek en:english es:spanish et:estonian fa:persian fi:finnish fr:french gu:gujarati he:hebrew
hi:hindi hr:croatian hu:hungarian hy:armenian id:indonesian is:icelandic it:italian ja:japanese
ka:georgian kk:kazakh km:khmer kn:kannada ko:korean lo:lao lt:lithuanian lv:latvian mk:macedonian
ml:malayalam mn:mongolian mr:marathi ms:malay my:burmese nl:dutch no:norwegian pa:punjabi pl:polish
pt:portuguese ro:romanian ru:russian si:sinhala sk:slovak sl:slovenian sq:albanian sr:serbian
sv:swedish ta:tamil te:telugu th:thai tl:tagalog tr:turkish uk:ukrainian ur:urdu
vi:vietnamese zh:chinese
"""
LANGUAGES = dict(entry.split(":") for entry in _TABLE.split())

_OLD_CODES = {"iw": "he", "zh-Hant": "zh", "nn": "no", "bs": "hr"}

_SAMPLE = 200  # Keywords looked at,
_CHARACTERS = 200  # and how much of each, as they may be documents.
_FOREIGN_SHARE = 0.1  # Fewer foreign keywords gain less from the other model than the rest lose.
_MOST = 2 / 3
_MANY_WORDS = 30  # With fewer, CLD2 finds some small language in any brand names.


def resolve_language(keywords: Sequence[str], language: str = "auto") -> str:
    """The list's language as an ISO 639-1 code, or "mixed". A given one is only checked.

    >>> resolve_language(["sushi", "Nike", "plumber"]), resolve_language([], "pt-BR")
    ('en', 'pt')
    >>> resolve_language(["Bäckerei", "Zahnarzt", "Schlüsseldienst"])
    'de'
    """
    given = str(language).strip().lower()
    if given == "auto":
        return _detect(_sample(keywords))
    codes = {name: code for code, name in LANGUAGES.items()}
    code = codes.get(given, re.split("[-_]", given)[0])
    if code not in LANGUAGES and code != "mixed":
        raise KwcatError(
            f"Unknown language {language!r}. Give auto, mixed (for several languages, or one that "
            f"is not listed here), or the code or English name of one of: {', '.join(LANGUAGES)}."
        )
    return code


def _sample(keywords: Sequence[str]) -> list[list[str]]:
    """The lower-case words of some keywords, chosen by their text and not by their place."""
    texts = {keyword[:_CHARACTERS].lower() for keyword in keywords}
    chosen = heapq.nsmallest(
        _SAMPLE, texts, key=lambda text: (zlib.crc32(text.encode(errors="ignore")), text)
    )
    split = (split_words(unicodedata.normalize("NFKC", text).lower()) for text in chosen)
    sample = ([word for word in words if not re.search(r"\d", word)] for words in split)
    return list(filter(None, sample))


def _is_other_script(word: str) -> bool:
    return word[-1] > "\u036f" and len(word.encode()) > 2  # Not a Greek symbol.


def _is_strange(word: str) -> bool:
    return _is_other_script(word) or not all(map(is_english, spelt_words(word)))


def _detect(sample: list[list[str]]) -> str:
    doubtful = [words for words in sample if any(map(_is_strange, words))]
    if len(doubtful) < max(_FOREIGN_SHARE * len(sample), 1 + (len(sample) > 1)):
        return "en"
    words = list(dict.fromkeys(word for one in doubtful for word in one))
    strange = list(filter(_is_strange, words))
    # Where strange words are everywhere, they speak for the list, whatever brands surround them.
    language = _name(words, strange if 3 * len(doubtful) >= len(sample) else words)
    if language == "en":
        return language

    # A loanword belongs to both languages, and so speaks for neither.
    others = [one for one in sample if 2 * sum(word in words for word in one) < len(one)]
    english = sum(not all(in_lexicon(as_typed(word), language) for word in one) for one in others)
    is_whole = (own := len(sample) - len(others)) >= _MOST * (own + english)
    if is_whole and _is_alone(language, strange):
        return language
    # Two or three strange keywords are mostly names, unless the lexicons have their words.
    return "mixed" if len(doubtful) > 3 or len(set().union(*_held(strange).values())) > 2 else "en"


def _name(words: list[str], telling: list[str]) -> str:
    shares = _shares(words)
    if max(shares.values(), default=0) < _MOST:
        shares = _shares(telling)
    language = max(LANGUAGES, key=lambda code: shares.get(code, 0))
    if language != "en" and shares.get(language, 0) >= _MOST:
        return language

    # A few bare nouns are too little for CLD2.
    held = _held(list(filter(_is_strange, words)))
    if 2 * len(set().union(*held.values())) >= len(telling):
        return max(held, key=lambda code: len(held[code]))

    # Several languages, or one that is not listed.
    english = shares.pop("en", 0)
    is_foreign = len(telling) >= _MANY_WORDS and sum(shares.values()) > english + 1 - _MOST
    return "mixed" if is_foreign or 3 * sum(map(_is_other_script, telling)) > len(telling) else "en"


def _shares(words: list[str]) -> dict[str, float]:
    """By language, how much of the text CLD2 takes for it. It names at most three."""
    import pycld2

    shares: dict[str, float] = defaultdict(float)
    for _, code, percent, _ in pycld2.detect(" ".join(words), isPlainText=True)[2]:
        shares[_OLD_CODES.get(code, code)] += percent / 100
    shares.pop("un", None)
    return shares


def _is_alone(language: str, words: list[str]) -> bool:
    """Whether other lexicons add little. CLD2 names one language for a short text in several."""
    held = _held(words)
    others = set().union(*held.values()) - held.get(language, set())
    return language not in held or len(others) <= max(1, len(held[language]) / 4)


def _held(words: list[str]) -> dict[str, set[str]]:
    typed, codes = list(map(as_typed, words)), (code for code in languages() if code != "en")
    return {code: {word for word in typed if in_lexicon(word, code)} for code in codes}
