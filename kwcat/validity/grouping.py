"""Every way to cut a list into groups, and which of them to take."""

from dataclasses import dataclass, field, fields, replace
from functools import cached_property

import numpy as np

from kwcat.base.arrays import TIE_BREAK, Floats, Ints, sample_rows
from kwcat.base.options import DETAILS, Options
from kwcat.base.progress import progress
from kwcat.base.threads import one_blas_thread
from kwcat.clustering.algorithms import USE_DISTANCES, clusterings
from kwcat.clustering.graph import neighbour_graph
from kwcat.clustering.pages import find_pages, keep_whole
from kwcat.clustering.protocol import Clustering
from kwcat.clustering.smoothed_ward import SmoothedWard, smoothed_ward
from kwcat.clustering.tree import renumber
from kwcat.similarity.encoders import model_name
from kwcat.similarity.models.layout import ENGLISH_MODEL, MULTILINGUAL_MODEL
from kwcat.similarity.space import Space
from kwcat.validity.choice import candidate_counts
from kwcat.validity.curves import Curve, Sweep
from kwcat.validity.islands import find_islands, with_islands
from kwcat.validity.keyword_curves import BEST, TREES, index_curves, index_notes
from kwcat.validity.knees import choose
from kwcat.validity.structure import MAX_SHORT, MAX_TINY, Structure, judge_structure, share_a_word

SHOWN_INDICES = ("auto", "wb", "ch", "xu", "csai")
MAX_CHEAP = 5_000  # Keywords, for showing indices that a textbook algorithm was not asked for.
MAX_TRIVIAL = 100  # Keywords, for showing them where each count is a clustering of its own.
JUDGED = 150  # Keywords that are enough to tell whether a long list has any structure.


@dataclass(frozen=True, eq=False)
class Grouping:
    space: Space
    positions: Ints  # By input keyword, its place in the space, or −1 for a blank one.
    options: Options
    _curves: dict[str, Curve] = field(default_factory=dict, repr=False)

    def __getstate__(self) -> dict[str, object]:
        """Fitted algorithms do not pickle, and come out the same when they are fitted again."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def labels(self, count: int) -> Ints:
        """By distinct keyword. The largest group is 0, whatever the input's order and volumes."""
        labels = renumber(self._cut(count) if count > 1 else np.zeros(self._size, int))
        if self.options.algorithm == self.options.index == "auto" and self.space.recipe:
            labels = renumber(keep_whole(labels, self.pages))
        return np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]

    def _cut(self, count: int) -> Ints:
        """The islands stand apart, if the count leaves room for them."""
        for fewer in range(max(count - len(self.islands), 1), count) if self.islands else ():
            labels = with_islands(self.clustering(fewer), self.islands)
            if labels.max() + 1 == count:
                return labels
        return self.clustering(count)

    @cached_property
    @one_blas_thread()
    def pages(self) -> Ints:
        """By distinct keyword, its group of those that ask for the same thing."""
        space, options = self.space, self.options
        if options.documents:
            return np.arange(self._size)
        return find_pages(
            space.texts,
            options.language,
            space.meanings,
            lambda: self.clustering.graph or neighbour_graph(space.vectors, options.seed),
            space.embed is not None and model_name(options) in (ENGLISH_MODEL, MULTILINGUAL_MODEL),
        )

    @property
    def vectors(self) -> Floats:
        """Unit vectors for dividing or joining groups: the smoothed ones, if there are any."""
        return self.clustering.points if self.clustering.graph else self.space.vectors

    @cached_property
    def islands(self) -> list[Ints]:
        is_default = self.options.algorithm == self.options.index == "auto"
        return find_islands(self.space) if is_default and self._size > MAX_TINY else []

    @cached_property
    def clustering(self) -> Clustering:
        grown = self._sweep.clustering
        if grown.graph is None or (merges := self.structure.merges) is None:
            return grown
        # Smoothing misled here, so neither its tree nor its refinements are used.
        return SmoothedWard(grown.points, grown.graph, grown.leaves, merges, self.options.seed, 0)

    @cached_property
    @one_blas_thread()
    def structure(self) -> Structure:
        space = self.space
        if np.ptp(space.meanings, axis=0).max() < 1e-6:  # All the same, or all unknown.
            return Structure(count=1) if space.meanings.any() else Structure(True, self._size)
        if space.absolute is None:
            return Structure()
        count = choose(self.curve("auto"), "max") or self._size
        rows = sample_rows(self._size, JUDGED)
        labels = self._sweep.clustering.cut(count)[rows]
        has_seed = self._size <= MAX_SHORT and share_a_word(space.texts)
        return judge_structure(space.absolute(rows), renumber(labels), has_seed)

    @one_blas_thread()
    def curve(self, index: str) -> Curve:
        if index not in self._curves:
            # The default index helps to choose the tree, and the others judge the one it chose.
            sweep = self._sweep
            if index != "auto":
                sweep = replace(sweep, clustering=self.clustering)
            self._curves.update(index_curves(index, sweep, self.space, self.options))
        return self._curves[index]

    def choice(self, index: str) -> int | None:
        if index != "auto":
            return choose(self.curve(index), BEST[index])
        return self._default_count

    @cached_property
    def _default_count(self) -> int:
        found = self.structure.count or choose(self.curve("auto"), "max") or self._size
        if self.islands:
            found = int(with_islands(self.clustering(found), self.islands).max()) + 1
        return self._within_range(found)

    def finding(self, index: str) -> int | None:
        """The index's choice if that means something, as an end of the range does not."""
        if index in ("auto", self.options.index):
            return self.choice(index)
        if index == "csai":  # Its choice takes many splits.
            return None
        count, curve = self.choice(index), self.curve(index)
        is_inside = count is not None and min(curve) < count < max(curve)
        return count if is_inside or count == self.choice("auto") else None

    @property
    def shown_indices(self) -> list[str]:
        """The index that was asked for, and those of the usual ones that cost little."""
        options, index, items = self.options, self.options.index, self._size
        cheap_up_to = MAX_CHEAP if options.algorithm in TREES else MAX_TRIVIAL
        is_cheap = items <= cheap_up_to and options.algorithm != "random-swap"
        if options.algorithm == "auto" or is_cheap:
            return list(dict.fromkeys([*SHOWN_INDICES, index]))
        if options.k and index == "auto":
            return []
        # Every count is clustered anyway, but CSAI would do that four more times.
        return list(dict.fromkeys([*SHOWN_INDICES[: 4 if items <= MAX_CHEAP else 1], index]))

    @property
    def notes(self) -> tuple[str, ...]:
        notes, index = [], self.options.index
        items = "documents" if self.options.documents else "keywords"
        if self.options.documents and (blank := np.count_nonzero(self.positions < 0)):
            notes.append(f"Blank documents, which have no category: {blank:,}.")
        if "auto" in self.shown_indices and self._size > 1 and self._is_weak:
            notes.append(f"The structure is weak: few of these {items} are related to each other.")
        if index != "auto" and not self.options.k:
            notes += index_notes(self.curve(index), self._size, self.options)
        return (*self.space.notes, *notes)

    @property
    def _is_weak(self) -> bool:
        """Loose groups from a textbook algorithm may be its own doing, as with single linkage."""
        structure = self.structure
        return structure.is_weak and (self.options.algorithm == "auto" or bool(structure.count))

    @property
    def _size(self) -> int:
        return len(self.space.texts)

    def _within_range(self, count: int) -> int:
        most = min(self.options.max_k or count, self._size)
        return max(min(count, most), self.options.min_k or 1)

    @cached_property
    def _sweep(self) -> Sweep:
        with progress("Grouping", show=self._size > MAX_CHEAP):
            grown = self._cluster(slice(None))
        counts = candidate_counts(self._size, self.options.min_k, self.options.max_k)
        return Sweep(self.space.points, counts, grown, self._cluster, self.options.seed)

    def _cluster(self, rows: Ints | slice) -> Clustering:
        space, algorithm, seed = self.space, self.options.algorithm, self.options.seed
        if algorithm == "auto":
            return smoothed_ward(space.vectors[rows], seed)
        distances = None
        if space.distances and algorithm in USE_DISTANCES:
            distances = _unknown_last(space.distances()[rows][:, rows], space.meanings[rows])
        return clusterings(algorithm, space.points[rows], seed, distances)


@one_blas_thread()
def grow_grouping(space: Space, positions: Ints, options: Options) -> Grouping:
    """Grow the tree. An algorithm without one is fitted later, at the counts that are needed."""
    grouping = Grouping(space, positions, options)
    if options.k != 1:
        _ = grouping._sweep
    return grouping


def choose_count(grouping: Grouping) -> int:
    """The count that was given, or else the index's choice at the level of detail asked for."""
    options = grouping.options
    if options.k:
        return options.k
    chosen = grouping.choice(options.index) or grouping.choice("auto") or 1
    return grouping._within_range(round(chosen * DETAILS[options.detail] + 0.01))


def _unknown_last(distances: Floats, meanings: Floats) -> Floats:
    """An unknown word ties at 1 with the farthest known pair, and with other unknown words.

    Left to chance, such ties part related words, and group others for being unknown.
    """
    extra = np.where(meanings.any(1), 0, TIE_BREAK)
    if not extra.any():
        return distances
    untied = distances + extra
    untied += extra[:, None]
    return untied
