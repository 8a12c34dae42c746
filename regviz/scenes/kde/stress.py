"""The ways to spoil a column, each with the slider that says how much."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from regviz.arrays import Floats
from regviz.experiments.kde_stress import rounded, with_outlier, with_thicker_tails
from regviz.methods.scaling import sample_rows
from regviz.panel.axes import Axis
from regviz.panel.scene import Slider
from regviz.panel.stops import round_stops
from regviz.scenes.kde.column import (
    Observed,
)

MOST_ROWS = 400
MOST_STOPS = 70


@dataclass(frozen=True)
class Stress:
    """How the data is spoiled, the slider that says how much, and the axis that shows it."""

    spoil: Callable[[Floats, float], Floats]
    slider: Slider
    axis: Axis
    title: str


def clean_values(column: Observed) -> tuple[Floats, list[str]]:
    """The values to spoil, in ascending order: few enough to run CV at every stop of a slider."""
    rows, (low, high) = column.sample.rows, column.axis.limits
    shown = rows[(rows >= low) & (rows <= high)]
    if shown[0] == shown[-1]:
        shown = rows
    if len(shown) == len(rows) <= MOST_ROWS:
        return rows, list(column.source_notes)
    # The two ends come along, so that the sample is never constant.
    chosen = np.union1d(sample_rows(len(shown), MOST_ROWS - 2, seed=0), [0, len(shown) - 1])
    note = (
        f"This experiment starts from {len(chosen):,} of the {len(rows):,} values: at most "
        f"{MOST_ROWS}, drawn at random, and no far outliers. The Bandwidth tab uses them all."
    )
    return shown[chosen], [*column.source_notes, note]


def stress_of(failure: str, column: Observed, clean: Floats) -> Stress:
    axis = column.axis
    if failure == "outlier":
        places = round_stops(min(clean[-1], axis.at(1)), axis.at(2.4), MOST_STOPS)
        slider = Slider("far", "outlier at", places, places[len(places) * 3 // 4], play=True)
        wide = Axis(axis.title, (axis.at(0), axis.at(2.55)))
        return Stress(with_outlier, slider, wide, "One outlier widens every bump")
    if failure == "tails":
        slider = Slider("stretch", "tail weight", np.arange(41) / 40, 0.9, play=True)
        wide = Axis(axis.title, (axis.at(-0.6), axis.at(1.6)))
        return Stress(with_thicker_tails, slider, wide, "The middle 80% of the values stays put")
    steps = round_stops(0, min((axis.at(1) - axis.at(0)) / 18, np.ptp(clean) / 2), MOST_STOPS)
    slider = Slider("step", "round to", steps, steps[len(steps) * 2 // 5], play=True)
    return Stress(rounded, slider, axis, "Rounding rewards a spike on every value")
