"""How fast the error falls with N for each selector, and the bias and variance behind it."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from regviz.experiments.kde_convergence import (
    BEST_POSSIBLE,
    LIMIT_SLOPE,
    SIZES,
    Convergence,
    convergence,
)
from regviz.experiments.kde_loss import bias_and_variance
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import BIAS, INK, KDE, MUTED, VARIANCE, fade
from regviz.panel.marks import Mark, Symbol
from regviz.panel.scene import Frame, Scene, Slider, Sweep, Values
from regviz.panel.shapes import apart, segments, xy
from regviz.panel.stops import log_stops
from regviz.panel.text import number
from regviz.panel.tiles import Chart
from regviz.scenes.common.bias_variance import bias_line, variance_line
from regviz.scenes.common.controls import SEED
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.lines import marker_line
from regviz.scenes.common.page import View
from regviz.scenes.kde.column import DENSITY, TAILS, density_of
from regviz.scenes.kde.curves import COLORS, LEAST_SQUARES, LIKELIHOOD, bandwidth_axis

STYLES: dict[str, tuple[str, Symbol]] = {
    LEAST_SQUARES: (COLORS[LEAST_SQUARES], "circle"),
    LIKELIHOOD: (COLORS[LIKELIHOOD], "square"),
    BEST_POSSIBLE: (INK, "diamond"),
}
BANDWIDTHS = np.geomspace(0.01, 3, 400)
DRAWN = slice(None, None, 7)
SIZE_AXIS = Axis("Rows N", (40, 70_000), log=True, ticks={n: f"{n:,}" for n in SIZES})

MATHS = r"""
The mean integrated squared error, $\text{MISE} = E\int(\hat f - f)^2$, is the sum of a squared bias
that grows with $h$ and a variance that falls with it. For large $N$,

$$
\text{MISE} \approx \frac{h^4}{4}\int f''^2 + \frac{1}{2\sqrt\pi\,Nh}
$$

with the Gaussian kernel. The sum is least at $h \propto N^{-1/5}$, where it is proportional to
$N^{-4/5}$: a slope of $-0.8$ on log axes. No estimator of any kind has a faster rate over all
twice-differentiable densities. At finite $N$, expect $-0.7$ to $-0.9$; a density with fine detail,
such as the claw, falls more slowly until there are rows enough to see it.

"Best possible" uses, on each sample, the $h$ with the least true error. Stone (1984) proved that
for any bounded density, least-squares CV's error divided by that tends to 1. Likelihood CV has no
such guarantee: on heavy tails its $h$ does not shrink, and its error does not fall.

The MISE against $N$ is simulated, with bars of one standard error. The bias and variance are exact.
"""


def build(inputs: Inputs) -> Scene:
    truth = density_of(inputs)
    result = convergence(truth, seed=inputs[SEED])
    one_row = bias_and_variance(truth, 1, BANDWIDTHS)
    h, bias = BANDWIDTHS, one_row.squared_bias
    rate, ratio = _rate_chart(result), _ratio_chart(result)
    least = (bias + one_row.variance / SIZES[-1]).min()
    y_axis = Axis("Error", (least / 8, 1.2 * one_row.variance[0] / SIZES[0]), log=True)
    slopes = {
        f"Slope: {name}": f"{fit.slope:.2f} ± {fit.slope_se:.2f}".replace("-", "−")
        for name, fit in result.rates.items()
    }

    def frames(at: Sweep) -> Iterator[Frame]:
        for n in at["n"]:
            variance = one_row.variance / n
            mise = bias + variance
            best = mise.argmin()
            shapes = {
                "variance": xy(h[DRAWN], variance[DRAWN]),
                "variance-name": xy(h[15], variance[15], text="Variance"),
                "mise": xy(h[DRAWN], mise[DRAWN]),
                "least": xy(h[best], mise[best], text="MISE"),
                "rate-n": rate.y.upright(n),
                "ratio-n": ratio.y.upright(n),
            }
            readouts = {"Best h at this N": number(h[best], 2), "Its MISE": number(mise[best], 3)}
            yield Frame(shapes, slopes | readouts)

    def tables(at: Values) -> dict[str, pd.DataFrame]:
        rates = [
            pd.DataFrame(
                {
                    "selector": name,
                    "N": result.sizes,
                    "MISE": fit.mise,
                    "SE": fit.se,
                    "median h": fit.bandwidth,
                }
            )
            for name, fit in result.rates.items()
        ]
        parts = {"h": h, "squared bias": bias, "variance": one_row.variance / at["n"]}
        return {"Convergence": pd.concat(rates), "Bias and variance": pd.DataFrame(parts)}

    named = np.searchsorted(bias, y_axis.at(0.12))
    drawn = [
        bias_line(xy(h[DRAWN], bias[DRAWN])),
        variance_line("variance"),
        marks.line("mise", INK, name="MISE"),
        marks.dots("least", INK, size=9, symbol="diamond"),
        marks.label("least", side="top center", size=12, clear=6),
        marks.label("variance-name", VARIANCE, side="top right", size=12),
        marks.label(
            xy(h[named], bias[named], text="Bias²"), BIAS, side="middle left", size=12, clear=8
        ),
    ]
    about = "Squared bias, variance and their sum against the bandwidth, on log axes."
    parts = Chart(
        "parts", "Squared bias and variance at this N", bandwidth_axis(h), y_axis, drawn, about
    )
    stops = log_stops(SIZES[0], SIZES[-1], 80, digits=2)
    return Scene(
        [rate, ratio, parts],
        [Slider("n", "rows N", stops, 500, whole=True, play=True)],
        frames,
        layout=("rate ratio", "rate parts"),
        widths=(6, 5),
        heights=(4, 5),
        readouts={f"Slope: {name}": color for name, (color, _) in STYLES.items()},
        notes=[
            f"Gaussian kernel, {result.repeats} samples at each N; bars are ± 1 SE. No estimator "
            "beats a slope of −0.8 over all twice-differentiable densities."
        ],
        tables=tables,
    )


def _rate_chart(result: Convergence) -> Chart:
    n, rates = result.sizes, result.rates
    limit = 0.5 * rates[BEST_POSSIBLE].mise[0] * (n / n[0]) ** LIMIT_SLOPE
    y_axis = Axis.around("MISE", limit, *(fit.mise + fit.se for fit in rates.values()), log=True)
    drawn = [marker_line("rate-n", KDE), marks.line(xy(n, limit), MUTED, width=1.6, dash="dash")]
    ends = {"limit: slope −0.8": (limit[-1], MUTED)}
    for name, fit in rates.items():
        color, symbol = STYLES[name]
        fitted = np.exp(fit.intercept) * n**fit.slope
        drawn += [
            marks.line(xy(n, fitted), fade(color, 0.8), width=2),
            marks.line(segments(n, fit.mise - fit.se, n, fit.mise + fit.se), color, width=1.2),
            marks.dots(xy(n, fit.mise), color, size=8, symbol=symbol, name=name.capitalize()),
        ]
        ends[name] = fitted[-1], color
    about = "Each selector's MISE against N on log axes, with a fitted line and the limiting slope."
    drawn += _end_labels(ends, y_axis, room_for=16)
    return Chart("rate", "Error against N, with fitted slopes", SIZE_AXIS, y_axis, drawn, about)


def _ratio_chart(result: Convergence) -> Chart:
    best = result.rates[BEST_POSSIBLE].mise
    ratios = {name: fit.mise / best for name, fit in result.rates.items()}
    y_axis = Axis.around("Ratio", 2, *ratios.values(), pad=0.1, log=True)
    drawn = [marker_line("ratio-n", KDE)]
    for name, ratio in ratios.items():
        (color, symbol), curve = STYLES[name], xy(result.sizes, ratio)
        drawn.append(marks.line(curve, color, width=1.2 if name == BEST_POSSIBLE else 2))
        if name != BEST_POSSIBLE:
            drawn.append(marks.dots(curve, color, symbol=symbol, name=name.capitalize()))
    ends = {name: (ratio[-1], STYLES[name][0]) for name, ratio in ratios.items()}
    del ends[BEST_POSSIBLE]  # the title names it
    drawn += _end_labels(ends, y_axis, room_for=4)
    about = "Each selector's MISE divided by the best possible, against N."
    return Chart("ratio", "Error ÷ the best possible", SIZE_AXIS, y_axis, drawn, about)


def _end_labels(ends: dict[str, tuple[float, str]], y_axis: Axis, room_for: int) -> list[Mark]:
    low, high = np.log(y_axis.limits)
    heights = np.exp(apart(np.log([end for end, _ in ends.values()]), (low, high), room_for))
    return [
        marks.label(xy(SIZES[-1], height, text=name.capitalize()), color, size=12, clear=7)
        for height, (name, (_, color)) in zip(heights, ends.items(), strict=True)
    ]


VIEW = View(
    "convergence",
    "Convergence",
    "With a good h, ten times the data cuts the error about sixfold. Least-squares CV keeps up "
    "even on heavy tails.",
    build,
    MATHS,
    settings=(DENSITY, TAILS, SEED),
)
