import numpy as np
import pytest

from regviz.panel.axes import Axis
from regviz.panel.stops import log_stops, round_stops


@pytest.mark.parametrize(("low", "high"), [(-1.07, 1.1), (17_400, 17_610), (3e-150, 8e-150)])
def test_round_stops_are_even_round_and_inside(low, high):
    stops = round_stops(low, high, most=100)
    assert 40 <= len(stops) <= 101
    assert low <= stops[0] < stops[-1] <= high
    assert {f"{step:.3e}"[:5] for step in np.diff(stops)} in ({"1.000"}, {"2.000"}, {"5.000"})


def test_log_stops_keep_few_digits_and_no_repeats():
    assert log_stops(1, 10, 50, digits=1).tolist() == list(range(1, 11))


def test_an_axis_reads_dates_as_dates():
    dates = Axis("day", (0, 1), dates=True)
    assert [dates.reading(17_510), dates.reading(-0.25)] == ["10 Dec 2017", "31 Dec 1969 18:00"]
    assert Axis("x", (0, 1)).reading(-17_510) == "−17,510"
