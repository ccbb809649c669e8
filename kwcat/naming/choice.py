"""Choosing one distinct name for each group."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, count, product

from kwcat.base.arrays import Floats, Ints, group_members
from kwcat.base.errors import KwcatError
from kwcat.base.options import Namer
from kwcat.naming.candidates import Candidate, find_candidates
from kwcat.naming.meanings import Embed, rank_by_meaning
from kwcat.naming.samples import Sample, take_sample
from kwcat.naming.terms import MAX_LETTERS, MAX_WORDS
from kwcat.text.morphology import singular, stem
from kwcat.text.words import UNSPACED

ENOUGH = 0.7  # A name that covers less of its group may get a second half.
MIN_GAIN = 0.4  # What the second half must add, as a part of what the first covers.
MAX_GAP = 0.4  # How much less merit it may have, where the first covers next to nothing.
OVERLAP = 0.3  # How much of what it covers the first may cover too.
NAMER_KEYWORDS = 20


def name_groups(
    texts: Sequence[str],
    labels: Ints,
    vectors: Floats,
    embed: Embed | None,
    *,
    weights: Floats | None = None,
    language: str = "en",
    taken: Collection[str] = (),
    namer: Namer | None = None,
    phrases: Sequence[Sequence[str]] | None = None,
) -> list[str]:
    """One short name for each label from 0 upward, unlike the others and unlike those `taken`.

    `vectors` are the texts' unit vectors, and `embed` makes more of them where a model is at hand.
    `weights` are volumes. `phrases` are, for long texts, the keywords to draw names from.

    >>> import numpy as np
    >>> texts = ["apple", "pear", "plum", "dry dog food", "wet dog food"]
    >>> name_groups(texts, np.array([0, 0, 0, 1, 1]), np.eye(5), None)
    ['fruit', 'dog food']
    """
    samples = [
        take_sample(rows, texts, vectors, weights, phrases) for rows in group_members(labels)
    ]
    used = {_identity(name, language) for name in taken}
    shortlists = [
        [candidate for candidate in found if _identity(candidate.name, language) not in used]
        for found in find_candidates(samples, language)
    ]
    if embed is not None:
        rank_by_meaning(shortlists, samples, embed, language)
    names = [""] * len(samples)
    # Where two groups want one name, it goes to the group that it fits better.
    claims = [max((candidate.merit for candidate in found), default=0) for found in shortlists]
    for label in sorted(range(len(samples)), key=lambda label: -claims[label]):
        proposals: Iterable[str] = _proposals(shortlists[label], samples[label])
        if namer and (own := _ask(namer, samples[label])):
            proposals = chain([own], (f"{own} ({name})" for name in proposals))
        names[label] = next(name for name in proposals if _identity(name, language) not in used)
        used.add(_identity(names[label], language))
    return names


def _proposals(ranked: list[Candidate], sample: Sample) -> Iterator[str]:
    """Names without end, the best first."""
    for place, first in enumerate(ranked):
        for second in ranked[place + 1 :]:
            if _completes(first, second):
                yield _join(first.name, second.name)
        if len(first.covers) > 1 or len(sample.texts) == 1:
            yield first.name
    yield from (candidate.name for candidate in ranked)
    starts = (" ".join(text.split()[:MAX_WORDS])[:MAX_LETTERS].strip() for text in sample.texts)
    members = [start for start in starts if any(map(str.isprintable, start.replace(" ", "")))]
    yield from members
    best = ranked[0].name if ranked else [*members, "group"][0]
    yield from (" ".join([*best.split()[: MAX_WORDS - 1], str(number)]) for number in count(2))


def _completes(first: Candidate, second: Candidate) -> bool:
    """Whether the group is really two things, and these are they."""
    gain = sum(share for member, share in second.covers.items() if member not in first.covers)
    is_close = second.merit >= first.merit - MAX_GAP * (1 - first.coverage / ENOUGH)
    stems = ("-".join(half.stems).split("-") for half in (first, second))
    return (
        first.coverage < ENOUGH
        and gain >= (1 - OVERLAP) * second.coverage
        and (gain >= MIN_GAIN * first.coverage or first.coverage < 0.2)
        and (is_close or len(first.covers) == 1)  # One member never speaks for the others.
        and not any(one in other or other in one for one, other in product(*stems))
        and len(f"{first.name} & {second.name}".split()) <= MAX_WORDS
        and len(first.name + second.name) <= MAX_LETTERS
    )


def _join(first: str, second: str) -> str:
    return ("・" if UNSPACED.search(first + second) else " & ").join((first, second))


def _identity(name: str, language: str) -> frozenset[tuple[str, ...]]:
    """What two names share if they differ only in case, plural or the order of their halves."""
    halves = name.casefold().replace("・", " & ").split(" & ")
    base = singular if language == "en" else stem
    return frozenset(tuple(base(word, language) for word in half.split()) for half in halves)


def _ask(namer: Namer, sample: Sample) -> str:
    """The first line of the namer's answer, without the quotes and marks that models add."""
    answer = namer(sample.texts[:NAMER_KEYWORDS])
    if not isinstance(answer, str):
        raise KwcatError(f"The namer must return a name as a str, not {type(answer).__name__}.")
    line = " ".join(answer.strip().partition("\n")[0].split())
    return line.lstrip("\"'“‘`*#- ").rstrip("\"'”’`*.: ")
