"""Learn the shipped tables from the files in lexicon/: python scripts/build_lexicon.py [CODE ...]

For each language, a ridge regression from a term's clues to its topics, domains and sorts. Small
weights are dropped. English takes about a minute, and any other language ten seconds.
"""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse

from kwcat.base.arrays import Floats
from kwcat.base.threads import in_threads
from kwcat.similarity.clues import find_clues
from kwcat.similarity.lexicon import FOLDER, SORTS, WEIGHT_STEP, weigh_clues

SOURCE = Path(__file__).parent.parent / "lexicon"
LINE = re.compile(r"(?P<topic>[^=\[:]+?)(?: = (?P<heading>[^\[:]+?))?(?: \[(?P<sort>\w+)\])?: (.+)")
RARE, COMMONEST = 0.4, 1.5  # What a rare term counts for, and one that stands in several topics.
RIDGE, ITERATIONS = 0.8, 18
SMALLEST = 0.03  # Of the weights that are kept.

Column = tuple[str, str]  # A domain and one of its topics, or "" for the domain itself.


@dataclass(frozen=True)
class Source:
    headings: dict[Column, str]
    entries: list[tuple[str, Column, str | None]]  # A term, its topic and its sort.


def read_source(language: str) -> Source:
    source, domain = Source({}, []), ""
    for number, line in enumerate((SOURCE / f"{language}.txt").read_text("utf-8").splitlines(), 1):
        if line.startswith("# "):
            domain, _, heading = line[2:].partition(" = ")
            source.headings.setdefault((domain, ""), heading or domain)
        elif found := LINE.fullmatch(line):
            topic = domain, found["topic"]
            source.headings.setdefault(topic, found["heading"] or found["topic"])
            source.entries.extend((term, topic, found["sort"]) for term in found[4].split(", "))
        elif line:
            sys.exit(f"{language}.txt, line {number}: expected `topic = heading: term, term`.")
    return source


def layout() -> tuple[list[Column], list[int]]:
    """The topics and then the domains, which English sets for all, and each topic's domain."""
    named = read_source("en").headings
    topics, domains = [own for own in named if own[1]], [own for own in named if not own[1]]
    return topics + domains, [domains.index((domain, "")) for domain, _ in topics]


def targets(source: Source, columns: list[Column]) -> tuple[list[str], Floats, Floats]:
    """The terms, the scores that each should get, and how much it counts."""
    if unknown := source.headings.keys() - set(columns):
        sys.exit(f"en.txt has no such domains or topics: {sorted(unknown)}")
    rows = {term: row for row, term in enumerate(sorted({entry[0] for entry in source.entries}))}
    places = {column: place for place, column in enumerate([*columns, *SORTS])}
    wanted = np.zeros((len(rows), len(places)), np.float32)
    counts = np.zeros(len(rows), np.float32)
    for term, topic, sort in source.entries:
        say = RARE if sort == "rare" else 1
        wanted[rows[term], [places[topic], places[topic[0], ""]]] += say
        counts[rows[term]] += say
        if sort in SORTS:
            wanted[rows[term], places[sort]] += say
    wanted /= counts[:, None]
    return list(rows), wanted, counts.clip(max=COMMONEST)


def ridge(clues: sparse.csr_array, wanted: Floats, counts: Floats) -> sparse.csr_array:
    """Weighted ridge regression by conjugate gradients, for many columns at once."""
    back = (clues * counts[:, None]).T.tocsr()
    rest = back @ wanted
    weights, direction, size = np.zeros_like(rest), rest.copy(), np.einsum("ij,ij->j", rest, rest)
    for _ in range(ITERATIONS):
        change = back @ (clues @ direction) + RIDGE * direction
        step = size / np.einsum("ij,ij->j", direction, change).clip(1e-20)
        weights += step * direction
        rest -= step * change
        size, last = np.einsum("ij,ij->j", rest, rest), size
        direction = rest + size / last.clip(1e-20) * direction
    steps = np.where(np.abs(weights) < SMALLEST, 0, weights / WEIGHT_STEP)
    return sparse.csr_array(steps.round().clip(-127, 127).astype(np.int8))


def build(language: str) -> None:
    source, (columns, domain_of) = read_source(language), layout()
    terms, wanted, counts = targets(source, columns)
    keys, uses = np.unique(find_clues(terms, language == "en")[1], return_counts=True)
    rarity = (1 + np.log((1 + len(terms)) / (1 + uses))).astype(np.float16)
    rows, places, values = weigh_clues(terms, language == "en", keys, rarity)
    clues = sparse.csr_array((values.astype(np.float32), (rows, places)), (len(terms), len(keys)))

    def fit(start: int) -> sparse.csr_array:
        return ridge(clues, wanted[:, start : min(start + 32, len(columns))], counts)

    sorts = wanted[:, len(columns) :]  # Only the terms that are marked with one have a say.
    parts = [*in_threads(fit, range(0, len(columns), 32)), ridge(clues, sorts, sorts.sum(1))]
    weights = sparse.hstack(parts, format="csr")
    headings = "\n".join(source.headings.get(column, "") for column in columns)
    np.savez(
        FOLDER / f"{language}.npz",
        headings=np.frombuffer(headings.encode(), np.uint8),
        domain_of=np.array(domain_of, np.uint8),
        keys=keys,
        rarity=rarity,
        counts=np.diff(weights.indptr).astype(np.uint16),
        columns=weights.indices.astype(np.uint16),
        weights=weights.data,
    )
    print(f"{language}: {len(terms):,} terms, {len(keys):,} clues, {weights.nnz:,} weights")


if __name__ == "__main__":
    for code in sys.argv[1:] or sorted(path.stem for path in SOURCE.glob("??.txt")):
        build(code)
