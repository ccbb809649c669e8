"""Scoring every category for each new keyword.

A score is the cosine to the category's centre plus a vote of the examples. The centre is
the steadier guide where examples are few; the vote follows a category that has several cores, and
a single row that a person has moved.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kwcat.base.arrays import Floats, Ints, group_sums, row_blocks, sample_rows, unit
from kwcat.base.threads import in_threads
from kwcat.clustering.neighbours import NeighbourSearch
from kwcat.similarity.features import Vectors

MAX_ALL_VOTING = 1_000  # Examples. Of more, only a keyword's neighbours vote.
NEIGHBOURS = 32
MAX_EXACT = 10_000  # Up to so many examples, a keyword is compared with all of them.
NAME_WEIGHT = 2  # A name is worth so many examples.
VOTE_WEIGHT = 1.5  # Enough for a near-copy of one example to outweigh the centres.
SHARPNESS, RIDGE = 2.5, 0.05  # Of the kernel regression behind the vote.
ROUNDS = 4
TEMPERATURE = 0.05
MAX_PULL = 10  # All new keywords together weigh less than so many examples in a centre.
BONUS, MAX_BONUS = 0.025, 0.05  # What a category gains from being common among the new keywords.
MAX_LEARNT_FROM = 10_000


@dataclass(frozen=True, eq=False)
class Scorer:
    vectors: Floats  # Of the examples, and last those of the names, by label.
    labels: Ints
    count: int  # Of categories.

    @cached_property
    def sums(self) -> Floats:
        names = self.vectors[-self.count :]
        return group_sums(self.vectors, self.labels) + (NAME_WEIGHT - 1) * names

    @cached_property
    def centres(self) -> Floats:
        return unit(self.sums) * self._gains(0)[:, None]

    def _gains(self, pulls: Floats | float) -> Floats:
        """By label, what makes up for having fewer examples to be close to than the others."""
        sizes = np.bincount(self.labels).astype(np.float32)
        return np.maximum((1 + 1 / (sizes + pulls)) / (1 + 1 / sizes.max()), 1)

    @cached_property
    def search(self) -> NeighbourSearch:
        return NeighbourSearch.among(self.vectors, NEIGHBOURS, max_exact=MAX_EXACT)

    def scores(self, vectors: Floats) -> Floats:
        """Keywords × categories. A row does not depend on the other rows."""
        return vectors @ self.centres.T + self._votes(vectors)

    def best_two(
        self,
        vectors: Vectors,
        count: int,
        together: bool,
        keep: Callable[[Ints, Floats, Ints], None],
    ) -> None:
        """Hand to `keep`, block by block, rows of `count` keywords, their vectors and best labels.

        The second best is −1 if there is one category. With `together`, keywords inform each other.
        """
        centres, bonus = self.centres, np.zeros(self.count, np.float32)
        rest = np.arange(count)
        if together:
            rows = sample_rows(count, min(MAX_LEARNT_FROM, 2**23 // self.count))
            own = np.vstack(in_threads(vectors, self._blocks(rows)))
            scores, centres, bonus = self._learn_from(own)
            keep(rows, own, _top_two(scores))
            rest = np.delete(rest, rows)

        def place(rows: Ints) -> None:
            own = vectors(rows)
            keep(rows, own, _top_two(own @ centres.T + self._votes(own) + bonus))

        in_threads(place, self._blocks(rest))

    def _blocks(self, rows: Ints) -> list[Ints]:
        return [rows[block] for block in row_blocks(len(rows), max(self.count, 1_000))]

    def _votes(self, vectors: Floats) -> Floats:
        """Kernel ridge regression, in which near-copies count once."""
        votes = np.zeros((len(vectors), self.count), np.float32)
        if len(self.vectors) == self.count:
            return votes
        if len(self.vectors) <= MAX_ALL_VOTING:
            for block in row_blocks(len(vectors), len(self.vectors)):
                votes[block] = self._kernel(vectors[block] @ self.vectors.T) @ self._ballots
            return VOTE_WEIGHT * votes
        neighbours = self.search.nearest(vectors)
        for block in row_blocks(len(vectors), 4 * NEIGHBOURS * vectors.shape[1]):
            near = self.vectors[neighbours[block]]
            weights = self._regress(near, self._kernel(near @ vectors[block, :, None]))[..., 0]
            places = np.arange(len(near))[:, None], self.labels[neighbours[block]]
            np.add.at(votes[block], places, weights)
        return VOTE_WEIGHT * votes

    @cached_property
    def _ballots(self) -> Floats:
        is_own = self.labels[:, None] == np.arange(self.count)
        return self._regress(self.vectors, is_own.astype(np.float32))

    def _regress(self, examples: Floats, targets: Floats) -> Floats:
        among = self._kernel(examples @ examples.swapaxes(-1, -2))
        return np.linalg.solve(among + RIDGE * np.eye(among.shape[-1], dtype=np.float32), targets)

    @cached_property
    def _own_product(self) -> float:
        return float(np.einsum("ij,ij->i", self.vectors, self.vectors).max(initial=1))

    def _kernel(self, products: Floats) -> Floats:
        return np.exp(SHARPNESS * (products / self._own_product - 1))

    def _learn_from(self, vectors: Floats) -> tuple[Floats, Floats, Floats]:
        """Let new keywords draw the centres towards them, each in proportion to its belief.

        Returns their scores, in which none counts for itself, the centres and a bonus by category.
        """
        votes = self._votes(vectors)
        scores = vectors @ self.centres.T + votes
        lengths = np.einsum("ij,ij->i", vectors, vectors)[:, None]
        for _ in range(ROUNDS):
            beliefs = np.exp((scores - scores.max(1, keepdims=True)) / TEMPERATURE)
            beliefs /= beliefs.sum(1, keepdims=True)
            sizes = beliefs.sum(0)
            pulls = beliefs * (MAX_PULL / (sizes + MAX_PULL))
            sums = self.sums + pulls.T @ vectors
            products = vectors @ sums.T
            squares = (sums**2).sum(1) - 2 * pulls * products + pulls**2 * lengths
            cosines = (products - pulls * lengths) / np.sqrt(np.maximum(squares, 1e-9))
            bonus = np.maximum(BONUS * np.log((sizes + 1) / (sizes.max() + 1)), -MAX_BONUS)
            bonus -= _hubness(cosines, 1 - beliefs) / 2
            gains = self._gains(pulls.sum(0) / 10)  # A guess is worth far less than an example.
            scores = cosines * gains + votes + bonus
        return scores, unit(sums) * gains[:, None], bonus


def _hubness(cosines: Floats, strangers: Floats) -> Floats:
    """How much closer than the others each centre is to the keywords that do not belong to it."""
    counts = strangers.sum(0)
    closeness = (strangers * cosines).sum(0) / np.maximum(counts, 1e-6)
    return (closeness - closeness.mean()) * counts / (counts + 20)


def _top_two(scores: Floats) -> Ints:
    best = scores.argmax(1)
    np.put_along_axis(scores, best[:, None], -np.inf, axis=1)
    return np.column_stack([best, scores.argmax(1) if scores.shape[1] > 1 else best - 1])
