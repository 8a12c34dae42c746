import codecs
import csv
import io

import numpy as np
import pandas as pd
import pytest

from regviz.export.tables import table_csv


def cells_of(table):
    content = table_csv(table)
    assert content.startswith(codecs.BOM_UTF8)
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-x", "@SUM(A1)", " =1", "\tx", "\rx", "＝1", "'=1"]
)
@pytest.mark.parametrize("dtype", ["str", object, "category"])
def test_text_that_starts_like_a_formula_stays_text(text, dtype):
    table = pd.DataFrame({text: pd.Series([text], dtype=dtype)})
    assert cells_of(table) == [[f"'{text}"], [f"'{text}"]]


def test_other_text_is_unchanged():
    texts = ["a=1", "it's", "'quoted'", 'say "so", then\n=go', "größe"]
    assert cells_of(pd.DataFrame({"x": texts})) == [["x"], *([text] for text in texts)]


def test_numbers_stay_numbers_to_the_last_digit():
    values = np.random.default_rng(0).normal(size=300) * np.logspace(-150, 150, 300)
    assert [float(row[0]) for row in cells_of(pd.DataFrame({"x": values}))[1:]] == values.tolist()


def test_gaps_are_empty_dates_are_short_and_the_index_is_left_out():
    table = pd.DataFrame(
        {"x": [-1.5, np.nan], "text": ["a", None], "day": pd.to_datetime(["2024-01-31", None])},
        index=[7, 8],
    )
    assert cells_of(table) == [["x", "text", "day"], ["-1.5", "a", "2024-01-31"], ["", "", ""]]
