"""Two predictors: the fitted surface, and why units matter."""

from collections.abc import Iterator

import numpy as np

from regviz.arrays import Floats
from regviz.data.dataset import Dataset
from regviz.data.design import Design
from regviz.data.generators import generated
from regviz.methods.knn import k_grid
from regviz.methods.scaling import scaling_of
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import INK, KNN, fade
from regviz.panel.scene import Frame, Scene, Sweep
from regviz.panel.shapes import grid, xy
from regviz.panel.text import clipped
from regviz.panel.tiles import Chart
from regviz.scenes.common.controls import FOLDS, SEED, X1, X2, noise_setting, rows_setting
from regviz.scenes.common.cv_chart import error_colors
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import Generator, View
from regviz.scenes.common.scatter import drawn_rows, model_recipe, sample_notes, sampled, term_axis
from regviz.scenes.knn.tuning import STANDARDISE, WEIGHTS, model_of, tuned

CELLS = 50
STOPS = 50
LARGEST_K = 500
MOST_FITTED = 100_000
MOST_DRAWN = 400

ROWS, NOISE = rows_setting(150), noise_setting(0.3)

MATHS = r"""
With two predictors, “nearest” means the Euclidean distance

$$
d^2 = \Big(\frac{x_1 - x_1'}{s_1}\Big)^2 + \Big(\frac{x_2 - x_2'}{s_2}\Big)^2 .
$$

At $k = 1$ each point owns the patch that is closer to it than to any other, and the surface is a
mosaic of flat tiles. A larger $k$ averages over more of them and smooths it.

Standardising sets $s_j$ to each predictor's standard deviation, so that both count alike. Without
it $s_j = 1$: the predictor with the larger numbers decides who the neighbours are, the patches
stretch into stripes, and a change from metres to centimetres changes the fit. A predictor's share
of the distance is its part of the average $d^2$ between two rows.
"""


def hill_and_hollow(x1: Floats, x2: Floats) -> Floats:
    """The truth for x1 from 0 to 1 and x2 from 0 to 100."""
    return 2 + np.sin(2 * np.pi * x1) * np.sin(np.pi * x2 / 100) + x2 / 100


def _surface_data(inputs: Inputs) -> Dataset:
    x_rng, noise_rng = np.random.default_rng(inputs[SEED]).spawn(2)
    x = x_rng.uniform(0, (1, 100), (inputs[ROWS], 2))
    y = hill_and_hollow(*x.T) + inputs[NOISE] * noise_rng.normal(size=len(x))
    return generated(x, y, hill_and_hollow)


def build(inputs: Inputs) -> Scene:
    whole = inputs.model(inputs[X1], inputs[X2])
    model = sampled(whole, MOST_FITTED, inputs[SEED])
    fit = model_of(inputs, model.X, model.y, inputs[STANDARDISE])
    tuning = tuned(inputs, fit, model.rows, k_grid(min(len(model.y), LARGEST_K), STOPS))
    drawn = drawn_rows(*model.X.x.T, model.y, most=MOST_DRAWN)
    x1, x2, y = *model.X.x[drawn].T, model.y[drawn]
    across, up = (
        term_axis(inputs, model, 0, x1, pad=0.03),
        term_axis(inputs, model, 1, x2, pad=0.03),
    )
    height = Axis.around(model.spec.target_name, y, pad=0.02)
    columns, rows = (axis.span(2 * CELLS + 1)[1::2] for axis in (across, up))
    cells = np.column_stack([np.tile(columns, CELLS), np.repeat(rows, CELLS)])
    shares = (100 * _distance_shares(model.X.x, fit.standardize)).round(2)
    first, second = (f"“{clipped(name)}”" for name in model.X.names)
    message = (
        f"{'Standardised' if fit.standardize else 'In raw units'}, {first} makes up "
        f"{shares[0]:g}% of the distance between points and {second} {shares[1]:g}%."
    )

    def frames(at: Sweep) -> Iterator[Frame]:
        ks = at["k"].astype(np.intp)
        surfaces = fit.predict_many(Design(cells, model.X.encoder), ks)
        for surface, training, held_out in zip(surfaces, *tuning.errors(ks), strict=True):
            shapes = {"surface": grid(columns, rows, surface)}
            yield Frame(shapes, tuning.readouts(training, held_out), message=message)

    numbers, size = model.rows[drawn], 7 if len(drawn) <= 200 else 4
    # Averages seldom reach the target's extremes, which would take up most of the colours.
    colors = Axis.around("", np.quantile(y, (0.04, 0.96)), pad=0).limits
    flat = [
        marks.field("surface", colors, name=height.title),
        marks.dots(xy(x1, x2, rows=numbers), INK),
    ]
    solid = [
        marks.surface("surface", colors),
        marks.dots(xy(x1, x2, y, rows=numbers), fade(INK, 0.7), size=size),
    ]
    # Seen from where the target is low, a sloping surface faces the viewer.
    lowest = y <= np.median(y)
    left, front = (-1 if x[lowest].mean() <= x.mean() else 1 for x in (x1, x2))
    about = "The prediction for each pair of values, with the data's points."
    return Scene(
        [
            Chart("map", "The fit as a map", across, up, flat, about),
            Chart(
                "solid",
                "The same in 3-D: drag to turn it",
                across,
                up,
                solid,
                about,
                z=height,
                corner=(left, front),
            ),
        ],
        [tuning.slider()],
        frames,
        readouts=error_colors(KNN),
        notes=[
            *model.notes,
            *sample_notes(len(drawn), len(model.y)),
            *tuning.notes(model, whole),
        ],
        tables=lambda values: tuning.tables(int(values["k"])),
        recipes=lambda values: [
            model_recipe(inputs, model, "knn", **tuning.parameters(values["k"]))
        ],
    )


def _distance_shares(x: Floats, standardize: bool) -> Floats:
    scaling = scaling_of(x)
    spread = np.where(scaling.constant, 0.0, 1.0 if standardize else scaling.sd)
    return (spread / np.hypot(*spread)) ** 2 if spread.any() else spread


VIEW = View(
    "surface",
    "Two predictors",
    "At k = 1 each point owns a patch; a larger k blends them. Who counts as near depends on the "
    "units.",
    build,
    MATHS,
    settings=(X1, X2, STANDARDISE, WEIGHTS, FOLDS, SEED),
    generator=Generator((ROWS, NOISE, SEED), _surface_data),
    picks="target",
)
