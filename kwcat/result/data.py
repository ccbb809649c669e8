"""The result as plain data: a category for each keyword."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from kwcat.base.arrays import UNPLACED, Bools, Floats, Ints, group_members
from kwcat.base.options import Options
from kwcat.inputs.table import KeywordTable
from kwcat.result.given import Given, following
from kwcat.result.pages import find_main_keywords
from kwcat.result.parents import find_parents
from kwcat.text.distinct import distinct_keywords
from kwcat.validity.grouping import SHOWN_INDICES, Grouping


class ByLabel(list[Any]):
    """A list in which `UNPLACED` gives None, and does not wrap round to the last category."""

    def __getitem__(self, label: Any) -> Any:
        is_unplaced = not isinstance(label, slice) and label == UNPLACED
        return None if is_unplaced else super().__getitem__(label)


@dataclass(frozen=True, eq=False)
class Category:
    label: int
    id: int
    name: str
    members: Ints  # Places in the result's keywords, by falling volume and then fit.
    volume: float | None

    @property
    def size(self) -> int:
        return len(self.members)


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """Named categories. `labels`, `fit` and `weak` have one entry a keyword, in input order."""

    table: KeywordTable
    options: Options
    labels: Ints  # `UNPLACED` for a blank keyword, or one that `assign` left out.
    names: list[str]  # By label.
    ids: list[int]  # By label, the `category_id`. It differs from the label only after edits.
    fit: Floats  # From 0 to 1.
    weak: Bools
    runner_up: Ints  # The next best label, or `UNPLACED`.
    notes: tuple[str, ...] = ()  # What the summary should tell the user.
    # These take time and are often not wanted, so they are held as `Lazy` values.
    find_subcategories: Callable[[], list[str | None]] | None = None
    find_canonical: Callable[[], list[str]] | None = None
    grouping: Grouping | None = None  # The tree that `categorize` cut.
    earlier: Result | None = None  # What `assign` sorted the keywords into.
    next_id: int = 0  # Ids below it may have belonged to categories that are gone.
    given: Given = field(default_factory=Given)
    source: Path | None = None  # The file of the table that it was loaded from or sorted into.
    is_edited: bool = False  # Whether it holds edits that no file has.
    is_weak_known: bool = True  # False for a table that has fits but does not mark the weak ones.

    def __post_init__(self) -> None:
        for name in ("names", "ids"):
            object.__setattr__(self, name, ByLabel(getattr(self, name)))

    @property
    def keywords(self) -> list[str]:
        return self.table.keywords

    @property
    def weights(self) -> list[float] | None:
        return self.table.weights

    @property
    def free_id(self) -> int:
        """The id for a new category."""
        return max(self.next_id, max(self.ids) + 1)

    @cached_property
    def categories(self) -> list[Category]:
        """Every category, by falling volume if there are volumes, else by id."""
        weights = np.array(self.weights or np.zeros(len(self.labels)))
        rows = np.asarray(self.table.keyword_rows)
        # A loaded row with only a category's name is no member of it.
        labels = np.where([bool(keyword) for keyword in self.keywords], self.labels, UNPLACED)
        found = []
        for label, members in enumerate(group_members(labels + 1, len(self.names) + 1)[1:]):
            members = members[np.lexsort((-self.fit[members], -weights[members]))]
            one_a_row = members[np.unique(rows[members], return_index=True)[1]]
            volume = None if self.weights is None else float(weights[one_a_row].sum())
            found.append(Category(label, self.ids[label], self.names[label], members, volume))
        return sorted(found, key=lambda category: (-(category.volume or 0), category.id))

    @cached_property
    def subcategories(self) -> list[str | None]:
        """By keyword, the name of its part of a large category."""
        return self.find_subcategories() if self.find_subcategories else [None] * len(self.labels)

    @cached_property
    def canonical(self) -> list[str]:
        """By keyword, the spelling that its variants share. It is one of the list's own."""
        return self._spellings[-len(self.keywords) :]

    @property
    def _parts(self) -> list[Result]:
        """After `assign`, the table's spellings and main keywords serve the new keywords too."""
        return [self.earlier, self] if self.earlier else [self]

    @cached_property
    def _spellings(self) -> list[str]:
        if self.find_canonical:
            return self.find_canonical()
        keywords = [own for part in self._parts for own in part.keywords]
        return following(
            keywords,
            self.given.canonical,
            lambda: distinct_keywords(keywords, self.options).canonical,
        )

    @cached_property
    def main_keywords(self) -> list[str]:
        """By keyword, the leader of those in its category that ask for the same thing."""
        parts = self._parts
        keywords = [own for part in parts for own in part.keywords]
        labels = np.concatenate([part.labels for part in parts])
        weights = [own for part in parts for own in part.weights or [0.0] * len(part.labels)]
        return following(
            keywords,
            self.given.main_keywords,
            lambda: find_main_keywords(
                self._spellings, labels, weights, self.options, self.grouping, keywords
            ),
        )[-len(self.keywords) :]

    @cached_property
    def parents(self) -> list[str | None]:
        """By label, a broader heading, where there are many categories."""
        if self.earlier:
            return ByLabel(
                map(dict(zip(self.earlier.ids, self.earlier.parents, strict=True)).get, self.ids)
            )
        if self.given.parents:
            return ByLabel(map(self.given.parents.get, self.ids))
        return ByLabel(
            find_parents(self.keywords, self.labels, self.names, self.options, self.grouping)
        )

    @property
    def curves(self) -> dict[str, dict[int, float]]:
        """By index, its value at each count. NaN where it is undefined."""
        if self.grouping is None:
            return {}
        curves = {index: self.grouping.curve(index) for index in self.grouping.shown_indices}
        return {index: curve for index, curve in curves.items() if curve}

    @property
    def chosen(self) -> dict[str, int | None]:
        """The count that each index prefers. None where it found none, or was not computed."""
        chosen: dict[str, int | None] = dict.fromkeys(SHOWN_INDICES)
        if self.grouping:
            chosen |= {index: self.grouping.finding(index) for index in self.grouping.shown_indices}
        return chosen
