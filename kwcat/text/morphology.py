"""Singulars and stems: what the forms of a word have in common."""

import re
from functools import lru_cache

from kwcat.text import wordnet
from kwcat.text.wordnet import ADJECTIVE, ADVERB, VERB

# For English words that WordNet lacks: what must come before an ending (dots set a least length),
# the ending, and what replaces it. The first match wins. The result need not be a word, as long as
# singular and plural arrive at the same one.
_PLURALS = [
    ("...", "ies?", "y"),
    ("..[cs]h|..ss|...x", "es", ""),
    ("(?=.*[aeiouy])...[^isu]", "s", ""),
]
_MODIFIERS = (ADJECTIVE, ADVERB)
# Enough of the endings of European languages to tell that two forms are one word.
_ENDING = re.compile(r"(?<=\w{4})(?:[aeiouy]?[sn]|[aeiouy]|[аеиоуыэюяьй]{1,2}[вмх]?|[ая]ми)$")


@lru_cache(2**16)
def singular(word: str, language: str = "en") -> str:
    """What a lower-case English word has in common with its plural.

    Other languages keep their words, as endings alone mislead: Schale is no plural of Schal.
    """
    if language not in ("en", "mixed"):
        return word
    if (forms := wordnet.base_forms(word)) and not word.endswith("ss"):
        # Two letters and an s are an abbreviation (ios), unless the two are common (tvs).
        bases = [f for f in forms if f != word and (f[2:] or (f[1:] and wordnet.uses(f)))]
        return max(bases, key=wordnet.uses) if len(bases) > 1 else next(iter(bases), word)
    if language == "mixed" or not word.endswith(("s", "ie")):
        return word
    if word[-1] == "s" and any(word in wordnet.base_forms(word, p) for p in _MODIFIERS):
        return word
    for before, ending, replacement in _PLURALS:
        if found := re.search(f"(?:{before})({ending})$", word):
            return word[: found.start(1)] + replacement
    return word


@lru_cache(2**17)
def stem(word: str, language: str) -> str:
    """What more distant forms share too. In English that may be the verb behind a noun.

    >>> {stem(word, "en") for word in ("paint", "Painters", "painting")}, stem("собаки", "ru")
    ({'paint'}, 'собак')
    """
    if language != "en":
        return _ENDING.sub("", word.lower())
    word = singular(word.lower())
    doing = word[:-2] + "ing" if word.endswith("er") else word
    verbs = wordnet.base_forms(doing, VERB) if doing.endswith("ing") and len(word) > 4 else ()
    return verbs[0] if verbs else word
