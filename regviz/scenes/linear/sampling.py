"""Sampling: the fitted line is a random thing, and the formulas say how random."""

from collections.abc import Iterator
from typing import cast

import numpy as np
import pandas as pd

from regviz.experiments.sampling import (
    MAX_SAMPLES,
    Noise,
    Population,
    SampledFits,
    sample_fits,
)
from regviz.panel.scene import Frame, Scene, Slider, Sweep, Values
from regviz.scenes.common.controls import SEED
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import View
from regviz.scenes.common.settings import Choice, Number
from regviz.scenes.linear.sampling_charts import Conditional, Estimates, Intervals

LESSONS = {"estimates": Estimates, "intervals": Intervals, "mean": Conditional}
SHOW = Choice(
    "show",
    "Look at",
    "estimates",
    {"estimates": "Fits", "intervals": "z or t", "mean": "E(Y|x)"},
    on_stage=True,
)
NOISE = Choice(
    "shape", "Noise", "normal", {"normal": "Normal", "skewed": "Skewed", "unequal": "Unequal"}
)
SIGMA = Number("sigma", "Noise SD σ", 1.0, 0.1, 10.0, 0.1)
SAMPLES = Number("samples", "Samples", MAX_SAMPLES, 1, MAX_SAMPLES)
SIZES = (*range(3, 30), *range(30, 60, 2), *range(60, 100, 5), *range(100, 201, 10))

MATHS = r"""
Each sample has the same $N$ values of $x$, evenly spaced from 0 to 1, and fresh noise in
$y = 2 + 3x + \varepsilon$. The **regression function** $E(Y \mid X = x) = 2 + 3x$ is the mean of
the density of $Y$ at each $x$, whatever the shape of that density. The fitted line estimates it.

If the noise has mean 0 and one variance $\sigma^2$, then

$$
E\hat\beta = \beta \qquad \operatorname{Var}\hat\beta = \sigma^2 (X^\top X)^{-1} \qquad
E\hat\sigma^2 = E\,\frac{\mathrm{RSS}}{N - 2} = \sigma^2
$$

The slope is exactly normal when the noise is. With skewed noise it soon becomes so. With unequal
variance it is still unbiased, but the formula for its variance is wrong at any $N$: that is what
the report's HC3 errors are for.

Because $\sigma$ is estimated, $(\hat\beta_1 - \beta_1) / \mathrm{SE}$ follows $t_{N-2}$. The **t
interval** is therefore exact for normal noise, while the **z interval**, $\pm 1.96\,\mathrm{SE}$,
is too short: at $N = 8$ it covers about 90% of the time, not 95%.
"""


def build(inputs: Inputs) -> Scene:
    population = Population(cast(Noise, inputs[NOISE]), inputs[SIGMA])

    def simulate(*sizes: int) -> tuple[SampledFits, ...]:
        return sample_fits(population, sizes, inputs[SAMPLES], inputs[SEED])

    by_size = dict(zip(SIZES, simulate(*SIZES), strict=True))
    lesson = LESSONS[inputs[SHOW]](population, tuple(by_size.values()))

    def fits_at(size: float) -> SampledFits:
        return by_size.get(int(size)) or simulate(int(size))[0]

    def frames(at: Sweep) -> Iterator[Frame]:
        for values in zip(*at.values(), strict=True):
            position = dict(zip(at, values, strict=True))
            yield lesson.frame(fits_at(position["n"]), position)

    def tables(values: Values) -> dict[str, pd.DataFrame]:
        fits = fits_at(values["n"])
        columns = {
            "sample": np.arange(len(fits.slopes)) + 1,
            "intercept": fits.intercepts,
            "slope": fits.slopes,
            "slope SE": fits.slope_se,
            "estimate of σ²": fits.sigma2,
            "z covers": fits.covers("z"),
            "t covers": fits.covers("t"),
        }
        return {"Samples": pd.DataFrame(columns)}

    return Scene(
        lesson.charts(),
        [Slider("n", "rows N", SIZES, lesson.opening_size, whole=True, play=True), *lesson.sliders],
        frames,
        layout=lesson.layout,
        readouts=lesson.colors,
        tables=tables,
    )


VIEW = View(
    "sampling",
    "Sampling",
    "Every sample from y = 2 + 3x + noise gives another line. Raise N and watch them close in on "
    "the truth.",
    build,
    MATHS,
    settings=[SHOW, NOISE, SIGMA, SAMPLES, SEED],
)
