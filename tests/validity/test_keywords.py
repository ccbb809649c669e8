import numpy as np
import pytest
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform

import kwcat
from kwcat.validity import keyword_ch, keyword_sums, keyword_wb, keyword_xu
from kwcat.validity.keywords import sums_along_tree

DISTANCES = squareform([0.1, 0.7, 0.8, 0.9, 0.6, 0.75, 1, 0.2, 0.5, 0.55])
WORKED = [  # Labels, SSW, SSB, WB, CH, Xu.
    ("aaccc", 0.55, 0.6, 1.833333, 3.272727, -1.215209),
    ("aacce", 1.2, 2.0, 1.800000, 1.666667, -0.419665),
    ("aacde", 3.1, 3.5, 3.542857, 0.376344, 0.342558),
]


@pytest.mark.parametrize("row", WORKED)
def test_the_worked_example(row):
    labels = list(row[0])
    indices = [index(DISTANCES, labels) for index in (keyword_wb, keyword_ch, keyword_xu)]
    assert [*keyword_sums(DISTANCES, labels), *indices] == pytest.approx(row[1:], abs=1e-6)


@pytest.mark.parametrize("algorithm", ["single", "average", "complete"])
def test_the_worked_example_through_categorize(algorithm):
    result = kwcat.categorize(list("ABCDE"), distances=DISTANCES, algorithm=algorithm, index="wb")
    assert result.labels.tolist() == [0, 0, 1, 1, 2]
    assert [result.chosen[index] for index in ("wb", "ch", "xu")] == [3, 2, 2]
    for column, index in enumerate(["wb", "ch", "xu"], start=3):
        expected = {count: row[column] for count, row in enumerate(WORKED, start=2)}
        assert result.curves[index] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("seed", range(6))
def test_sums_along_the_tree_are_those_of_each_cut(seed):
    condensed = np.random.default_rng(seed).random(25 * 24 // 2)
    distances, merges = squareform(condensed), linkage(condensed, ["single", "complete"][seed % 2])
    ssw, ssb = sums_along_tree(distances, merges)
    for count in range(2, 25):
        labels = cut_tree(merges, count).ravel()
        assert (ssw[count], ssb[count]) == pytest.approx(keyword_sums(distances, labels))
        product = keyword_wb(distances, labels) * keyword_ch(distances, labels)
        assert product == pytest.approx(count * (25 - count) / (count - 1))
        assert np.allclose(
            sums_along_tree(distances, merges, count)[0][1 : count + 1], ssw[1 : count + 1]
        )
        assert np.allclose(sums_along_tree(distances, merges, count)[1][count], ssb[count])


def test_edge_cases():
    assert np.isnan(keyword_wb(DISTANCES, list("aaaaa")))
    assert np.isnan(keyword_ch(DISTANCES, list("abcde")))
    twins, labels = squareform([0, 1, 1, 1, 1, 0]), [0, 0, 1, 1]
    indices = [index(twins, labels) for index in (keyword_wb, keyword_ch, keyword_xu)]
    assert indices == [0, np.inf, -np.inf]
    with pytest.raises(kwcat.KwcatError, match="3 × 3"):
        keyword_wb(DISTANCES, [0, 1, 1])
