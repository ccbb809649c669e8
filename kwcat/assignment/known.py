"""Keywords that a table already holds, in this spelling or another."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from kwcat.inputs.cells import fold, listing
from kwcat.text.typos import Speller
from kwcat.text.variants import variant_key


@dataclass(frozen=True, eq=False)
class KnownKeywords:
    labels: dict[str, int]  # By spelling.
    places: dict[str, int]  # By spelling, where in the table it first stands.
    spellings: dict[str, list[str]]  # By variant key, sorted.
    language: str

    @classmethod
    def of(cls, keywords: Sequence[str], labels: Sequence[int], language: str) -> "KnownKeywords":
        """From a table's keywords, of which blank and unplaced ones do not count."""
        places: dict[str, int] = {}
        for place, (keyword, label) in enumerate(zip(keywords, labels, strict=True)):
            if keyword and label >= 0:
                places.setdefault(keyword, place)
        spellings: dict[str, list[str]] = {}
        for keyword in sorted(places):
            spellings.setdefault(variant_key(keyword, language), []).append(keyword)
        return cls({k: labels[place] for k, place in places.items()}, places, spellings, language)

    def find(self, keyword: str, meant: str = "") -> int:
        """The place in the table of the keyword, its closest variant or what it `meant`, or −1."""
        if keyword in self.places:
            return self.places[keyword]
        variants = self.spellings.get(variant_key(keyword, self.language))
        if not variants:
            return self.find(meant) if meant not in ("", keyword) else -1

        def likeness(variant: str) -> tuple[float, float]:
            pairs = (fold(variant), fold(keyword)), (variant, keyword)
            ignoring_case, as_typed = (SequenceMatcher(None, *pair).ratio() for pair in pairs)
            return ignoring_case, as_typed

        return self.places[max(variants, key=likeness) if variants[1:] else variants[0]]

    def respell(self, keywords: Sequence[str]) -> list[str]:
        """Each keyword without its typos, by the evidence of the table."""
        return self._speller.respell(keywords)

    @cached_property
    def _speller(self) -> Speller:
        texts = [variants[0] for variants in self.spellings.values()]
        return Speller(texts, self.spellings, self.language)

    def notes(self) -> list[str]:
        """Name the variants that the table puts in different categories."""
        divided = [
            " / ".join(variants)
            for variants in self.spellings.values()
            if len({self.labels[variant] for variant in variants}) > 1
        ]
        if not divided:
            return []
        return [
            f"The table puts spellings of one keyword in different categories: "
            f"{listing(divided, 5)}. Each keeps its own, and a new spelling follows the closest."
        ]
