"""What the views of this page have in common."""

import pandas as pd

from regviz.scenes.common.controls import linear_generator

EXAMPLE = "penguins"
GENERATOR = linear_generator(predictors=5, rows=200, noise=2.0)


def date_texts(dates: pd.Series) -> list[str]:
    """With a time of day only if some have one; empty where missing."""
    return dates.astype("str").fillna("").tolist()
