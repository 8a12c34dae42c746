import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from regviz.methods.scaling import row_blocks, sample_rows, scaling_of


@pytest.mark.parametrize("unit", [1e-200, 1.0, 1e150])
def test_matches_numpy_at_any_magnitude(unit):
    x = np.random.default_rng(0).normal(5, [1, 2, 3], (80_000, 3))
    scaling = scaling_of(x * unit)
    assert_allclose(scaling.sd, x.std(axis=0) * unit)
    assert_allclose(scaling.apply(x * unit), (x - x.mean(axis=0)) / x.std(axis=0), atol=1e-10)


@pytest.mark.parametrize("rows", [1, 3])
def test_a_constant_column_standardises_to_zeros(rows):
    x = np.full((rows, 2), [0.1, 0.0])
    scaling = scaling_of(x)
    assert scaling.constant.all() and (scaling.sd == 1).all()
    assert not scaling.apply(x).any()


def test_timestamps_are_centred():
    steps = np.random.default_rng(0).integers(0, 100, (200_000, 2)).astype(float)
    x = steps + 1.7e12
    assert_allclose(scaling_of(x).apply(x), scaling_of(steps).apply(steps), atol=1e-4)


@pytest.mark.parametrize(("rows", "columns"), [(0, 3), (5, 0), (1_000, 5_000), (70_001, 9)])
def test_blocks_cover_each_row_once(rows, columns):
    assert [i for block in row_blocks(rows, columns) for i in range(rows)[block]] == [*range(rows)]


def test_samples_are_seeded_ordered_and_distinct():
    assert list(sample_rows(3, 5, 0)) == [0, 1, 2]
    sample = sample_rows(100, 60, 1)
    assert len(sample) == 60 and (np.diff(sample) > 0).all()
    assert_array_equal(sample, sample_rows(100, 60, 1))
    assert (sample != sample_rows(100, 60, 2)).any()
