"""A group's names in order of preference: what is true of most of it, and then what is left."""

from collections.abc import Iterator
from itertools import combinations, count, product

import numpy as np

from kwcat.base.arrays import Floats
from kwcat.naming.candidate import (
    COVERAGE,
    MAX_LETTERS,
    MAX_WORDS,
    Candidate,
    Form,
    Stems,
    fits,
    join,
)
from kwcat.naming.languages import wording
from kwcat.naming.samples import Sample

# The share of the members that a name must be true of: a noun, a question or an action (which
# people put in many ways), and a pair with a place or brand in it.
MOST, MOST_ASKED, MOST_PROPER = 0.47, 0.35, 0.8
SOME = 0.45  # The sum of share and cosine that a name needs for "& more".
# Against a name: of two halves, with "& more", and with "other".
PAIR, PART, OTHER = 0.15, 0.2, 0.25
LONG = 0.1  # Against each further word before "& more".
OVERLAP = 0.3  # How much of what the smaller half covers the other may cover too.
FAR = 0.15  # With a lower cosine, a kind or heading has mistaken the members' sense.
# A member says a term in other words if its cosine to it is this part of the holders', and this.
AS_CLOSE, CLOSE = 0.7, 0.3

Ranking = list[tuple[float, str]]  # Names with their merit.


def rank_names(
    found: list[Candidate],
    sample: Sample,
    names: Floats,
    members: Floats,
    centre: Floats,
    language: str,
) -> Ranking:
    """The best first. The unit vectors of `names` are zero where there is no model."""
    cosines = (names @ centre).tolist()
    ranked = [
        named
        for one, cosine, closeness in zip(found, cosines, names @ members.T, strict=True)
        for named in _alone(one, sample, cosine, closeness, language)
    ]
    by_coverage = sorted(range(len(found)), key=lambda place: -found[place].coverage)
    halves = [place for place in by_coverage if not cosines[place] or cosines[place] >= FAR]
    widest = max((one.coverage for one in found), default=0)
    for one, other in combinations(halves, 2):
        if merit := _together(found[one], found[other], widest, sample):
            length = (2 + 2 * float(names[one] @ names[other])) ** 0.5
            cosine = (cosines[one] + cosines[other]) / max(length, 1)
            ranked.append((merit + cosine - PAIR, join(found[one].gist, found[other].gist)))
    return sorted(((round(merit, 4), name) for merit, name in ranked), key=lambda one: -one[0])


def _alone(
    one: Candidate, sample: Sample, cosine: float, closeness: Floats, language: str
) -> Iterator[tuple[float, str]]:
    holds = one.truth >= 0.5
    held, share, merit = np.count_nonzero(holds), float(one.truth.mean()), one.merit + cosine
    # A sample may flatter a name a little.
    if one.is_proper and held <= (0.5 if sample.size == sample.group_size else 0.6) * sample.size:
        return
    if not one.is_term and cosine and cosine < FAR and share < 0.6:
        return
    if one.is_term and not one.is_proper and held > 1 and cosine and one.form is not Form.MODIFIER:
        is_close = closeness >= max(AS_CLOSE * closeness[holds].mean(), CLOSE)
        is_close[[member for stem in one.stems for member in sample.holders.get(stem, ())]] = False
        gain = min(np.count_nonzero(is_close) / sample.size, share)
        share, merit = share + gain, merit + COVERAGE / 2 * gain
    words = wording(language)
    # One member never speaks for the others.
    if share >= (MOST_ASKED if one.form in (Form.QUESTION, Form.ACTION) else MOST) and held >= min(
        2, sample.size
    ):
        yield merit, one.name
        if one.form is Form.NOUN and fits(words.other.format(one.name)):
            yield merit - OTHER, words.other.format(one.name)
    elif share + max(cosine, SOME / 2) >= SOME and (held > 1 or cosine > 0.5):
        if one.form is Form.QUESTION and held > 1 and share >= 0.2:
            yield merit - PART, one.name
        elif one.form in (Form.NOUN, Form.ACTION) and (one.is_term or cosine > 2 * FAR):
            merit -= PART + (held == 1) + LONG * one.gist.count(" ")
            forms = [words.more.format(one.name), words.more.format(one.gist)]
            name = next(filter(fits, forms), None)
            if name or fits(f"{one.gist} …"):
                yield (merit, name) if name else (merit - PART, f"{one.gist} …")


def _together(first: Candidate, second: Candidate, widest: float, sample: Sample) -> float:
    """The merit of two names as halves of one, or 0 unless the group is really those two things."""
    if (
        first.form is not second.form
        or first.form not in (Form.NOUN, Form.ACTION)
        or 3 * second.coverage < first.coverage
        or not fits(join(first.gist, second.gist))
        or any(one in other or other in one for one, other in product(first.stems, second.stems))
        or {"and", "&"} & {*first.gist.split(), *second.gist.split()}
    ):
        return 0
    truth = np.maximum(first.truth, second.truth)
    both = float(sample.shares @ truth)
    if not (first.is_term and second.is_term) and both < widest + 0.15:
        return 0  # One heading says as much as two.
    is_new = both - first.coverage >= (1 - OVERLAP) * second.coverage
    is_true = truth.mean() >= (MOST_PROPER if first.is_proper or second.is_proper else MOST)
    is_shared = all(np.count_nonzero(half.truth >= 0.5) > 1 for half in (first, second))
    is_all = sample.size == 2 and first.is_term and second.is_term
    merit = COVERAGE * both + (first.bonus + second.bonus) / 2
    return merit if is_new and is_true and (is_shared or is_all) else 0


def vague_names(sample: Sample, seed: Stems, language: str) -> list[str]:
    """For a group of which no name is true: "general" if it has the bare seed term."""
    words = wording(language)
    is_general = seed and any(
        all(not word.stem or word.stem in seed for word in phrase)
        for member in sample.words
        for phrase in member
    )
    names = [words.general, words.mixed] if is_general else [words.mixed]
    return [name for name in names if name and sample.size > 1]


def last_resorts(found: list[Candidate], sample: Sample, language: str) -> Iterator[str]:
    """Names without end, for a group whose better names are all taken."""
    shared = [one for one in found if one.is_term and not one.is_proper]
    nouns = (one for one in shared if one.form is not Form.QUESTION and one.bonus > -0.3)
    yield from (one.name for one in shared if one.truth.mean() >= MOST)
    yield from filter(fits, (wording(language).more.format(one.gist) for one in nouns))
    if sample.size > 3 and (mixed := wording(language).mixed):  # No member speaks for so many.
        yield from (f"{mixed} {number}" for number in count(2))
    starts = (" ".join(text.split()[:MAX_WORDS])[:MAX_LETTERS].strip() for text in sample.texts)
    members = [start for start in starts if any(map(str.isprintable, start.replace(" ", "")))]
    yield from filter(fits, (f"{start} …" for start in members if sample.size > 1))
    yield from members
    best = [*members, "group"][0]
    yield from (" ".join([*best.split()[: MAX_WORDS - 1], str(number)]) for number in count(2))
