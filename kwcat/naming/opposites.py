"""Keeping a name from saying the opposite of some of its members."""

from kwcat.naming.candidate import Candidate, Form, Stems, join
from kwcat.naming.reading import look_up
from kwcat.naming.samples import Sample
from kwcat.text.asks import opposites, read_ask

BOTH = 0.45  # Against a name of both sides, so that a neutral one goes first.
AGAINST = 0.2  # The share of the members that must say the opposite.


def with_both_sides(term: Candidate, sample: Sample, seed: Stems, language: str) -> Candidate:
    """The term, or in place of one that members contradict, both words: "gain & loss"."""
    if not _may_be_contradicted(term, sample, seed):
        return term
    for side in sorted(read_ask(term.gist, language).sides):
        stem = look_up(side, language)[0]
        own = sample.holders.get(stem, set())
        for other in (look_up(word, language)[0] for word in opposites(side, language)):
            against = sample.holders.get(other, set())
            if own and other not in term.stems and len(against - own) >= AGAINST * sample.size:
                name = join(_spelling(stem, sample), _spelling(other, sample))
                truth = sample.truth(own | against)
                return Candidate(name, name, term.stems, *truth, -BOTH, Form.FRAME)
    return term


def _may_be_contradicted(term: Candidate, sample: Sample, seed: Stems) -> bool:
    """Whether enough members differ from it in just one word. That spares most lists the table."""
    least = AGAINST * sample.size
    if term.gist.startswith(("is ", "are ")) or sample.size - term.truth.sum() < least:
        return False
    if len(term.stems) == 1:
        return bool(seed) or term.form is not Form.NOUN
    held = max(len(sample.holders.get(stem, ())) for stem in term.stems)
    return held - term.truth.sum() >= least


def _spelling(stem: str, sample: Sample) -> str:
    words = (word for member in sample.words for phrase in member for word in phrase)
    return next(word.text.strip().lower() for word in words if word.stem == stem)
