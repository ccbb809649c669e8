"""Choosing a name for each group."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from kwcat.base.arrays import Floats, Ints, group_members, unit
from kwcat.base.errors import KwcatError
from kwcat.base.options import Namer
from kwcat.naming.candidate import Candidate, Stems
from kwcat.naming.candidates import ENOUGH, find_candidates
from kwcat.naming.languages import naming_language, wording
from kwcat.naming.proposals import Ranking, last_resorts, rank_names, vague_names
from kwcat.naming.reading import look_up
from kwcat.naming.samples import Sample, find_seed, take_sample
from kwcat.similarity.encoders import Embedder
from kwcat.similarity.lexicon import read_lexicon
from kwcat.similarity.purposes import purpose_scores
from kwcat.text.morphology import singular

NAMER_KEYWORDS = 20
SIZE = 0.1  # In a claim to a name, for each step in the logarithm of a group's size.
SMALLEST_PART = 3  # Members. Fewer go with the rest of their category.

Embed = Callable[[Sequence[str]], Floats]


@dataclass(frozen=True, eq=False)
class Keywords:
    """A list to be named. See `name_groups`."""

    texts: Sequence[str]
    vectors: Floats
    embed: Embed | None
    weights: Floats | None = None
    language: str = "en"
    namer: Namer | None = None
    phrases: Sequence[Sequence[str]] | None = None


@dataclass(eq=False)
class _Group:
    sample: Sample
    seed: Stems  # Of the group and its siblings.
    candidates: list[Candidate]
    ranking: Ranking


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

    >>> texts = ["apple", "pear", "plum", "dry dog food", "wet dog food"]
    >>> name_groups(texts, np.array([0, 0, 0, 1, 1]), np.eye(5), None)
    ['fruit', 'dog food']
    """
    language = naming_language(texts, language)
    keywords = Keywords(texts, vectors, embed, weights, language, namer, phrases)
    return _distinct_names(_rank(keywords, [group_members(labels)])[0], taken, keywords)


def name_parts(keywords: Keywords, categories: list[tuple[str, list[Ints]]]) -> list[list[str]]:
    """For each category, given as its name and its parts' places in `keywords`, their names.

    Parts that nothing tells apart get the same name, and those with no name of their own are
    "general".
    """
    keywords = replace(keywords, language=naming_language(keywords.texts, keywords.language))
    families = _rank(keywords, [parts for _, parts in categories], are_parts=True)
    return [
        _distinct_names(parts, [category], keywords)
        if keywords.namer or not wording(keywords.language).general
        else [_part_name(part, category, keywords.language) for part in parts]
        for (category, _), parts in zip(categories, families, strict=True)
    ]


def _part_name(part: _Group, category: str, language: str) -> str:
    words = wording(language)
    barred = {_identity(name, language) for name in (category, words.other.format(category))}
    own = [name for _, name in part.ranking if part.sample.size >= SMALLEST_PART]
    names = [*own, words.general, words.mixed]
    return next(name for name in names if _identity(name, language) not in barred)


def _rank(
    keywords: Keywords, families: list[list[Ints]], are_parts: bool = False
) -> list[list[_Group]]:
    """Rank names for sets of sibling groups, with one call of the model for all."""
    language, vectors, embed = keywords.language, keywords.vectors, keywords.embed

    def purposes(texts: list[str], sample: Sample) -> Floats:
        if isinstance(embed, Embedder):
            return purpose_scores(texts, embed.options, vectors[sample.rows])
        return read_lexicon(language).scores(texts)

    ranked, count = [], sum(map(len, families))
    for family in families:
        samples = [
            take_sample(rows, keywords.texts, vectors, keywords.weights, keywords.phrases, language, count)
            for rows in family
        ]
        seed = find_seed(samples)
        found = find_candidates(samples, seed, language, purposes, are_parts)
        ranked.append([_Group(one, seed, own, []) for one, own in zip(samples, found, strict=True)])

    meanings = _embed_gists([group for groups in ranked for group in groups], keywords)
    for groups in ranked:
        # What the whole list has in common would make the seed term the best name of every group.
        common = unit(np.sum([one.sample.group_size * one.sample.centre for one in groups], axis=0))
        for group in groups:
            sample = group.sample
            own = [meanings.get(one.gist, sample.centre) for one in group.candidates]
            rows = np.vstack([*own, vectors[sample.rows], sample.centre])
            rows = unit(rows - np.outer(rows @ common, common)) if group.seed else rows
            group.ranking = rank_names(
                group.candidates, sample, rows[: len(own)], rows[len(own) : -1], rows[-1], language
            )
    return ranked


def _embed_gists(groups: list[_Group], keywords: Keywords) -> dict[str, Floats]:
    """The vectors of the candidates that have a rival or may be untrue. Zero without a model."""
    vectors, embed = keywords.vectors, keywords.embed
    gists = {
        one.gist
        for group in groups
        for one in group.candidates
        if not embed or len(group.candidates) > 1 or one.coverage < ENOUGH
    }
    if not embed:
        return dict.fromkeys(gists, np.zeros_like(vectors[0]))
    found = {
        text: vectors[row]
        for group in groups
        for text, row in zip(group.sample.texts, group.sample.rows, strict=True)
        if text in gists
    }
    missing = sorted(gists - found.keys())
    return found | dict(zip(missing, embed(missing) if missing else (), strict=True))


def _distinct_names(groups: list[_Group], taken: Collection[str], keywords: Keywords) -> list[str]:
    language, namer = keywords.language, keywords.namer
    names, used = [""] * len(groups), {_identity(name, language) for name in taken}
    # Where two groups want one name, it goes to the larger, or the one that it fits better.
    claims = [
        group.ranking[0][0] + SIZE * np.log(group.sample.group_size) if group.ranking else -np.inf
        for group in groups
    ]
    for label in sorted(range(len(groups)), key=lambda label: -claims[label]):
        group = groups[label]
        proposals: Iterable[str] = chain(
            (name for _, name in group.ranking),
            vague_names(group.sample, group.seed, language),
            last_resorts(group.candidates, group.sample, language),
        )
        if namer and (own := _ask(namer, group.sample)):
            proposals = chain([own], (f"{own} ({name})" for name in proposals))
        names[label] = next(name for name in proposals if _identity(name, language) not in used)
        used.add(_identity(names[label], language))
    return names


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
