import io
from itertools import combinations

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

import kwcat
from kwcat.base.errors import KwcatError
from kwcat.outputs import map_plot


@pytest.fixture(scope="module")
def result(service_tags):
    return kwcat.categorize(service_tags)


def drawn(figure):
    """The labels' texts, and the points of each colour that has any."""
    figure.savefig(io.BytesIO(), format="png")
    axes = figure.axes[0]
    groups = [own.get_offsets() for own in axes.collections if len(own.get_offsets())]
    return [label.get_text() for label in axes.texts], groups


def test_categories_lie_together_and_their_labels_apart(result):
    figure = result.plot_map()
    names, groups = drawn(figure)
    assert sorted(names) == sorted(result.names)
    assert sum(map(len, groups)) == len(set(result.keywords))
    labels = np.repeat(range(len(groups)), [*map(len, groups)])
    assert cross_val_score(KNeighborsClassifier(1), np.vstack(groups), labels, cv=2).mean() > 0.85
    boxes = [label.get_window_extent() for label in figure.axes[0].texts]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_a_long_list_is_sampled_without_losing_a_category(result, monkeypatch):
    monkeypatch.setattr(map_plot, "MAX_POINTS", 60)
    figure = result.plot_map()
    names, groups = drawn(figure)
    assert len(names) == len(result.names)
    assert (count := sum(map(len, groups))) < 170
    assert figure.get_supxlabel().startswith(f"{count} of 298 keywords.")
    assert len(drawn(result.plot_map(top=3))[0]) == 3


def test_loaded_and_assigned_results_and_text_stays_text():
    examples = {
        "$\\frac{$ fruit": ["apple", "pear", "plum"],
        "_tools": ["saw", "drill"],
        "none": [],
    }
    loaded = kwcat.load(examples)
    assert drawn(loaded.plot_map())[0] == [*examples][:2]
    figure = loaded.assign(["peach", "", "quantum chromodynamics"], threshold=0.35).plot_map()
    assert drawn(figure)[0] == [*examples][:1]
    assert "× is not placed" in figure.get_supxlabel()
    with pytest.raises(KwcatError, match="no keywords to plot"):
        kwcat.load(["fruit", "tools"]).plot_map()


@pytest.mark.parametrize("count", [1, 2, 3, 8])
def test_tiny_lists_and_own_vectors(count):
    keywords = [f"item {number}" for number in range(count)]
    for vectors in [None, np.arange(1.0, count + 1)[:, None], np.ones((count, 3))]:
        groups = drawn(kwcat.categorize(keywords, vectors=vectors).plot_map())[1]
        assert np.isfinite(np.vstack(groups)).sum() == 2 * count
    assert drawn(kwcat.categorize(keywords, vectors=vectors).combined().plot_map())[0]
