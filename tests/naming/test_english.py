from pathlib import Path

import pytest

from kwcat.naming import english
from kwcat.text import wordnet
from kwcat.text.morphology import singular


def test_each_kind_is_named_by_a_word_for_its_own_sense():
    """The table holds row numbers of the WordNet table, so the two must be built together."""
    table = Path(english.__file__).parent / "data/kinds.tsv"
    for sense, name in (row.split("\t") for row in table.read_text().splitlines()):
        words = {word.lower() for word in wordnet.synonyms(int(sense))}
        *start, noun = name.replace("people", "person").partition(" of ")[0].split()
        rest = "".join(name.partition(" of ")[1:])
        bases = (noun[:-1], *wordnet.base_forms(noun))
        forms = {" ".join([*start, base]) + rest for base in bases}
        assert words & {name, *forms}, name


@pytest.mark.parametrize("noun", ["hammer", "dog", "shop", "oak", "idea", "plumber"])
def test_wordnets_jargon_is_no_name(noun):
    jargon = {"entity", "artifact", "instrumentality", "placental", "organism", "abstraction"}
    assert english.find_kinds(noun)
    assert not jargon & set(map(singular, english.find_kinds(noun)))


@pytest.mark.parametrize(
    "pair", ["mouse mice", "thief thieves", "gentleman gentlemen", "condo condos", "mine mines"]
)
def test_headings_have_real_plurals(pair):
    one, many = pair.split()
    assert english.as_heading(one, [f"old {one}", f"new {one}"]) == many


def test_stuff_is_not_counted():
    assert all(english.plural(noun) != noun for noun in ["restaurant", "plumber", "tent", "dog"])
    assert all(english.plural(noun) == noun for noun in ["furniture", "clothing", "salmon", "rice"])
