import numpy as np

from regviz.experiments.kde_stress import rounded, with_thicker_tails

X = np.sort(np.random.default_rng(0).normal(size=200))


def test_thicker_tails_keep_the_middle_the_order_and_the_units():
    thick = with_thicker_tails(X, 0.8)
    np.testing.assert_array_equal(thick[20:180], X[20:180])
    assert (np.diff(thick) > 0).all()
    edge = np.quantile(X, 0.9)
    np.testing.assert_allclose(thick[-1] - edge, (X[-1] - edge) * 40**0.8)
    np.testing.assert_allclose(with_thicker_tails(5 - 3 * X, 0.8), 5 - 3 * thick[::-1])


def test_no_stress_changes_nothing():
    np.testing.assert_array_equal(with_thicker_tails(X, 0), X)
    np.testing.assert_array_equal(rounded(X, 0), X)
    assert rounded(np.array([0.2, 0.3, -1.4]), 0.5).tolist() == [0, 0.5, -1.5]
