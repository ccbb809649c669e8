"""A set of categories, made ready to take new keywords."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kwcat.assignment.features import Features, choose_features
from kwcat.assignment.known import KnownKeywords
from kwcat.assignment.scores import Scorer
from kwcat.base.arrays import Floats, Ints, row_blocks
from kwcat.base.options import Options
from kwcat.base.threads import one_blas_thread
from kwcat.result.data import Result
from kwcat.result.fit import member_fit, newcomer_fit, weak_below
from kwcat.text.variants import DistinctKeywords, merge_variants

NAME_THRESHOLD = 0.2  # For a category without examples, as keywords are further from a bare name.


@dataclass(frozen=True, eq=False)
class Placement:
    """By keyword, before any threshold."""

    labels: Ints
    runner_up: Ints  # −1 if there is one category.
    fit: Floats
    closest: Ints  # The place in the table of its closest example in that category, or −1.


@dataclass(frozen=True, eq=False)
class Sorter:
    known: KnownKeywords
    features: Features
    scorer: Scorer
    places: Ints  # By row of the scorer, its place in the table, or −1 for a name.
    thresholds: Floats  # By label, the default.

    @classmethod
    @one_blas_thread()
    def of(cls, table: Result, options: Options) -> "Sorter":
        """`options.language` must be resolved."""
        known = KnownKeywords.of(table.keywords, table.labels.tolist(), options.language)
        names = table.names
        # Of the variants of a keyword, one in each category is enough.
        examples = [
            example
            for variants in known.spellings.values()
            for example in {known.labels[variant]: variant for variant in variants}.values()
        ]
        titles = [name.replace("_", " ") for name in names]
        features = choose_features(examples, titles, options)
        vectors = features.vectors([*examples, *titles])
        own = np.array([*map(known.labels.__getitem__, examples), *range(len(names))])

        meanings = features.meanings(vectors)
        thresholds = np.full(len(names), NAME_THRESHOLD)
        if count := len(examples):
            fit = member_fit(meanings, own)
            thresholds[own[:count]] = weak_below(meanings[:count], own[:count], fit[:count])
        places = np.array([*map(known.places.__getitem__, examples), *[-1] * len(names)])
        return cls(known, features, Scorer(vectors, own, len(names)), places, thresholds)

    def place(self, keywords: Sequence[str], independent: bool) -> Placement:
        """Find the best categories for distinct keywords, none of them blank."""
        scorer, language = self.scorer, self.known.language
        distinct = DistinctKeywords(list(keywords), np.arange(len(keywords)))
        if not independent:
            distinct = merge_variants(keywords, language)
        vectors, rows = self.features.vectors(distinct.texts), distinct.positions
        neighbours = scorer.search.nearest(vectors)
        labels, runner_up = scorer.best_two(vectors, neighbours, together=not independent).T
        members = self.features.meanings(scorer.vectors)
        fit = newcomer_fit(self.features.meanings(vectors), labels, members, scorer.labels)
        closest = self._closest_examples(vectors, neighbours, labels)
        return Placement(labels[rows], runner_up[rows], fit[rows], closest[rows])

    def scores(self, keywords: Sequence[str]) -> Floats:
        """Keywords × categories, from 0 to 1, higher for a better one. Rows are independent."""
        return self.scorer.scores(self.features.vectors(keywords)).clip(0, 4) / 4

    def _closest_examples(self, vectors: Floats, neighbours: Ints, labels: Ints) -> Ints:
        closest = np.empty(len(vectors), int)
        for block in row_blocks(len(vectors), 4 * neighbours.shape[1] * vectors.shape[1]):
            near = neighbours[block]
            is_own = (self.scorer.labels[near] == labels[block, None]) & (self.places[near] >= 0)
            products = (self.scorer.vectors[near] @ vectors[block, :, None])[..., 0]
            best = np.where(is_own, products, -np.inf).argmax(1)
            closest[block] = np.where(is_own, self.places[near], -1)[np.arange(len(near)), best]
        return closest
