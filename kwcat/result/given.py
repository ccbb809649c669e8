"""What a loaded table says of spellings, main keywords and parents. It overrides kwcat's own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from kwcat.base.arrays import Bools, Ints


@dataclass(frozen=True, eq=False)
class Given:
    canonical: Mapping[str, str] = field(default_factory=dict)  # By keyword.
    main_keywords: Mapping[str, str] = field(default_factory=dict)  # By keyword.
    parents: Mapping[int, str | None] = field(default_factory=dict)  # By category id.

    def after_moves(self, keywords: Sequence[str], labels: Ints, is_moved: Bools) -> "Given":
        """Without the main keywords that a move has parted from their keyword."""
        homes = dict(zip(keywords, labels.tolist(), strict=True))
        moved = {keywords[place] for place in is_moved.nonzero()[0].tolist()}
        kept = {
            keyword: main
            for keyword, main in self.main_keywords.items()
            if moved.isdisjoint((keyword, main))
            or main not in homes
            or homes[main] == homes.get(keyword)
        }
        return replace(self, main_keywords=kept)


def following(
    keywords: Sequence[str], given: Mapping[str, str], find: Callable[[], list[str]]
) -> list[str]:
    """By keyword, the given leader. A keyword without one follows the group that `find` gives it.

    >>> following(["tyre", "tyres", "rim"], {"tyre": "tire"}, ["tyre", "tyre", "rim"].copy)
    ['tire', 'tire', 'rim']
    """
    if not given:
        return find()
    if all(own in given for own in keywords if own):
        return [given.get(own, "") for own in keywords]
    pairs = list(zip(keywords, find(), strict=True))
    # The group's own leader is written last, so its word counts.
    known = sorted((own == leader, own, leader) for own, leader in pairs if own in given)
    leaders = {leader: given[own] for _, own, leader in known}
    return [given.get(own) or leaders.get(leader, leader) for own, leader in pairs]
