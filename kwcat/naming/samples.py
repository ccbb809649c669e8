"""The few members that stand for a group, so that naming takes bounded time a group."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kwcat.base.arrays import Floats, Ints, unit

MAX_SAMPLE = 40
_LONGEST_KEYWORD = 100  # Characters.


@dataclass(frozen=True, eq=False)
class Sample:
    """Members of one group, the most typical first."""

    texts: list[str]
    phrases: list[Sequence[str]]  # By member, what names are drawn from.
    shares: list[float]  # By member, how much of the group it stands for. They sum to 1.
    vectors: Floats
    centre: Floats

    @property
    def is_prose(self) -> bool:
        return 2 * sum(len(text) > _LONGEST_KEYWORD for text in self.texts) > len(self.texts)


def take_sample(
    members: Ints,
    texts: Sequence[str],
    vectors: Floats,
    weights: Floats | None,
    phrases: Sequence[Sequence[str]] | None,
) -> Sample:
    shares = np.full(len(members), 1 / len(members))
    if weights is not None:
        # Half the say, and by square roots, so that one huge keyword cannot name a group alone.
        say = np.sqrt(np.nan_to_num(weights[members], posinf=0).clip(0))
        shares = (shares + say / say.sum()) / 2 if say.any() else shares
    rows = vectors[members]
    centre = unit(shares.astype(rows.dtype) @ rows)
    order = np.argsort(-(rows @ centre).round(5), kind="stable")
    size = min(round(12 + len(members) ** 0.5), MAX_SAMPLE)
    if len(members) > size:
        steps = (np.arange(size) + 0.5) / size
        places, hits = np.unique(np.searchsorted(shares[order].cumsum(), steps), return_counts=True)
        chosen, shares = members[order[places]].tolist(), hits / size
    else:
        chosen, shares = members[order].tolist(), shares[order]
    return Sample(
        [texts[member] for member in chosen],
        [[texts[member]] if phrases is None else phrases[member] for member in chosen],
        shares.tolist(),
        vectors[chosen],
        centre,
    )
