import numpy as np

from regviz.scenes.common.scatter import EXTREMES, MOST_DRAWN, drawn_rows, sample_notes


def test_small_data_is_drawn_whole_without_a_note():
    assert drawn_rows(np.arange(50.0)).tolist() == list(range(50))
    assert sample_notes(50, 50) == []


def test_large_data_is_a_sample_with_every_columns_extremes():
    x, y = np.random.default_rng(0).standard_cauchy((2, 100_000))
    drawn = set(drawn_rows(x, y))
    assert len(drawn) <= MOST_DRAWN + 4 * EXTREMES
    for order in np.argsort(x), np.argsort(y):
        assert {*order[:EXTREMES], *order[-EXTREMES:]} <= drawn
