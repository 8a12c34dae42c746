import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from regviz import InputError
from regviz.data.design import as_design, as_inputs, learn_encoder

FRAME = pd.DataFrame({"size": [1, 2, 4], "town": ["b", "A", "c"], "new": [True, False, True]})


def test_text_becomes_dummies_against_the_first_level():
    design = as_design(FRAME)
    assert design.names == ("size", "townb", "townc", "newTrue")
    assert_array_equal(design.x, [[1, 1, 0, 1], [2, 0, 0, 0], [4, 0, 1, 1]])
    assert list(design.encoder.numeric) == [True, False, False, False]


@pytest.mark.parametrize("X", [[1, 2], np.array([1, 2]), pd.Series([1, 2]), {"x": [1, 2]}])
def test_one_column_in_any_form(X):
    design = as_design(X)
    assert (design.names, design.x.tolist()) == (("x",), [[1], [2]])


def test_new_rows_go_by_name_or_by_position():
    design = as_design(FRAME)
    assert_array_equal(design.encoder.encode(FRAME.iloc[:, ::-1].assign(extra=0)), design.x)
    assert_array_equal(design.encoder.encode([4, "c", True]), design.x[2:])


def test_named_values_go_by_name_whatever_holds_them():
    encoder = as_design({"a": [1, 2], "b": [3, 5]}).encoder
    for new in {"b": [20], "a": [10]}, {"b": 20, "a": 10}, pd.Series({"b": 20, "a": 10}):
        assert encoder.encode(new).tolist() == [[10, 20]]


def test_a_design_with_other_terms_is_refused():
    design = as_design(FRAME)
    assert design.encoder.encode(design.take(slice(1))).tolist() == [[1, 1, 0, 1]]
    with pytest.raises(InputError, match="terms"):
        design.select(["size"]).encoder.encode(design.select(["townb"]))


def test_unseen_levels():
    encoder, new = as_design(FRAME).encoder, FRAME.assign(town="z")
    with pytest.raises(InputError, match="never saw"):
        encoder.encode(new)
    assert not encoder.encode(new, unseen_as_baseline=True)[:, 1:3].any()


@pytest.mark.parametrize("zone", [None, "UTC"])
def test_dates_count_days(zone):
    dates = pd.Series(pd.to_datetime(["1970-01-02 12:00", "1969-12-31 00:00"])).dt.tz_localize(zone)
    assert as_design(dates).x.tolist() == [[1.5], [-1]]


def test_names_are_made_unique():
    assert as_design({"a": ["x", "y"], "ay": [1, 2]}).names == ("ay", "ay′")


def test_an_overflowing_interaction_is_named():
    frame = pd.DataFrame({"a": [1e150], "b": [1e150]})
    with pytest.raises(InputError, match="a:b"):
        learn_encoder(frame, ["a", "b"], interactions=[("a", "b")]).encode(frame)


@pytest.mark.parametrize(
    ("X", "y", "words"),
    [
        (np.array([1, np.nan]), [1, 2], "first in row 2"),
        (["a", None], [1, 2], "missing"),
        ([None, None], [1, 2], "missing"),
        ([1, 2], [1, np.inf], "“y” is missing"),
        ([1, 1e200], [1, 2], "Rescale"),
        ([1, 2], ["a", "b"], "text"),
        ([1, 2], [1, 2, 3], "each row"),
        ([1, 2], [[1, 2], [3, 4]], "exactly one"),
        ([], [], "no rows"),
        (np.ones((2, 2, 2)), [1, 2], "2-D"),
        (pd.DataFrame([[1, 2]], columns=["a", "a"]), [1], "Rename"),
        (pd.Series([1, 2]), pd.Series([1, 2], index=[1, 0]), "different orders"),
    ],
)
def test_bad_input_is_explained(X, y, words):
    with pytest.raises(InputError, match=words):
        as_inputs(X, y)
