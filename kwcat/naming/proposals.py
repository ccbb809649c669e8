"""What a group may be called: a name that is true of most of it, two names, or one "& more"."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from kwcat.base.arrays import Floats
from kwcat.naming import english
from kwcat.naming.candidate import COVERAGE, Candidate, Form, Stems, fits, join
from kwcat.naming.languages import wording
from kwcat.naming.phrasing import ASKING_WORDS, LIGHT_VERBS
from kwcat.naming.samples import Sample

# The share of the members that a name must be true of.
MOST = 0.47
MOST_ASKED = 0.35  # A question or an action, which people put in many ways.
MOST_SAMPLED = 0.6  # A place or brand, as a sample may flatter it.
MOST_PAIRED = 0.8  # Two names with a brand among them.
THIRD = 0.3  # One that stands for a subcategory with "& more".
FEW = 0.15  # One that may stand for a group at all.
SOME = 0.45  # The sum of share and cosine that a name needs for "& more".
PAIR, PART, OTHER = 0.15, 0.28, 0.25  # Against a name: of two halves, with "& more", with "other".
BARELY = 0.2  # Against a name that is true of only about half, unless no other words do better.
LONG = 0.1  # Against each further word before "& more".
OVERLAP = 0.3  # How much of what the smaller half covers the other may cover too.
FAR, CLOSE = 0.2, 0.3  # Cosines. A kind or heading that is so far off has mistaken a sense.
AS_CLOSE = 0.7  # With this part of its holders' cosine, a member says a term in other words.


class Proposal(NamedTuple):
    merit: float
    name: str
    is_spare: bool = False  # Only better than none, which a subcategory can do without.


def propose(
    found: list[Candidate], sample: Sample, cosines: Floats, seed: Stems, language: str
) -> list[Proposal]:
    """The best first. `cosines` has a row for each candidate, and its columns are the candidates,
    the members and their centre. Without a model they are all zero."""
    central = cosines[:, -1].tolist()
    has_wider = not seed and any(one.coverage > MOST_PAIRED for one in found)
    proposals = [
        proposal
        for one, cosine, closeness in zip(found, central, cosines[:, len(found) : -1], strict=True)
        # On a narrow list, what varies (the city, say) is far from what the members share.
        if one.is_term or not cosine or cosine >= FAR or (seed and one.coverage > MOST_SAMPLED)
        for proposal in _alone(one, sample, cosine, closeness, language, has_wider)
    ]
    for (noun, cosine), detail in product(zip(found, central, strict=True), found):
        proposals += _narrowed(noun, detail, cosine)
    by_coverage = sorted(range(len(found)), key=lambda place: -found[place].coverage)
    halves = [place for place in by_coverage if not central[place] or central[place] >= FAR]
    for one, other in combinations(halves, 2):
        if merit := _together(found[one], found[other], found[by_coverage[0]], sample):
            length = (2 + 2 * float(cosines[one, other])) ** 0.5
            merit += (central[one] + central[other]) / max(length, 1) - PAIR
            proposals.append(Proposal(merit, join(found[one].gist, found[other].gist)))
    if (general := wording(language).general) and (plain := plain_share(sample, seed)) >= THIRD:
        proposals.append(Proposal(COVERAGE * plain - PART, general, is_spare=True))
    return sorted(proposals, key=lambda proposal: -round(proposal.merit, 4))


def plain_share(sample: Sample, seed: Stems) -> float:
    """How much of the group asks about nothing but the seed term: "where can I get ..."."""
    plain = seed | LIGHT_VERBS | ASKING_WORDS
    telling = (own for stem, own in sample.holders.items() if stem not in plain)
    return round(1 - sample.truth(set().union(*telling))[1], 5) if seed else 0


def _alone(
    one: Candidate, sample: Sample, cosine: float, closeness: Floats, language: str, has_wider: bool
) -> Iterator[Proposal]:
    held, share = int(np.count_nonzero(one.truth >= 0.5)), float(one.truth.mean())
    if one.is_proper and share <= (0.5 if sample.size == sample.group_size else MOST_SAMPLED):
        return
    gain = min(_in_other_words(one, sample, closeness), share) if held > 1 else 0
    share, merit = share + gain, one.merit + cosine + COVERAGE / 2 * gain
    least = MOST_ASKED if one.form in (Form.QUESTION, Form.ACTION) else MOST
    words = wording(language)
    if share >= least and held >= min(2, sample.size):  # One member never speaks for the others.
        merit -= BARELY * (share - gain < MOST_SAMPLED and (has_wider or not one.is_term))
        yield Proposal(merit, one.name)
        other = words.other.format(english.plural(one.name))
        yield from [Proposal(merit - OTHER, other, True)] * (one.form is Form.NOUN and fits(other))
    elif one.form is Form.FRAME:
        is_whole = share >= THIRD and one.name != one.gist
        yield from [Proposal(merit - PART, one.name, is_spare=True)] * is_whole
    elif one.form is not Form.MODIFIER and max(share, one.coverage) + max(cosine, SOME / 2) >= SOME:
        merit -= PART
        if one.form is Form.QUESTION:
            is_asked = held > 1 and max(share, one.coverage) > FEW and cosine > CLOSE
            yield from [Proposal(merit, one.name, is_spare=True)] * is_asked
        elif (one.is_term or cosine > CLOSE) and (held > 1 or cosine > 0.5):
            merit -= LONG * one.gist.count(" ") + (held == 1)
            names = (words.more.format(one.name), words.more.format(one.gist), f"{one.gist} …")
            if name := next(filter(fits, names), None):
                yield Proposal(merit - PART * (name not in names[:2]), name, share < THIRD)


def _narrowed(one: Candidate, detail: Candidate, cosine: float) -> Iterator[Proposal]:
    """For a group whose noun has gone to another, what happens to it there: "card: lost"."""
    is_noun = one.form is Form.NOUN and one.is_term and one.truth.mean() >= MOST_SAMPLED
    is_detail = detail.form in (Form.ACTION, Form.MODIFIER) or detail.gist.startswith("how ")
    is_true = detail.truth.mean() >= (MOST_SAMPLED if detail.is_proper else MOST_ASKED)
    is_new = not (detail.stems & one.stems or detail.stems <= LIGHT_VERBS)
    if is_noun and is_detail and is_true and is_new and fits(name := f"{one.gist}: {detail.gist}"):
        yield Proposal(one.merit + cosine - OTHER + PAIR * detail.coverage, name, is_spare=True)


def _in_other_words(one: Candidate, sample: Sample, closeness: Floats) -> float:
    """The share of the members that have no word of a term, but are about as close to it."""
    if not one.is_term or one.is_proper or one.form in (Form.MODIFIER, Form.FRAME):
        return 0
    is_close = closeness >= max(AS_CLOSE * closeness[one.truth >= 0.5].mean(), CLOSE)
    is_close[[member for stem in one.stems for member in sample.holders.get(stem, ())]] = False
    return float(is_close.mean())


def _together(first: Candidate, second: Candidate, widest: Candidate, sample: Sample) -> float:
    """The merit of two names as halves of one, or 0 unless the group is really those two things."""
    if (
        first.form is not second.form
        or first.form not in (Form.NOUN, Form.ACTION)
        or 3 * second.coverage < first.coverage
        or not fits(join(first.gist, second.gist))
        or any(one in other or other in one for one, other in product(first.stems, second.stems))
        or any(joint in first.gist + second.gist for joint in (" and ", " & ", "・"))
    ):
        return 0
    truth, are_terms = np.maximum(first.truth, second.truth), first.is_term and second.is_term
    both = float(sample.shares @ truth)
    is_new = both - first.coverage >= (1 - OVERLAP) * second.coverage
    is_needed = are_terms or both >= widest.coverage + PAIR  # One heading may say as much as two.
    is_true = truth.mean() >= (MOST_PAIRED if first.is_proper or second.is_proper else MOST)
    is_shared = all(np.count_nonzero(half.truth >= 0.5) > 1 for half in (first, second))
    is_fit = is_new and is_needed and is_true and (is_shared or (are_terms and sample.size == 2))
    return COVERAGE * both + (first.bonus + second.bonus) / 2 if is_fit else 0
