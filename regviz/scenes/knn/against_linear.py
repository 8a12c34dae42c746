"""kNN against linear regression, as predictors that are pure noise are added."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from regviz.experiments.knn import RACE_TRUTHS, KNNAgainstLinear, knn_against_linear
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import INK, KNN, OLS, fade
from regviz.panel.marks import Dash, Mark
from regviz.panel.scene import Frame, Scene, Slider, Sweep, Values
from regviz.panel.shapes import xy
from regviz.panel.text import number
from regviz.panel.tiles import Chart
from regviz.scenes.common.controls import SEED, TRUTH_LABELS
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.lines import least_squares_line, marker_line
from regviz.scenes.common.page import View
from regviz.scenes.common.settings import Number

DIMENSIONS = np.arange(1, 21)
DASHES: dict[str, Dash] = {"linear": "dashdot", "mild": "dash", "wavy": "solid"}

ROWS = Number("rows", "Rows", 100, 30, 500)
NOISE = Number("noise", "Noise SD", 0.2, 0.05, 10.0, 0.05)

MATHS = r"""
Only the first of the $p$ predictors affects $y$; the others are noise, uniform on $[-1, 1]$ like
the first. Linear regression pays for each with one more coefficient, about $\sigma^2/n$ of test
error if the truth is a line. kNN cannot tell which predictor matters, so each one blurs who is
near. To hold a share $k/n$ of the rows, a cube needs a side of

$$
(k/n)^{1/p}
$$

of the whole range: for 5 rows in 100 that is 5% with one predictor, 55% with five and 86% with
twenty. The neighbours are no longer near. This is the *curse of dimensionality*.

Test error is averaged over 40 training sets. kNN is given its best $k$ in hindsight, which if
anything flatters it.
"""


def build(inputs: Inputs) -> Scene:
    races = {
        key: knn_against_linear(truth, inputs[ROWS], inputs[NOISE], seed=inputs[SEED])
        for key, truth in RACE_TRUTHS.items()
    }
    ratios = {key: race.knn.min(axis=1) / race.linear for key, race in races.items()}
    charts = [_race_chart(key, race) for key, race in races.items()]
    summary = _ratio_chart(ratios)

    def frames(at: Sweep) -> Iterator[Frame]:
        for p in at["dimensions"].astype(int).tolist():
            shapes, readouts = {"marker": summary.y.upright(p)}, {}
            for (key, race), chart in zip(races.items(), charts, strict=True):
                errors, linear = race.knn[p - 1], race.linear[p - 1]
                shapes |= {
                    f"{key} kNN": xy(race.ks, errors),
                    f"{key} best": xy(race.ks[errors.argmin()], errors.min(), text="kNN"),
                    f"{key} line": chart.x.level(linear),
                    f"{key} line label": xy(chart.x.at(1), linear, text="Line"),
                    f"{key} ratio": xy(p, ratios[key][p - 1]),
                }
                winner = "kNN" if errors.min() <= linear else "Line"
                low, high = sorted((errors.min(), linear))
                readouts[TRUTH_LABELS[key]] = f"{winner} wins, {number(high / low, 2)}×"
            noise = f"{p - 1} of them noise" if p > 1 else "no noise yet"
            yield Frame(shapes, readouts, readings={"dimensions": noise})

    def tables(_: Values) -> dict[str, pd.DataFrame]:
        parts = [
            pd.DataFrame(
                {
                    "truth": TRUTH_LABELS[key],
                    "dimensions": race.dimensions,
                    "best k": race.ks[race.knn.argmin(axis=1)],
                    "kNN test MSE": race.knn.min(axis=1),
                    "linear test MSE": race.linear,
                }
            )
            for key, race in races.items()
        ]
        return {"Test errors": pd.concat(parts)}

    return Scene(
        [*charts, summary],
        [Slider("dimensions", "dimensions", DIMENSIONS, 1, whole=True, play=True)],
        frames,
        layout=[" ".join([*races, "ratio"])],
        widths=(1, 1, 1, 1.6),
        notes=["The faint curves are kNN before any noise dimension is added."],
        tables=tables,
    )


def _race_chart(key: str, race: KNNAgainstLinear) -> Chart:
    x = Axis.around("k", race.ks, pad=0.05, log=True)
    y = Axis.around(
        "Test MSE" if key == "linear" else "", race.knn, race.linear, pad=0.09, log=True
    )
    drawn = [
        marks.line(xy(race.ks, race.knn[0]), fade(KNN, 0.25), width=1.5),
        least_squares_line(f"{key} line"),
        marks.line(f"{key} kNN", KNN, width=3, name="kNN"),
        marks.dots(f"{key} best", KNN, size=10),
        marks.label(f"{key} best", KNN, side="top center", size=12, clear=9),
        marks.label(f"{key} line label", OLS, side="bottom left", size=12),
    ]
    about = "kNN's test error against k, with that of linear regression as a level line."
    return Chart(key, TRUTH_LABELS[key], x, y, drawn, about)


def _ratio_chart(ratios: dict[str, np.ndarray]) -> Chart:
    x = Axis("Dimensions", (0.3, 20.7), ticks={p: str(p) for p in (1, 5, 10, 15, 20)})
    y = Axis.around("kNN's error ÷ the line's", [0.5, 2], *ratios.values(), pad=0.12, log=True)
    drawn: list[Mark] = [
        least_squares_line(x.level(1)),
        marks.label(xy(20, 1, text="↓ kNN wins"), KNN, side="bottom left", size=12, clear=6),
        marker_line("marker", KNN),
    ]
    for key, ratio in ratios.items():
        # The curves end close together, but the strongly curved one starts well below the rest.
        at, side = (1, "bottom right") if key == "wavy" else (-1, "top left")
        name = xy(DIMENSIONS[at], ratio[at], text=TRUTH_LABELS[key])
        drawn += [
            marks.line(xy(DIMENSIONS, ratio), INK, width=2, dash=DASHES[key]),
            marks.label(name, side=side, size=12),
            marks.dots(f"{key} ratio", KNN, size=11, drags=("dimensions", None)),
        ]
    about = "For each truth, kNN's best test error over the line's, against the dimensions."
    return Chart("ratio", "Where kNN starts to lose", x, y, drawn, about)


VIEW = View(
    "against-linear",
    "kNN against linear regression",
    "On a curved truth kNN beats a straight line, until predictors that are pure noise push its "
    "neighbours far away.",
    build,
    MATHS,
    settings=(ROWS, NOISE, SEED),
)
