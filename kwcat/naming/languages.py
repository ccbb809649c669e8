"""The language in which a list is named, and the few words of it that no lexicon gives."""

from collections.abc import Sequence
from typing import NamedTuple

from kwcat.base.arrays import sample_rows
from kwcat.text.language import resolve_language
from kwcat.text.vocabulary import is_english, spelt_words
from kwcat.text.words import UNSPACED


class Wording(NamedTuple):
    general: str = ""  # For a group that adds nothing to the list's seed term.
    mixed: str = ""  # For one of which no name is true.
    more: str = "{} …"  # For one of which a name covers only a part.
    other: str = ""  # For one whose name another group has.
    negations: Sequence[str] = ()  # Without one, the next word would say the opposite.


_NO_WORDS = Wording()
_WORDINGS = {
    "de": Wording("Allgemeines", "Sonstiges", "{} usw.", negations=["ohne"]),
    "en": Wording(
        "general", "miscellaneous", "{} & more", "other {}", "no non not without anti".split()
    ),
    "es": Wording("general", "varios", "{} y más", negations=["sin"]),
    "fr": Wording("général", "divers", "{} etc.", negations=["sans"]),
    "it": Wording("generale", "varie", "{} e altro", negations=["senza"]),
    "ja": Wording("全般", "その他", "{}など"),
    "nl": Wording("algemeen", "overig", "{} en meer", negations=["zonder"]),
    "pl": Wording("ogólne", "inne", "{} itp.", negations=["bez"]),
    "pt": Wording("geral", "diversos", "{} e mais", negations=["sem"]),
    "ru": Wording("общее", "разное", "{} и др.", negations=["без"]),
    "zh": Wording("综合", "其他", "{}等"),
}


def wording(language: str) -> Wording:
    return _WORDINGS.get(language, _NO_WORDS)


def naming_language(texts: Sequence[str], language: str) -> str:
    """For a mixed list, the language of most of its keywords, else English."""
    if language != "mixed":
        return language
    sample = [texts[row][:200] for row in sample_rows(len(texts), 200)]
    foreign = [text for text in sample if not is_in_english(text)]
    found = resolve_language(foreign) if 2 * len(foreign) > len(sample) else "en"
    return "en" if found == "mixed" else found


def is_in_english(text: str) -> bool:
    return not UNSPACED.search(text) and all(map(is_english, spelt_words(text)))
