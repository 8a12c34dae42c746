import numpy as np
from numpy.testing import assert_allclose

from regviz.methods.trend import WIDTH, normal_scores, trend


def test_the_trend_is_a_weighted_line_at_each_point():
    x = np.linspace(5, 9, 20)
    y = np.sin(3 * x)
    roots = np.exp(-(((x[:, None] - x) / (4 * WIDTH)) ** 2) / 4)
    slow = [np.polyval(np.polyfit(x, y, 1, w=w), at) for at, w in zip(x, roots, strict=True)]
    assert_allclose(trend(x, y), [x, slow], atol=1e-12)
    assert_allclose(trend(1e150 * x[::-1], 1e-150 * y[::-1])[1] * 1e150, slow, atol=1e-12)


def test_a_stack_has_its_mean_as_the_trend():
    assert_allclose(trend(np.full(3, 2.0), np.array([1.0, 2.0, 6.0])), [[2], [3]])


def test_normal_scores_match_qqnorm():
    scores = normal_scores(np.array([4.0, np.nan, 1.0, 9.0, 2.0, 3.0]))
    assert_allclose(scores, [0.4972006, np.nan, -1.1797611, 1.1797611, -0.4972006, 0], atol=1e-7)
    assert_allclose(normal_scores(np.arange(20.0))[-1], 1.959964, atol=1e-6)
