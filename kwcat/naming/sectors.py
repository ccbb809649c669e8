"""The dozen headings of a general directory, each above some domains of the lexicon."""

from pathlib import Path

import numpy as np

from kwcat.base.arrays import Floats
from kwcat.similarity.lexicon import read_lexicon

TABLE = Path(__file__).parent / "data/sectors.tsv"
MOST = 0.4  # Of the categories in one sector. A list with more needs headings of its own.
CLEAR = 0.3  # The least share of a category's scores that its sector has, on average.


def find_sectors(scores: Floats, language: str) -> list[str] | None:
    """By category, from its scores in the lexicon. None unless the sectors suit the list."""
    columns, *rows = (line.split("\t") for line in TABLE.read_text("utf-8").splitlines())
    if language not in columns:
        return None
    places = {name: place for place, name in enumerate(read_lexicon("en").headings)}
    domains = ([places[name] for name in row[0].split(", ")] for row in rows)
    totals = np.column_stack([scores[:, own].sum(1) for own in domains])
    sectors, clearness = totals.argmax(1), np.mean(totals.max(1) / totals.sum(1).clip(1e-9))
    if clearness < CLEAR or np.bincount(sectors).max() > MOST * len(sectors):
        return None
    return [rows[sector][columns.index(language)] for sector in sectors]
