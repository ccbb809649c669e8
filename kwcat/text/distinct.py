"""From a list as it was typed to the texts that are grouped."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

import numpy as np

from kwcat.base.arrays import Ints
from kwcat.base.options import Options
from kwcat.text.acronyms import full_forms
from kwcat.text.language import resolve_language
from kwcat.text.typos import Speller
from kwcat.text.variants import DistinctKeywords, distinct_texts, merge_variants, variant_key


@dataclass(frozen=True, eq=False)
class Distinct:
    texts: list[str]  # What is compared and named. They depend only on the set of keywords.
    positions: Ints  # By input keyword, its place in `texts`, or −1 for a blank one.
    canonical: list[str]  # By input keyword, the list's best spelling among its variants and typos.


def distinct_keywords(keywords: Sequence[str], options: Options) -> Distinct:
    """Merge variants, typos and acronyms. Of documents, only exact repeats are merged.

    >>> found = distinct_keywords(["Lawyers", "laywer", "lawyer", "acountant"], Options())
    >>> found.texts, found.canonical
    (['accountant', 'lawyer'], ['lawyer', 'lawyer', 'lawyer', 'acountant'])
    """
    typed = list(filter(None, keywords))
    language = resolve_language(typed, options.language)
    if options.documents:
        variants = distinct_texts(typed)
        spellings = meant = texts = variants.texts
    else:
        variants = merge_variants(typed, language)
        spellings, meant = _without_typos(variants, language)
        spellings = _as_in(typed, spellings)
        texts = sorted(dict.fromkeys(meant), key=str.casefold)
        spelt_out = full_forms(texts, language)
        texts = [text for text in texts if text not in spelt_out]
        meant = [spelt_out.get(text, text) for text in meant]

    places = {text: place for place, text in enumerate(texts)}
    rows = np.full(len(keywords), -1)  # The −1 of a blank picks what is appended below.
    rows[list(map(bool, keywords))] = variants.positions
    spellings = [*spellings, ""]
    positions = np.array([*map(places.__getitem__, meant), -1])[rows]
    return Distinct(texts, positions, [spellings[row] for row in rows.tolist()])


def _without_typos(variants: DistinctKeywords, language: str) -> tuple[list[str], list[str]]:
    """By text, the list's best spelling of the same keyword, and the right one."""
    texts, places = variants.texts, {key: place for place, key in enumerate(variants.keys)}
    meant = Speller(texts, places, language).respell(texts)
    typos = defaultdict(list)
    for place, (text, right) in enumerate(zip(texts, meant, strict=True)):
        if text != right:
            typos[variant_key(right, language)].append(place)

    def likeness(place: int) -> float:
        return SequenceMatcher(None, texts[place], meant[place]).ratio()

    spellings, rightly = texts.copy(), meant.copy()
    for key, group in typos.items():
        if key in places and texts[places[key]] == meant[places[key]]:
            best = places[key]
        else:
            best = max(group, key=likeness) if group[1:] else group[0]
        for place in group:
            spellings[place], rightly[place] = texts[best], meant[best]
    return spellings, rightly


def _as_in(keywords: list[str], spellings: list[str]) -> list[str]:
    """Give back its odd spaces to a spelling that the list has only with them."""
    if not (tidied := set(spellings).difference(keywords)):
        return spellings
    spaced = {" ".join(keyword.split()): keyword for keyword in sorted(set(keywords))}
    return [spaced[spelling] if spelling in tidied else spelling for spelling in spellings]
