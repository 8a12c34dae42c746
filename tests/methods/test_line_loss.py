import numpy as np
import pytest
from numpy.testing import assert_allclose

from regviz.methods.line_loss import line_loss
from regviz.methods.ols import ols


@pytest.mark.parametrize("x", [[1.0, 4.0, 2.0, 9.0], [3.0] * 4])
def test_matches_sums_over_the_points(x):
    y, X = np.array([2.0, 3.0, -1.0, 8.0]), np.c_[np.ones(4), x]
    loss, lines = line_loss(ols(x, y)), np.random.default_rng(0).normal(size=(2, 6))
    residuals = y[:, None] - X @ lines
    assert_allclose(loss.rss(*lines), (residuals**2).sum(axis=0))
    assert_allclose(loss.gradient(*lines), -2 * X.T @ residuals)
    assert_allclose(loss.gram, X.T @ X)
    assert_allclose(loss.xty, X.T @ y)
    assert_allclose(loss.gram @ [loss.intercept, loss.slope], loss.xty)
    assert loss.gradient(loss.intercept, loss.slope) == (0, 0)
