from math import comb

import numpy as np

from regviz.experiments.ransac import METHODS, breakdown, success_rates


def test_success_rates_match_drawing_without_replacement():
    result = success_rates([0, 0.3, 0.8, 1], sample_size=3, rows=100, repeats=4000)
    clean = np.array([comb(inliers, 3) / comb(100, 3) for inliers in (100, 70, 20, 0)])
    np.testing.assert_allclose(
        result.simulated, 1 - (1 - clean[:, None]) ** result.trials, atol=0.03
    )
    np.testing.assert_allclose(result.simulated, result.formula, atol=0.08)


def test_each_method_breaks_down_in_its_turn():
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, 200)
    y = 10 * x + rng.normal(size=200)
    error = breakdown(x, y, "second line", [0, 0.1, 0.45, 0.6], METHODS, 10 * x, repeats=3).error
    assert (error < 2).sum().to_dict() == dict(zip(METHODS, [1, 3, 2, 2], strict=True))
