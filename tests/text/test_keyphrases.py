import pytest

from kwcat.text.keyphrases import phrases_around, without_variants, word_runs


@pytest.mark.parametrize(
    ("text", "language", "runs"),
    [
        ("Bank of America", "en", [["bank"], ["america"]]),
        ("solar. Panels\nRoofs", "en", [["solar"], ["panels"], ["roofs"]]),
        ("R, C# and C++ on node.js", "en", [["r"], ["c#"], ["c++"], ["node.js"]]),
        ("J. Smith paid 20m in 2004, e.g. cash", "en", [["smith", "paid"], ["cash"]]),
        ("see https://example.com/a-b or me@example.com", "en", [["see"]]),
        ("new Google’s rivals didn't", "en", [["new", "google"], ["rivals"]]),
        ("l'énergie solaire et le vent", "fr", [["énergie", "solaire"], ["vent"]]),
        ("L'Oréal shampoo", "en", [["l'oréal", "shampoo"]]),
        ("the of 🍕 ???", "en", []),
    ],
)
def test_word_runs(text, language, runs):
    assert word_runs(text, language) == runs


def test_unspaced_phrases_are_written_without_spaces():
    runs = word_runs("我想在周末学习做寿司", "zh")
    assert "周末学习" in phrases_around(runs, {"周末"}, 2, "zh")


def test_english_phrases_end_in_a_noun():
    runs = word_runs("Fixed mortgage rates fell sharply", "en")
    assert phrases_around(runs, {"rates"}, 3, "en") == ["mortgage rates", "fixed mortgage rates"]


def test_the_first_variant_is_kept():
    assert without_variants(["rates", "loan", "rate", "loan"], "en") == ["rates", "loan"]
