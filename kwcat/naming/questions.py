"""Short English questions about a list's seed term, as names: "is it safe", "where to buy"."""

import re
from collections.abc import Sequence

from kwcat.naming import english
from kwcat.naming.candidate import Candidate, Form, Stems, fits
from kwcat.naming.reading import Role, Word, as_text
from kwcat.naming.samples import Sample

QUESTION = 0.15  # Against it, as a noun is a better heading.
_PERSONAL = re.compile(r"(?<=\w )(?:can|do|should) (?:i|you)\b")
# What comes before the seed term, where that is the question's subject or its object.
_SUBJECT = re.compile(r"(?:(?:how(?: much)?|what|when|where|why) )?(?:is|are|does|do)")
_OBJECT = re.compile(r"(?:how|when|where) to \w+|(?:what|who) \w+s")


def find_questions(sample: Sample, seed: Stems) -> list[Candidate]:
    """The questions whose every word several members hold."""
    found: dict[Stems, Candidate] = {}
    shared = {stem for stem, members in sample.holders.items() if len(members) > 1} - seed
    for words in (words for member in sample.words for words in member):
        stems = frozenset(word.stem for word in words if word.stem) - seed
        if stems and stems <= shared and stems not in found and (forms := _shorten(words, seed)):
            holders = set.intersection(*map(sample.holders.__getitem__, stems))
            found[stems] = Candidate(
                *forms, stems, *sample.truth(holders), -QUESTION, Form.QUESTION
            )
    return [question for question in found.values() if fits(question.name)]


def _shorten(words: Sequence[Word], seed: Stems) -> tuple[str, str] | None:
    """The question as a name, and without the seed term. None if it is no plain question."""
    places = [place for place, word in enumerate(words) if word.stem in seed]
    if not places or not places[0] or places[-1] - places[0] >= len(places):
        return None
    before = _PERSONAL.sub("to", as_text(words[: places[0]]).lower())
    subject = as_text(words[places[0] : places[-1] + 1]).lower()
    rest = [word for word in words[places[-1] + 1 :] if word.text]
    after = as_text(rest).lower()
    if _SUBJECT.fullmatch(before) and (not rest or _is_predicate(rest, before)):
        short = f"{before} {english.pronoun(subject)} {after}".strip()
    elif _OBJECT.fullmatch(before) and not rest:
        short = before
    else:
        return None
    whole = f"{before} {subject} {after}".strip()
    return whole if fits(whole) and " to " not in short else short, short


def _is_predicate(rest: list[Word], before: str) -> bool:
    if len(rest) > 1 or not rest[0].stem:
        return False
    if before.endswith(("do", "does")):
        return rest[0].role is not Role.FRAME
    return english.unlike_a_noun(as_text(rest).lower()) > 0.5
