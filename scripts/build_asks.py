"""Build the table of synonyms, opposites and places: python scripts/build_asks.py

Needs the extra `counts` and `python -m nltk.downloader wordnet`. Places also come from `lexicon/`,
and opposites from `scripts/opposites.txt`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from nltk.corpus import wordnet

from kwcat.text.asks import MAX_WORDS, TABLE, forms
from kwcat.text.vocabulary import commonness
from kwcat.text.words import stop_words

ROOT = Path(__file__).parent.parent
PLACE_TOPICS = ("countries", "cities", "states and regions", "continents")
PLACE_KINDS = ("administrative_district.n.01", "geographical_area.n.01", "island.n.01")
# Synonyms in a search, though one of each pair has other senses too.
SEARCHED_ALIKE = """
cheap/inexpensive buy/purchase fix/repair car/automobile photo/picture movie/film lawyer/attorney
doctor/physician kid/child sofa/couch big/large fast/quick start/begin delete/remove price/cost
shop/store house/home error/fault guide/tutorial tips/advice trash/garbage gift/present taxi/cab
bike/bicycle fridge/refrigerator
"""
USUAL = 0.75  # The share of a word's uses that its usual sense has.


def entry(text: str, language: str = "en") -> str:
    return " ".join(forms(text.replace("_", " "), language))


def usual_sense(word: str) -> Any:
    """The one sense that a word nearly always has, if there is one."""
    uses = {lemma.synset(): lemma.count() + 0.1 for lemma in wordnet.lemmas(word)}
    best = max(uses, key=uses.__getitem__)
    return best if uses[best] >= USUAL * sum(uses.values()) else None


def synonyms() -> dict[str, str]:
    """By everyday word or term of the lexicon, the commonest one with the same usual sense."""
    terms = set(re.split(r"[:,] |\n", (ROOT / "lexicon/en.txt").read_text("utf-8")))
    by_sense = defaultdict(list)
    for word in sorted(wordnet.all_lemma_names()):
        text = word.replace("_", " ")
        is_everyday = commonness(text) or (text in terms and text.count(" ") < MAX_WORDS)
        if is_everyday and entry(text) == text and text not in stop_words("en"):
            by_sense[usual_sense(word)].append(text)
    by_sense.pop(None)
    found = {word: max(words, key=commonness) for words in by_sense.values() for word in words}
    for word, meant in (pair.split("/") for pair in SEARCHED_ALIKE.split()):
        old, new = found.get(meant, meant), found.get(word, word)
        found = {own: new if same == old else same for own, same in found.items()} | {meant: new}
    return found


def wordnet_opposites() -> Iterator[tuple[str, str]]:
    """Antonyms, and compounds that are another thing when turned round: chocolate milk."""
    for sense in wordnet.all_synsets():
        for lemma in sense.lemmas():
            for other in lemma.antonyms():
                if commonness(lemma.name()) and commonness(other.name()):
                    yield lemma.name(), other.name()
    for word in wordnet.all_lemma_names("n"):
        if len(parts := word.split("_")) == 2:
            for turned in ("_".join(parts[::-1]), "".join(parts[::-1])):
                senses = set(wordnet.synsets(turned, "n"))
                if senses and senses.isdisjoint(wordnet.synsets(word)):
                    yield word, " ".join(parts[::-1])


def opposites() -> dict[str, dict[str, list[str]]]:
    pairs = defaultdict(list, en=list(wordnet_opposites()))
    for line in (ROOT / "scripts/opposites.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            language, listed = line.split(": ")
            for pair in listed.split(", "):
                pairs[language] += product(*map(str.split, pair.split("/")))
    found: dict[str, dict[str, list[str]]] = {}
    for language, own in pairs.items():
        entries = {(entry(one, language), entry(other, language)) for one, other in own}
        for one, other in sorted(entries | {pair[::-1] for pair in entries}):
            if one != other:
                found.setdefault(language, {}).setdefault(one, []).append(other)
    return found


def places(language: str) -> dict[str, str]:
    """By name of a place, its first name in WordNet, so that TX is Texas."""
    found = {}
    if (path := ROOT / f"lexicon/{language}.txt").exists():
        for line in path.read_text("utf-8").splitlines():
            if line.partition(":")[0].split(" = ")[0].split(" [")[0] in PLACE_TOPICS:
                names = (entry(name, language) for name in line.partition(":")[2].split(","))
                found |= {name: name for name in names}
    kinds = set(map(wordnet.synset, PLACE_KINDS))
    for word in wordnet.all_lemma_names("n") if language == "en" else ():
        sense = wordnet.synsets(word)[0]
        is_place = sense.instance_hypernyms() and kinds & set().union(*sense.hypernym_paths())
        is_also_a_word = any(lemma.name().islower() for lemma in wordnet.lemmas(word))
        if is_place and (entry(word) in found or not is_also_a_word):
            found[entry(word)] = entry(sense.lemma_names()[0])
    found["nyc"] = "new york"
    return {
        name: place
        for name, place in found.items()
        if name not in stop_words(language) and len(name.split()) <= MAX_WORDS
    }


def main() -> None:
    """Other languages borrow English words and know the same places, but have no synonyms here."""
    against, same = opposites(), synonyms()
    named = {language: places(language) for language in against}
    tables = {}
    for name in (*against, "mixed"):
        rows: dict[str, list[str]] = defaultdict(lambda: ["", "", ""])
        for word, meant in same.items() if name == "en" else ():
            if word != meant:
                rows[word][0] = meant
        for language in against if name == "mixed" else dict.fromkeys(["en", name]):
            idle = stop_words(name) if language != name else frozenset()
            for word in named[language].keys() - idle:
                rows[word][1] = rows[word][1] or named[language][word]
            for word in against[language].keys() - idle:
                rows[word][2] = ",".join(filter(None, [rows[word][2], *against[language][word]]))
        lines = sorted("\t".join([word, *row]) for word, row in rows.items())
        tables[name] = np.frombuffer("\n".join(lines).encode(), np.uint8)
    np.savez_compressed(TABLE, **tables)  # type: ignore[arg-type]


if __name__ == "__main__":
    main()
