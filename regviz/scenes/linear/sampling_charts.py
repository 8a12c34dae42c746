"""Three ways to look at repeated samples: the estimates, their intervals, and E(Y | X = x)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from regviz.arrays import Floats
from regviz.experiments.sampling import TRUE_SLOPE, X_RANGE, Population, SampledFits
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import DATA, GREEN, MUTED, OLS, TRUTH, VERMILION, YOURS, fade
from regviz.panel.marks import Mark
from regviz.panel.scene import Frame, Slider, Values
from regviz.panel.shapes import Shape, segments, strokes, xy
from regviz.panel.text import number, percent
from regviz.panel.tiles import Chart
from regviz.scenes.common.lines import truth_line

MOST_LINES, MOST_INTERVALS, BINS = 60, 40, 36
ENDS = np.array(X_RANGE)
SHARE = Axis("", (0, 1.35), ticks={})
Z, T = VERMILION, OLS


@dataclass(frozen=True, eq=False)
class Lesson:
    """``sweep`` holds the fits at every sample size. Each lesson gives its charts and a frame."""

    population: Population
    sweep: Sequence[SampledFits]
    opening_size: ClassVar[int] = 8
    layout: ClassVar[Sequence[str]] = ()
    sliders: ClassVar[Sequence[Slider]] = ()
    colors: ClassVar[Mapping[str, str]] = {}

    def charts(self) -> list[Chart]:
        raise NotImplementedError

    def frame(self, fits: SampledFits, at: Values) -> Frame:
        raise NotImplementedError

    @cached_property
    def y_axis(self) -> Axis:
        mean, sd = self.population.mean(ENDS), self.population.sd(ENDS)
        return Axis.around("y", mean - 3 * sd, mean + 3 * sd, pad=0.02)

    @cached_property
    def slope_axis(self) -> Axis:
        reach = 4.5 * self.population.sigma
        return Axis("Slope", (TRUE_SLOPE - reach, TRUE_SLOPE + reach))

    def true_line(self, name: str) -> Mark:
        return truth_line(xy(ENDS, self.population.mean(ENDS)), name)


class Estimates(Lesson):
    layout = ("fan slopes", "fan variances")
    colors: ClassVar = {"Mean slope": OLS, "SD of slopes": OLS, "SD by formula": TRUTH}

    def charts(self) -> list[Chart]:
        samples, variance = len(self.sweep[0].slopes), self.population.sigma**2
        fan = [
            marks.line("fan", fade(OLS, 0.3), width=1, name="Fitted lines"),
            self.true_line("Truth"),
            marks.dots("sample", DATA, size=8, name="One sample"),
        ]
        slopes = [
            marks.area("slopes", OLS, opacity=0.4, outline=1),
            marks.line("bell", TRUTH, width=1.8, dash="dash"),
            marks.label("bell name", TRUTH, side="top right", size=12),
        ]
        variances = [
            marks.area("variances", GREEN, opacity=0.35, outline=1),
            marks.line(SHARE.upright(variance), TRUTH, width=1.8, dash="dash"),
            marks.label(xy(variance, 1.2, text="True σ²"), TRUTH, size=12, clear=5),
            marks.dots("mean", GREEN, size=11, symbol="diamond"),
            marks.label("mean", GREEN, side="middle left", size=12, clear=8),
        ]
        return [
            Chart(
                "fan",
                f"Lines fitted to {min(samples, MOST_LINES)} of the {samples:,} samples",
                Axis.around("x", ENDS, pad=0.03),
                self.y_axis,
                fan,
                "A fan of fitted lines around the true line, with the points of one sample.",
                legend=True,
            ),
            Chart(
                "slopes",
                "Every sample's slope",
                self.slope_axis,
                SHARE,
                slopes,
                "A histogram of the slopes under the normal curve that the formula predicts.",
            ),
            Chart(
                "variances",
                "Every sample's estimate of σ²",
                Axis("RSS ÷ (N − 2)", (0, 3.5 * variance)),
                SHARE,
                variances,
                "A histogram of the estimates of σ², with their mean and the truth.",
            ),
        ]

    def frame(self, fits: SampledFits, at: Values) -> Frame:
        lines = fits.intercepts[:MOST_LINES, None] + fits.slopes[:MOST_LINES, None] * ENDS
        edges = TRUE_SLOPE + fits.formula_sd * np.linspace(-4.5, 4.5, BINS + 1)
        curve = np.linspace(edges[0], edges[-1], 61)
        peak = float(fits.slope_density(TRUE_SLOPE))
        counts = _counts(fits.slopes, edges)
        heights = counts / len(fits.slopes) / (edges[1] - edges[0]) / peak
        shrink = min(1.0, 1.3 / max(heights.max(), 1))  # a few samples make tall bars
        mean = float(fits.sigma2.mean())
        bounds = np.linspace(fits.sigma2.min() * 0.95, fits.sigma2.max() * 1.05, BINS + 1)
        tally = _counts(fits.sigma2, bounds)
        drawn = {
            "fan": strokes(ENDS, lines),
            "sample": xy(fits.x, fits.first_y),
            "slopes": _steps(edges, shrink * heights),
            "bell": xy(curve, shrink * fits.slope_density(curve) / peak),
            "bell name": xy(TRUE_SLOPE + fits.formula_sd, 0.85, text="From σ²(XᵀX)⁻¹"),
            "variances": _steps(bounds, tally / tally.max()),
            "mean": xy(mean, 1.2, text="Mean"),
        }
        readouts = {
            "True slope": number(TRUE_SLOPE),
            "Mean slope": number(fits.slopes.mean()),
            "SD of slopes": number(fits.slopes.std(ddof=1), 3) if len(lines) > 1 else "undefined",
            "SD by formula": number(fits.formula_sd, 3),
            "True σ²": number(self.population.sigma**2),
            "Mean estimate of σ²": number(mean),
        }
        message = (
            "Both estimates are right on average at any N. Four times the N about halves their SDs."
        )
        if self.population.noise == "unequal":
            excess = percent(fits.true_sd / fits.formula_sd - 1)
            message = (
                f"The slope is still unbiased, but its true SD is {excess} above the formula's."
            )
        return Frame(drawn, readouts, message=message)


class Intervals(Lesson):
    colors: ClassVar = {"z covers": Z, "t covers": T, "z reaches": Z, "t reaches": T}

    def charts(self) -> list[Chart]:
        count = min(len(self.sweep[0].slopes), MOST_INTERVALS)
        samples = Axis("Sample", (0, count + 1))
        ladder = [
            marks.line("t", T, width=1.5, name="t interval"),
            marks.line("z", fade(Z, 0.75), width=5, name="z interval"),
            truth_line(samples.level(TRUE_SLOPE)),
            marks.dots("misses", TRUTH, size=8, symbol="x-thin", name="z misses"),
        ]
        sizes = Axis.around("Rows N", n := [fits.n for fits in self.sweep], log=True, pad=0.03)
        z, t = ([100 * fits.coverage(kind) for fits in self.sweep] for kind in ("z", "t"))
        theory = [100 * fits.normal_theory_coverage("z") for fits in self.sweep]
        coverage = [
            marks.line(sizes.level(95), MUTED, width=1.2, dash="dash"),
            marks.line(xy(n, theory), Z, width=1.4, dash="dot", name="z, in theory"),
            marks.line(xy(n, z), Z, width=4, name="z"),
            marks.line(xy(n, t), T, width=2, name="t"),
            marks.dots("z now", Z, size=12, symbol="square", drags=("n", None)),
            marks.dots("t now", T, size=12, drags=("n", None)),
        ]
        reach = 1.7 * (self.slope_axis.limits[1] - TRUE_SLOPE)
        return [
            Chart(
                "intervals",
                f"95% intervals for the slope, from {count} of the samples",
                samples,
                Axis("Slope", (TRUE_SLOPE - reach, TRUE_SLOPE + reach)),
                ladder,
                "Each sample's z interval inside its t interval, against the true slope.",
                legend=True,
            ),
            Chart(
                "coverage",
                "How often they hold the true slope",
                sizes,
                Axis.around("Coverage, %", z, t, theory, 100, pad=0.03),
                coverage,
                "The coverage of z and t intervals against the sample size.",
                legend=True,
            ),
        ]

    def frame(self, fits: SampledFits, at: Values) -> Frame:
        slopes, se = fits.slopes[:MOST_INTERVALS], fits.slope_se[:MOST_INTERVALS]
        place, missed = np.arange(len(slopes)) + 1, ~fits.covers("z")[:MOST_INTERVALS]
        drawn, covers, reaches = {"misses": xy(place[missed], slopes[missed])}, {}, {}
        for kind in "z", "t":
            share, reach = fits.coverage(kind), fits.reach(kind)
            drawn[kind] = segments(place, slopes - reach * se, place, slopes + reach * se)
            drawn[f"{kind} now"] = xy(fits.n, 100 * share)
            covers[f"{kind} covers"] = percent(share, 1)
            reaches[f"{kind} reaches"] = f"± {reach:.2f} SE"
        margin = 1.96 * (0.95 * 0.05 / len(fits.slopes)) ** 0.5
        covers["Simulation error"] = f"± {percent(margin, 1)}"
        message = (
            f"With normal noise, z covers {percent(fits.normal_theory_coverage('z'), 1)} in the "
            "long run, as it takes the estimated σ for the true one. t covers 95%."
        )
        if self.population.noise == "unequal":
            message = (
                "Unequal variance makes the SE itself too small, so no N brings either to 95%."
            )
        return Frame(drawn, covers | reaches, message=message)


class Conditional(Lesson):
    opening_size = 40
    sliders = (Slider("at", "x", np.arange(101) / 100, 0.4),)
    colors: ClassVar = {"E(Y | X = x)": TRUTH, "This sample's fit": OLS, "SD of Y at x": YOURS}

    def charts(self) -> list[Chart]:
        drawn = [
            marks.dots("sample", fade(DATA, 0.7), name="One sample"),
            marks.area("density", YOURS, opacity=0.2, outline=1.8, name="Density of Y at x"),
            marks.line("fit", OLS, name="Its fitted line"),
            self.true_line("E(Y | X = x) = 2 + 3x"),
            marks.line("balance", YOURS, width=2),
            marks.dots("mean", YOURS, size=14, drags=("at", None)),
            marks.label("mean", YOURS, side="top left", clear=8),
        ]
        title = "The regression function joins the means: drag the point"
        about = "The density of Y at the chosen x, drawn sideways, with its mean on the true line."
        x_axis = Axis("x", (-0.06, 1.2))
        return [Chart("mean", title, x_axis, self.y_axis, drawn, about, legend=True)]

    def frame(self, fits: SampledFits, at: Values) -> Frame:
        x, population = at["at"], self.population
        mean, sd = float(population.mean(x)), float(population.sd(x))
        y = mean + sd * np.linspace(-4, 5.5, 115)
        width = 0.35 * sd * population.density([*y, mean], x)
        intercept, slope = fits.intercepts[0], fits.slopes[0]
        drawn = {
            "sample": xy(fits.x, fits.first_y),
            "fit": xy(ENDS, intercept + slope * ENDS),
            "density": xy([x, *(x + width[:-1]), x, x], [y[0], *y, y[-1], y[0]]),
            "balance": xy([x, x + width[-1]], [mean, mean]),
            "mean": xy(x, mean, text="Mean"),
        }
        readouts = {
            "E(Y | X = x)": number(mean),
            "This sample's fit": number(intercept + slope * x),
            "SD of Y at x": number(sd, 3),
        }
        return Frame(drawn, readouts, message=MEANINGS[population.noise])


MEANINGS = {
    "normal": "At each x, Y has a whole distribution. The regression function is its mean.",
    "skewed": "The mean is the density's balance point, not its peak: most points fall below it.",
    "unequal": "The density widens as x grows, but its mean stays on the same straight line.",
}


def _counts(values: Floats, edges: Floats) -> np.ndarray:
    return np.diff(np.searchsorted(np.sort(values), edges))


def _steps(edges: Floats, heights: Floats) -> Shape:
    """The outline of a histogram."""
    return xy(np.repeat(edges, 2), np.concatenate([[0], np.repeat(heights, 2), [0]]))
