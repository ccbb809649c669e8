import io
import math
import sys
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import kwcat
from kwcat.outputs.plots import plot_curves

CORPORA = Path(__file__).parents[2] / "corpora"


@pytest.fixture(scope="module")
def searches():
    return kwcat.categorize(kwcat.read_keywords(CORPORA / "search_keywords.csv"))


def captions(axes):
    return [label.get_text() for label in axes.get_yticklabels()]


def test_each_curve_has_a_panel_with_its_choice():
    curves = {"wb": {3: 1.0, 2: 2.0, 4: math.inf}, "kl": {2: math.nan}}
    wb, kl = plot_curves(curves, {"wb": 3, "kl": None}).axes
    assert (wb.get_title("left"), wb.get_ylabel()) == ("WB: 3", "lower is better")
    assert wb.lines[0].get_xydata()[:2].tolist() == [[2, 2], [3, 1]]
    assert wb.lines[-1].get_xydata().tolist() == [[3, 1]]
    assert [text.get_text() for text in kl.texts] == ["undefined"]


def test_bars_show_the_largest_categories(searches):
    volumes, sizes = searches.plot_sizes(top=5).axes
    largest = searches.categories[:5]
    assert captions(volumes) == [category.name for category in largest]
    assert [bar.get_width() for bar in volumes.patches] == [c.volume for c in largest]
    assert [bar.get_width() for bar in sizes.patches] == [c.size for c in largest]


def test_a_short_lists_dendrogram_has_every_keyword_beside_its_category():
    result = kwcat.categorize(kwcat.read_keywords(CORPORA / "four_groups_a.csv"))
    (axes,) = result.plot_dendrogram().axes
    keywords = axes.child_axes[0].get_yticklabels()
    assert sorted(label.get_text() for label in keywords) == sorted(result.keywords)
    names = {label.get_color(): label.get_text() for label in axes.get_yticklabels()}
    for label in keywords:
        own = result.labels[result.keywords.index(label.get_text())]
        assert names[label.get_color()] == result.names[own]
    heights = sorted(line.get_xdata()[1] for line in axes.lines)
    assert heights == sorted(result.grouping.clustering.merges[:, 2])


def test_a_truncated_dendrogram_accounts_for_every_keyword(searches):
    tips = captions(searches.plot_dendrogram(branches=20).axes[0].child_axes[0])
    assert len(tips) == 20
    total = sum(1 + int(tip.partition(" +")[2] or 0) for tip in tips)
    assert total == len(searches.grouping.space.texts)


def test_dollar_signs_are_not_mathematics():
    result = kwcat.categorize(["$x^2$", r"$\broken{$", "pear"], k=3)
    result = replace(result, names=result.keywords)
    for figure in [result.plot_sizes(), result.plot_dendrogram()]:
        figure.savefig(io.BytesIO())  # The mathematics parser would raise here.
        assert set(captions(figure.axes[0])) == set(result.keywords)


def test_what_cannot_be_plotted_says_why(searches, monkeypatch):
    assigned = searches.assign(["pear"])
    for plot, message in [
        (assigned.plot_curves, "no index curves"),
        (assigned.plot_dendrogram, "no tree"),
        (kwcat.categorize(["pear"]).plot_dendrogram, "no tree"),
        (lambda: searches.plot_sizes(top=0), "Choose 1 to"),
    ]:
        with pytest.raises(kwcat.KwcatError, match=message):
            plot()
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    with pytest.raises(kwcat.KwcatError, match=r"\[plots\]"):
        searches.plot_curves()


def test_a_notebook_shows_a_plot_once_with_or_without_pyplot():
    plot = "plot_curves({'wb': {2: 1.0, 3: 0.5}}, {'wb': 3})"
    sources = ["from kwcat.outputs.plots import plot_curves", "%matplotlib inline"]
    cells = [nbformat.v4.new_code_cell(f"{source}\n{plot}") for source in sources]
    for cell in NotebookClient(nbformat.v4.new_notebook(cells=cells)).execute().cells:
        assert sum("image/png" in output.get("data", {}) for output in cell.outputs) == 1
