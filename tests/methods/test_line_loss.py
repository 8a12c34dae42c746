import numpy as np
import pytest
from numpy.testing import assert_allclose

from regviz.methods.line_loss import line_loss, plane_loss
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


@pytest.mark.parametrize(
    "second", [[2.0, 7.0, 1.0, 8.0, 2.0], [3.0] * 5, [3.0, 9.0, 5.0, 19.0, 1.0]]
)
def test_a_plane_matches_sums_over_the_points(second):
    x, y = np.c_[[1.0, 4.0, 2.0, 9.0, 0.0], second], np.array([2.0, 3.0, -1.0, 8.0, 4.0])
    loss, slopes = plane_loss(ols(x, y)), np.random.default_rng(0).normal(size=(2, 6))
    heights = y.mean() + (x - x.mean(axis=0)) @ slopes
    assert_allclose(loss.height(slopes, x), heights)
    assert_allclose(loss.rss(*slopes), ((y[:, None] - heights) ** 2).sum(axis=0))
    for j in np.flatnonzero(np.ptp(x, axis=0)):
        assert loss.alone[j] == pytest.approx(np.polyfit(x[:, j], y, 1)[0])
