"""Main keywords: those that ask for the same thing share one, so that one page serves them."""

from collections.abc import Sequence

from kwcat.base.arrays import Ints
from kwcat.base.options import Options
from kwcat.validity.grouping import Grouping


def find_main_keywords(
    canonical: list[str],
    labels: Ints,
    weights: Sequence[float] | None,
    options: Options,
    grouping: Grouping | None,
) -> list[str]:
    """So far only the variants of one keyword are joined."""
    return list(canonical)
