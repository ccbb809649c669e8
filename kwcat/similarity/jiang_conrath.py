"""The Jiang-Conrath distance between words (Jiang and Conrath 1997).

d = IC(a) + IC(b) − 2·IC(c), where IC is −ln of a sense's probability in a corpus, descendants
included, and c is the common ancestor with the highest IC. Two words are as far apart as their
closest senses: noun senses where both have some, else verb senses.
"""

import math
import shutil
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from kwcat.base.arrays import Floats, Ints
from kwcat.base.errors import KwcatError, import_extra
from kwcat.base.limits import check_quadratic
from kwcat.text import wordnet
from kwcat.text.phrases import find_entry
from kwcat.text.wordnet import NOUN, VERB

_TOP = -1  # The verbs have no common root, so they get one with IC 0.
_NARROW = 6  # Words below an ancestor.


@cache
def information_content(ic: str = "semcor-add1") -> Floats:
    """By sense, from `semcor`, `semcor-add1` or a counts file. Infinite for a count of 0."""
    is_verb = wordnet.column("is_verb").astype(bool)
    counts: Floats | Ints
    if ic in ("semcor", "semcor-add1"):
        counts = wordnet.column("counts") + (ic == "semcor-add1") * wordnet.column("sizes")
        is_root = wordnet.column("parents_lengths") == 0
        totals = [counts[is_root & part].sum() for part in (~is_verb, is_verb)]
    else:
        counts, totals = _read_counts(Path(ic))
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(
            counts > 0, np.log(np.where(is_verb, totals[1], totals[0]) / counts), np.inf
        )


def _read_counts(path: Path) -> tuple[Floats, list[float]]:
    if not path.is_file():
        raise KwcatError(
            f"`ic` takes semcor-add1, semcor or a counts file; {path} is none of them."
        )
    reader = import_extra("nltk.corpus.reader.wordnet", "counts", "Reading a counts file")
    nltk_data = import_extra("nltk.data", "counts", "Reading a counts file")
    # NLTK reads only private files in the folders on its path, so it gets a copy of the user's.
    with TemporaryDirectory() as folder:
        nltk_data.path.append(folder)
        try:
            shutil.copyfile(path, Path(folder, "counts"))
            table = reader.WordNetICCorpusReader(folder, "counts").ic("counts")
        except (ValueError, IndexError, OSError) as error:
            raise KwcatError(
                f"{path} is not a counts file in the format of NLTK's wordnet_ic ({error})."
            ) from error
        finally:
            nltk_data.path.remove(folder)
    rows = zip(wordnet.column("is_verb").tolist(), wordnet.column("offsets").tolist(), strict=True)
    counts = np.array([table[VERB if verb else NOUN].get(offset, 0) for verb, offset in rows])
    # A sense is named by its offset, and in another version only a few happen to be the same.
    listed = sum(count > 0 for own in table.values() for offset, count in own.items() if offset)
    if 2 * np.count_nonzero(counts) <= listed or not table[NOUN][0]:
        raise KwcatError(
            f"{path} does not hold counts for WordNet 3.0, the version that kwcat has. "
            "Use a file of NLTK's wordnet_ic."
        )
    return counts, [table[NOUN][0], table[VERB][0]]


def _climbs(senses: Sequence[int], content: Floats) -> dict[int, float]:
    """By ancestor, the least IC that is lost on the way up to it."""
    climbs: dict[int, float] = {}
    # The cheapest way up starts from the commonest sense below, so that one is written last.
    for own, sense in sorted([(content.item(sense), sense) for sense in senses], reverse=True):
        if own < math.inf:
            for ancestor in wordnet.ancestors(sense):
                climb = own - content.item(ancestor)
                climbs[ancestor] = climb if climb > 0 else 0.0
            if wordnet.column("is_verb")[sense]:
                climbs[_TOP] = own
    climbs.update(dict.fromkeys(senses, 0.0))
    return climbs


def sense_distances(
    rows: Sequence[tuple[int, ...]], columns: Sequence[tuple[int, ...]], ic: str
) -> Floats:
    """Between words given by their senses. The distance is the cheapest pair of climbs that meet
    at an ancestor, so a whole row is one minimum over the few ancestors of its word."""
    content = information_content(ic)
    climbs = {senses: _climbs(senses, content) for senses in dict.fromkeys([*rows, *columns])}
    below: dict[int, dict[int, float]] = defaultdict(dict)
    for column, senses in enumerate(columns):
        for node, climb in climbs[senses].items():
            below[node][column] = climb
    # The few broad ancestors get a full row each. The many narrow ones are met word by word.
    broad = [node for node, words in below.items() if len(words) > _NARROW]
    places = {node: place for place, node in enumerate(broad)}
    climbs_to = np.full((len(broad), len(columns)), np.inf)
    for place, node in enumerate(broad):
        climbs_to[place, list(below[node])] = list(below[node].values())

    distances = np.empty((len(rows), len(columns)))
    for row, senses in zip(distances, rows, strict=True):
        own = climbs[senses]
        meetings = [node for node in own if node in places]
        sums = climbs_to[[places[node] for node in meetings]]
        sums += np.array([own[node] for node in meetings])[:, None]
        sums.min(0, out=row, initial=np.inf)
        for node in own.keys() - meetings:
            for column, climb in below[node].items():
                if (distance := own[node] + climb) < row.item(column):
                    row[column] = distance
    return distances


def jiang_conrath_matrix(keywords: Sequence[str], ic: str = "semcor-add1") -> Floats:
    """All pairwise distances, unscaled. Infinite where WordNet cannot compare the two.

    >>> jiang_conrath_matrix(["car", "automobile", "bus", "zzqx"]).round(2)[0]
    array([0.  , 0.  , 5.06,  inf])
    """
    entries = [find_entry(keyword).word for keyword in keywords]
    check_quadratic(len(entries), "A Jiang-Conrath matrix")
    nouns = [wordnet.senses(entry, NOUN) for entry in entries]
    distances = sense_distances(nouns, nouns, str(ic))
    verbs = {i: found for i, entry in enumerate(entries) if (found := wordnet.senses(entry, VERB))}
    no_noun = np.array([not nouns[i] for i in verbs], bool)
    if no_noun.any():
        block = np.ix_(list(verbs), list(verbs))
        as_verbs = sense_distances([*verbs.values()], [*verbs.values()], str(ic))
        distances[block] = np.where(no_noun[:, None] | no_noun, as_verbs, distances[block])
    np.fill_diagonal(distances, 0)
    return distances


def scale_distances(distances: Floats) -> Floats:
    """Onto 0 to 1, as the keyword indices need. An infinite or missing distance becomes 1."""
    known = np.isfinite(distances)
    return np.where(known, distances / (distances.max(initial=0, where=known) or 1), 1.0)


@dataclass(frozen=True)
class Sense:
    name: str
    definition: str
    information_content: float


@dataclass(frozen=True)
class WordSimilarity:
    """The closest senses of two words. `ancestor` is None where they share none."""

    distance: float
    first: Sense
    second: Sense
    ancestor: Sense | None

    @property
    def similarity(self) -> float:
        """1 / distance, which is what NLTK and the paper report."""
        return 1 / self.distance if self.distance else math.inf


def word_similarity(first: str, second: str, ic: str = "semcor-add1") -> WordSimilarity:
    """Compare two words or phrases.

    >>> pair = word_similarity("eatery", "grill", ic="semcor")
    >>> round(pair.similarity, 2), pair.ancestor.name
    (0.36, 'restaurant.n.01')
    """
    content = information_content(str(ic))
    senses = _comparable_senses(first, second)
    left, right = (_climbs(own, content) for own in senses)

    def describe(sense: int) -> Sense:
        return Sense(wordnet.sense_name(sense), wordnet.definition(sense), content.item(sense))

    meetings = [(left[node] + right[node], node) for node in left.keys() & right.keys()]
    if not meetings:
        return WordSimilarity(math.inf, describe(senses[0][0]), describe(senses[1][0]), None)
    # Of ancestors with equal IC, the lowest has the most ancestors of its own.
    distance, node = min(
        meetings, key=lambda m: (m[0], m[1] == _TOP, -len(wordnet.ancestors(max(m[1], 0))), m[1])
    )
    ancestor = None if node == _TOP else describe(node)
    one, other = (
        min(own, key=lambda sense: _climbs([sense], content).get(node, math.inf)) for own in senses
    )
    return WordSimilarity(distance, describe(one), describe(other), ancestor)


def _comparable_senses(*keywords: str) -> list[tuple[int, ...]]:
    entries = [find_entry(keyword).word for keyword in keywords]
    for pos in (NOUN, VERB):
        if all(senses := [wordnet.senses(entry, pos) for entry in entries]):
            return senses
    for keyword, entry in zip(keywords, entries, strict=True):
        if not entry:
            raise KwcatError(f"WordNet has no noun or verb {keyword!r}. Check the spelling.")
    raise KwcatError(
        f"Of {keywords[0]!r} and {keywords[1]!r}, one is only a noun and the other only a verb. "
        "Jiang-Conrath compares two nouns or two verbs."
    )
