"""Fit: the kNN fit from rough to flat, beside its training and CV error."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from regviz.data.design import as_design
from regviz.methods.knn import k_grid
from regviz.panel.axes import Axis
from regviz.panel.colors import KNN
from regviz.panel.scene import Frame, Recipe, Scene, Sweep, Values
from regviz.panel.tiles import Chart
from regviz.scenes.common.controls import FOLDS, SEED, curve_generator
from regviz.scenes.common.cv_chart import (
    ERROR_TITLE,
    cv_axis,
    error_colors,
    error_marks,
    error_shapes,
)
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.one_or_all import one_or_all
from regviz.scenes.common.page import View
from regviz.scenes.common.scatter import model_recipe, sampled, scatter_from
from regviz.scenes.knn.query import QUERY, on_many_predictors, on_one_predictor
from regviz.scenes.knn.tuning import STANDARDISE, WEIGHTS, Tuning, model_of, tuned

EVERY_K = 200
# Unless a window can slide along one sorted predictor, k = n costs n² distances.
MOST_SEARCHED = 5_000

PREDICTOR = one_or_all(all_up_to=0)
STANDARDISE_ALL = replace(STANDARDISE, when=lambda inputs: not inputs[PREDICTOR])

MATHS = r"""
The prediction at $x_0$ is the average target of the $k$ rows nearest to it:

$$
\hat f(x_0) = \frac{1}{k} \sum_{i \in N_k(x_0)} y_i
$$

It changes only when the set of neighbours does, so on one predictor it is a step function. Rows
tied at the $k$-th distance share the remaining weight equally, so their order never matters. With
distance weights each neighbour counts as $1/d_i$, and the fit passes through every point.

Each row is its own nearest neighbour, so training error is smallest at $k = 1$ and cannot choose
$k$. Cross-validation predicts each row without it. Its minimum is marked, with the largest $k$
within one standard error of that. A $k$ above the size of a training fold uses the whole fold.

At $k = n$ with uniform weights, every prediction is the mean of $y$.
"""


def build(inputs: Inputs) -> Scene:
    column = inputs[PREDICTOR]
    whole = inputs.model(column) if column else inputs.model()
    if column:
        slides = inputs[WEIGHTS] == "uniform" and inputs[FOLDS] != "loo"
        model = whole if slides else sampled(whole, MOST_SEARCHED, inputs[SEED])
        points = scatter_from(inputs, model)
        fit, rows = model_of(inputs, as_design(points.x), points.y), points.rows
        query, notes = on_one_predictor(points, fit, model.X.x), points.notes
    else:
        model = sampled(whole, MOST_SEARCHED, inputs[SEED])
        fit, rows = model_of(inputs, model.X, model.y, inputs[STANDARDISE_ALL]), model.rows
        query = on_many_predictors(fit, rows, model.spec.target_name)
        notes = model.notes + query.notes
    tuning = tuned(inputs, fit, rows, k_grid(len(rows), EVERY_K if len(rows) <= EVERY_K else 100))
    errors = _error_chart(tuning)

    def frames(at: Sweep) -> Iterator[Frame]:
        ks = at["k"].astype(np.intp)
        moving = zip(query.frames(ks, at["query"]), ks, *tuning.errors(ks), strict=True)
        for frame, k, training, held_out in moving:
            shapes = error_shapes(errors.y, k, training, held_out)
            readouts = {**tuning.readouts(training, held_out), **frame.readouts}
            yield replace(frame, marks={**frame.marks, **shapes}, readouts=readouts)

    def recipes(values: Values) -> list[Recipe]:
        parameters = tuning.parameters(values["k"])
        if column:
            return [points.recipe("knn", **parameters)]
        return [model_recipe(inputs, model, "knn", **parameters)]

    return Scene(
        [query.chart, errors],
        [tuning.slider(), query.slider],
        frames,
        widths=(3, 2),
        readouts=error_colors(KNN) | {"Neighbours": QUERY, "Their average": QUERY},
        notes=[*notes, *tuning.notes(model, whole)],
        tables=lambda values: tuning.tables(int(values["k"])),
        recipes=recipes,
    )


def _error_chart(tuning: Tuning) -> Chart:
    cv, training = tuning.cv, tuning.training
    x = Axis.around("k", cv.grid, pad=0.05, log=True)
    y = cv_axis(ERROR_TITLE, cv, training=training.score)
    drawn = error_marks(cv, training.score, KNN, y, "k")
    about = f"Training and CV error against k. CV error is lowest at k = {cv.best:,}."
    return Chart("cv", "Training and CV error", x, y, drawn, about, legend=True)


VIEW = View(
    "fit",
    "Fit",
    "Predict by averaging the k nearest points. A small k chases the noise; a large k flattens "
    "the curve.",
    build,
    MATHS,
    settings=(PREDICTOR, STANDARDISE_ALL, WEIGHTS, FOLDS, SEED),
    generator=curve_generator("wavy", rows=80, noise=0.4),
)
