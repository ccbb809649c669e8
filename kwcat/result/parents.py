"""Broader headings above the categories, where there are many."""

from kwcat.base.arrays import Ints
from kwcat.base.options import Options
from kwcat.validity.grouping import Grouping


def find_parents(
    keywords: list[str], labels: Ints, names: list[str], options: Options, grouping: Grouping | None
) -> list[str | None]:
    """By label. So far no category has one."""
    return [None] * len(names)
