from dataclasses import replace
from xml.etree import ElementTree

import numpy as np

from kwcat import Categories
from kwcat.base.arrays import UNPLACED
from kwcat.base.options import Options
from kwcat.inputs.table import as_table
from kwcat.result.given import Given


def made_up(keywords, labels, names, weights=None):
    table, labels, ids = as_table(keywords, weights), np.array(labels), list(range(len(names)))
    fit = np.ones(len(labels))
    given = Given(parents=dict.fromkeys(ids))
    return Categories(table, Options(), labels, names, ids, fit, fit < 0, labels, given=given)


def cells(result):
    rows = ElementTree.fromstring(result._repr_html_()).iter("tr")
    return [["".join(cell.itertext()) for cell in row] for row in rows]


def test_the_table_has_sizes_volumes_and_first_members():
    keywords = ["pear", "plum", "pear", "saw", "comet", ""]
    labels = [0, 0, 0, 1, UNPLACED, UNPLACED]
    result = made_up(keywords, labels, ["fruit", "tool", "unused"], [1, 1500, 1, 2.5, 1, 1])
    assert cells(result) == [
        ["Category", "Keywords", "Volume", "First members"],
        ["(not placed)", "1", "", "comet"],
        ["fruit", "3", "1,502", "plum · pear"],
        ["tool", "1", "2.50", "saw"],
    ]
    assert repr(result).splitlines() == [
        "<Categories: 4 of 5 placed in 2 categories>",
        "  (not placed)  1         comet",
        "  fruit         3  1,502  plum · pear",
        "  tool          1   2.50  saw",
    ]


def test_categories_stand_under_their_parents():
    result = made_up(["pear", "saw", "pecan"], [0, 1, 2], ["fruit", "tools", "nuts"])
    result = replace(result, given=Given(parents={0: "food", 1: "<home>", 2: "food"}))
    assert [row[:2] for row in cells(result)] == [
        ["Parent", "Category"], ["food", "fruit"], ["", "nuts"], ["<home>", "tools"],
    ]  # fmt: skip
    assert repr(result).splitlines()[1:3] == [
        "  food    fruit  1  pear",
        "          nuts   1  pecan",
    ]


def test_text_stays_text():
    result = made_up(["<script>alert(1)</script>", "a\x1b[1m"], [0, 0], ["<b>&amp;"])
    assert cells(result)[1] == ["<b>&amp;", "2", r"<script>alert(1)</script> · a\x1b[1m"]
    assert "\x1b" not in repr(result)


def test_a_long_result_stays_short():
    keywords = [f"{number} " + "long " * 100 for number in range(5_000)]
    result = made_up(keywords, np.arange(5_000) % 100, keywords[:100])
    assert cells(result)[-1] == ["… 70 more", "3,500", ""]
    assert len(result._repr_html_()) < 15_000
    assert len(repr(result)) < 2_500
