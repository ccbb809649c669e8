"""Many sparse features folded into a few columns."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from kwcat.base.arrays import Floats

Bag = Mapping[Any, float]


@dataclass(frozen=True, eq=False)
class Sketch:
    """Bags of weighted features as short rows, whose dot products are close to the bags' cosines.

    A feature that was not counted gets no column. The commonest ones never share a column.
    """

    bag: Callable[[str], Bag]
    ranks: dict[Hashable, int]
    width: int

    @classmethod
    def of(cls, texts: Sequence[str], bag: Callable[[str], Bag], width: int) -> "Sketch":
        return cls.ranked(Counter(feature for text in texts for feature in bag(text)), bag, width)

    @classmethod
    def ranked(cls, uses: Counter[Any], bag: Callable[[str], Bag], width: int) -> "Sketch":
        ranks = {feature: rank for rank, (feature, _) in enumerate(uses.most_common())}
        return cls(bag, ranks, max(min(width, len(ranks)), 1))

    @cached_property
    def _cells(self) -> dict[Hashable, tuple[int, float]]:
        """By feature, its column and its sign."""
        random = np.random.default_rng(0)
        columns = random.integers(self.width, size=len(self.ranks)).tolist()
        columns[: self.width] = range(self.width)
        signs = random.choice([-1.0, 1.0], len(self.ranks)).tolist()
        return {feature: (columns[rank], signs[rank]) for feature, rank in self.ranks.items()}

    def fill(self, rows: Floats, texts: Sequence[str], scale: float = 1) -> None:
        cells = self._cells
        for row, text in zip(rows, texts, strict=True):
            bag = self.bag(text)
            length = math.hypot(*bag.values())
            for feature, weight in bag.items():
                if cell := cells.get(feature):
                    row[cell[0]] += cell[1] * scale * weight / length

    def vectors(self, texts: Sequence[str]) -> Floats:
        rows = np.zeros((len(texts), self.width), np.float32)
        self.fill(rows, texts)
        return rows
