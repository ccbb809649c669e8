"""What a keyword asks for, as far as its words tell. `scripts/build_asks.py` writes the table."""

import re
import unicodedata
from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kwcat.text.spelling import without_plural
from kwcat.text.variants import variant_key
from kwcat.text.vocabulary import as_typed
from kwcat.text.words import UNSPACED, plain_words, split_words, stop_words

TABLE = Path(__file__).parent / "data/asks.npz"
MAX_WORDS = 3  # In an entry of the table.

_NEGATIONS = frozenset(
    """no non not never without cannot can't don't doesn't isn't won't ohne nicht kein keine sans
    pas sin senza sem nao zonder niet geen bez nie без не なし ない 不 无 没有""".split()
)
# Stop words that change what is asked, as in IT jobs and US news.
_TELLING = frozenset("above after against before below her his it off out over under up us".split())
_ALSO_NOUNS = ("can", "may", "will")
_COUNTS = "two three four five six seven eight nine ten eleven twelve".split()
_MODEL = re.compile(r"[b-z]|ii|iii|iv|pro|max|plus|mini|ultra|lite|x[lrs]")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_SHORT = 4  # Published lists of stop words hold longer ones that mean much.


class Ask(NamedTuple):
    """Sorted tuples stand for sets, as a long list's sets keep the garbage collector busy."""

    words: tuple[str, ...]  # But for stop words and places. One stands for plurals and synonyms.
    setting: tuple[str, ...]  # Its places in order, and whether it says "not".
    numbers: tuple[str, ...]  # With the marks of models and sizes: vitamin C, Pro.
    sides: tuple[str, ...]  # What it says that has an opposite.


class _Entry(NamedTuple):
    synonym: str = ""
    place: str = ""
    opposites: str = ""
    goes_on: bool = False  # Whether a longer entry starts with it.


class _Word(NamedTuple):
    form: str
    meant: str  # Blank for a stop word.
    numbers: list[str]
    is_negation: bool
    entry: _Entry
    is_plain: bool  # Whether `meant` is all that it tells.


def read_ask(keyword: str, language: str) -> Ask:
    """Keywords that agree in all but their `sides` differ only in wording.

    >>> read_ask("Best lawyers in NYC", "en")[:2] == read_ask("new york attorney", "en")[:2]
    True
    """
    words = [word for piece in keyword.split() for word in _read_piece(piece, language)]
    if len(words) == 1 and as_typed(keyword) != keyword.casefold():  # Küchen are no Kuchen.
        return Ask((variant_key(keyword, language),), (), (), ())
    meant = [word.meant for word in words]
    if len(words) == 2 and (words[0].form in _ALSO_NOUNS or words[1].form == "a"):
        meant = [word.form for word in words]  # Will writing, vitamin A.
    setting: list[str] = []
    numbers: list[str] = []
    sides: list[str] = []
    end = 0
    for start, word in enumerate(words):
        if word.is_plain or start < end:
            continue
        phrase, entry = _longest_entry(words[start : start + MAX_WORDS], language)
        end = start + phrase.count(" ") + 1
        if entry.place:
            setting.append(entry.place)
            meant[start:end] = [""] * (end - start)
        elif word.is_negation:
            setting.insert(0, "")
            meant[start] = ""
        elif entry.synonym and end > start + 1:
            meant[start:end] = [entry.synonym] + [""] * (end - start - 1)
        elif entry.opposites:
            sides.append(phrase)
        elif word.form == "to" and 0 < start < len(words) - 1 and meant[start - 1]:
            sides.append(f"{meant[start - 1]}>{meant[start + 1]}")  # PDF to Word.
        numbers += word.numbers
    found = " ".join(meant).split() or list(filter(None, setting)) or [keyword]
    return Ask(tuple(sorted(set(found))), tuple(setting), tuple(sorted(numbers)), tuple(sides))


def opposites(side: str, language: str) -> list[str]:
    """The sides that contradict this one.

    >>> "gain" in opposites("lose", "en"), opposites("pdf>word", "en")
    (True, ['word>pdf'])
    """
    if ">" in side:
        return [">".join(side.split(">")[::-1])]
    return _look_up(side, language).opposites.split(",")


def forms(text: str, language: str) -> list[str]:
    """The words of a text as the table spells them."""
    return [_form(word, language) for word in _split(text)]


def _split(text: str) -> list[str]:
    if not text.isascii() and UNSPACED.search(text):  # Without its marks, バッグ would be ハック.
        return split_words(unicodedata.normalize("NFKC", text).lower())
    return plain_words(text)


def _form(word: str, language: str) -> str:
    return without_plural(word.removesuffix("'s"), language, True)


def _longest_entry(words: list[_Word], language: str) -> tuple[str, _Entry]:
    phrase, entry = found = words[0].form, words[0].entry
    for word in words[1:]:
        if not entry.goes_on:
            break
        entry = _look_up(phrase := f"{phrase} {word.form}", language)
        if entry.synonym or entry.place or entry.opposites:
            found = phrase, entry
    return found


@lru_cache(2**17)
def _read_piece(piece: str, language: str) -> list[_Word]:
    return [_read_word(word, language) for word in _split(piece)]


def _read_word(word: str, language: str) -> _Word:
    form = _form(word, language)
    entry = _look_up(form, language)
    is_stop = word in _idle_words(language) and (language == "en" or not entry.opposites)
    if word in _COUNTS:
        form = word = str(_COUNTS.index(word) + 2)
    numbers = _NUMBER.findall(word) or [word] * bool(not is_stop and _MODEL.fullmatch(word))
    meant = "" if is_stop and not numbers else entry.synonym or form
    is_negation = word in _NEGATIONS and (word, language) != ("no", "pt")  # There it is "in the".
    is_plain = not (numbers or is_negation or any(entry[1:]) or word == "to")
    return _Word(form, meant, numbers, is_negation, entry, is_plain)


@cache
def _idle_words(language: str) -> frozenset[str]:
    if language == "en":
        return stop_words(language) - _TELLING
    words = (as_typed(word) for word in stop_words(language))
    return frozenset(word for word in words if len(word) <= (1 if UNSPACED.match(word) else _SHORT))


@lru_cache(2**17)
def _look_up(phrase: str, language: str) -> _Entry:
    lines = _lines(language)
    at = bisect_left(lines, phrase + "\t")
    line, following = (*lines[at : at + 2], "", "")[:2]
    if not line.startswith(phrase + "\t"):
        return _Entry(goes_on=line.startswith(phrase + " "))
    _, synonym, place, others = line.split("\t")
    return _Entry(synonym, place, others, following.startswith(phrase + " "))


@cache
def _lines(language: str) -> list[str]:
    """Sorted. Each holds an entry, its synonym, its place and its opposites, parted by tabs."""
    with np.load(TABLE) as tables:
        return tables[language if language in tables else "mixed"].tobytes().decode().split("\n")
