"""Keeping a name from saying the opposite of some of its members."""

from dataclasses import replace
from functools import cache

from kwcat.naming.candidate import Candidate, Form, join
from kwcat.naming.reading import look_up
from kwcat.naming.samples import Sample

_PAIRS = """
gain/lose gain/loss buy/sell increase/decrease increase/reduce raise/lower high/low men/women
men's/women's boy/girl male/female indoor/outdoor import/export start/stop hot/cold before/after
"""
AGAINST = 0.2  # The share of the members that must say the opposite.


@cache
def _opposites() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for pair in _PAIRS.split():
        one, other = (look_up(word, "en")[0] for word in pair.split("/"))
        found.setdefault(one, []).append(other)
        found.setdefault(other, []).append(one)
    return found


def with_both_sides(candidate: Candidate, sample: Sample) -> Candidate:
    """The candidate, or in place of one that members contradict, both words: "gain & loss"."""
    for stem in sorted(candidate.stems & _opposites().keys()):
        own = sample.holders.get(stem, set())
        for other in (other for other in _opposites()[stem] if other not in candidate.stems):
            against = sample.holders.get(other, set())
            if len(against - own) >= AGAINST * sample.size:
                truth, coverage = sample.truth(own | against)
                name = join(*(_spelling(one, sample) for one in (stem, other))) if own else ""
                return replace(
                    candidate,
                    name=name,
                    gist=name,
                    truth=truth,
                    coverage=coverage,
                    form=Form.MODIFIER,
                )
    return candidate


def _spelling(stem: str, sample: Sample) -> str:
    words = (word for member in sample.words for phrase in member for word in phrase)
    return next(word.text.strip().lower() for word in words if word.stem == stem)
