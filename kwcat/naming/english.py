"""What WordNet tells about English names: kinds of things, parts of speech and plurals."""

from functools import cache, lru_cache
from math import log
from pathlib import Path

from kwcat.text import wordnet
from kwcat.text.phrases import Entry, find_entry
from kwcat.text.wordnet import ADJECTIVE, ADVERB, VERB
from kwcat.text.words import stop_words


@cache
def _table(name: str) -> dict[str, str]:
    """The two columns of a table that `scripts/build_names.py` writes."""
    text = (Path(__file__).parent / f"data/{name}.tsv").read_text("ascii")
    return dict(row.split("\t") for row in text.splitlines())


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
            if name := headings.get(str(kind)):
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


def is_plainly_counted(word: str) -> bool:
    """Whether the plural is safe. Rarer animals are more often brands: "python", "jaguar"."""
    return word in _table("plurals") and (
        wordnet.uses(word) >= 10 or not wordnet.is_a(wordnet.senses(word)[0], "vertebrate")
    )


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
    if noun not in _table("plurals") or not stop_words("en").isdisjoint(words):
        return term
    splits = (f"{text.lower()} ".partition(f"{noun} ") for text in holders)
    as_head = sum(
        stop_words("en").issuperset(rest.split()[:1]) for _, found, rest in splits if found
    )
    is_written = any(plural(noun) in text.lower() for text in holders[:10])
    return plural(term) if is_written or 2 * as_head > len(holders) else term
