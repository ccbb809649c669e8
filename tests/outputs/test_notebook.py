from xml.etree import ElementTree

import numpy as np

from kwcat import Categories
from kwcat.base.arrays import UNPLACED
from kwcat.base.options import Options
from kwcat.inputs.table import as_table


def made_up(keywords, labels, names, weights=None):
    table, labels, ids = as_table(keywords, weights), np.array(labels), list(range(len(names)))
    fit = np.ones(len(labels))
    return Categories(table, Options(), labels, names, ids, fit, fit < 0, labels)


def cells(result):
    rows = ElementTree.fromstring(result._repr_html_()).iter("tr")
    return [["".join(cell.itertext()) for cell in row] for row in rows]


def test_the_table_has_sizes_volumes_and_first_members():
    keywords = ["pear", "plum", "pear", "saw", "comet", ""]
    labels = [0, 0, 0, 1, UNPLACED, UNPLACED]
    result = made_up(keywords, labels, ["fruit", "tool", "unused"], [1, 1500, 1, 2.5, 1, 1])
    assert cells(result) == [
        ["Category", "Keywords", "Volume", "First members"],
        ["fruit", "3", "1,502", "plum · pear"],
        ["tool", "1", "2.50", "saw"],
        ["(not placed)", "1", "", "comet"],
    ]
    assert repr(result).splitlines() == [
        "<Categories: 5 keywords: 4 in 2 categories, 1 not placed>",
        "  fruit         3  1,502  plum · pear",
        "  tool          1   2.50  saw",
        "  (not placed)  1         comet",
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
