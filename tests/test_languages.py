"""A model-written directory in each language, which the lexicon's writers did not see."""

import csv
import re
from pathlib import Path

import pytest

import kwcat

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("language", "de es fr it ja nl pl pt ru zh".split())
def test_a_directory_is_recognised_grouped_and_named_in_its_language(language):
    with (ROOT / f"corpora/languages/{language}.tsv").open(encoding="utf-8") as file:
        labels = {row["tag"]: row["label"] for row in csv.DictReader(file, delimiter="\t")}
    result = kwcat.categorize(labels)
    assert result.options.language == language
    ami = kwcat.evaluate(labels.values(), result)["ami"]
    assert ami > 0.7
    own_words = (ROOT / f"lexicon/{language}.txt").read_text("utf-8")
    headings = set(re.findall(r" = ([^:\n]+)", own_words))
    assert 2 * sum(name in headings for name in result.names) > len(result.names)


@pytest.mark.parametrize(
    "words",
    ["cereza ciruela uva martillo alicates taladro", "jabłko gruszka śliwka młotek piła wiertarka"],
)
def test_three_fruits_and_three_tools_are_two_categories(words):
    labels = kwcat.categorize(words.split()).labels.tolist()
    assert labels in ([0, 0, 0, 1, 1, 1], [1, 1, 1, 0, 0, 0])
