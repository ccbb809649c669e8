"""Pairing an acronym with its full form, where a list has both."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from kwcat.text import wordnet
from kwcat.text.spelling import is_common_noun
from kwcat.text.variants import variant_key
from kwcat.text.vocabulary import known_acronyms
from kwcat.text.words import stop_words

_ACRONYM = re.compile(r"(?:[A-Za-z]\.?){2,6}")
_SAME_INITIAL = 1 / 15  # How often two words start alike.
_COINCIDENCE = 0.01


def initials(phrase: str, language: str = "en") -> set[str]:
    """What the phrase may be shortened to.

    >>> sorted(initials("Return on Investment")), initials("body-mass index")
    (['ri', 'roi'], {'bmi'})
    """
    words, small = phrase.lower().replace("-", " ").split(), stop_words(language)
    letters = ("".join([w[0] for w in words]), "".join([w[0] for w in words if w not in small]))
    return {short for short in letters if len(short) > 1 and short not in words}


def may_be_acronym(text: str, language: str = "en") -> bool:
    """Whether it is short and no everyday word: a pet is no positron emission tomography."""
    if not _ACRONYM.fullmatch(text):
        return False
    if language not in ("en", "mixed"):
        return text.isupper()
    word = text.lower()
    is_used = (is_common_noun(word) and wordnet.uses(word)) or any(
        wordnet.uses(word, p) for p in "va"
    )
    return not is_used and word not in stop_words("en")


def full_forms(texts: Sequence[str], language: str) -> dict[str, str]:
    """By acronym among the texts, the one text that it stands for.

    >>> full_forms(["PPC", "pay per click", "cat", "computer aided translation"], "en")
    {'PPC': 'pay per click'}
    """
    acronyms = {t: t.lower().replace(".", "") for t in texts if may_be_acronym(t, language)}
    if not acronyms:
        return {}
    wanted, phrases = set(acronyms.values()), defaultdict(list)
    rivals: Counter[int] = Counter()
    for text in texts:
        for short in initials(text, language):
            rivals[len(short)] += 1
            if short in wanted:
                phrases[short].append(text)

    found = {}
    for acronym, short in acronyms.items():
        fitting = phrases[short]
        known = [text for text in fitting if f"{short} {variant_key(text)}" in known_acronyms()]
        # Initials alone count only in a list too short for them to fit by chance.
        is_chance = rivals[len(short)] * _SAME_INITIAL ** len(short) > _COINCIDENCE
        chosen = known or ([] if is_chance or len(short) < 3 or is_common_noun(short) else fitting)
        if len({text.lower().split()[0] for text in chosen}) == 1:  # Not PT, with two meanings.
            found[acronym] = chosen[0]
    return found
