"""From a list as it was typed to the texts that are grouped."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kwcat.base.arrays import Ints
from kwcat.base.options import Options
from kwcat.text.language import resolve_language
from kwcat.text.variants import distinct_texts, merge_variants


@dataclass(frozen=True, eq=False)
class Distinct:
    texts: list[str]  # What is compared and named. They depend only on the set of keywords.
    positions: Ints  # By input keyword, its place in `texts`, or −1 for a blank one.
    canonical: list[str]  # By input keyword, the spelling that its variants share.


def distinct_keywords(keywords: Sequence[str], options: Options) -> Distinct:
    texts = list(filter(None, keywords))
    language = resolve_language(texts, options.language)
    found = distinct_texts(texts) if options.documents else merge_variants(texts, language)
    positions = np.full(len(keywords), -1)
    positions[list(map(bool, keywords))] = found.positions
    spellings = [*found.texts, ""]
    return Distinct(found.texts, positions, [spellings[place] for place in positions.tolist()])
