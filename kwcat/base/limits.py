"""The size past which a method that compares every pair is refused."""

from kwcat.base.errors import KwcatError

MAX_QUADRATIC = 15_000  # A square matrix of this side takes 1.8 GB.


def check_quadratic(n: int, what: str, limit: int = MAX_QUADRATIC) -> None:
    """Refuse, before any work is done, `n` items for the pairwise method named by `what`."""
    if n > limit:
        raise KwcatError(
            f"{what} compares every pair, so it takes at most {limit:,} items; got {n:,}. "
            "Use the default method or k-means, which have no such limit, or a sample."
        )
