"""What every algorithm returns."""

from typing import Protocol

from kwcat.base.arrays import Floats, Ints
from kwcat.clustering.graph import Graph


class Clustering(Protocol):
    points: Floats  # As they were clustered: the default method smooths them first.
    leaves: Ints  # By point, its leaf of the tree. Only a long list's points share leaves.
    merges: Floats | None  # SciPy's linkage matrix, for a tree.
    graph: Graph | None  # Of nearest neighbours, for a method that builds one.

    def cut(self, count: int) -> Ints:
        """The groups before any refining. They nest if there is a tree, and indices judge them."""

    def __call__(self, count: int) -> Ints:
        """Labels from 0 to `count` − 1, all in use."""
