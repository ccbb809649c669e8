"""What WordNet tells about English names: kinds of things, parts of speech and plurals."""

import re
from functools import cache, lru_cache
from math import log
from pathlib import Path

from kwcat.text import wordnet
from kwcat.text.phrases import Entry, find_entry
from kwcat.text.wordnet import ADJECTIVE, ADVERB, VERB
from kwcat.text.words import stop_words

_PLURALS = {
    r"\bperson$": "people",
    "child$": "children",
    "(?<!hu)(?<!ger)(?<!ro)(?<!sha)man$": "men",
    "(?<=[^aeiou])y$": "ies",
    "(?<=kni|.wi)fe$|(?<=.el|.ol|.al|lea|loa|hie)f$": "ves",
    "(?:(?<=[sxz])|(?<=[cs]h))(?<!arch)$": "es",
    "$": "s",
}


@lru_cache(2**12)
def plural(noun: str) -> str:
    """
    >>> [plural(noun) for noun in ("tool", "bakery", "kitchen knife", "box", "craftsman")]
    ['tools', 'bakeries', 'kitchen knives', 'boxes', 'craftsmen']
    """
    head, of, rest = noun.partition(" of ")
    pattern = next(pattern for pattern in _PLURALS if re.search(pattern, head))
    return re.sub(pattern, _PLURALS[pattern], head) + of + rest


@lru_cache(2**16)
def singular(word: str) -> str:
    forms = wordnet.base_forms(word) or (word.removesuffix("s"),)
    base = next((form for form in forms if form != word), word)
    return base if len(base) > 2 and not word.endswith("ss") else word


def root(word: str) -> str:
    """The singular, or the verb behind a word such as "hiking" or "hikers"."""
    word = singular(word)
    doing = word[:-2] + "ing" if word.endswith("er") else word
    verbs = wordnet.base_forms(doing, VERB) if doing.endswith("ing") and len(word) > 4 else ()
    return verbs[0] if verbs else word


def _read(name: str) -> list[str]:
    """The lines of a table that `scripts/build_names.py` writes."""
    return (Path(__file__).parent / "data" / name).read_text("ascii").splitlines()


@cache
def _headings() -> dict[int, str]:
    rows = (row.split("\t") for row in _read("kinds.tsv"))
    return {int(sense): name for sense, name in rows}


@cache
def _counted_nouns() -> frozenset[str]:
    """Nouns for things that are counted, and so stand in the plural as a heading."""
    return frozenset(_read("counted.txt"))


@lru_cache(2**14)
def find_kinds(noun: str) -> dict[str, tuple[float, float]]:
    """What the noun may be a kind of: by name, how likely and how specific that is, up to 1.

    >>> {"fruit", "trees"} <= find_kinds("pear").keys(), "entity" in find_kinds("pear")
    (True, False)
    """
    headings, sizes = _headings(), wordnet.column("sizes")
    uses = wordnet.sense_uses(noun)
    odds = {sense: (count + 1) / rank**0.5 for rank, (sense, count) in enumerate(uses.items(), 1)}
    kinds: dict[str, tuple[float, float]] = {}
    for sense in odds:
        # A rare sense counts nearly as much as a common one: the group decides which is meant.
        belief = (odds[sense] / max(odds.values())) ** 0.15
        for kind in sorted(filter(headings.__contains__, wordnet.ancestors(sense))):
            evidence = belief, 1 - log(sizes[kind]) / log(sizes[0])
            kinds[headings[kind]] = max(evidence, kinds.get(headings[kind], evidence))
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


def is_plainly_counted(word: str) -> bool:
    """Whether the plural is safe. Rarer animals are more often brands: "python", "jaguar"."""
    if word not in _counted_nouns():
        return False
    is_animal = wordnet.senses("vertebrate")[0] in wordnet.ancestors(wordnet.senses(word)[0])
    return not is_animal or wordnet.uses(word) >= 10


def head_entry(text: str) -> Entry:
    """The noun that a short keyword is about. Longer texts are seldom about their last noun."""
    return find_entry(text if text.count(" ") < 4 and len(text) < 80 else "")


def as_heading(term: str, holders: list[str]) -> str:
    """In lower case but for acronyms and the like, and plural if the holders are such things.

    >>> as_heading("SEO Tool", ["free seo tool"]), as_heading("python", ["python jobs"])
    ('SEO tools', 'python')
    """
    if term.isupper() and any(" " in text and text.isupper() for text in (term, *holders)):
        term = term.lower()  # The list is in capitals, so they mark no acronym.
    words = [w.lower() if w.istitle() or (w.isupper() and len(w) > 4) else w for w in term.split()]
    term, noun = " ".join(words), words[-1]
    if noun not in _counted_nouns() or not stop_words("en").isdisjoint(words):
        return term
    splits = (f"{text.lower()} ".partition(f"{noun} ") for text in holders)
    as_head = sum(
        stop_words("en").issuperset(rest.split()[:1]) for _, found, rest in splits if found
    )
    is_written = any(plural(noun) in text.lower() for text in holders[:10])
    return plural(term) if is_written or 2 * as_head > len(holders) else term
