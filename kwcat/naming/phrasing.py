"""Wording a term as a whole phrase, the way a person would head a list with it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kwcat.naming import english
from kwcat.naming.candidate import Form, Stems, fits
from kwcat.naming.reading import Role, Word, as_text
from kwcat.text import wordnet
from kwcat.text.asks import read_ask
from kwcat.text.vocabulary import as_typed
from kwcat.text.words import stop_words

# Against a term, by what it is.
ACTION = 0.12
MODIFIER = 0.2  # It names no thing: "organic".
FRAME = 0.35  # It would suit any subject: "best", "how long", "getting".
ADJECTIVE = 0.6  # A word that is so unlike a noun is taken for an adjective.
# As stems. They say little without their object.
LIGHT_VERBS = frozenset("affect caus come find get give go happen help make take use work".split())
ASKING_WORDS = frozenset(["what is", "when", "where", "who", "why"])

Phrase = Sequence[Word]


@dataclass(eq=False, slots=True)
class Uses:
    """The ways in which the members of a group put one term."""

    bare: list[Phrase] = field(default_factory=list)
    leading: list[Phrase] = field(default_factory=list)  # With the seed term after it.
    trailing: list[Phrase] = field(default_factory=list)  # With the seed term before it.
    closing: int = 0  # How often it ends a phrase.

    def add(self, words: Phrase, start: int, end: int, seed: Stems) -> None:
        self.bare.append(words[start:end])
        after, before = _seed_length(words[end:], seed), _seed_length(words[:start][::-1], seed)
        if after and not _goes_on(words, end + after):
            self.leading.append(words[start : end + after])
        if before:
            self.trailing.append(words[start - before : end])
        is_modifier = words[start].role is Role.VERB or _goes_on(words, end)
        self.closing += (
            not is_modifier if after else not _goes_on(words, end) or words[end].stem in seed
        )


def _seed_length(words: Phrase, seed: Stems) -> int:
    """How many of the words the whole seed term takes up, or 0 if they do not start with it."""
    missing = set(seed)
    for place, word in enumerate(words if seed else (), 1):
        if word.role is not Role.LINK and (word.stem not in missing or word.stem in LIGHT_VERBS):
            break
        missing.discard(word.stem)
        if not missing:
            return place
    return 0


def _goes_on(words: Phrase, end: int) -> bool:
    return end < len(words) and words[end].role is Role.WORD


class Phrasing(NamedTuple):
    name: str
    gist: str  # Without the seed term.
    form: Form
    flaw: float  # How poor a heading it is.


def phrase_term(
    uses: Uses, stems: Stems, texts: list[str], seed: Stems, language: str
) -> Phrasing | None:
    """How to word a term that the `texts` hold. None if it cannot stand alone."""
    bare = _usual(uses.bare)
    if language != "en":
        return _foreign(uses, bare, texts, language)

    phrase = _with_seed(uses, bare, seed)
    is_verb, is_light = bare[0].role is Role.VERB, bool(seed) and stems <= LIGHT_VERBS
    if stems <= ASKING_WORDS or (is_light and (phrase is bare or not is_verb)):
        return None
    if is_verb:
        gist, has_object = _as_action(bare), phrase is not bare
        name = gist
        if has_object and (is_light or gist.endswith(" of")):
            name += " them" if english.is_plural(as_text(phrase[-1:]).lower()) else " it"
        length = len(as_text(phrase).split())
        lacks_object = length == 1 and 2 * uses.closing < len(uses.bare)
        flaw = FRAME if is_light or lacks_object else ACTION / length
        return Phrasing(name, gist, Form.FRAME if is_light else Form.ACTION, flaw)
    is_head = not seed or 2 * len(uses.trailing) >= len(uses.bare)
    name = english.as_heading(as_text(phrase), texts, is_head)
    gist = name if phrase is bare else as_text(bare).lower()
    if bare[0].role is Role.FRAME:
        return Phrasing(gist if gist.startswith("how ") else name, gist, Form.FRAME, FRAME)
    unlike = english.unlike_a_noun(name.lower().split()[-1])
    is_thing = unlike <= ADJECTIVE and not _is_place(bare[-1], language)
    return Phrasing(name, gist, Form.NOUN if is_thing else Form.MODIFIER, MODIFIER * unlike)


def _with_seed(uses: Uses, bare: Phrase, seed: Stems) -> Phrase:
    """A term takes along the seed that it hangs on: "belt conveyor", but not "conveyor belt"."""
    if not uses.leading or is_proper(bare[-1], "en"):
        return bare
    is_verb = bare[0].role is Role.VERB
    is_adjective = english.unlike_a_noun(as_text(bare).lower().split()[-1]) > ADJECTIVE
    whole = [
        phrase
        for phrase in uses.leading
        if phrase[0] == bare[0]
        and (is_verb or fits(as_text(phrase)))
        and (is_verb or is_adjective or not _is_linked(phrase, seed))
    ]
    least = min(uses.closing, len(uses.bare) / 2) if is_adjective else uses.closing
    return _usual(whole) if whole and len(whole) >= least else bare


def _usual(phrases: list[Phrase]) -> Phrase:
    """Of equally common forms, the shortest is seldom inflected."""
    counts = Counter(phrases)
    return min(counts, key=lambda phrase: (-counts[phrase], len(as_text(phrase))))


def _is_linked(phrase: Phrase, seed: Stems) -> bool:
    """Whether a preposition stands between a term and the seed term after it."""
    last = max(place for place, word in enumerate(phrase) if word.stem and word.stem not in seed)
    return last + 1 < len(phrase) and phrase[last + 1].role is Role.LINK


def _as_action(phrase: Phrase) -> str:
    verb, *rest = as_text(phrase).lower().split()
    is_negated = phrase[0].stem.startswith("not ")
    start = ["not", english.gerund(rest.pop(0))] if is_negated else [english.gerund(verb)]
    return re.sub(" rid$", " rid of", " ".join(start + rest))


def _foreign(uses: Uses, bare: Phrase, texts: list[str], language: str) -> Phrasing | None:
    """With no parts of speech to go by, a term keeps the seed that it usually stands beside."""
    whole = [phrase for phrase in uses.leading + uses.trailing if fits(as_text(phrase))]
    gist = as_text(bare)
    name, words = as_text(_usual(whole)) if 2 * len(whole) >= len(uses.bare) else gist, gist.split()
    if len(gist) == 1:  # One character that starts no keyword is a suffix: 器, 材.
        is_whole = any(text.startswith(gist) for text in texts) or not texts
    else:
        is_whole = stop_words(language).isdisjoint((words[0].lower(), words[-1].lower()))
    if language == "de":  # The last word is a noun too.
        name = re.sub(r"^\w|(?<= )\w(?=\S*$)", lambda letter: letter[0].upper(), name)
    form = Form.MODIFIER if _is_place(bare[-1], language) else Form.NOUN
    return Phrasing(name, gist, form, 0) if is_whole else None


def is_proper(word: Word, language: str) -> bool:
    """Whether it is a place, a brand, a year or another number."""
    text = as_typed(word.text.strip())
    if word.role in (Role.FRAME, Role.VERB):
        return text.isdigit()
    is_brand = language == "en" and not all(map(wordnet.is_known, re.split("[ -]", text)))
    return is_brand or _is_place(word, language) or any(map(str.isdigit, text))


def _is_place(word: Word, language: str) -> bool:
    """In English, any name that WordNet has."""
    text = as_typed(word.text.strip())
    if language == "en":
        return english.is_name(text) and not wordnet.uses(text, wordnet.ADJECTIVE)
    return any(read_ask(text, language).setting)
