from dataclasses import replace

import numpy as np
from click import unstyle

import kwcat
from kwcat.base.arrays import UNPLACED
from kwcat.base.options import Options
from kwcat.inputs.table import as_table
from kwcat.outputs.terminal import render_categories, render_summary
from kwcat.result.given import Given


def made_up(keywords, labels, names, parents=()):
    labels, ids, fit = np.array(labels), list(range(len(names))), np.ones(len(labels))
    result = kwcat.Categories(
        as_table(keywords), Options(), labels, names, ids, fit, fit < 0, labels
    )
    return replace(result, given=Given(parents=dict.fromkeys(ids) | dict(enumerate(parents))))


def lines(text):
    return [line for line in unstyle(text).splitlines() if line]


def test_unplaced_keywords_come_first_and_categories_under_their_parents():
    keywords, names = ["pear", "vega", "saw", "pecan", "zzqx"], ["fruit", "stars", "tools", "nuts"]
    result = made_up(keywords, [0, 1, 2, 3, UNPLACED], names, ["food", None, "\x1b[2Jhome", "food"])
    assert lines(render_categories(result)) == [
        "Not placed  1", "  zzqx",
        "── food ──  2 categories", "fruit  1 keyword", "  pear", "nuts  1 keyword", "  pecan",
        r"── \x1b[2Jhome ──  1 category", "tools  1 keyword", "  saw",
        "── No parent ──  1 category", "stars  1 keyword", "  vega",
    ]  # fmt: skip
    assert lines(render_summary(result)) == ["4 of 5 placed in 4 categories."]


def test_a_brief_listing_says_how_much_of_a_parent_it_shows():
    names = [f"group {number}" for number in range(30)]
    shown = lines(render_categories(made_up(names, range(30), names, ["a", "b"] * 15), brief=True))
    assert (shown[0], shown[-1]) == ("── a ──  13 of 15 categories", "… and 5 more categories")
    assert "──" not in render_categories(made_up(names, range(30), names))


def test_the_summary_counts_distinct_tags(tmp_path):
    path = tmp_path / "services.csv"
    path.write_text("tags\npizza|plumber\npizza|Plumbers\nkebab\n")
    result = kwcat.categorize(kwcat.read_keywords(path, split="|"))
    assert "4 distinct tags, or 3 with their spellings merged." in lines(render_summary(result))


def test_an_index_without_a_choice_says_so(monkeypatch):
    result = kwcat.categorize(["apple", "hammer", "pear", "saw", "plum", "drill"])
    monkeypatch.setattr(kwcat.Categories, "chosen", {"auto": 9, "wb": 4, "xu": None, "csai": None})
    summary = render_summary(result)
    assert lines(summary)[1] == "Count by index: auto 9, wb 4; xu found none."
