"""The lists in language_lists.txt are model-written and model-labelled."""

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from kwcat import KwcatError
from kwcat.text.language import resolve_language

LINES = (Path(__file__).parent / "language_lists.txt").read_text("utf-8").splitlines()
LISTS = [(line[:2], line[4:].split(", ")) for line in LINES]
TRADES = (
    "plumber, hairdresser, bakery, lawyer, dentist, pharmacy, hardware store, car repair, gym, "
    "florist, butcher, locksmith, dry cleaning, pet grooming, driving school, coffee shop, "
    "accountant, roofing, book shop, travel agency, nail salon, furniture, taxi, child care"
).split(", ")


def words_of(*languages):
    return [word for code, words in LISTS if code in languages for word in words]


@pytest.mark.parametrize(("language", "keywords"), LISTS, ids=[line[:20] for line in LINES])
def test_short_lists(language, keywords):
    assert resolve_language(keywords) == language
    assert resolve_language([keyword.upper() for keyword in keywords]) == language


def test_a_long_list_of_brands_and_jargon_is_english():
    assert resolve_language(words_of("en")) == "en"


@pytest.mark.parametrize(
    "strays", [["寿司", "مطعم", "🍕"], ["crème brûlée", "smörgåsbord", "jalapeño", "Häagen-Dazs"]]
)
def test_a_few_foreign_words_do_not_flip_a_list(strays):
    assert resolve_language(TRADES + strays) == "en"


@pytest.mark.parametrize("others", [["de"], ["es"], ["fr"], ["ja"], ["ru", "zh", "pl", "tr"]])
def test_a_large_foreign_share_is_not_english(others):
    assert resolve_language(TRADES + words_of(*others)[:24]) == "mixed"


def test_a_few_foreign_keywords_make_a_list_mixed():
    few = [
        "vuelos baratos",
        "günstige Flüge",
        "comida para perros",
        "Hundefutter",
        "assurance auto",
    ]
    assert resolve_language(TRADES + few) == "mixed"


@pytest.mark.parametrize("languages", ["de es fr it nl fi pl", "de es", "ru ja", "ru th"])
def test_several_languages_are_mixed(languages):
    assert resolve_language(words_of(*languages.split())) == "mixed"


@pytest.mark.parametrize(
    ("language", "additions"),
    [
        ("pl", "cena, opinie, etui, szklo hartowane, ladowarka, uzywany, dane techniczne"),
        ("es", "precio, opiniones, funda, cristal templado, cargador, caracteristicas"),
        ("de", "preis, test, hulle, panzerglas, ladekabel, gebraucht, mit vertrag, kaufen"),
        ("tr", "fiyat, yorumlar, kilif, ozellikleri, sarj aleti, ikinci el"),
        ("en", "price, review, case, screen protector, charger, refurbished, specs"),
    ],
)
def test_queries_full_of_brands_and_without_accents(language, additions):
    phones = "samsung galaxy s21, iphone 13 pro max, xiaomi redmi note 11, realme gt neo 2, poco x3"
    endings = [*additions.split(", "), "", "5g", "128gb", "ultra"]
    queries = [f"{phone} {ending}" for phone in phones.split(", ") for ending in endings]
    assert resolve_language(queries) == language


@pytest.mark.parametrize("keywords", [[], [""], ["🍕"], ["007", "1e5"], ["\0\ud800"], ["zzqx"]])
def test_no_evidence_means_english(keywords):
    assert resolve_language(keywords) == "en"


def test_order_and_repeats_do_not_matter():
    keywords = [f"{a} {b}" for a in TRADES for b in TRADES[:8]] + words_of("de", "nl")
    expected = resolve_language(keywords)
    for seed in range(3):
        repeated = keywords + words_of("de") * 50
        random.Random(seed).shuffle(repeated)
        assert resolve_language(repeated) == expected


def test_plain_english_does_not_load_the_detector():
    code = (
        "import sys; from kwcat.text.language import resolve_language;"
        f"print(resolve_language({TRADES}), 'pycld2' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "en False\n"


@pytest.mark.parametrize(
    ("given", "code"),
    [("de", "de"), ("German", "de"), ("pt-BR", "pt"), ("zh_TW", "zh"), (" Mixed", "mixed")],
)
def test_a_given_language_overrules_the_list(given, code):
    assert resolve_language(TRADES, given) == code


@pytest.mark.parametrize("given", ["klingon", "xx", "", None, 7])
def test_an_unknown_language_names_the_choices(given):
    with pytest.raises(KwcatError, match=r"Unknown language .*mixed.* de, "):
        resolve_language(TRADES, given)


def test_long_lists_of_code_are_english():
    assert resolve_language(sorted(sys.stdlib_module_names)) == "en"
    assert resolve_language(dir(os)) == "en"
