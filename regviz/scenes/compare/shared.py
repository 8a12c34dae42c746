"""The settings that both views have, and the one comparison behind them."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import Any, cast
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from regviz.data.dataset import Dataset
from regviz.data.generators import linear_data
from regviz.data.spec import Model, gaps_in
from regviz.errors import InputError, counted
from regviz.methods.comparison import NAMES, Comparison, Predictor, compare, refit
from regviz.methods.comparison.schemes import Kind
from regviz.panel.colors import INK, KNN, LASSO, OLIVE, OLS, RANSAC, RIDGE
from regviz.panel.scene import Recipe
from regviz.panel.text import number
from regviz.scenes.common.controls import SEED, noise_setting, rows_setting
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import Generator
from regviz.scenes.common.scatter import model_recipe
from regviz.scenes.common.settings import Choice, Column, Number

COLORS = {
    "mean": INK,
    "ols": OLS,
    "polynomial": OLIVE,
    "ridge": RIDGE,
    "lasso": LASSO,
    "knn": KNN,
    "ransac": RANSAC,
}
SYMBOLS = {"degree": "degree", "lam": "λ =", "k": "k =", "threshold": "t ="}


def _others(inputs: Inputs, *kinds: str) -> list[str]:
    """Columns of these kinds, kind by kind, but for the target."""
    columns = (column for kind in kinds for column in inputs.data.columns(kind))
    return [column for column in columns if column != inputs.spec.target]


MODEL = Choice("model", "Model to show and predict with", "best", {"best": "The winner"} | NAMES)
SCHEME = Choice(
    "scheme",
    "Folds",
    "random",
    {"random": "Random", "grouped": "Grouped", "time": "By time"},
    help="Group rows that belong together, such as one patient's. Go by time to forecast.",
)
GROUP = Column(
    "group",
    "Keep together rows with the same",
    "",
    lambda inputs: _others(inputs, "text", "date", "number"),
    "Grouped folds need a column to group by. Choose random folds.",
    when=lambda inputs: inputs[SCHEME] == "grouped",
)
TIME = Column(
    "time",
    "Time is",
    "",
    lambda inputs: [*_others(inputs, "date"), "", *_others(inputs, "number")],
    blank="The order of the rows",
    when=lambda inputs: inputs[SCHEME] == "time",
)
FOLD_COUNT = Number("folds", "Number of folds", 10, 2, 20)
SETTINGS = (MODEL, SCHEME, GROUP, TIME, FOLD_COUNT, SEED)

TRUTH = Choice(
    "truth", "The target is", "sparse", {"sparse": "Linear in four", "noise": "Pure noise"}
)
ROWS, NOISE = rows_setting(100, most=5_000), noise_setting(2.0)
PREDICTORS = Number("predictors", "Predictors", 30, 1, 300)


def _generate(inputs: Inputs) -> Dataset:
    beta = np.pad([3, -2, 1.5, 1], (0, inputs[PREDICTORS]))[: inputs[PREDICTORS]] * (
        inputs[TRUTH] != "noise"
    )
    return linear_data(beta, inputs[ROWS], inputs[NOISE], correlation=0, seed=inputs[SEED])


GENERATOR = Generator((TRUTH, ROWS, NOISE, SEED, PREDICTORS), _generate)

# Another tab or another chosen model needs no new comparison. It lasts as long as its data does.
_LATEST: WeakKeyDictionary[Model, tuple[Hashable, Comparison]] = WeakKeyDictionary()


def compared(inputs: Inputs) -> tuple[Model, Comparison]:
    """The user's model, less any rows without a group or time, and the comparison on it."""
    model, scheme = inputs.model(), cast(Kind, inputs[SCHEME])
    column = {"grouped": inputs[GROUP], "time": inputs[TIME]}.get(scheme)
    options = scheme, column, inputs[FOLD_COUNT], inputs[SEED]
    (known, comparison), owner = _LATEST.get(model, (None, None)), model
    by = None
    if column:
        model, by = _with_values(model, inputs.data.frame[column])
    if comparison is None or known != options:
        comparison = compare(
            model.X,
            model.y,
            inputs[FOLD_COUNT],
            inputs[SEED],
            scheme=scheme,
            by=by,
            log_target=model.spec.log_target,
        )
        _LATEST[owner] = options, comparison
    return model, comparison


def _with_values(model: Model, column: pd.Series) -> tuple[Model, pd.Series]:
    values = column.iloc[model.rows - 1]
    keep = ~gaps_in(values)
    if keep.all():
        return model, values
    if not keep.any():
        raise InputError(f"“{column.name}” is empty in every row in use. Choose another column.")
    note = f"{counted(int((~keep).sum()), 'row')} dropped for gaps in “{column.name}”."
    kept = model.X.take(keep), model.y[keep], model.rows[keep]
    return Model(model.spec, *kept, (*model.notes, note)), values[keep]


def chosen_method(inputs: Inputs, comparison: Comparison) -> tuple[str, list[str]]:
    """The method to show, with a note if the winner has to stand in for the user's choice."""
    wanted, winner = inputs[MODEL], comparison.verdict.winner
    if wanted in comparison.unfitted:
        return winner, [f"{NAMES[wanted]} cannot be fitted here, so the winner is used."]
    return winner if wanted == "best" else wanted, []


def forecast_notes(inputs: Inputs) -> list[str]:
    """Random folds flatter a model of a series, since it sees both neighbours of each gap."""
    dates = [name for name in inputs.spec.predictors if inputs.data.profiles[name].kind == "date"]
    if inputs[SCHEME] != "random" or not dates:
        return []
    return [f"To predict beyond the last “{dates[0]}”, choose folds by time. Random ones flatter."]


def refitted(inputs: Inputs, model: Model, comparison: Comparison) -> Predictor:
    return refit(comparison, inputs.data.frame, model, chosen_method(inputs, comparison)[0])


def recipe_of(inputs: Inputs, model: Model, predictor: Predictor) -> Recipe:
    method = "ols" if predictor.method == "polynomial" else predictor.method
    return model_recipe(inputs, model, method, **predictor.fitted.parameters)


def tuning_text(parameters: Mapping[str, Any]) -> str:
    """What a method chose for itself, such as "k = 7"; empty if it had nothing to choose."""
    for key, symbol in SYMBOLS.items():
        if key in parameters:
            value = parameters[key]
            return f"{symbol} {value if isinstance(value, int) else number(value, 2)}"
    return ""
