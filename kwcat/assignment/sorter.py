"""A set of categories, made ready to take new keywords."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kwcat.assignment.known import KnownKeywords
from kwcat.assignment.scores import Scorer
from kwcat.assignment.strangers import doubts
from kwcat.base.arrays import Bools, Floats, Ints, group_members, row_blocks, sample_rows
from kwcat.base.options import Options
from kwcat.base.threads import one_blas_thread
from kwcat.result.data import Result
from kwcat.result.fit import member_fit, newcomer_fit, usual_fits, weak_below
from kwcat.similarity.features import Features
from kwcat.similarity.profiles import Rows
from kwcat.text.variants import distinct_texts, merge_variants

NAME_THRESHOLD = 0.1  # For a category without examples, as keywords are further from a bare name.
# A keyword is at home from this share of the way from chance to a typical fit, or this far above.
AT_HOME, AT_HOME_MARGIN = 0.7, 0.5
MAX_SEARCHED = 10_000  # Examples of one category among which the closest is sought.


@dataclass(frozen=True, eq=False)
class Placement:
    """By keyword, before any threshold."""

    labels: Ints
    runner_up: Ints  # −1 if there is one category.
    fit: Floats
    weak: Bools  # Whether it is a stranger to the table, by its own fit or by its companions'.
    closest: Ints  # The place in the table of its closest example in that category, or −1.
    known: Ints  # The place in the table of the same keyword, however it is spelled, or −1.


@dataclass(frozen=True, eq=False)
class Sorter:
    known: KnownKeywords
    features: Features
    scorer: Scorer
    profiles: Rows  # By row of the scorer,
    places: Ints  # and its place in the table. The names have none.
    thresholds: Floats  # By label, the default.
    at_home: Floats  # By label.

    @classmethod
    @one_blas_thread()
    def of(cls, table: Result, options: Options) -> "Sorter":
        """`options.language` must be resolved."""
        known = KnownKeywords.of(table.keywords, table.labels.tolist(), options.language)
        # Of the variants and typos of a keyword, one in each category is enough.
        typed = [
            example
            for variants in known.spellings.values()
            for example in {known.labels[variant]: variant for variant in variants}.values()
        ]
        meant = typed if options.documents else known.respell(typed)
        examples = {(m, known.labels[t]): t for m, t in zip(meant, typed, strict=True)}
        names, count = [name.replace("_", " ") for name in table.names], len(examples)
        features, vectors, profiles = Features.of([text for text, _ in examples], names, options)
        labels = np.array([*(label for _, label in examples), *range(len(names))])

        thresholds = np.full(len(names), NAME_THRESHOLD)
        at_home = thresholds.copy()
        if count:
            own, fit = labels[:count], member_fit(profiles, labels)[:count]
            chance, typical = usual_fits(profiles, own, fit)
            thresholds[own] = weak_below(profiles, own, fit)
            at_home[own] = chance + min(AT_HOME * (typical - chance), AT_HOME_MARGIN)
        places = np.array([known.places[example] for example in examples.values()], int)
        scorer = Scorer(vectors, labels, len(names))
        return cls(known, features, scorer, profiles, places, thresholds, at_home)

    def place(self, keywords: Sequence[str], independent: bool) -> Placement:
        """Find the best categories for distinct keywords, none of them blank."""
        meant = self._meant(keywords)
        language = self.known.language
        distinct = distinct_texts(meant) if independent else merge_variants(meant, language)
        vectors, profiles = self.features.read(distinct.texts, not independent)
        count, rows = len(distinct.texts), distinct.positions
        labels, runner_up, closest = np.empty((3, count), int)

        def keep(block: Ints, own: Floats, best: Ints) -> None:
            labels[block], runner_up[block] = best.T
            closest[block] = self._closest_examples(own, best[:, 0])

        self.scorer.best_two(vectors, count, not independent, keep)
        fit = newcomer_fit(profiles, labels, self.profiles, self.scorer.labels)
        doubt = 0 if independent else doubts(profiles, fit, self.at_home[labels])
        weak = fit - doubt < self.thresholds[labels]
        known = np.array(list(map(self.known.find, keywords, meant)), int)
        return Placement(labels[rows], runner_up[rows], fit[rows], weak[rows], closest[rows], known)

    def scores(self, keywords: Sequence[str]) -> Floats:
        """Keywords × categories, from 0 to 1, higher for a better one. Rows are independent."""
        vectors = self.features.read(self._meant(keywords))[0](np.arange(len(keywords)))
        return (self.scorer.scores(vectors).clip(-1, 3) + 1) / 4

    def _meant(self, keywords: Sequence[str]) -> Sequence[str]:
        return keywords if self.features.options.documents else self.known.respell(keywords)

    @cached_property
    def _examples(self) -> list[Ints]:
        groups = group_members(self.scorer.labels[: len(self.places)], self.scorer.count)
        return [group[sample_rows(len(group), MAX_SEARCHED)] for group in groups]

    def _closest_examples(self, vectors: Floats, labels: Ints) -> Ints:
        closest = np.full(len(vectors), -1)
        for rows, examples in zip(group_members(labels), self._examples, strict=False):
            if len(rows) and len(examples):
                pool = self.scorer.vectors[examples]
                for block in row_blocks(len(rows), len(pool)):
                    best = (vectors[rows[block]] @ pool.T).argmax(1)
                    closest[rows[block]] = self.places[examples[best]]
        return closest
