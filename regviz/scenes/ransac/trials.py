"""How many trials: the formula against simulation, and where each method breaks down."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from regviz.experiments.ransac import SuccessRates, breakdown, success_rates
from regviz.methods.ransac import success_chance, trials_needed
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import INK, MUTED, RANSAC
from regviz.panel.marks import Mark
from regviz.panel.scene import Frame, Scene, Slider, Sweep, Values
from regviz.panel.shapes import apart, xy
from regviz.panel.text import number, percent
from regviz.panel.tiles import Chart
from regviz.scenes.common.controls import SEED
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.lines import marker_line
from regviz.scenes.common.page import View
from regviz.scenes.common.settings import Choice
from regviz.scenes.ransac.cloud import Source, source_of
from regviz.scenes.ransac.controls import (
    GENERATOR,
    KIND,
    PREDICTOR,
    RIVALS,
    SAMPLE_SIZE,
    STYLES,
    methods_shown,
    require_sample_size,
)

CONFIDENCE = Choice("p", "Chance of success p", "0.99", {p: p for p in ("0.9", "0.99", "0.999")})
PERCENTS = np.arange(91)
SIMULATED_ROWS, SIMULATED_TRIALS, RUNS = 1_000, 1_000, 500
DOTS = np.unique(np.geomspace(1, SIMULATED_TRIALS, 24).round().astype(int))
TRIAL_AXIS = Axis("Trials", (0.85, 1.7 * SIMULATED_TRIALS), log=True)
CHANCE_AXIS = Axis(
    "Chance of a clean sample", (-0.03, 1.12), ticks={q / 4: percent(q / 4) for q in range(5)}
)

MATHS = r"""
If a share $\varepsilon$ of the rows are outliers, a sample of $s$ is clean with probability
$(1 - \varepsilon)^s$. At least one of $N$ samples is clean with probability $p$ when

$$
N = \frac{\log(1 - p)}{\log\big(1 - (1 - \varepsilon)^s\big)}
$$

The number of rows does not appear, but $N$ grows exponentially with $s$: that is why RANSAC draws
the smallest sample that fixes the model. The dots are 500 runs of RANSAC's own draws from 1,000
rows. A clean sample is not always a good one, as its points may lie close together, so the other
tabs ask for $p = 1 - 10^{-6}$.

On the right, each method is fitted to contaminated copies of the data. Its error is the root mean
square gap, at the original rows, from the true line or, on real data, from its own fit before
contamination. The median of several contaminations is drawn; read-outs between the fitted fractions
are interpolated. A method *breaks down* where its curve leaves the floor.
"""


def build(inputs: Inputs) -> Scene:
    source, confidence = source_of(inputs), float(inputs[CONFIDENCE])
    size = inputs[SAMPLE_SIZE] or source.terms
    require_sample_size(size, source.terms, SIMULATED_ROWS)
    rates = success_rates(
        PERCENTS / 100, size, SIMULATED_TRIALS, SIMULATED_ROWS, RUNS, inputs[SEED]
    )
    needed = trials_needed(rates.fractions, size, confidence)
    errors, notes = _errors(source)
    curves = {
        name: np.interp(rates.fractions, errors.index, errors[name]) for name in errors.columns
    }
    error_chart = _error_chart(source, errors)
    along = TRIAL_AXIS.span(60)

    def frames(at: Sweep) -> Iterator[Frame]:
        for i in at["outliers"].astype(int).tolist():
            n, reached = needed[i], needed[i] <= SIMULATED_TRIALS
            shapes = {
                "formula": xy(along, success_chance(i / 100, size, along)),
                "simulated": xy(DOTS, rates.simulated[i, DOTS - 1]),
                "needed": xy((n, n), (CHANCE_AXIS.at(0), 1.03)),
                "needed label": xy(n, 1.03, text=f"N = {number(n, 1)}"),
                "marker": error_chart.y.upright(i),
            } | {name: xy(i, curve[i]) for name, curve in curves.items()}
            readouts = {
                "Trials needed N": number(n, 1),
                "Simulated success": percent(rates.simulated[i, int(n) - 1], 1) if reached else "–",
            } | {f"{name} error": number(curve[i], 3) for name, curve in curves.items()}
            clean = (1 - i / 100) ** size
            often = (
                f"{percent(clean)} of the time"
                if clean > 0.05
                else f"once in {number(1 / clean, 2)} draws"
            )
            message = (
                f"A sample of {size} is clean {often}, so a {100 * confidence:g}% chance of "
                f"drawing one takes N = {number(n, 1)}."
            )
            yield Frame(shapes, readouts, message=message)

    def tables(_: Values) -> dict[str, pd.DataFrame]:
        return {"Trials needed": _needed_table(rates, needed), "Errors": errors.reset_index()}

    # With large samples, half the rows being outliers would put N far off the chart.
    opening = min(50, int(PERCENTS[needed <= SIMULATED_TRIALS].max()))
    return Scene(
        [_chance_chart(size, confidence), error_chart],
        [
            Slider(
                "outliers", "outlier fraction", PERCENTS, opening, unit="%", whole=True, play=True
            )
        ],
        frames,
        readouts={f"{name} error": STYLES[name].color for name in curves}
        | {"Trials needed N": RANSAC, "Simulated success": INK},
        notes=[*source.whole.notes, *notes],
        tables=tables,
    )


def _errors(source: Source) -> tuple[pd.DataFrame, tuple[str, ...]]:
    inputs, model = source.inputs, source.whole
    truth = inputs.data.truth if source.single else None
    step, repeats = (10, 3) if source.costly else (5, 7)
    result = breakdown(
        model.X,
        model.y,
        source.plan.kind,
        PERCENTS[::step] / 100,
        methods_shown(inputs),
        truth(model.X.x[:, 0]) if truth else None,
        repeats=repeats,
        seed=inputs[SEED],
    )
    return result.error, result.notes


def _needed_table(rates: SuccessRates, needed: np.ndarray) -> pd.DataFrame:
    reached = needed <= SIMULATED_TRIALS
    at = np.arange(len(needed)), np.where(reached, needed, 1).astype(int) - 1
    return pd.DataFrame(
        {
            "outlier fraction": rates.fractions,
            "trials needed": needed,
            "simulated success": np.where(reached, rates.simulated[at], np.nan),
            "standard error": np.where(reached, rates.se[at], np.nan),
        }
    )


def _chance_chart(size: int, confidence: float) -> Chart:
    drawn = [
        marks.line(TRIAL_AXIS.level(confidence), MUTED, width=1, dash="dot"),
        marks.line("needed", RANSAC, width=1.5, dash="dash"),
        marks.line("formula", RANSAC, width=3, name="Formula"),
        marks.dots("simulated", INK, size=6, name="Simulated"),
        marks.label("needed label", RANSAC, side="top center", clear=1),
    ]
    about = "The chance of a clean sample rises with the trials. Simulation follows the formula."
    title = f"Success with samples of {size}"
    return Chart("chance", title, TRIAL_AXIS, CHANCE_AXIS, drawn, about, legend=True)


def _error_chart(source: Source, errors: pd.DataFrame) -> Chart:
    x = Axis("Outlier fraction", (-2, 122), ticks={q: f"{q}%" for q in range(0, 91, 15)})
    reference = "the truth" if source.inputs.data.truth else "the clean fit"
    y = Axis.around(f"Distance from {reference}", [0], errors, pad=0.05)
    drawn: list[Mark] = [marker_line("marker", RANSAC)]
    for name, height in zip(errors, apart(errors.iloc[-1], y.limits, 14), strict=True):
        style = STYLES[str(name)]
        drawn += [
            marks.line(xy(100 * errors.index, errors[name]), **vars(style), name=str(name)),
            marks.label(xy(90, height, text=str(name)), style.color, size=12, clear=5),
            marks.dots(str(name), style.color, size=11, drags=("outliers", None)),
        ]
    about = "Each method's error against the fraction of outliers."
    return Chart("errors", f"Where each breaks down: {source.plan.kind}", x, y, drawn, about)


VIEW = View(
    "trials",
    "How many trials",
    "One clean sample is all that RANSAC needs. A short formula says how many draws that takes.",
    build,
    MATHS,
    settings=(PREDICTOR, KIND, RIVALS, CONFIDENCE, SAMPLE_SIZE, SEED),
    generator=GENERATOR,
)
