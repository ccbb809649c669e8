"""The differences of plural and accent that leave a word's meaning alone.

A wrong merge forces two things into one category, while a missed one costs little: the two
spellings are embedded side by side anyway. So where in doubt, these rules keep the difference.
A word that stands `alone` has no other words to show which of two it is, and so keeps more.
"""

import re
import unicodedata
from functools import partial

from kwcat.text import wordnet
from kwcat.text.morphology import singular
from kwcat.text.wordnet import VERB
from kwcat.text.words import stop_words

_is_concrete = partial(wordnet.is_a, kind="physical entity")
# Marked letters that the language's keyboards and readers treat as letters of their own.
_OWN_LETTERS = {
    **dict.fromkeys(["en", "es", "ca", "tl"], "ñ"),
    **dict.fromkeys(["da", "et", "fi", "is", "no", "sv"], "åäöõü"),
    "mixed": "ñåäöü",
}
# Languages in which an accent mostly shows stress, so that only the last letter's tells words
# apart. In the others any mark of a short word may.
_STRESS_ACCENTS = frozenset(["ca", "el", "es", "fr", "it", "nl", "pt"])
_ACCENT = re.compile("(?<=[a-zα-ω])[\u0300-\u036f]+")  # Not й, nor が.
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_PLAIN_LETTERS = str.maketrans({"ł": "l", "đ": "d", "ı": "i"})


def without_plural(word: str, language: str, alone: bool) -> str:
    """The singular of a lower-case word, unless that means something else.

    >>> [without_plural(word, "en", True) for word in ("geese", "vlogs", "glasses", "aids")]
    ['goose', 'vlog', 'glasses', 'aids']
    """
    base = singular(word, language)
    if base == word:
        return base
    if word in stop_words("en") or word.endswith("a"):  # Media are not a medium.
        return word
    is_entry = word in wordnet.base_forms(word)
    return word if is_entry and _has_own_meaning(word, base, alone) else base


def _has_own_meaning(plural: str, base: str, alone: bool) -> bool:
    """Whether a plural that WordNet lists by itself is likely to be meant in that sense."""
    for sense, uses in wordnet.sense_uses(plural).items():
        if sense in wordnet.senses(base) or wordnet.is_a(sense, "person"):
            continue  # Parks are seldom Rosa Parks.
        if _is_name(plural, sense) or (uses and wordnet.is_a(sense, "artifact")):  # AIDS, glasses.
            return True
        figurative = _is_concrete(wordnet.senses(base)[0]) and not _is_concrete(sense)
        marginal = not uses and wordnet.uses(base) >= 20
        if alone and not figurative and not marginal:  # Blues, but not "in my shoes".
            return True
    return False


def _is_name(word: str, sense: int) -> bool:
    return word not in wordnet.synonyms(sense)  # Then WordNet has it with capitals.


def is_common_noun(word: str) -> bool:
    forms = wordnet.base_forms(word)
    return any(not _is_name(form, sense) for form in forms for sense in wordnet.senses(form))


def unaccented(word: str, language: str, alone: bool) -> str:
    """A lower-case word without the accents that people leave out when typing.

    >>> [unaccented(word, "en", True) for word in ("café", "jalapeño", "año", "rosé")]
    ['cafe', 'jalapeno', 'año', 'rosé']
    """
    if word.isascii() or language == "vi":  # Its marks are tones.
        return word
    word = word.replace("œ", "oe").replace("ё", "е")
    if language == "de":
        word = word.translate(_UMLAUTS)
    bare = _strip_accents(word)
    if alone and _accent_may_matter(word, bare, language):
        return word
    if language == "en" and is_common_noun(bare):
        return bare
    own = _OWN_LETTERS.get(language, "")
    return "".join(letter if letter in own else _strip_accents(letter) for letter in word)


def _strip_accents(text: str) -> str:
    letters = unicodedata.normalize("NFD", text.translate(_PLAIN_LETTERS))
    return unicodedata.normalize("NFC", _ACCENT.sub("", letters))


def _accent_may_matter(word: str, bare: str, language: str) -> bool:
    if word.endswith("é"):
        if wordnet.uses(bare, VERB) > 1:  # Rosé, exposé.
            return True
        if wordnet.uses(bare) > 1:  # Café is written cafe in any language.
            return False
    if language == "en":
        return False
    if language in _STRESS_ACCENTS:
        return len(word) <= 3 or (len(word) <= 6 and word[-1] != bare[-1])
    return len(word) <= 5
