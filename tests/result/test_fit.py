import numpy as np
import pytest

from kwcat.base.arrays import unit
from kwcat.base.options import Options
from kwcat.result.fit import WEAK_FIT, measure_fit, newcomer_fit, weak_below
from kwcat.similarity.features import Features
from kwcat.similarity.space import build_space


def grouped(seed, shared=0.0, count=60):
    rng = np.random.default_rng(seed)
    labels = np.arange(count) % 4
    noise = rng.normal(size=(count, 200))
    return unit(rng.normal(size=(4, 200))[labels] + noise + shared), labels


@pytest.mark.parametrize("seed", range(3))
def test_a_members_fit_is_what_it_would_get_as_a_newcomer(seed):
    vectors, labels = grouped(seed)
    vectors[4] = unit(vectors[0] + 0.1 * vectors[4])
    fit, runner_up = measure_fit(vectors, labels)
    for row, (vector, label) in enumerate(zip(vectors, labels, strict=True)):
        rest, rest_labels = np.delete(vectors, row, 0), np.delete(labels, row)
        others = rest[rest_labels == label]
        expected = max(vector @ unit(others.sum(0)), (others @ vector).max())
        assert fit[row] == pytest.approx(expected, abs=1e-3)
        assert newcomer_fit(vector[None], labels[[row]], rest, rest_labels) == fit[row]
    assert fit[4] > 0.99
    assert (runner_up != labels).all()


def test_lone_keywords_and_a_single_group():
    fit, _ = measure_fit(np.eye(3), np.arange(3))
    assert fit.tolist() == [1, 1, 1]
    assert weak_below(np.eye(3), np.arange(3), fit) == WEAK_FIT
    assert measure_fit(np.eye(3), np.zeros(3, int))[1].tolist() == [-1, -1, -1]


@pytest.mark.parametrize("shared", [0, 3])
def test_the_weak_mark_finds_a_stranger_however_crowded_the_cosines_are(shared):
    vectors, labels = grouped(0, shared)
    labels[0] = 1
    fit, _ = measure_fit(vectors, labels)
    assert np.flatnonzero(fit < weak_below(vectors, labels, fit)).tolist() == [0]


@pytest.mark.parametrize(
    ("words", "is_weak"),
    [
        ("lawyer, solicitor, notary, divorce attorney, barrister, legal aid, midwife", True),
        ("grocer, greengrocer, supermarket, butcher, bakery, delicatessen, fishmonger", False),
    ],
)
def test_fit_knows_purpose_and_is_the_same_for_a_newcomer(words, is_weak):
    words, options = words.split(", "), Options(language="en")
    profiles, labels = build_space(words, options).profiles, np.zeros(len(words), int)
    fit, _ = measure_fit(profiles, labels)
    assert (fit < weak_below(profiles, labels, fit)).tolist() == [False] * 6 + [is_weak]

    features, _, members = Features.of(words[:-1], [], options)
    vectors, new = features.read(words[-1:])
    vectors(np.arange(1))
    assert newcomer_fit(new, labels[:1], members, labels[1:]) == pytest.approx(fit[-1], abs=2e-3)
