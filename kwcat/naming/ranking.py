"""Ranking the names of many groups, with one call of the model for all."""

from dataclasses import dataclass

import numpy as np

from kwcat.base.arrays import Floats, Ints, unit
from kwcat.naming.candidate import Candidate, Stems
from kwcat.naming.candidates import ENOUGH, find_candidates
from kwcat.naming.keywords import Keywords
from kwcat.naming.proposals import Proposal, propose
from kwcat.naming.samples import Sample, find_seed, take_sample


@dataclass(frozen=True, eq=False)
class Group:
    sample: Sample
    seed: Stems  # Of the group and its siblings.
    candidates: list[Candidate]
    proposals: list[Proposal]  # The best first.


def rank_names(
    keywords: Keywords, families: list[list[Ints]], are_parts: bool
) -> list[list[Group]]:
    """Each family holds the members of groups whose names must tell them apart."""
    count = sum(map(len, families))
    ranked = []
    for family in families:
        samples = [take_sample(keywords, members, count) for members in family]
        seed = find_seed(samples)
        found = find_candidates(keywords, samples, seed, are_parts)
        ranked.append([Group(one, seed, own, []) for one, own in zip(samples, found, strict=True)])

    meanings = _embed_gists([group for groups in ranked for group in groups], keywords)
    for groups in ranked:
        common = unit(np.sum([one.sample.group_size * one.sample.centre for one in groups], axis=0))
        for group in groups:
            sample = group.sample
            own = [meanings.get(one.gist, sample.centre) for one in group.candidates]
            rows = np.vstack([*own, keywords.vectors[sample.rows], sample.centre])
            if group.seed:  # What the whole list has in common says nothing of one group.
                rows = unit(rows - np.outer(rows @ common, common))
            cosines = rows[: len(own)] @ rows.T
            group.proposals.extend(
                propose(group.candidates, sample, cosines, group.seed, keywords.named_in)
            )
    return ranked


def _embed_gists(groups: list[Group], keywords: Keywords) -> dict[str, Floats]:
    """The vectors of the candidates that have a rival or may be untrue. Zero without a model."""
    vectors, embed = keywords.vectors, keywords.embed
    gists = {
        one.gist
        for group in groups
        for one in group.candidates
        if not embed or len(group.candidates) > 1 or one.coverage < ENOUGH
    }
    if not embed:
        return dict.fromkeys(gists, np.zeros(vectors.shape[1], vectors.dtype))
    found = {
        text: vectors[row]
        for group in groups
        for text, row in zip(group.sample.texts, group.sample.rows, strict=True)
        if text in gists
    }
    missing = sorted(gists - found.keys())
    return found | dict(zip(missing, embed(missing) if missing else (), strict=True))
