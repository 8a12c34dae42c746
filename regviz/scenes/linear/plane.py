"""Fit a plane: with two predictors, the line becomes a plane in 3-D."""

from collections.abc import Iterator

import numpy as np

from regviz.data.generators import linear_data
from regviz.methods.line_loss import plane_loss
from regviz.methods.ols import ols
from regviz.methods.scaling import scaling_of
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import OLS, YOURS
from regviz.panel.scene import Frame, Scene, Sweep
from regviz.panel.shapes import grid, strokes, xy
from regviz.panel.text import clipped, number
from regviz.panel.tiles import Chart, Sheet
from regviz.scenes.common.controls import SEED, X1, X2, noise_setting, rows_setting
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import Generator, View
from regviz.scenes.common.scatter import (
    dot_style,
    drawn_rows,
    model_recipe,
    sample_notes,
    term_axis,
)
from regviz.scenes.common.settings import Number
from regviz.scenes.linear.lines import fit_tables, shown
from regviz.scenes.linear.rss_map import RSSMap, coefficient_slider, verdict

ROWS, NOISE = rows_setting(40), noise_setting(1.0)
CORRELATION = Number("correlation", "Correlation", 0.5, 0.0, 0.999, 0.1)
TRUE_SLOPES = np.array([2.0, -1.0])
KEYS = "slope1", "slope2"
MOST_DRAWN = 400

MATHS = r"""
With two predictors the model $b_0 + b_1 x_1 + b_2 x_2$ is a plane, and least squares still solves
$X^\top X \hat\beta = X^\top Y$, now with three columns in $X$. Whatever the slopes, the best
intercept takes the plane through the means, so your plane always pivots there.

Each slope is the change in $y$ for one unit of its predictor **with the other held fixed**. The
slope of $y$ on $x_1$ alone is $\hat\beta_1 + \hat\beta_2\, r\, s_2 / s_1$, where $r$ is the
predictors' correlation and $s$ their SDs. The closer $r$ is to $\pm 1$, the longer the valley of
the RSS, and the less the data can tell the two slopes apart.

Generated data follows $y = 2 x_1 - x_2 + \text{noise}$.
"""


def build(inputs: Inputs) -> Scene:
    model = inputs.model(inputs[X1], inputs[X2])
    fit = ols(model.X, model.y)
    loss = plane_loss(fit)
    some = drawn_rows(*model.X.x.T, model.y, most=MOST_DRAWN)
    x, y = model.X.x[some], model.y[some]
    first, second = (term_axis(inputs, model, j, x[:, j]) for j in (0, 1))
    corners = np.stack(np.meshgrid(first.span(9), second.span(9)), axis=-1)
    height = Axis.around(model.spec.target_name, y, pad=0.2)
    spread = np.where(loss.x_sd > 0, loss.x_sd, np.ptp([first.limits, second.limits], axis=1))
    reach = 1.5 * scaling_of(model.y[:, None]).sd[0] / spread
    across, up = (
        coefficient_slider(key, f"slope of {clipped(name, 14)}", best, far, best)
        for key, name, best, far in zip(KEYS, model.X.names, loss.slopes, reach, strict=True)
    )
    rss_map = RSSMap(loss.rss, (across.default, up.default), across, up, "your plane")
    fixed = {"R² at the best": shown(fit.r2, 3), "Correlation": number(loss.correlation, 2)}

    def frames(at: Sweep) -> Iterator[Frame]:
        for slopes in zip(*(at[key].tolist() for key in KEYS), strict=True):
            rss = float(loss.rss(*slopes))
            drawn = {
                "plane": grid(corners[0, :, 0], corners[:, 0, 1], loss.height(slopes, corners)),
                "residuals": strokes(x[:, :1], x[:, 1:], np.c_[y, loss.height(slopes, x)]),
            }
            yield Frame(
                drawn | rss_map.at(*slopes),
                {"Your RSS": number(rss), "Least RSS": number(loss.least_rss), **fixed},
                message=verdict(rss, loss.least_rss, "plane"),
            )

    solid = [
        marks.surface("plane", height.limits, opacity=0.4),
        marks.line("residuals", YOURS, width=3),
        marks.dots(xy(x[:, 0], x[:, 1], y, rows=model.rows[some]), **dot_style(len(some))),
    ]
    about = "The points in three dimensions, your plane, and a stick for each residual."
    slopes = [
        [name, number(alone) if sd else "undefined", shown(fit.coef.get(name))]
        for name, alone, sd in zip(model.X.names, loss.alone, loss.x_sd, strict=True)
    ]
    return Scene(
        [
            Chart("plane", "Your plane: drag to turn it", first, second, solid, about, z=height),
            rss_map.contours(),
            Sheet("slopes", "Least-squares slopes", ["Term", "Alone", "With the other"], slopes),
        ],
        [across, up],
        frames,
        layout=["plane map", "plane slopes"],
        widths=(3, 2),
        heights=(2.2, 1),
        readouts={"Your RSS": YOURS, "Least RSS": OLS},
        notes=[*model.notes, *sample_notes(len(some), fit.n), *fit.notes],
        tables=lambda _: fit_tables(fit, model.rows),
        recipes=lambda _: [model_recipe(inputs, model, "ols")],
    )


VIEW = View(
    "plane",
    "Fit a plane",
    "With two predictors the line becomes a plane. Each slope holds the other predictor fixed.",
    build,
    MATHS,
    settings=[X1, X2],
    generator=Generator(
        (ROWS, NOISE, SEED, CORRELATION),
        lambda i: linear_data(TRUE_SLOPES, i[ROWS], i[NOISE], i[CORRELATION], i[SEED]),
    ),
    picks="target",
)
