import numpy as np
import pandas as pd
import pytest

from regviz import InputError
from regviz.data.columns import default_spec, profile_columns
from regviz.data.dataset import Dataset

RNG = np.random.default_rng(0)
BASE = pd.DataFrame(RNG.normal(size=(100, 2)), columns=["a", "y"])


@pytest.mark.parametrize(
    ("name", "values", "flaw"),
    [
        ("k", 3, "constant"),
        ("k", "same", "constant"),
        ("k", [1.5, np.nan, np.nan, 2.5, np.inf] * 20, "mostly empty"),
        ("k", np.arange(1, 101), "an identifier"),
        ("customer_id", RNG.permutation(9999)[:100], "an identifier"),
        ("PassengerId", RNG.permutation(100), "an identifier"),
        ("k", [f"n{i}" for i in range(100)], "an identifier"),
        ("k", [f"n{i % 40}" for i in range(100)], "40 levels"),
        ("k", np.arange(1900, 2000), ""),
        ("day", np.arange(1, 101), ""),
        ("k", pd.date_range("2020", periods=100), ""),
        ("acid", RNG.permutation(9999)[:100], ""),
        ("k", list("pq") * 50, ""),
    ],
)
def test_columns_left_out_by_default(name, values, flaw):
    profiles = profile_columns(BASE.assign(**{name: values}))
    assert profiles[name].flaw == flaw
    assert (name in default_spec(profiles, "y").predictors) == (not flaw)


def test_a_counter_beside_one_measurement_is_its_predictor():
    frame = pd.DataFrame({"n": np.arange(100), "y": BASE["y"]})
    assert default_spec(profile_columns(frame)).predictors == ("n",)


def test_the_default_target_is_named_so_or_is_the_last_sound_number():
    frame = BASE.assign(note="p", empty=np.nan, id=np.arange(100))
    assert default_spec(profile_columns(frame.rename(columns={"y": "b"}))).target == "b"
    assert default_spec(profile_columns(frame.assign(z=-frame["a"]))).target == "y"


def test_a_table_without_numbers_is_refused():
    with pytest.raises(InputError, match="no column of numbers"):
        default_spec(profile_columns(pd.DataFrame({"g": list("pqpq")})))


def test_predictors_are_ranked_by_correlation_with_featured_ones_first():
    frame = BASE.assign(strong=-BASE["y"] + 0.1 * BASE["a"], flat=1.0)
    assert Dataset("", frame).ranked_predictors("y") == ["strong", "a", "flat"]
    assert Dataset("", frame, featured=("a",)).ranked_predictors("y")[:2] == ["a", "strong"]


def test_the_default_target_is_rather_a_price_and_not_a_year_or_an_uncertainty():
    frame = pd.DataFrame({"a": BASE["a"], "b": BASE["y"], "built": RNG.integers(1950, 2020, 100)})
    assert default_spec(profile_columns(frame.assign(b_sd=BASE["y"] ** 2))).target == "b"
    assert default_spec(profile_columns(frame.rename(columns={"a": "Price"}))).target == "Price"


def test_predictors_are_left_out_once_their_gaps_together_cost_a_tenth_of_the_rows():
    holes = {"p": range(6), "q": range(7), "r": range(50, 58), "y": range(70, 100)}
    frame = BASE.assign(b=-BASE["a"], **{n: BASE["y"].drop(rows) for n, rows in holes.items()})
    spec = default_spec(profile_columns(frame))
    assert (spec.target, spec.predictors) == ("y", ("a", "b", "p", "q"))
    assert default_spec(profile_columns(frame[["r", "y"]])).predictors == ("r",)
