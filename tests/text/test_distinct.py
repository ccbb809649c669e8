import random
import string

import pytest

from kwcat.base.options import Options
from kwcat.text.distinct import distinct_keywords
from kwcat.text.typos import Speller
from kwcat.text.variants import merge_variants

TYPOS = """
en: electrician | electrican | electricain | Electricans
en: restaurant | resturant | restuarant | restaraunt
en: pizza | piza
en: pharmacy | farmacy | pharmcy
en: broccoli | brocolli
en: plumber | plumer | plummer | PLUMBR
en: cherry tomatoes | cherry tomatos | cherrry tomatoes
en: wedding photographer | weding fotographer
en: making candles | makeing candles
en: iphone 15 charger | iphone 15 chargre
de: Bäckerei | Bäkerei
de: Waschmaschine | Waschmachine
es: peluquería | peluqeria
"""
APART = """
en: bakery | battery | butter | bitter | batter
en: desert | dessert | diary | dairy
en: lyft | lift | flickr | flicker | reddit | credit
en: iphone 14 | iphone 15 | rtx4090 | rtx4080 | ps4 | ps5
en: collator | collation
en: cat | cot | cst
en: #travle | #travel | gogle.com | google.com
en: pet | positron emission tomography
en: pt | physical therapy | personal training
de: Schal | Schale | Schule
de: Handtuch | Handbuch | Wanduhren | Sanduhren
es: cuchillo | cuchilla | perro | pero
"""


def read(case):
    language, spellings = case.split(": ")
    keywords = spellings.split(" | ")
    return keywords, distinct_keywords(keywords, Options(language=language))


@pytest.mark.parametrize("case", TYPOS.strip().split("\n"))
def test_typos_take_the_right_spelling(case):
    keywords, found = read(case)
    assert found.texts == keywords[:1]
    assert found.canonical == keywords[:1] * len(keywords)


@pytest.mark.parametrize("case", APART.strip().split("\n"))
def test_what_only_looks_alike_stays_apart(case):
    keywords, found = read(case)
    assert found.canonical == keywords
    assert [found.texts[place] for place in found.positions] == keywords


def test_a_typo_without_its_word_stands_as_what_was_meant():
    keywords, found = read("en: acountant | acountent | Italian Resturant | vetrinarian")
    assert found.texts == ["accountant", "Italian Restaurant", "veterinarian"]
    assert found.canonical == ["acountant", "acountant", *keywords[2:]]


def test_a_recurring_name_is_no_typo():
    keywords, found = read("en: krunch bar | krunch bites | krunch cereal | crunch bar")
    assert found.canonical == keywords


def test_the_list_teaches_its_own_names():
    keywords = [f"zorvatide {word}" for word in ("dose", "cost", "pen", "reviews")]
    found = distinct_keywords([*keywords, "zorvitide dose"], Options(language="en"))
    assert found.canonical == [*keywords, "zorvatide dose"]


def test_an_acronym_is_grouped_as_its_full_form_and_keeps_its_spelling():
    keywords, found = read("en: S.E.O. | search engine optimization | ROI | return on investment")
    assert found.texts == ["return on investment", "search engine optimization"]
    assert found.positions.tolist() == [1, 1, 0, 0]
    assert found.canonical == keywords


def test_in_a_long_list_initials_alone_are_not_enough():
    others = [f"{a} {b} set" for a in string.ascii_lowercase for b in ("red", "blue", "pink")]
    keywords = ["dvd", "dark velvet drapes", "ppc", "pay per click", *others]
    texts = distinct_keywords(keywords, Options()).texts
    assert "dvd" in texts
    assert "ppc" not in texts


def test_canonical_is_one_of_the_lists_own_strings():
    found = distinct_keywords([" dog  groomer", "", "dog gromer", "vet"], Options())
    assert found.canonical == [" dog  groomer", "", " dog  groomer", "vet"]
    assert found.positions.tolist() == [0, -1, 0, 1]


def test_documents_are_left_as_they_are():
    texts = ["the laywer spoke", "the lawyer spoke"]
    assert distinct_keywords(texts, Options(documents=True)).canonical == texts


EVERYTHING = [
    keyword
    for case in (TYPOS + APART).split("\n")
    if case.startswith("en: ")
    for keyword in case[4:].split(" | ")
]


@pytest.mark.parametrize("seed", range(3))
def test_order_and_repeats_do_not_matter(seed):
    generator = random.Random(seed)
    keywords = EVERYTHING + generator.choices(EVERYTHING, k=100)
    generator.shuffle(keywords)
    first, second = (distinct_keywords(one, Options()) for one in (EVERYTHING, keywords))
    assert second.texts == first.texts
    expected = dict(zip(EVERYTHING, first.canonical, strict=True))
    assert second.canonical == [expected[keyword] for keyword in keywords]


def test_new_keywords_are_respelt_by_a_table_and_not_by_each_other():
    table = merge_variants(["hairdresser", "dog grooming", "sushi"])
    speller = Speller(table.texts, set(table.keys), "en")
    new = ["hairdreser", "Dog Groming", "suschi", "battery"]
    assert speller.respell(new) == ["hairdresser", "Dog Grooming", "sushi", "battery"]
    assert speller.respell(new) == [speller.respell([keyword])[0] for keyword in new]


@pytest.mark.parametrize("language", ["auto", "en", "de", "tr", "ja", "mixed"])
def test_any_text_gets_a_place_and_a_spelling(language):
    generator = random.Random(0)
    pieces = [*"aesSéßİ'-. 1\u0301\0\ud800が🍕\n", "plumer", "plumber", "ﬁ", "ppc", "straße"]
    keywords = ["".join(generator.choices(pieces, k=generator.randint(1, 6))) for _ in range(2000)]
    found = distinct_keywords(keywords, Options(language=language))
    assert set(found.canonical) <= set(keywords)
    assert set(found.positions.tolist()) == set(range(len(found.texts)))
