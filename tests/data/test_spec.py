from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from regviz import InputError
from regviz.data.spec import ModelSpec, build_model

FRAME = pd.DataFrame(
    {
        "y": [1.0, 2.0, 4.0, 8.0, 16.0],
        "a": [1.0, np.inf, 3.0, 4.0, 5.0],
        "g": ["u", "v", "v", None, "w"],
        "k": [10, 2, 2, 0, 10],
    },
    index=[9, 9, 7, 6, 5],
)
SPEC = ModelSpec("y", ("a", "g"))


def test_rows_keep_their_numbers_and_losses_are_reported():
    model = build_model(FRAME, replace(SPEC, excluded_rows=(5, 99)))
    assert (list(model.rows), list(model.y), model.X.names) == ([1, 3], [1, 4], ("a", "gv"))
    assert model.notes[0].startswith("2 rows dropped") and model.notes[1].startswith("1 row excl")


def test_gaps_in_unused_columns_cost_nothing():
    model = build_model(FRAME, SPEC.only("k"))
    assert (len(model.y), model.notes) == (5, ())


def test_logs_interactions_and_baselines():
    spec = replace(SPEC, logged=("y", "a"), interactions=(("a", "g"),), baselines=(("g", "v"),))
    model = build_model(FRAME, spec)
    assert (spec.target_name, model.X.names) == (
        "log(y)",
        ("log(a)", "gu", "gw", "log(a):gu", "log(a):gw"),
    )
    assert_allclose(model.X.x[2], [np.log(5), 0, 1, 0, np.log(5)])
    assert_allclose(model.y, np.log([1, 4, 16]))


def test_numbers_as_categories_keep_numeric_order():
    assert build_model(FRAME, ModelSpec("y", ("k",), categorical=("k",))).X.names == ("k2", "k10")


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        (ModelSpec("y", ("z",)), "no column"),
        (ModelSpec("g", ("a",)), "text"),
        (ModelSpec("y", ("k",), logged=("k",)), "no logarithm"),
        (ModelSpec("y", ("k",), excluded_rows=(1, 2, 3, 4, 5)), "No rows are left"),
        (ModelSpec("y", ("a",), excluded_rows=(1, 3, 4, 5)), "Most gaps"),
        (ModelSpec("y", ("k",), interactions=(("k", "a"),)), "interaction"),
    ],
)
def test_bad_specifications_are_explained(spec, words):
    with pytest.raises(InputError, match=words):
        build_model(FRAME, spec)
