from pathlib import Path

import pytest

from kwcat.naming import english
from kwcat.text import wordnet


def test_each_kind_is_named_by_a_word_for_its_own_sense():
    """The table holds row numbers of the WordNet table, so the two must be built together."""
    table = Path(english.__file__).parent / "data/kinds.tsv"
    for sense, name in (row.split("\t") for row in table.read_text().splitlines()):
        words = wordnet.synonyms(int(sense))
        assert name in words or name in map(english.plural, words) or name == "fungi"


@pytest.mark.parametrize("noun", ["hammer", "dog", "shop", "oak", "idea", "plumber"])
def test_wordnets_jargon_is_no_name(noun):
    jargon = {"entity", "artifact", "instrumentality", "placental", "organism", "abstraction"}
    assert english.find_kinds(noun)
    assert not jargon & set(map(english.singular, english.find_kinds(noun)))


@pytest.mark.parametrize(
    ("word", "expected"),
    [("cookies", "cookie"), ("geese", "goose"), ("glass", "glass"), ("vlogs", "vlog")],
)
def test_singular(word, expected):
    assert english.singular(word) == expected


def test_stuff_is_not_counted():
    assert all(map(english.is_plainly_counted, ["restaurant", "plumber", "tent", "dog"]))
    assert not any(map(english.is_plainly_counted, ["furniture", "clothing", "salmon", "rice"]))
