"""The few names for each group that are best as far as words alone can tell."""

from collections import defaultdict
from itertools import chain

import numpy as np

from kwcat.naming.candidate import Candidate, Form, Stems, fits
from kwcat.naming.keywords import Keywords
from kwcat.naming.languages import is_in_english
from kwcat.naming.meanings import LEAST, find_headings, find_kinds, telling_parts
from kwcat.naming.opposites import with_both_sides
from kwcat.naming.questions import find_questions
from kwcat.naming.samples import Sample
from kwcat.naming.terms import find_terms
from kwcat.similarity.lexicon import lexicon_languages, read_lexicon

TERMS, OTHERS = 4, 4  # How many of each are worth embedding,
HOPELESS = 0.55  # if they are not so far behind the best: half as far, if that is safe.
SHARED = 0.3  # Against a name that fits other groups as well.
EVERYWHERE = 0.5  # A name that is true of so much of the list, in several groups, is no name.
ENOUGH, BROADER = 0.7, 0.5  # Beside a noun with that coverage, a broader name has this against it.
# On a narrow list a kind or heading rests on a few loose words, so it must be true of more
# members, and has this much against it.
NARROW_COVERAGE, NARROW = 0.55, 0.4

Claims = dict[Stems, dict[int, float]]  # By name and group, its coverage.


def find_candidates(
    keywords: Keywords, samples: list[Sample], seed: Stems, are_parts: bool
) -> list[list[Candidate]]:
    groups = [_gather(keywords, sample, seed) for sample in samples]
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

    def is_telling(one: Candidate) -> bool:
        if are_parts and one.is_broad:  # It is often as true of the whole category.
            return not seed and len(claims[one.stems]) == 1 and one.coverage > NARROW_COVERAGE
        return bool(seed) or one.stems not in everywhere

    return [_shortlist(list(filter(is_telling, group)), claims) for group in groups]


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


def _gather(keywords: Keywords, sample: Sample, seed: Stems) -> list[Candidate]:
    if not any(map(sample.mostly_holds, seed)) or sample.size == 1:
        seed = frozenset()
    language = keywords.named_in
    terms = find_terms(sample, seed, language)
    if keywords.language == "mixed" and sample.size > 1 and language in lexicon_languages():
        terms = [term for term in terms if is_in_english(term.gist) == (language == "en")]
    terms = [with_both_sides(term, sample, seed, language) for term in terms]
    questions = find_questions(sample, seed) if seed and language == "en" else []
    questions = [with_both_sides(question, sample, seed, language) for question in questions]
    found = {term.stems: term for term in terms}
    nouns = (term.coverage for term in found.values() if term.form is Form.NOUN)
    is_named = max(nouns, default=0) >= ENOUGH
    needs_more = sample.size > 1 and not (is_named and seed)
    for other in _find_meanings(keywords, sample, seed, is_named) if needs_more else ():
        twin = found.get(other.stems)
        if twin is None or (is_named and twin.coverage < ENOUGH):
            other.bonus -= BROADER * is_named
            found[other.stems] = other
        else:
            _merge(twin, other, sample, seed)
    return [one for one in chain(found.values(), questions) if fits(one.name)]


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
    keywords: Keywords, sample: Sample, seed: Stems, is_named: bool
) -> list[Candidate]:
    language = keywords.named_in
    parts = telling_parts(sample, seed) if seed else sample.phrases
    texts = [", ".join(phrases) for phrases in parts]
    if sum(map(bool, texts)) < NARROW_COVERAGE * sample.size:
        return []
    found = []
    if language == "en" and not is_named:
        found += find_kinds(parts, sample.shares, ENOUGH if seed else LEAST)
    if language in lexicon_languages():
        scores = (
            read_lexicon(language).scores(texts) if seed else keywords.purposes(texts, sample.rows)
        )
        scores[[not text for text in texts]] = 0
        found += find_headings(scores, sample, language, bool(seed))
    for one in found if seed else ():
        one.bonus -= NARROW
    return [one for one in found if not seed or one.coverage >= NARROW_COVERAGE]
