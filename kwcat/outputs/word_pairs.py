"""The comparison of two words, as text and as JSON."""

import json
import math
from dataclasses import asdict
from typing import Any

from kwcat.outputs.wording import printable
from kwcat.similarity.jiang_conrath import WordSimilarity
from kwcat.text.phrases import find_entry


def pair_to_text(pair: WordSimilarity, first: str, second: str) -> str:
    rows = [("similarity", f"{pair.similarity:.4f}"), ("distance", f"{pair.distance:.4f}")]
    senses = [(first, pair.first), (second, pair.second), ("common ancestor", pair.ancestor)]
    for title, sense in senses:
        told = sense and f"{sense.name} (IC {sense.information_content:.2f}): {sense.definition}"
        rows.append((printable(title), told or "none"))
    width = max(len(title) for title, _ in rows)
    lines = [f"{title:{width}}  {value}" for title, value in rows]
    for keyword in (first, second):
        if not (entry := find_entry(keyword)).whole:
            head = entry.word.replace("_", " ")
            lines.append(printable(f"WordNet lacks {keyword!r}, so {head!r} stands in for it."))
    if pair.distance == math.inf:
        lines.append(
            "A word with a count of 0 is infinitely far from others. Try --ic semcor-add1."
        )
    elif pair.ancestor is None:
        lines.append("Verbs have no common root, so these two meet at one with IC 0.")
    return "\n".join(lines)


def pair_to_json(pair: WordSimilarity) -> str:
    """JSON has no infinity, so such a value is null."""

    def finite(fields: list[tuple[str, Any]]) -> dict[str, Any]:
        return {name: None if value == math.inf else value for name, value in fields}

    fields = [("similarity", pair.similarity), *asdict(pair, dict_factory=finite).items()]
    return json.dumps(finite(fields), indent=2)
