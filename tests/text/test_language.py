"""The lists in language_lists.txt are model-written and model-labelled."""

import random
import subprocess
import sys
from pathlib import Path

import pytest

from kwcat import KwcatError
from kwcat.text.language import resolve_language

LINES = (Path(__file__).parent / "language_lists.txt").read_text("utf-8").splitlines()
LISTS = [(line[:2], line[4:].split(", ")) for line in LINES]
# Nearly every word of these is another language's, and kwcat takes them for that language.
MISREAD = ("tacos al pastor", "espresso", "paris")
TRADES = (
    "plumber, hairdresser, bakery, lawyer, dentist, pharmacy, hardware store, car repair, gym, "
    "florist, butcher, locksmith, dry cleaning, pet grooming, driving school, coffee shop, "
    "accountant, roofing, book shop, travel agency, nail salon, furniture, taxi, child care"
).split(", ")


def words_of(*languages):
    return [word for code, words in LISTS if code in languages for word in words]


def case(language, keywords):
    marks = [pytest.mark.xfail(reason="mostly loanwords", strict=True)] * (keywords[0] in MISREAD)
    return pytest.param(language, keywords, id=f"{language}-{keywords[0]}", marks=marks)


@pytest.mark.parametrize(("language", "keywords"), [case(*one) for one in LISTS])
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


def test_many_languages_at_once_are_not_english():
    assert resolve_language(words_of("de", "es", "fr", "it", "nl", "fi", "pl")) != "en"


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
        f"print(resolve_language({TRADES}), 'py3langid' in sys.modules)"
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
