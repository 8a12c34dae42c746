"""Step through: one run of RANSAC, replayed trial by trial."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from regviz.arrays import Ints
from regviz.errors import InputError, counted
from regviz.methods.ransac import RansacFit
from regviz.methods.ransac.consensus import TRIAL_CAP
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import INK, MUTED, RANSAC, YOURS, fade
from regviz.panel.marks import Mark
from regviz.panel.scene import Frame, Scene, Slider, Sweep, Values
from regviz.panel.shapes import Shape, xy
from regviz.panel.text import number
from regviz.panel.tiles import Chart
from regviz.scenes.common.controls import SEED
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import View
from regviz.scenes.common.scatter import dot_style
from regviz.scenes.common.settings import Number
from regviz.scenes.ransac.cloud import Cloud, source_of
from regviz.scenes.ransac.controls import (
    GENERATOR,
    KIND,
    MAX_TRIALS,
    PREDICTOR,
    SAMPLE_SIZE,
    opening_percent,
)
from regviz.scenes.ransac.picture import Picture, picture_of
from regviz.scenes.ransac.report import run_tables

MOST_STOPS = 150
EXPECTED_SHARE = 0.95

PERCENT: Number[int | None] = Number(
    "outliers",
    "Percent",
    None,
    0,
    90,
    help="The share of rows made outliers, in a copy. Automatic: 45 on generated data, else 0.",
)
THRESHOLD: Number[float | None] = Number(
    "threshold",
    "Band t",
    None,
    0.0,
    1e150,
    0.1,
    help="Half the band's height, in the target's units. Automatic: from a robust pilot fit.",
)
STOP_AT: Number[int | None] = Number(
    "consensus",
    "Stop at T",
    None,
    0,
    1_000_000,
    help="Stop as soon as this many rows agree; 0 turns that off. Automatic: 95% of the "
    "inliers that the data has left once the outliers are made.",
)

MATHS = r"""
Each trial draws $s$ rows, fits them, and counts the rows within $t$ of that fit. A sample with an
outlier in it gives a line that few rows agree with; a clean one gathers most of the inliers.

The run stops when a count reaches $T$, or after $N$ trials. Unless you fix $N$, it is worked out
again whenever the best count improves, with the inlier share $w$ found so far and
$p = 1 - 10^{-6}$:

$$
N = \frac{\log(1 - p)}{\log(1 - w^s)}
$$

The last step refits least squares on the largest consensus set. The trials shown are the record of
that very run. With $T = 0$ and the same settings, it is also the run behind the Fit tab,
unless the data is so large that only a sample is replayed.
"""


def build(inputs: Inputs) -> Scene:
    source = source_of(inputs)
    percent, threshold, stop_at = inputs[PERCENT], inputs[THRESHOLD], inputs[STOP_AT]
    percent = opening_percent(inputs) if percent is None else percent
    cloud = source.at(percent)
    if threshold == 0:
        raise InputError("No row lies within a threshold of 0. Raise “Band t”, or clear it.")
    threshold = threshold or source.threshold()
    source.check(cloud, stop_at or 0)
    if stop_at is None:
        expected = source.run(source.at(0), threshold, 0).inliers & ~cloud.planted
        stop_at = int(np.ceil(EXPECTED_SHARE * expected.sum()))
    fit = source.run(cloud, threshold, stop_at)
    trials, picture = fit.trials, picture_of(source, (percent,), fit)
    total, winner, shown = len(trials), int(trials.best[-1]), _shown_trials(fit)
    tallest = max(stop_at, trials.count.max())
    count_axis = Axis("Rows in the consensus set", (0, 1.15 * tallest))

    def frames(at: Sweep) -> Iterator[Frame]:
        for step in at["trial"].astype(int).tolist():
            refit, last = step > total, min(step, total) - 1
            trial, best = winner if refit else last, trials.best[last]
            past = shown[shown <= last]
            shapes = _trial_shapes(picture, cloud, fit, trial) | {
                "counts": xy(past + 1, trials.count[past]),
                "record": xy(
                    np.repeat(past + 1, 2)[1:], np.repeat(trials.count[trials.best[past]], 2)[:-1]
                ),
                "now": xy(trial + 1, trials.count[trial]),
            }
            if source.single and refit:
                shapes["refit"] = picture.line(fit.coef.to_numpy())
            elif source.single and best != trial:
                shapes["best"] = picture.line(trials.coef[best])
            limit = inputs[MAX_TRIALS] or min(trials.needed[last], TRIAL_CAP)
            readouts = {
                "This consensus": counted(int(trials.count[trial]), "row"),
                "Best so far": f"{trials.count[best]:,}, trial {best + 1:,}",
                "Stop at T": f"{stop_at:,}" if stop_at else "off",
                "Trials N": number(limit, 1),
                "Threshold t": number(fit.threshold, 3),
            }
            if source.single:
                coef = fit.coef.to_numpy() if refit else trials.coef[trial]
                readouts["Slope"] = number(coef[1:].sum(), 3)
            reading = "final refit" if refit else f"of {total:,}"
            yield Frame(shapes, readouts, {}, {"trial": reading}, _story(cloud, fit, step))

    def tables(_: Values) -> dict[str, pd.DataFrame]:
        record = {
            "trial": np.arange(1, total + 1),
            "rows drawn": [" ".join(map(str, rows)) for rows in cloud.rows[trials.sample]],
            "consensus": trials.count,
            "best trial so far": trials.best + 1,
            "trials needed": trials.needed,
        }
        return {"Trials": pd.DataFrame(record)} | run_tables(source, cloud, fit, {})

    notes = [*source.sample_note("This run is on"), *picture.notes]
    if cloud.planted.any() and not inputs.data.generated:
        notes.append(f"In a copy of the data, {source.plan.at(percent / 100).note}")
    if len(shown) < total:
        notes.append(f"The slider stops at {len(shown)} of {total:,} trials; type any other.")
    jumps = {"Best trial": winner + 1, "Refit": total + 1}
    return Scene(
        [_sample_chart(picture), _count_chart(total, stop_at, count_axis)],
        [Slider("trial", "trial", shown + 1, 1, jumps, whole=True, play=True)],
        frames,
        widths=(2, 1),
        readouts={"This consensus": YOURS, "Best so far": RANSAC},
        notes=[*notes, *fit.notes],
        tables=tables,
        recipes=lambda _: [source.recipe(cloud, fit)],
    )


def _shown_trials(fit: RansacFit) -> Ints:
    """Every trial of a short run; of a long one, a spread of them and each that set a record."""
    spread = np.linspace(0, len(fit.trials) - 1, MOST_STOPS).round().astype(np.intp)
    return np.union1d(spread, fit.trials.best)


def _trial_shapes(picture: Picture, cloud: Cloud, fit: RansacFit, trial: int) -> dict[str, Shape]:
    x, y = picture.places(cloud, fit, trial)
    drawn, coef = picture.drawn, fit.trials.coef[trial]
    groups = {"consensus": drawn[fit.consensus(trial)[drawn]], "sample": fit.trials.sample[trial]}
    return {key: xy(x[rows], y[rows], rows=cloud.rows[rows]) for key, rows in groups.items()} | {
        "points": xy(x[drawn], y[drawn], rows=cloud.rows[drawn]),
        "line": picture.line(coef),
        "band": picture.band(coef, fit.threshold),
    }


def _story(cloud: Cloud, fit: RansacFit, step: int) -> str:
    trials = fit.trials
    if step > len(trials):
        refit = f"least squares on its {counted(int(fit.inliers.sum()), 'row')}"
        outcome = "won" if fit.found else "came closest, but there is no consensus"
        return f"Trial {trials.best[-1] + 1:,} {outcome}. The result is {refit}."
    trial = step - 1
    about = "about " if trials.estimated[trial] else ""
    gathered = f"gathers {about}{counted(int(trials.count[trial]), 'row')}"
    if step == len(trials):
        return f"This sample {gathered}. {fit.why_stopped}"
    spoilt = int(cloud.planted[trials.sample[trial]].sum())
    holds = f"holds {counted(spoilt, 'outlier')} and " if spoilt else ""
    skipped = "A degenerate sample was skipped. " if trials.redrawn[trial] else ""
    record = "the best so far" if trials.best[trial] == trial else "no better than before"
    return f"{skipped}This sample {holds}{gathered}: {record}."


def _sample_chart(picture: Picture) -> Chart:
    single, count = picture.source.single, len(picture.drawn)
    size = dot_style(count)["size"]
    drawn: list[Mark] = [
        marks.area("band", YOURS, opacity=0.12),
        marks.dots("points", fade(MUTED, 0.5), size=size - 1, movable=single),
        marks.dots("consensus", YOURS, size=size + 1, name="Consensus"),
        marks.line("line", YOURS, width=2),
    ]
    if single:
        drawn += [
            marks.line("best", RANSAC, dash="dash", name="Best so far"),
            marks.line("refit", RANSAC, width=4, name="Refit"),
        ]
    drawn.append(marks.dots("sample", INK, size=13, symbol="diamond", name="Sample"))
    title = "The sample and its band" if single else "Residuals from the sample's plane"
    about = "The rows drawn in this trial, the fit through them, its band and the rows inside it."
    return Chart("fit", title, picture.x, picture.y, drawn, about, legend=True)


def _count_chart(total: int, stop_at: int, y: Axis) -> Chart:
    ticks = {float(n): str(n) for n in range(1, total + 1)} if total < 7 else None
    x = Axis("Trial", (0.5 - 0.03 * total, 0.5 + 1.03 * total), ticks=ticks)
    drawn: list[Mark] = [
        marks.line("record", RANSAC, name="Best so far"),
        marks.dots("counts", MUTED, size=7 if total < 60 else 4),
        marks.dots("now", YOURS, size=12, drags=("trial", None)),
    ]
    if stop_at:
        drawn += [
            marks.line(x.level(stop_at), INK, width=1.2, dash="dot"),
            marks.label(xy(x.at(0), stop_at, text=f"T = {stop_at:,}"), side="top right"),
        ]
    about = "The consensus count of each trial so far, and the best of them."
    return Chart("counts", "The best count so far", x, y, drawn, about)


VIEW = View(
    "step-through",
    "Step through",
    "Draw a few points, fit them, count who agrees, and keep the best. Press play, or step with "
    "the arrow keys.",
    build,
    MATHS,
    settings=(PREDICTOR, KIND, PERCENT, SAMPLE_SIZE, THRESHOLD, STOP_AT, MAX_TRIALS, SEED),
    generator=GENERATOR,
)
