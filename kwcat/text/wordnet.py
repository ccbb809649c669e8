"""WordNet 3.0, read from the table that `scripts/build_wordnet.py` writes.

A sense is a row number in that table. Each part is read when it is first needed.
"""

from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from kwcat.base.arrays import Ints

NOUN, VERB, ADJECTIVE, ADVERB = "nvar"

# WordNet's rules of detachment, as (ending, replacement).
_ENDINGS = {
    NOUN: "s> ses>s ves>f xes>x zes>z ches>ch shes>sh men>man ies>y",
    VERB: "s> ies>y es>e es> ed>e ed> ing>e ing>",
    ADJECTIVE: "er> est> er>e est>e",
    ADVERB: "",
}
_RULES = {pos: [rule.split(">") for rule in rules.split()] for pos, rules in _ENDINGS.items()}
_OLD_ENDINGS = {pos: tuple(old for old, _ in rules) for pos, rules in _RULES.items()}


@cache
def column(name: str) -> Ints:
    """One array of the table. By sense: `offsets`, `is_verb`, and with descendants included,
    `counts` (uses in SemCor) and `sizes` (number of senses)."""
    with np.load(Path(__file__).parent / "data/wordnet.npz") as table:
        return table[name]


@cache
def _lines(name: str) -> list[str]:
    return column(name).tobytes().decode().split("\n")


@cache
def _line_ends(name: str) -> Ints:
    return np.concatenate([[-1], np.flatnonzero(column(name) == ord("\n")), [len(column(name))]])


def _line(name: str, number: int) -> str:
    """One line, without the cost of splitting them all."""
    before, end = _line_ends(name)[number : number + 2]
    return column(name)[before + 1 : end].tobytes().decode()


@cache
def _starts(name: str) -> Ints:
    return np.concatenate([[0], np.cumsum(column(f"{name}_lengths"), dtype=np.int64)])


@cache
def _exceptions(pos: str) -> dict[str, list[str]]:
    return {form: bases for form, *bases in map(str.split, _lines(f"{pos}_exceptions"))}


def words(pos: str) -> list[str]:
    """Every entry of a part of speech, sorted."""
    return _lines(f"{pos}_words")


@cache
def _entries(pos: str) -> frozenset[str]:
    return frozenset(words(pos))


@lru_cache(2**17)
def base_forms(word: str, pos: str = NOUN) -> tuple[str, ...]:
    """The entries that a word or phrase may be a form of, itself first.

    >>> base_forms("geese"), base_forms("Ice Creams"), base_forms("glasses")
    (('goose',), ('ice_cream',), ('glasses', 'glass'))
    """
    word = "_".join(word.lower().split())
    start, joint, last = word.rpartition("_")
    entries, exceptions = _entries(pos), _exceptions(pos)
    if word in exceptions:
        forms = [word, *exceptions[word]]
    elif last in exceptions:
        forms = [word, *(start + joint + base for base in exceptions[last])]
    elif word.endswith(_OLD_ENDINGS[pos]):
        forms = [word, *[word[: -len(old)] + new for old, new in _RULES[pos] if word.endswith(old)]]
    else:
        return (word,) if word in entries else ()
    return tuple([form for form in dict.fromkeys(forms) if form in entries])


def _by_sense(name: str, entry: str, pos: str) -> list[int]:
    starts, position = _starts(f"{pos}_senses"), bisect_left(words(pos), entry)
    return column(f"{pos}_{name}")[starts[position] : starts[position + 1]].tolist()


@lru_cache(2**17)
def senses(word: str, pos: str = NOUN) -> tuple[int, ...]:
    """The noun or verb senses of a word in any inflection, the commonest first."""
    found = (sense for form in base_forms(word, pos) for sense in _by_sense("senses", form, pos))
    return tuple(dict.fromkeys(found))


def sense_uses(word: str, pos: str = NOUN) -> dict[int, int]:
    """How often SemCor has the word in each of its senses, in the order of `senses`."""
    uses: dict[int, int] = {}
    for form in base_forms(word, pos):
        rows = zip(_by_sense("senses", form, pos), _by_sense("uses", form, pos), strict=True)
        for sense, count in rows:
            uses[sense] = uses.get(sense, 0) + count
    return uses


@lru_cache(2**16)
def uses(word: str, pos: str = NOUN) -> int:
    """How often SemCor has the word as this part of speech, of any of the four."""
    return sum(sum(_by_sense("uses", form, pos)) for form in base_forms(word, pos))


def is_known(word: str) -> bool:
    """Whether WordNet has the word as any part of speech."""
    return any(base_forms(word, pos) for pos in _RULES)


@cache
def parents(sense: int) -> tuple[int, ...]:
    starts = _starts("parents")
    return tuple(column("parents")[starts[sense] : starts[sense + 1]].tolist())


@cache
def ancestors(sense: int) -> frozenset[int]:
    """The sense and everything that it is a kind or an instance of."""
    if len(above := parents(sense)) == 1 and not column("is_verb")[sense]:
        return ancestors(above[0]) | {sense}
    found, pending = {sense}, [sense]
    while pending:  # Not recursive: the verbs hold a cycle.
        new = set(parents(pending.pop())) - found
        found |= new
        pending += new
    return frozenset(found)


def is_a(sense: int, kind: str) -> bool:
    return senses(kind)[0] in ancestors(sense)


def synonyms(sense: int) -> list[str]:
    """The words for a sense, in WordNet's order and letter case."""
    return [word.replace("_", " ") for word in _line("synonyms", sense).split()]


def definition(sense: int) -> str:
    return _line("definitions", sense)


def sense_name(sense: int) -> str:
    """The name that NLTK gives the sense.

    >>> sense_name(senses("eatery")[0])
    'restaurant.n.01'
    """
    pos = VERB if column("is_verb")[sense] else NOUN
    word = synonyms(sense)[0].lower().replace(" ", "_")
    return f"{word}.{pos}.{_by_sense('senses', word, pos).index(sense) + 1:02}"
