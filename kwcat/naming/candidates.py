"""The few names for each group that are best as far as words alone can tell."""

from collections import defaultdict
from collections.abc import Callable
from itertools import chain

import numpy as np

from kwcat.base.arrays import Floats
from kwcat.naming.candidate import Candidate, Form, Stems, fits
from kwcat.naming.meanings import LEAST, find_headings, find_kinds, telling_parts
from kwcat.naming.opposites import with_both_sides
from kwcat.naming.questions import find_questions
from kwcat.naming.samples import Sample
from kwcat.naming.terms import find_terms
from kwcat.similarity.lexicon import lexicon_languages, read_lexicon

TERMS, OTHERS = 4, 4  # How many of each are worth embedding,
HOPELESS = 0.55  # if they are not so far behind the best: half as far, if that is safe.
SHARED = 0.3  # Against a name that fits other groups as well.
EVERYWHERE = 0.7  # A name that is true of so much of the list, in several groups, is no name.
ENOUGH, BROADER = 0.7, 0.5  # Beside a noun with that coverage, a broader name has this against it.
# On a narrow list a kind or heading rests on a few loose words, so it must be true of more
# members, and has this much against it.
NARROW_COVERAGE, NARROW = 0.55, 0.4

Claims = dict[Stems, dict[int, float]]  # By name and group, its coverage.
Purposes = Callable[[list[str], Sample], Floats]  # The lexicon's scores for a sample's texts.


def find_candidates(
    samples: list[Sample], seed: Stems, language: str, purposes: Purposes, are_parts: bool
) -> list[list[Candidate]]:
    groups = [_gather(sample, seed, language, purposes) for sample in samples]
    if are_parts:  # A domain or a broad kind is as true of the whole category.
        groups = [[one for one in group if not one.is_broad] for group in groups]
    sizes = np.array([sample.group_size for sample in samples])
    claims: Claims = defaultdict(dict)
    for label, group in enumerate(groups):
        for one in group:
            claims[one.stems][label] = max(one.coverage, claims[one.stems].get(label, 0))
    rivalry = {stems: sum(part**2 for part in own.values()) for stems, own in claims.items()}
    for one in chain.from_iterable(groups):
        one.bonus -= SHARED * (1 - one.coverage**2 / rivalry[one.stems])
    everywhere = {
        stems
        for stems, own in claims.items()
        if len(own) > 2 and sizes[list(own)] @ list(own.values()) > EVERYWHERE * sizes.sum()
    }
    return [
        _shortlist([one for one in group if seed or one.stems not in everywhere], claims)
        for group in groups
    ]


def _shortlist(found: list[Candidate], claims: Claims) -> list[Candidate]:
    """Only what is true of most members can be a whole name, so coverage counts twice here."""
    found.sort(key=lambda one: -round(one.merit + one.coverage / 2, 5))
    is_safe = any(
        best.is_term
        and best.coverage >= ENOUGH
        and sum(part > ENOUGH / 2 for part in claims[best.stems].values()) == 1
        for best in found[:1]
    )
    gap = HOPELESS / 2 if is_safe else HOPELESS
    hopeful = [one for one in found if one.merit > found[0].merit - gap]
    terms = [one for one in hopeful if one.is_term][:TERMS]
    return terms + [one for one in hopeful if not one.is_term][:OTHERS]


def _gather(sample: Sample, seed: Stems, language: str, purposes: Purposes) -> list[Candidate]:
    if not any(map(sample.mostly_holds, seed)) or sample.size == 1:
        seed = frozenset()
    found = {term.stems: term for term in find_terms(sample, seed, language)}
    nouns = (term.coverage for term in found.values() if term.form is Form.NOUN)
    is_named = max(nouns, default=0) >= ENOUGH
    others = (
        []
        if (is_named and seed) or sample.size == 1
        else _find_meanings(sample, seed, language, purposes, is_named)
    )
    for other in others:
        twin = found.get(other.stems)
        if twin is None or (is_named and twin.coverage < ENOUGH):
            other.bonus -= BROADER * is_named
            found[other.stems] = other
        else:
            _merge(twin, other, sample, seed)
    if language != "en":
        return list(found.values())
    questions = find_questions(sample, seed) if seed else []
    checked = (with_both_sides(one, sample) for one in chain(found.values(), questions))
    return [one for one in checked if fits(one.name)]


def _merge(one: Candidate, other: Candidate, sample: Sample, seed: Stems) -> None:
    """Add to a candidate the evidence for the same name from another source."""
    one.truth = np.maximum(one.truth, other.truth)
    one.coverage = float(sample.shares @ one.truth)
    one.bonus, one.is_proper = one.bonus + max(other.bonus, 0), False
    # A heading is in the right form: "pets" for "pet".
    is_form = other.name.lower().startswith(one.name.lower()[:-1])
    if one.is_term and not seed and is_form and len(other.name) <= len(one.name) + 2:
        one.name, one.gist, one.form = other.name, other.gist, other.form


def _find_meanings(
    sample: Sample, seed: Stems, language: str, purposes: Purposes, is_named: bool
) -> list[Candidate]:
    parts = telling_parts(sample, seed) if seed else sample.phrases
    texts = [", ".join(phrases) for phrases in parts]
    if sum(map(bool, texts)) < NARROW_COVERAGE * sample.size:
        return []
    found = []
    if language == "en" and not is_named:
        found += find_kinds(parts, sample.shares, ENOUGH if seed else LEAST)
    if language in lexicon_languages():
        scores = read_lexicon(language).scores(texts) if seed else purposes(texts, sample)
        scores[[not text for text in texts]] = 0
        found += find_headings(scores, sample.shares, language, bool(seed))
    for one in found if seed else ():
        one.bonus -= NARROW
    return [one for one in found if not seed or one.coverage >= NARROW_COVERAGE]
