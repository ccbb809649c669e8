"""A keyword as words, each with the part that it may play in a name."""

import re
from collections.abc import Sequence
from enum import IntEnum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from kwcat.naming import english
from kwcat.naming.languages import wording
from kwcat.text.morphology import stem
from kwcat.text.vocabulary import as_typed
from kwcat.text.words import stop_words, word_spans

_TEXT_LIMIT = 160  # Characters read of each text.


class Role(IntEnum):
    WORD = auto()
    VERB = auto()  # It can only start a name.
    FRAME = auto()  # It says how people ask, not what about: "best", "near me", "how long".
    TAIL = auto()  # It can only follow a word: "top up", "vitamin c", "apa 7".
    LINK = auto()  # It can only stand between words: "of", "for".
    BREAK = auto()  # Only a whole question holds it.


class Word(NamedTuple):
    text: str  # With the space before it, if any.
    stem: str  # Empty for a link or a break.
    role: Role


_AND, _PUNCTUATION = Word(" &", "", Role.LINK), Word("", "", Role.BREAK)
_FRAMES = frozenset(
    frame.replace("_", " ")
    for frame in """
    affordable best cheap cheapest top nearby near_me for_sale for_rent what_is what_are
    what_happens
    how_long how_many how_much how_often how_soon how_fast how_old where when why who
    """.split()
)
_LINKS = frozenset("a about an and at by for from in into of on or the to with vs your".split())
# With those of the odd foreign keyword.
_ENGLISH_STOPS = stop_words("en").union("de del der el für la le les para por que und".split())
_SAME = {
    "top": "best",
    "cheap": "affordable",
    "cheapest": "affordable",
    "pric": "cost",
    "latest": "new",
    "what are": "what is",
}
_BEFORE_VERBS = frozenset("to i you we they can cannot can't don't won't".split())
_ASKING = frozenset("can could did do does doesn't should will would".split())
_YEAR = re.compile(r"(?:19|20)\d\d")
_TAIL = re.compile(r"up|off|out|[b-d]|\d+")
_NO_NAME = re.compile(r"[\d\W]*|[a-z]|[\u3040-\u309f]{1,2}|用")  # Numbers, letters, kana endings.


@lru_cache(2**16)
def read_words(text: str, language: str) -> tuple[Word, ...]:
    """Punctuation is a break.

    >>> [(word.text, word.role.name) for word in read_words("how to get to San Diego", "en")]
    [(' how', 'BREAK'), (' to', 'LINK'), (' get', 'VERB'), (' to', 'LINK'), (' San Diego', 'WORD')]
    """
    words: list[Word] = []
    before, is_asking, position, idle = "", False, 0, wording(language).idle
    for start, end in word_spans(text[: _TEXT_LIMIT + 1]):
        if end > _TEXT_LIMIT:
            break
        gap, typed, position = text[position:start], text[start:end], end
        word, lower = _word(typed, bool(gap or not words), language)
        if words and gap.strip():
            words.append(_AND if gap == " & " else _PUNCTUATION)
        elif words and (joined := _as_one(before, words[-1].role, lower, word, language)):
            words[-1], before = Word(f"{words[-1].text} {typed}", *joined), ""
            continue
        if language == "en":
            has_subject = before in _BEFORE_VERBS
            may_be_verb = has_subject or (is_asking and not english.is_adjective(before))
            if may_be_verb and lower not in idle and english.is_verb(lower, has_subject):
                word, is_asking = Word(word.text, word.stem or lower, Role.VERB), False
            elif before == "who" and word.stem and lower.endswith("s"):
                word = word._replace(role=Role.TAIL)  # "Owns" is a name only in its question.
            elif lower == "top" and words and words[-1].role is Role.WORD:
                word = Word(word.text, lower, Role.WORD)
        words.append(word)
        before, is_asking = lower, is_asking or lower in _ASKING
    return tuple(words)


@lru_cache(2**17)
def _word(typed: str, is_spaced: bool, language: str) -> tuple[Word, str]:
    return Word(" " * is_spaced + typed, *look_up(typed.lower(), language)), typed.lower()


def is_frame(stem: str) -> bool:
    return stem in _FRAMES


def as_text(words: Sequence[Word]) -> str:
    return "".join([word.text for word in words]).strip()


@lru_cache(2**17)
def look_up(word: str, language: str) -> tuple[str, Role]:
    """The stem and role of a lower-case word on its own."""
    if _YEAR.fullmatch(word):
        return word, Role.FRAME
    if _TAIL.fullmatch(word):
        return word, Role.TAIL
    if language == "en" and word in _FRAMES:
        return _SAME.get(word, word), Role.FRAME
    if word in _links(language):
        return "", Role.LINK
    is_idle = word in wording(language).idle or (language == "en" and word in _ENGLISH_STOPS)
    if is_idle or _NO_NAME.fullmatch(word):
        return "", Role.BREAK
    if language == "en":
        root = english.root(as_typed(word)).replace("-", "")
        return _SAME.get(root, root), Role.WORD
    return stem(stem(as_typed(word), language), language), Role.WORD  # A plural has two endings.


@cache
def _links(language: str) -> frozenset[str]:
    if language == "en":
        return _LINKS
    # The longer words of the published lists are often fine names: "trabajo", "работа".
    return frozenset(word for word in stop_words(language) if len(word) < 4)


def _as_one(
    first: str, role: Role, second: str, word: Word, language: str
) -> tuple[str, Role] | None:
    """The stem and role of two words that must not be parted. `role` is the first's."""
    if word.role is Role.WORD and first in wording(language).negations:
        return f"{first} {word.stem}", Role.WORD
    if language != "en" or not first:
        return None
    pair = f"{first} {second}"
    if pair in _FRAMES:
        return _SAME.get(pair, pair), Role.FRAME
    if first in ("don't", "dont", "can't", "cant", "cannot") and english.is_verb(second, True):
        return f"not {word.stem}", Role.VERB
    is_particle = role is Role.VERB and second in ("back", "down", "off", "out", "rid", "up")
    return (pair, role) if is_particle or (role is Role.WORD and english.is_name(pair)) else None
