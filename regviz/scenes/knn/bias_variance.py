"""Bias and variance: the fan of fits over repeated samples, against k."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from regviz.arrays import Floats, Ints
from regviz.data.generators import TRUTHS
from regviz.experiments.knn import KNNBiasVariance, knn_bias_variance
from regviz.methods.knn import k_grid
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import BIAS, KNN, MUTED, VARIANCE, fade
from regviz.panel.scene import Frame, Scene, Slider, Sweep
from regviz.panel.shapes import band, strokes, xy
from regviz.panel.text import number
from regviz.panel.tiles import Chart
from regviz.scenes.common.bias_variance import trade_off_marks, trade_off_shapes
from regviz.scenes.common.controls import SEED, TRUTH_LABELS, noise_setting, rows_setting
from regviz.scenes.common.cv_chart import ERROR_TITLE
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.lines import truth_line
from regviz.scenes.common.page import View
from regviz.scenes.common.settings import Choice

STOPS = 60
SHOWN = 12
COLORS = {"Bias²": BIAS, "Variance": VARIANCE, "Noise σ²": MUTED, "Test MSE": KNN}

CURVE = Choice("truth", "True curve", "wavy", TRUTH_LABELS)
ROWS, NOISE = rows_setting(80, most=2_000), noise_setting(0.4)

MATHS = r"""
Over repeated training sets, the expected squared error at $x_0$ splits into three parts. For kNN,
with the neighbours $x_{(1)}, \dots, x_{(k)}$ held fixed,

$$
\mathbb{E}\big(y - \hat f(x_0)\big)^2 =
\underbrace{\Big(f(x_0) - \tfrac1k \sum_{i=1}^{k} f(x_{(i)})\Big)^2}_{\text{bias}^2}
+ \underbrace{\sigma^2 / k}_{\text{variance}} + \underbrace{\sigma^2}_{\text{noise}}
$$

Averaging more neighbours cancels more noise, but reaches further from $x_0$, where $f$ is
different. Bias shows first at peaks and at the edges, where all the neighbours lie on one side.

Here 200 training sets are drawn, $x$ afresh each time, which adds a little to the variance. Twelve
of their fits are shown, and the three parts are averaged over 100 evenly spaced values of $x$.
"""


def build(inputs: Inputs) -> Scene:
    def simulate(ks: Ints) -> KNNBiasVariance:
        truth, rows, noise = TRUTHS[inputs[CURVE]], inputs[ROWS], inputs[NOISE]
        return knn_bias_variance(truth, rows, noise, ks, seed=inputs[SEED], shown=SHOWN)

    stops = simulate(k_grid(inputs[ROWS], STOPS))
    errors = _error_chart(stops)

    def frames(at: Sweep) -> Iterator[Frame]:
        ks = at["k"].astype(np.intp)
        result = stops if np.isin(ks, stops.ks).all() else simulate(ks)
        parts = _parts(result)
        for k, i in zip(ks, result.ks.searchsorted(ks), strict=True):
            shapes = trade_off_shapes("test", errors.y, k, parts[:, i]) | {
                "fan": strokes(result.x, result.fan[i]),
                "mean": xy(result.x, result.mean_fit[i]),
                "bias": band(result.x, result.truth, result.mean_fit[i]),
            }
            bias, variance, test = parts[:, i]
            values = bias, variance, result.noise_variance, test
            yield Frame(shapes, {n: number(v, 3) for n, v in zip(COLORS, values, strict=True)})

    table = {
        "k": stops.ks,
        "squared bias": stops.bias_squared,
        "variance": stops.variance,
        "test MSE": stops.test_error,
    }
    return Scene(
        [_fan_chart(stops), errors],
        [Slider("k", "k", stops.ks, stops.best, {"Best k": stops.best}, whole=True, play=True)],
        frames,
        widths=(3, 2),
        readouts=COLORS,
        tables=lambda _: {"Error curves": pd.DataFrame(table)},
    )


def _parts(result: KNNBiasVariance) -> Floats:
    return np.array([result.bias_squared, result.variance, result.test_error])


def _fan_chart(result: KNNBiasVariance) -> Chart:
    drawn = [
        marks.line("fan", fade(KNN, 0.4), width=1, name="Single fits"),
        marks.area("bias", BIAS, opacity=0.25, name="Bias"),
        marks.line("mean", KNN, width=3.5, name="Average fit"),
        truth_line(xy(result.x, result.truth)),
    ]
    y = Axis.around("y", result.truth, np.quantile(result.fan[0], (0.002, 0.998)), pad=0.03)
    about = "The spread of the fits is variance. Their average's gap from the truth is bias."
    title = f"Fits to {SHOWN} different samples"
    return Chart("fan", title, Axis("x", (-1, 1)), y, drawn, about, legend=True)


def _error_chart(result: KNNBiasVariance) -> Chart:
    x = Axis.around("k", result.ks, pad=0.07, log=True)
    y = Axis.around(ERROR_TITLE, [0], result.test_error, pad=0.05)
    drawn = trade_off_marks("test", result.ks, _parts(result), result.noise_variance, KNN, y, "k")
    about = f"Variance falls and squared bias rises with k. Test error is lowest at {result.best}."
    return Chart("errors", "Test error and its parts", x, y, drawn, about)


VIEW = View(
    "bias-variance",
    "Bias and variance",
    "With a small k the fits scatter widely around the truth. With a large k they agree, but on "
    "the wrong curve.",
    build,
    MATHS,
    settings=(CURVE, ROWS, NOISE, SEED),
)
