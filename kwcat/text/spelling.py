"""The differences of plural and accent that leave a word's meaning alone.

A wrong merge forces two things into one category, while a missed one costs little: the two
spellings are embedded side by side anyway. So where in doubt, these rules keep the difference.
A word that stands `alone` has no other words to show which of two it is, and so keeps more.
"""

import re
import unicodedata

from kwcat.text import wordnet
from kwcat.text.wordnet import ADJECTIVE, ADVERB, VERB
from kwcat.text.words import stop_words

# By language: what must come before an ending (dots set a least length), the ending, and what
# replaces it. The first match wins. The result need not be a word, as long as singular and plural
# arrive at the same one. English uses its rules only for words that WordNet lacks.
_PLURALS = {
    "en": [
        ("...", "ies?", "y"),
        ("..[cs]h|..ss|...x", "es", ""),
        ("(?=.*[aeiouy])...[^isu]", "s", ""),
    ],
    "de": [
        (".....", "en?", ""),
        ("...e|...e[lr]", "n", ""),
        ("...[aoyk]|..el|..op|..rt", "s", ""),
    ],
    "es": [(".[aeiou]", "ces", "z"), (".[aeiou][dlnr]", "es", ""), ("..[aeoáé]", "s", "")],
    "fr": [("..[^e]", "aux", "al"), (".[ae]u", "x", ""), ("(?!cour|fond)...[^s]", "s", "")],
    "it": [
        ("..[ae]nt|...or|..ion|..ier", "[ei]", "e"),
        ("....[cg]", "he", "a"),
        ("....[cg]", "hi", "o"),
        (".....", "e", "a"),
        (".....", "io?", "o"),
    ],
    "nl": [("...[^aeiou]", "ens?", ""), ("...e|..e[lr]", "s", ""), ("..[aiouy]", "'s", "")],
    "pt": [
        (".", "ões|ães", "ão"),
        ("..[ae]", "is", "l"),
        ("..", "éis", "el"),
        ("..", "ns", "m"),
        (".[aeou][rz]", "es", ""),
        ("..[aeoáé]", "s", ""),
    ],
    "tr": [("...", "l[ae]r", "")],
}
_MODIFIERS = (ADJECTIVE, ADVERB)
_CONCRETE = "physical entity"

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


def singular(word: str, language: str, alone: bool) -> str:
    """What a lower-case word has in common with its plural, unless that means something else.

    >>> [singular(word, "en", True) for word in ("geese", "shoes", "vlogs", "glasses", "aids")]
    ['goose', 'shoe', 'vlog', 'glasses', 'aids']
    """
    if language in ("en", "mixed"):
        language = "en"
        if word in stop_words("en") or word.endswith(("a", "ss")):  # Media are not a medium.
            return word
        if forms := wordnet.base_forms(word):
            return _base_form(word, forms, alone)
        if word.endswith("s") and any(word in wordnet.base_forms(word, p) for p in _MODIFIERS):
            return word
        if not word.endswith(("s", "ie")):
            return word
    for before, ending, replacement in _PLURALS.get(language, ()):
        if found := re.search(f"(?:{before})({ending})$", word):
            return word[: found.start(1)] + replacement
    return word


def _base_form(word: str, forms: tuple[str, ...], alone: bool) -> str:
    # Two letters and an s are mostly an abbreviation (ios), unless the two are in common use (tvs).
    bases = [f for f in forms if f != word and (len(f) > 2 or (len(f) == 2 and wordnet.uses(f)))]
    if not bases:
        return word
    base = bases[0] if len(bases) == 1 else max(bases, key=wordnet.uses)
    return word if word in forms and _has_own_meaning(word, base, alone) else base


def _has_own_meaning(plural: str, base: str, alone: bool) -> bool:
    """Whether a plural that WordNet lists by itself is likely to be meant in that sense."""
    for sense, uses in wordnet.sense_uses(plural).items():
        if sense in wordnet.senses(base) or _is_a(sense, "person"):  # Parks are seldom Rosa Parks.
            continue
        if _is_name(plural, sense) or (uses and _is_a(sense, "artifact")):  # AIDS, glasses.
            return True
        figurative = _is_a(wordnet.senses(base)[0], _CONCRETE) and not _is_a(sense, _CONCRETE)
        marginal = not uses and wordnet.uses(base) >= 20
        if alone and not figurative and not marginal:  # Blues, but not "in my shoes".
            return True
    return False


def _is_a(sense: int, kind: str) -> bool:
    return wordnet.senses(kind)[0] in wordnet.ancestors(sense)


def _is_name(word: str, sense: int) -> bool:
    return word not in wordnet.synonyms(sense)  # Then WordNet has it with capitals.


def _is_common_noun(word: str) -> bool:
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
    if language == "en" and _is_common_noun(bare):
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
