"""Telling which language a list is in.

WordNet clears the keywords that are plainly English, which settles most lists. The others go to
py3langid, whose model takes longer to load than a small list takes to group.
"""

import heapq
import re
import unicodedata
import zlib
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from kwcat.base.errors import KwcatError
from kwcat.text import wordnet
from kwcat.text.words import stop_words

# The detector chooses among these. It knows more, but its smallest languages attract brand names.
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

_SAMPLE = 200  # Keywords looked at,
_CHARACTERS = 200  # and how much of each, as they may be documents.
_FOREIGN_SHARE = 0.2  # From here on a list is not English.
_LATIN_WORD = re.compile("[a-zß-öø-ɏḀ-ỿ]{3,}")  # Shorter ones are words in every language.
_OTHER_LETTER = re.compile(r"[^\W\d_a-zß-öø-˿Ḁ-ỿ]")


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


def _sample(keywords: Sequence[str]) -> list[str]:
    """Lower-case keywords that have words, chosen by their text and not by their place."""
    texts = {keyword[:_CHARACTERS].lower() for keyword in keywords}
    chosen = heapq.nsmallest(
        _SAMPLE, texts, key=lambda text: (zlib.crc32(text.encode(errors="ignore")), text)
    )
    sample = (unicodedata.normalize("NFKC", text).lower() for text in chosen)
    return [text for text in sample if _LATIN_WORD.search(text) or _is_other_script(text)]


def _is_other_script(text: str) -> bool:
    """Whether the text is not in Latin letters, a brand name or a Greek symbol aside."""
    return 4 * len(_OTHER_LETTER.findall(text)) > sum(map(str.isalpha, text))


def _is_doubtful(text: str) -> bool:
    words = _LATIN_WORD.findall(text)
    unknown = [w for w in words if w not in stop_words("en") and not wordnet.is_known(w)]
    return len("".join(unknown)) > 0.4 * len("".join(words)) or _is_other_script(text)


@cache
def _detector() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    detector = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    detector.set_languages(list(LANGUAGES))
    return detector


def _detect(sample: list[str]) -> str:
    doubtful = [text for text in sample if _is_doubtful(text)]
    # One or two strange words count only where they are most of the list.
    enough = max(_FOREIGN_SHARE * len(sample), min(3, len(sample) // 2 + 1))
    if len(doubtful) < enough:
        return "en"
    most = len(doubtful) > 0.55 * len(sample)
    language, certainty = _detector().classify(" ".join(sample if most else doubtful))
    chances = [dict(_detector().rank(f" {text} ")) | {"en": 0} for text in doubtful]
    # Enough brand names add up to some language too, but taken one by one they do not agree.
    agreement = np.exp(np.mean(np.log([chance[language] + 1e-3 for chance in chances])))
    # Loanwords do agree, so in a list that is half English it takes many of them.
    if certainty > 0.5 and agreement > 0.1 and (most or len(doubtful) >= 10):
        return language if most else "mixed"

    # No one language stands out, but there may be several, or close relatives.
    foreignness = [
        1 if _is_other_script(text) else max(chance.values())
        for text, chance in zip(doubtful, chances, strict=True)
    ]
    some_surely = sum(value > 0.8 for value in foreignness) >= enough
    many_probably = len(doubtful) >= 20 and np.mean(foreignness) > 0.42
    if not (some_surely or many_probably):
        return "en"
    return language if most and agreement > 0.25 else "mixed"
