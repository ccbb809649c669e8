import numpy as np
import pytest

from kwcat.assignment import scores
from kwcat.base.arrays import unit
from kwcat.similarity.sketch import Sketch


def blobs(count, seed):
    labels = np.arange(count) % 20
    centres = np.random.default_rng(0).normal(size=(20, 32))
    noise = np.random.default_rng(seed).normal(size=(count, 32))
    return unit(centres[labels] + 0.5 * noise).astype(np.float32), labels


def test_the_search_by_cells_finds_nearly_all_true_neighbours():
    scorer, new = scores.Scorer(*blobs(scores.MAX_EXACT + 2000, 1), 20), blobs(200, 2)[0]
    exact = np.argsort(-new @ scorer.vectors.T, axis=1)[:, : scores.NEIGHBOURS]
    together = scorer.search.nearest(new)
    pairs = zip(together, exact, strict=True)
    assert len(scorer.search.centres) > scorer.search.cells.shape[1]
    assert set(scorer.search.nearest(new[7:8])[0]) == set(together[7])
    assert scorer.search.nearest(new[:0]).shape == (0, scores.NEIGHBOURS)
    assert np.mean([np.isin(true, found).mean() for found, true in pairs]) > 0.95


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize("examples", [200, scores.MAX_ALL_VOTING + 200])
def test_keywords_past_the_sample_are_placed_too(together, examples, monkeypatch):
    monkeypatch.setattr(scores, "MAX_LEARNT_FROM", 100)
    scorer, (new, truth) = scores.Scorer(*blobs(examples, 1), 20), blobs(500, 2)
    best, second = np.full((2, len(new)), -1)

    def keep(rows, vectors, found):
        best[rows], second[rows] = found.T

    scorer.best_two(new.__getitem__, len(new), together, keep)
    assert (best == truth).mean() > 0.99
    assert (best != second).all()


def test_the_vote_is_kernel_ridge_regression():
    from sklearn.kernel_ridge import KernelRidge

    (vectors, labels), new = blobs(200, 1), blobs(30, 2)[0]
    scorer = scores.Scorer(vectors, labels, 20)
    peer = KernelRidge(alpha=scores.RIDGE, kernel="rbf", gamma=scores.SHARPNESS / 2)
    expected = scores.VOTE_WEIGHT * peer.fit(vectors, np.eye(20)[labels]).predict(new)
    assert scorer.scores(new) - new @ scorer.centres.T == pytest.approx(expected, abs=1e-3)


def test_a_sketch_with_room_for_every_feature_gives_exact_cosines():
    def bag(text):
        return {letter: text.count(letter) for letter in text}

    sketch = Sketch.of(["aab", "bc"], bag, 8)
    rows = np.zeros((3, sketch.width))
    sketch.fill(rows, ["aab", "bc", "bz"])
    assert rows[2] @ rows[:2].T == pytest.approx([1 / 10**0.5, 1 / 2])
