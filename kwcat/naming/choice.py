"""Choosing a name for each group."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, count
from math import log

from kwcat.base.arrays import Floats, Ints, group_members
from kwcat.base.errors import KwcatError
from kwcat.base.options import Namer
from kwcat.naming.candidate import MAX_LETTERS, MAX_WORDS, Form, fits
from kwcat.naming.keywords import Embed, Keywords
from kwcat.naming.languages import wording
from kwcat.naming.proposals import FEW, plain_share
from kwcat.naming.ranking import Group, rank_names
from kwcat.naming.reading import look_up
from kwcat.naming.samples import Sample
from kwcat.similarity.profiles import Profiles
from kwcat.text.morphology import singular

NAMER_KEYWORDS = 20
SIZE = 0.1  # In a claim to a name, for each step in the logarithm of a group's size.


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
    profiles: Profiles | None = None,
) -> list[str]:
    """One short name for each label from 0 upward, unlike the others and unlike those `taken`.

    `vectors` are the texts' unit vectors, and `embed` makes more of them where a model is at hand.
    `weights` are volumes. `phrases` are, for long texts, the keywords to draw names from.
    `profiles` spare asking the lexicon again.

    >>> import numpy as np
    >>> texts = ["apple", "pear", "plum", "dry dog food", "wet dog food"]
    >>> name_groups(texts, np.array([0, 0, 0, 1, 1]), np.eye(5), None)
    ['fruit', 'dog food']
    """
    keywords = Keywords(texts, vectors, embed, weights, language, namer, phrases, profiles)
    groups = rank_names(keywords, [group_members(labels)], are_parts=False)[0]
    return _distinct_names(groups, taken, keywords)


def name_parts(keywords: Keywords, categories: list[tuple[str, list[Ints]]]) -> list[list[str]]:
    """For each category, given as its name and its parts' places in `keywords`, their names.

    Parts that nothing tells apart get the same name, and those with no name of their own are
    "general".
    """
    families = rank_names(keywords, [parts for _, parts in categories], are_parts=True)
    return [
        _distinct_names(parts, [category], keywords)
        if keywords.namer or not wording(keywords.named_in).general
        else [_part_name(part, category, keywords.named_in) for part in parts]
        for (category, _), parts in zip(categories, families, strict=True)
    ]


def _part_name(part: Group, category: str, language: str) -> str:
    """Where the category's own name suits a part best, that part is its general one."""
    taken, words = _identity(category, language), wording(language)
    own = [proposal.name for proposal in part.proposals if not proposal.is_spare][:1]
    names = (*own, words.general, words.mixed)
    return next(name for name in names if _identity(name, language) != taken)


def _distinct_names(groups: list[Group], taken: Collection[str], keywords: Keywords) -> list[str]:
    language, namer = keywords.named_in, keywords.namer
    names, used = [""] * len(groups), {_identity(name, language) for name in taken}
    for label in sorted(range(len(groups)), key=lambda label: _claim(groups[label]), reverse=True):
        group = groups[label]
        proposals: Iterable[str] = chain(
            (proposal.name for proposal in group.proposals), _last_resorts(group, language)
        )
        if namer and (own := _ask(namer, group.sample)):
            proposals = chain([own], (f"{own} ({name})" for name in proposals))
        names[label] = next(name for name in proposals if _identity(name, language) not in used)
        used.add(_identity(names[label], language))
    return names


def _claim(group: Group) -> tuple[bool, float]:
    """Where two groups want one name, it goes to the larger, or the one that it fits better."""
    if not group.proposals:
        return False, plain_share(group.sample, group.seed)
    return True, round(group.proposals[0].merit + SIZE * log(group.sample.group_size), 4)


def _last_resorts(group: Group, language: str) -> Iterator[str]:
    """Names without end, for a group of which no name is true, or whose names are all taken."""
    words, size = wording(language), group.sample.size
    vague = [words.general] * bool(plain_share(group.sample, group.seed)) + [words.mixed]
    parts = (one for one in group.candidates if one.is_term and one.coverage > FEW)
    nouns = (one for one in parts if one.form in (Form.NOUN, Form.ACTION) and not one.is_proper)
    some = (words.more.format(one.gist) for one in nouns)
    yield from filter(fits, chain(vague, some) if size > 1 else ())
    if size > 3 and words.mixed:  # No member speaks for so many.
        yield from (f"{words.mixed} {number}" for number in count(2))
    starts = (
        " ".join(text.split()[:MAX_WORDS])[:MAX_LETTERS].strip() for text in group.sample.texts
    )
    members = [start for start in starts if any(map(str.isprintable, start.replace(" ", "")))]
    yield from filter(fits, (f"{start} …" for start in members if size > 1))
    yield from members
    best = [*members, "group"][0]
    yield from (" ".join([*best.split()[: MAX_WORDS - 1], str(number)]) for number in count(2))


def _identity(name: str, language: str) -> frozenset[tuple[str, ...]]:
    """What two names share if they differ only in case, plural or the order of their halves."""

    def base(word: str) -> str:
        return singular(word) if language == "en" else look_up(word, language)[0] or word

    halves = name.casefold().replace("・", " & ").replace(" and ", " & ").split(" & ")
    return frozenset(tuple(map(base, half.split())) for half in halves)


def _ask(namer: Namer, sample: Sample) -> str:
    """The first line of the namer's answer, without the quotes and marks that models add."""
    answer = namer(sample.texts[:NAMER_KEYWORDS])
    if not isinstance(answer, str):
        raise KwcatError(f"The namer must return a name as a str, not {type(answer).__name__}.")
    line = " ".join(answer.strip().partition("\n")[0].split())
    return line.lstrip("\"'“‘`*#- ").rstrip("\"'”’`*.: ")
