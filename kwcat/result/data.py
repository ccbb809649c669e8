"""The result: a category for each keyword."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np

from kwcat.base.arrays import Bools, Floats, Ints, group_members
from kwcat.base.errors import KwcatError
from kwcat.base.options import Options, check_counts
from kwcat.base.threads import one_blas_thread
from kwcat.inputs.table import KeywordTable
from kwcat.result.fit import measure_fit, weak_below
from kwcat.result.outline import name_categories, name_subcategories
from kwcat.validity.grouping import SHOWN_INDICES, Grouping

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from kwcat.result.explanation import Explanation

UNPLACED = -1


class Names(list[str]):
    """Names by label, where `UNPLACED` must not wrap round to the last name."""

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
class Categories:
    """Named categories. `labels`, `fit` and `weak` have one entry a keyword, in input order."""

    table: KeywordTable
    options: Options
    labels: Ints  # `UNPLACED` for a keyword that `assign` left out.
    names: list[str]  # By label.
    ids: list[int]  # By label, the `category_id`. It differs from the label only after edits.
    fit: Floats  # From 0 to 1.
    weak: Bools
    runner_up: Ints  # The next best label, or `UNPLACED`.
    notes: tuple[str, ...] = ()  # What the summary should tell the user.
    grouping: Grouping | None = field(default=None)  # None after `load`, `assign` or an edit.
    given_subcategories: list[str | None] | None = None  # In place of the grouping's.
    earlier: Categories | None = None  # What `assign` sorted the keywords into.
    next_id: int = 0  # Ids below it may have belonged to categories that are gone.

    @property
    def keywords(self) -> list[str]:
        return self.table.keywords

    @property
    def weights(self) -> list[float] | None:
        return self.table.weights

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
        if self.grouping is None:
            return self.given_subcategories or [None] * len(self.labels)
        names = name_subcategories(self.grouping, self.labels, self.names, self.weights)
        return [names[place] if place >= 0 else None for place in self.grouping.positions.tolist()]

    @property
    def curves(self) -> dict[str, dict[int, float]]:
        """By index, its value at each count. NaN where it is undefined."""
        if self.grouping is None:
            return {}
        curves = {index: self.grouping.curve(index) for index in self.grouping.shown_indices}
        return {index: curve for index, curve in curves.items() if curve}

    @property
    def chosen(self) -> dict[str, int | None]:
        """The count that each index prefers. None where it is undefined or was not computed."""
        chosen: dict[str, int | None] = dict.fromkeys(SHOWN_INDICES)
        if self.grouping:
            chosen |= {index: self.grouping.choice(index) for index in self.grouping.shown_indices}
        return chosen

    def save(self, *paths: str | PathLike[str]) -> None:
        """Write .csv, .tsv, .xlsx, .json or .html files, each in the format of its suffix."""
        from kwcat.outputs.files import save

        save(self, *paths)

    def to_frame(self, *, tags: bool = False) -> Any:
        """The table as a pandas DataFrame. With `tags`, it has one row for each distinct tag."""
        from kwcat.outputs.tables import to_frame

        return to_frame(self, tags=tags)

    def recut(self, k: int) -> Categories:
        """The same keywords in exactly `k` categories, without embedding them again."""
        if self.grouping is None:
            raise KwcatError(
                "Only a result of categorize() can be cut again, not one that was loaded, "
                "assigned or edited. Call kwcat.categorize(result.keywords, k=...)."
            )
        check_counts(Options(k=0 if k is None else k), len(self.grouping.space.texts))
        return cut_grouping(self.table, self.grouping, k)

    def explain(self, keyword: str) -> Explanation:
        """Why a keyword is where it is: its neighbours, the runner-up, the common ancestor."""
        from kwcat.result.explanation import explain

        return explain(self, keyword)

    def assign(self, keywords: Iterable[str], **options: Any) -> Categories:
        """The new keywords, sorted into these categories. See `kwcat.assignment.placing`."""
        from kwcat.assignment.placing import assign

        return assign(self, keywords, **options)

    def combined(self) -> Categories:
        """After `assign`, the old rows and the new ones together: the next table."""
        from kwcat.assignment.next_table import combine

        return combine(self)

    def rename(self, category: str | int, name: str) -> Categories:
        """Rename the category with this name or id. Giving it another's name merges the two."""
        from kwcat.result.edits import rename

        return rename(self, category, name)

    def merge(self, *categories: str | int, name: str | None = None) -> Categories:
        """Join categories, given by name or id. The first keeps its id, and by default its name."""
        from kwcat.result.edits import merge

        return merge(self, *categories, name=name)

    def move(self, keywords: str | Iterable[str], to: str | int) -> Categories:
        """Put keywords and their variants in a category, given by id or by a name, old or new."""
        from kwcat.result.edits import move

        return move(self, keywords, to)

    def plot_curves(self) -> Figure:
        """Each index's value at each count, and the count that it prefers."""
        from kwcat.outputs.plots import plot_curves

        return plot_curves(self.curves, self.chosen)

    def plot_dendrogram(self, branches: int = 60) -> Figure:
        """The tree behind the categories, down to at most `branches` tips."""
        from kwcat.outputs.category_plots import plot_dendrogram

        return plot_dendrogram(self, branches)

    def plot_sizes(self, top: int = 30) -> Figure:
        """The sizes and volumes of the `top` largest categories."""
        from kwcat.outputs.category_plots import plot_sizes

        return plot_sizes(self, top)

    def __repr__(self) -> str:
        from kwcat.outputs.notebook import text_table

        return text_table(self)

    def _repr_html_(self) -> str:
        from kwcat.outputs.notebook import html_table

        return html_table(self)


@one_blas_thread()
def cut_grouping(table: KeywordTable, grouping: Grouping, count: int) -> Categories:
    """Cut into `count` named categories, and give each input keyword that of its variants."""
    labels = grouping.labels(count)
    meanings = grouping.space.meanings
    fit, runner_up = measure_fit(meanings, labels)

    def by_keyword(values: Any, blank: Any) -> Any:
        return np.append(values, blank)[grouping.positions]

    names = name_categories(grouping, labels, table.weights)
    return Categories(
        table,
        grouping.options,
        labels=by_keyword(labels, UNPLACED),
        names=Names(names) if (grouping.positions < 0).any() else names,
        ids=list(range(count)),
        fit=by_keyword(fit, 0),
        weak=by_keyword(fit < weak_below(meanings, labels, fit), False),
        runner_up=by_keyword(runner_up, UNPLACED),
        notes=(*table.notes, *grouping.notes),
        grouping=grouping,
    )
