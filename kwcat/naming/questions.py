"""Short English questions about a list's seed term, as names: "is it safe", "where to buy"."""

import re
from collections.abc import Sequence

from kwcat.naming import english
from kwcat.naming.candidate import Candidate, Form, Stems, fits
from kwcat.naming.reading import Word, as_text
from kwcat.naming.samples import Sample

QUESTION = 0.15  # Against it, as a noun is a better heading.
_PERSONAL = re.compile(r"(?<=\w )(?:can|do|should) (?:i|you)\b")
# What comes before the seed term, where that is the question's subject or its object.
_SUBJECT = re.compile(r"(?:(?:how(?: much)?|what|when|where|why) )?(is|are|does|do)")
_OBJECT = re.compile(r"(?:how|when|where) to \w+|who \w{3,}s|what (\w{3,})s")


def find_questions(sample: Sample, seed: Stems) -> list[Candidate]:
    """The questions whose every word several members hold."""
    found: dict[Stems, Candidate] = {}
    shared = {stem for stem, members in sample.holders.items() if len(members) > 1} - seed
    for words in (words for member in sample.words for words in member):
        stems = frozenset(word.stem for word in words if word.stem) - seed
        if stems and stems <= shared and stems not in found and (name := _shorten(words, seed)):
            holders = set.intersection(*map(sample.holders.__getitem__, stems))
            truth = sample.truth(holders)
            found[stems] = Candidate(name, name, stems, *truth, -QUESTION, Form.QUESTION)
    return [question for question in found.values() if fits(question.name)]


def _shorten(words: Sequence[Word], seed: Stems) -> str | None:
    """The question with a pronoun for the seed term. None if it is no plain question."""
    places = [place for place, word in enumerate(words) if word.stem in seed]
    if not places or not places[0] or places[-1] - places[0] >= len(places):
        return None
    before = _PERSONAL.sub("to", as_text(words[: places[0]]).lower())
    is_plural = english.is_plural(words[places[-1]].text.strip().lower())
    rest = [word for word in words[places[-1] + 1 :] if word.text]
    if not rest and (asked := _OBJECT.fullmatch(before)):
        ending = "" if " to " in before else " them" if is_plural else " it"
        return before + ending if not asked[1] or english.is_verb(asked[1], True) else None
    asked = _SUBJECT.fullmatch(before)
    # People type "how does loans work". Such a question is no name.
    if asked and is_plural == (asked[1] in ("are", "do")) and _completes(before, rest):
        return f"{before} {'they' if is_plural else 'it'} {as_text(rest).lower()}".strip()
    return None


def _completes(before: str, rest: list[Word]) -> bool:
    """Whether the words after the subject are just the verb or adjective that its opening needs."""
    word = as_text(rest).lower()
    if before.endswith(("do", "does")):
        return len(rest) == 1 and english.is_verb(word, has_subject=True)
    if before in ("is", "are", "why is", "why are"):
        return len(rest) == 1 and bool(rest[0].stem) and english.unlike_a_noun(word) > 0.5
    return not rest and before.startswith(("what", "how much"))
