"""What WordNet tells about English names: kinds of things, parts of speech and plurals."""

import re
from bisect import bisect_left
from functools import cache, lru_cache
from math import log
from pathlib import Path

from kwcat.text import wordnet
from kwcat.text.morphology import singular, stem
from kwcat.text.phrases import Entry, find_entry
from kwcat.text.wordnet import ADJECTIVE, ADVERB, NOUN, VERB
from kwcat.text.words import stop_words

_ONE = re.compile(r"\b(?:the|my|your|of|in|what) $")  # Before a noun that means just one.
_SUFFIX = re.compile(r"(?<=\w{4})(?:at(?:ion|or|e)|ion|ment|or|e)$|(?<=\d)(?:st|nd|rd|th)$")


@cache
def _table(name: str) -> dict[str, str]:
    """The two columns of a table that `scripts/build_names.py` writes."""
    text = (Path(__file__).parent / f"data/{name}.tsv").read_text("ascii")
    cells = text.replace("\t", "\n").splitlines()
    return dict(zip(cells[::2], cells[1::2], strict=True))


def plural(term: str) -> str:
    """The term in the plural if it ends in a noun for things that are counted.

    >>> [plural(term) for term in ("bakery", "kitchen knife", "computer mouse", "furniture")]
    ['bakeries', 'kitchen knives', 'computer mice', 'furniture']
    """
    start, space, noun = term.rpartition(" ")
    return start + space + _table("plurals").get(noun, noun)


@lru_cache(2**14)
def find_kinds(noun: str) -> dict[str, tuple[float, float]]:
    """What the noun may be a kind of: by name, how likely and how specific that is, up to 1.

    >>> {"fruit", "trees"} <= find_kinds("pear").keys(), "entity" in find_kinds("pear")
    (True, False)
    """
    headings, sizes = _table("kinds"), wordnet.column("sizes")
    uses = wordnet.sense_uses(noun)
    odds = {sense: (count + 1) / rank**0.5 for rank, (sense, count) in enumerate(uses.items(), 1)}
    kinds: dict[str, tuple[float, float]] = {}
    for sense in odds:
        # A rare sense counts nearly as much as a common one: the group decides which is meant.
        belief = (odds[sense] / max(odds.values())) ** 0.15
        for kind in sorted(wordnet.ancestors(sense)):
            # Nobody calls Texas or Boston a district.
            if (name := headings.get(str(kind))) and not (name == "districts" and is_name(noun)):
                evidence = belief, 1 - log(sizes[kind]) / log(sizes[0])
                kinds[name] = max(evidence, kinds.get(name, evidence))
    return kinds


@lru_cache(2**16)
def unlike_a_noun(word: str) -> float:
    """From 0 for a noun or an unknown word to 1 for a word such as "cheap" or "quickly"."""
    if word.endswith("'s"):
        return 1
    if word.endswith("ing") or not wordnet.is_known(word):
        return 0
    as_noun = wordnet.uses(word) + 2 * bool(wordnet.base_forms(word))
    as_modifier = wordnet.uses(word, ADJECTIVE) + wordnet.uses(word, ADVERB)
    # Most verbs are fair nouns too ("drink", "repair").
    return 1 - as_noun / (as_noun + as_modifier + wordnet.uses(word, VERB) / 10 + 0.01)


@lru_cache(2**16)
def is_verb(word: str, has_subject: bool) -> bool:
    """Whether the word is a verb: right after "to" or "you", or else some way after "does"."""
    if word in stop_words("en") - {"get"} or word not in wordnet.base_forms(word, VERB):
        return False
    as_verb, as_noun = wordnet.uses(word, VERB), wordnet.uses(word)
    if has_subject:
        return 4 * as_verb >= as_noun
    return as_verb > 2 * (as_noun + wordnet.uses(word, ADJECTIVE))


def root(word: str) -> str:
    """What a word has in common with those derived from it.

    >>> {root(word) for word in ("expire", "expired", "expiration")}
    {'expir'}
    """
    verbs = wordnet.base_forms(word, VERB) if word.endswith("ed") and word[4:] else ()
    if word.endswith("ation") and len(word) < 9:  # Too short to lose its suffix: "citation".
        verbs = wordnet.base_forms(word[:-5] + "e", VERB)
    return _SUFFIX.sub("", verbs[-1] if verbs else stem(word, "en"))


def gerund(verb: str) -> str:
    """The form in -ing.

    >>> [gerund(verb) for verb in ("get", "store", "see", "pay")]
    ['getting', 'storing', 'seeing', 'paying']
    """
    forms = (f"{verb}{verb[-1]}ing", re.sub("(?<=[^eoy])e$", "", verb) + "ing")
    return next((form for form in forms if verb in wordnet.base_forms(form, VERB)), verb + "ing")


@lru_cache(2**16)
def is_adjective(word: str) -> bool:
    return wordnet.uses(word, ADJECTIVE) > wordnet.uses(word)


def is_plural(noun: str) -> bool:
    return singular(noun) != noun


def is_name(words: str) -> bool:
    """Whether WordNet knows the words above all as a name: "San Diego", "Texas"."""
    entries, entry = wordnet.words(NOUN), words.replace(" ", "_")
    place = bisect_left(entries, entry)  # Far quicker than to ask for the senses of every pair.
    return entries[place : place + 1] == [entry] and any(
        synonym.lower() == words.replace("_", " ") and synonym.istitle()
        for sense in wordnet.senses(words)[:1]
        for synonym in wordnet.synonyms(sense)
    )


def head_entry(text: str) -> Entry:
    """The noun that a short keyword is about. Longer texts are seldom about their last noun."""
    return find_entry(text if text.count(" ") < 4 and len(text) < 80 else "")


def _is_counted(noun: str) -> bool:
    """Whether the plural is safe. "Paint" may be a verb, and a rare animal a brand: "python"."""
    uses = wordnet.uses(noun)
    is_brand = uses < 10 and wordnet.is_a(wordnet.senses(noun)[0], "vertebrate")
    return not is_brand and uses >= 2 * wordnet.uses(noun, VERB)


def as_heading(term: str, holders: list[str], is_head: bool = False) -> str:
    """In lower case but for acronyms and the like, and plural if the holders are such things.

    With `is_head`, a single noun is plural even where it only modifies others.

    >>> as_heading("SEO Tool", ["free seo tool"]), as_heading("python", ["python jobs"])
    ('SEO tools', 'python')
    """
    if term.isupper() and any(" " in text and text.isupper() for text in (term, *holders)):
        term = term.lower()  # The list is in capitals, so they mark no acronym.
    words = [
        w.lower() if w.removesuffix("'s").istitle() or (w.isupper() and len(w) > 4) else w
        for w in term.split()
    ]
    term, noun = " ".join(words), words[-1]
    if noun not in _table("plurals") or not stop_words("en").isdisjoint(words):
        return term
    are_keywords = len(holders) > 1 and sum(map(len, holders)) < 35 * len(holders)  # No sentences.
    if is_head and len(words) == 1 and are_keywords and _is_counted(noun):
        return plural(term)
    splits = (f"{text.lower()} ".partition(f"{noun} ") for text in holders)
    as_head = sum(
        stop_words("en").issuperset(rest.split()[:1]) and not _ONE.search(start)
        for start, found, rest in splits
        if found
    )
    is_written = any(plural(noun) in text.lower() for text in holders[:10])
    return plural(term) if is_written or 2 * as_head > len(holders) else term
