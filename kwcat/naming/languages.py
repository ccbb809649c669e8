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
    negations: Sequence[str] = ()  # Without one, the next word would say the opposite.
    idle: Sequence[str] = ()  # Words of searches that are no stop words, but name nothing.
    other: str = ""  # For a group whose name another has.


_NO_WORDS = Wording()
_WORDINGS = {
    "de": Wording("Allgemeines", "Sonstiges", "{} usw.", ["ohne"], ["machen", "nähe"]),
    "en": Wording(
        "general",
        "miscellaneous",
        "{} & more",
        "no non not without anti".split(),
        "better cheaper good great need needs people thing things want".split(),
        "other {}",
    ),
    "es": Wording("general", "varios", "{} y más", ["sin"], ["hacer", "cerca"]),
    "fr": Wording("général", "divers", "{} etc.", ["sans"], ["faire", "autour"]),
    "it": Wording("generale", "varie", "{} e altro", ["senza"], ["fare", "vicino"]),
    "ja": Wording("全般", "その他", "{}など"),
    "nl": Wording("algemeen", "overig", "{} en meer", ["zonder"], ["maken", "buurt"]),
    "pl": Wording("ogólne", "inne", "{} itp.", ["bez"], ["zrobić", "pobliżu"]),
    "pt": Wording("geral", "diversos", "{} e mais", ["sem"], ["fazer", "perto"]),
    "ru": Wording("общее", "разное", "{} и др.", ["без"], ["сделать", "рядом"]),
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
