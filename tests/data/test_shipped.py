import numpy as np
import pytest

from regviz.data.shipped import SHIPPED, load_shipped
from tests.shared_files import reference_data

SHAPES = {
    "credit": (400, 11),
    "auto": (392, 9),
    "hitters": (322, 20),
    "diabetes": (442, 11),
    "penguins": (344, 8),
    "stackloss": (21, 4),
}


@pytest.mark.parametrize("key", SHIPPED)
def test_each_data_set_is_whole_and_credited(key):
    data = load_shipped(key)
    assert data.frame.shape == SHAPES.get(key, (11, 2))
    assert {data.target, *data.featured} <= set(data.frame)
    assert data.credit


@pytest.mark.parametrize("number", range(1, 5))
def test_anscombe_is_the_published_table(number):
    published = reference_data("anscombe")[[f"x{number}", f"y{number}"]]
    np.testing.assert_array_equal(load_shipped(f"anscombe{number}").frame, published)


def test_auto_leaves_out_the_names_and_keeps_the_year():
    predictors = load_shipped("auto").default_spec.predictors
    assert "year" in predictors
    assert "name" not in predictors
