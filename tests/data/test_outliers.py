import numpy as np
import pytest

from regviz.data.outliers import OUTLIER_KINDS, contamination


@pytest.mark.parametrize("kind", OUTLIER_KINDS)
def test_rows_turn_one_by_one_and_stay_put(kind):
    rng = np.random.default_rng(0)
    x = np.column_stack([rng.normal(size=(50, 2)), rng.integers(2, size=50)])
    y = x.sum(axis=1)
    before = contamination(x, y, kind).at(0)
    np.testing.assert_array_equal(before.x, x)
    for count in range(1, 51):
        after = contamination(x, y, kind).at(count / 50)
        assert (after.y != before.y).sum() == 1
        np.testing.assert_array_equal(after.outliers, after.y != y)
        np.testing.assert_array_equal(after.x[:, 2], x[:, 2])
        before = after


@pytest.mark.parametrize("kind", OUTLIER_KINDS)
@pytest.mark.parametrize("unit", [1e-150, 1e140])
def test_outliers_follow_the_units(kind, unit):
    x, y = np.random.default_rng(0).normal(size=(2, 30))
    plain, scaled = (contamination(x * u, y * u, kind).at(0.5) for u in (1, unit))
    np.testing.assert_allclose(scaled.x / unit, plain.x)
    np.testing.assert_allclose(scaled.y / unit, plain.y)


@pytest.mark.parametrize("kind", OUTLIER_KINDS)
def test_a_lone_row_still_moves(kind):
    assert abs(contamination([0], [0], kind).at(1).y[0]) > 0
