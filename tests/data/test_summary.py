import numpy as np
import pandas as pd
import pytest

from regviz.data.summary import summarise


@pytest.mark.parametrize("unit", [1, 1e-200, 1e300])
def test_numbers_match_pandas_in_any_units(unit):
    values = pd.Series(np.random.default_rng(0).normal(size=101))
    summary = summarise(pd.concat([values * unit, pd.Series([np.nan, np.inf])]))
    found = summary.mean, summary.sd, summary.minimum, summary.median, summary.maximum
    expected = values.agg(["mean", "std", "min", "median", "max"])
    np.testing.assert_allclose(np.divide(found, unit), expected)
    assert summary.missing == 2
    assert summary.histogram.tolist() == np.histogram(values, 10)[0].tolist()


def test_dates():
    summary = summarise(pd.Series(pd.to_datetime(["2024-01-01", None, "2024-01-03", "2024-01-05"])))
    assert (summary.missing, summary.sd) == (1, pytest.approx(2))
    assert summary.mean == summary.median == pd.Timestamp("2024-01-03")


def test_text():
    summary = summarise(pd.Series(["b", "a", "b", None]))
    assert (summary.missing, summary.levels, summary.commonest) == (1, 2, (("b", 2), ("a", 1)))


def test_too_few_values():
    assert summarise(pd.Series([np.nan])).mean is None
    assert (summarise(pd.Series([3])).sd, summarise(pd.Series([0.1] * 7)).sd) == (None, 0)
