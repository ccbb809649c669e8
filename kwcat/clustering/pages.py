"""Pages: groups of keywords that ask for the same thing."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain

import numpy as np

from kwcat.base.arrays import Floats, Ints, row_blocks
from kwcat.base.threads import in_threads
from kwcat.clustering.graph import Graph
from kwcat.clustering.links import Marks, link_groups
from kwcat.clustering.tree import without_emptying
from kwcat.text.asks import Ask, opposites, read_ask
from kwcat.text.morphology import stem

# The likeness of two keywords is their cosine, plus these parts of two others:
CENTRED = 0.3  # their cosine without what the whole list has in common,
WORDS = 0.2  # and that of their words' TF-IDF.
FLOOR = 1.01  # A pair that is less alike gains nothing,
ENOUGH = 1.14  # and one that is more alike is a page.
POWER = 0.6
MIN_REWORDED = 0.015  # Exports have 0.05 to 0.6, and lists of tags or products under 0.01.
FEW = 50  # In a shorter list, two keywords are too large a share.
NEAR = 0.3  # Neighbours that the graph finds less alike are not compared.
MAX_WORDS = 10  # Of a keyword that are compared.


def find_pages(
    texts: Sequence[str],
    language: str,
    meanings: Floats | None = None,
    find_graph: Callable[[], Graph] | None = None,
    is_default_model: bool = False,
) -> Ints:
    """By text, the place of one text of its page.

    The same words make a page. Close meanings do so only in a list that says the same things over
    and over, as an export does. Among tags they are different things: oboe reeds, clarinet reeds.

    >>> find_pages(["dog food", "cat food", "best food for dogs"], "en").tolist()
    [0, 1, 0]
    """
    asks = [read_ask(text, language) for text in texts]
    marks = _marks(asks, language)
    pages = _same_words(asks, marks)
    if meanings is None or find_graph is None or not _is_export(asks, pages):
        return pages
    pairs = _pairs(find_graph(), _firsts(ask.setting for ask in asks))
    likeness = _likeness(pairs, meanings, *_word_table(asks, language), is_default_model)
    gains = (likeness - FLOOR) / (ENOUGH - FLOOR)
    return link_groups(pages, pairs[:, gains > 0], gains[gains > 0], marks, POWER)


def keep_whole(labels: Ints, pages: Ints) -> Ints:
    """Move each page to the group that has most of it. A group that would end up empty stays.

    >>> keep_whole(np.array([0, 0, 1, 1, 2]), np.array([0, 0, 0, 3, 0])).tolist()
    [0, 0, 0, 1, 2]
    """
    count = labels.max() + 1
    parts, sizes = np.unique(pages * count + labels, return_counts=True)
    largest = np.zeros(len(labels), int)
    np.maximum.at(largest, parts // count, sizes * count + parts % count)
    return without_emptying(labels, largest[pages] % count)


def _is_export(asks: list[Ask], pages: Ints) -> bool:
    """By the share of keywords that reword another, times the share with the commonest word."""
    reworded = np.count_nonzero(np.bincount(pages)[pages] > 1)
    seeded = max(Counter(chain.from_iterable(ask.words for ask in asks)).values())
    return bool(reworded * seeded >= MIN_REWORDED * max(len(asks), FEW) ** 2)


def _pairs(graph: Graph, settings: Ints) -> Ints:
    """Two rows of places: each pair of near neighbours with the same setting, once."""
    is_near = (graph.weights > NEAR) & (settings[graph.neighbours] == settings[:, None])
    first, second = is_near.nonzero()[0], graph.neighbours[is_near]
    keys = np.sort(np.minimum(first, second) * len(settings) + np.maximum(first, second))
    return np.array(np.divmod(keys[np.diff(keys, prepend=-1) > 0], len(settings)))


def _firsts(keys: Iterable[Hashable]) -> Ints:
    """By key, the first place that has it."""
    places: dict[Hashable, int] = {}
    return np.array([places.setdefault(key, place) for place, key in enumerate(keys)], np.intp)


def _marks(asks: list[Ask], language: str) -> Marks:
    said = set().union(*(ask.sides for ask in asks))
    others = {side: said.intersection(opposites(side, language)) for side in said}
    bits = {side: 1 << bit for bit, side in enumerate(filter(others.get, said))}
    sides, against = np.zeros((2, len(asks)), object)
    for place, ask in enumerate(asks):
        # "Pros and cons" takes no side.
        for side in ask.sides:
            if others[side] and others[side].isdisjoint(ask.sides):
                sides[place] |= bits[side]
                against[place] |= sum(bits[other] for other in others[side])
    return Marks(_firsts([(), *(ask.numbers for ask in asks)])[1:], sides, against)


def _same_words(asks: list[Ask], marks: Marks) -> Ints:
    """The same words may still be opposites: chocolate milk, and milk chocolate."""
    pages = _firsts(ask[:3] for ask in asks)
    sides, against = np.zeros((2, len(asks)), object)
    np.bitwise_or.at(sides, pages, marks.sides)
    np.bitwise_or.at(against, pages, marks.against)
    if (disputed := (sides & against)[pages]).any():
        pages = _firsts(zip(pages.tolist(), marks.sides & disputed, strict=True))
    np.bitwise_or.at(marks.sides, pages, marks.sides.copy())
    np.bitwise_or.at(marks.against, pages, marks.against.copy())
    return pages


def _word_table(asks: list[Ask], language: str) -> tuple[Ints, Floats]:
    """For each ask, a row of its stems and a row of their TF-IDF."""
    held = [sorted({stem(word, language) for word in ask.words})[:MAX_WORDS] for ask in asks]
    lengths, numbers = np.array(list(map(len, held))), _firsts(chain.from_iterable(held))
    counts, is_word = np.bincount(numbers), np.arange(lengths.max()) < lengths[:, None]
    words, weights = np.full(is_word.shape, -1, np.int32), np.zeros(is_word.shape, np.float32)
    words[is_word], weights[is_word] = numbers, 1 + np.log(len(asks) / counts[numbers])
    weights /= np.linalg.norm(weights, axis=1, keepdims=True)
    return words, weights


def _likeness(
    pairs: Ints, meanings: Floats, words: Ints, weights: Floats, is_default_model: bool
) -> Floats:
    mean = meanings.mean(0)
    towards = meanings @ mean - mean @ mean / 2
    lengths = np.sqrt((1 - 2 * towards).clip(1e-6))

    def compare(block: slice) -> Floats:
        first, second = pairs[:, block]
        cosines = np.einsum("ij,ij->i", meanings[first], meanings[second])
        centred = (cosines - towards[first] - towards[second]) / lengths[first] / lengths[second]
        rows, own, other = (words[first][:, :, None] == words[second][:, None]).nonzero()
        products = weights[first[rows], own] * weights[second[rows], other]
        shared = np.bincount(rows, products, len(first))
        if not is_default_model:  # Nobody knows what its cosines mean, so the words must agree.
            cosines = centred = np.minimum(centred, shared)
        return cosines + CENTRED * centred + WORDS * shared

    blocks = row_blocks(pairs.shape[1], 8 * meanings.shape[1])
    return np.concatenate([[], *in_threads(compare, blocks)])
