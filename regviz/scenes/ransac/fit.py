"""Fit: RANSAC holding its line while more and more points turn into outliers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from regviz.arrays import Floats, Ints
from regviz.methods.ransac import LinearFit, RansacFit, RivalFit, huber, least_squares, theil_sen
from regviz.panel import marks
from regviz.panel.colors import DATA, RANSAC
from regviz.panel.marks import Mark
from regviz.panel.scene import Frame, Recipe, Scene, Slider, Sweep, Values
from regviz.panel.shapes import Shape, apart, xy
from regviz.panel.stops import log_stops
from regviz.panel.text import number
from regviz.panel.tiles import Chart, Sheet
from regviz.scenes.common.controls import SEED
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import View
from regviz.scenes.common.scatter import dot_style
from regviz.scenes.common.settings import Number
from regviz.scenes.ransac.cloud import Cloud, Source, source_of
from regviz.scenes.ransac.controls import (
    GENERATOR,
    KIND,
    MAX_TRIALS,
    PREDICTOR,
    RIVALS,
    SAMPLE_SIZE,
    STYLES,
    methods_shown,
    opening_percent,
)
from regviz.scenes.ransac.picture import Picture, picture_of
from regviz.scenes.ransac.report import (
    FLAGGED_COLUMNS,
    coefficient_sheet,
    flagged_sheet,
    run_tables,
    verdict,
)

STOP_AT = Number(
    "consensus",
    "Stop at T",
    0,
    0,
    1_000_000,
    help="Stop as soon as this many rows agree. 0 turns that off.",
)

MATHS = r"""
Draw $s$ rows at random and fit them. The rows within a vertical distance $t$ of that fit are its
*consensus set*:

$$
S = \{\, i : |y_i - \hat y_i| \le t \,\}
$$

If $|S|$ reaches $T$, stop; otherwise draw again, up to $N$ times. Least squares is then refitted on
the largest set, and all other rows are flagged. The band is that of the winning sample, so the
refitted line need not run down its middle. A sample that fixes no line is skipped.

The default $t$ comes from a pilot fit that survives nearly half the rows being outliers: least
median of squares, then least squares within 2.5 robust SDs of it; $t$ is twice that fit's residual
SD. It is set before any outliers are added. About 1 clean row in 20 lies beyond it, so a flag is a
reason to look at a row, not proof that it is wrong.

Least squares gives every residual a pull in proportion to its size. Huber's loss caps that pull,
but a point far out in $x$ can still turn the line. Theil–Sen takes a median of many small fits and
holds to about 29% outliers on one predictor. RANSAC can pass 50%, as long as the outliers do not
agree on a line of their own.
"""


@dataclass(frozen=True, eq=False)
class Run:
    """Every method's fit to one cloud, and the positions in it that are drawn."""

    cloud: Cloud
    fit: RansacFit
    rivals: dict[str, RivalFit]
    drawn: Ints


def build(inputs: Inputs) -> Scene:
    source, methods = source_of(inputs), methods_shown(inputs)
    clean, threshold = source.at(0), source.threshold()
    before = _rivals(inputs, clean)
    picture = picture_of(source, (0, 90), before["Least squares"])
    if source.single:  # room for the lines' labels
        picture = replace(
            picture, x=replace(picture.x, limits=(picture.x.at(0), picture.x.at(1.16)))
        )
    source.check(clean, inputs[STOP_AT])

    full = _on_every_row(source, threshold, clean.rows[picture.drawn])

    def runs(percents: Iterable[float], thresholds: Iterable[float]) -> Iterator[Run]:
        shown = None
        for percent, t in zip(percents, thresholds, strict=True):
            if full and (percent, t) == (0, threshold):
                yield full
                continue
            if percent != shown:
                shown, cloud = percent, source.at(percent)
                rivals = _rivals(inputs, cloud)
            yield Run(cloud, source.run(cloud, t, inputs[STOP_AT]), rivals, picture.drawn)

    def frame(run: Run) -> Frame:
        cloud, fit = run.cloud, run.fit
        fits: dict[str, LinearFit] = {"RANSAC": fit, **run.rivals}
        readouts, shapes = {}, _points_and_band(picture, run)
        if source.single:
            shapes |= _labelled_lines(picture, fits)
            for name, each in fits.items():
                readouts[f"{name} slope"] = number(sum(each.coef.tolist()[1:]), 3)
        readouts["Inliers"] = f"{fit.inliers.sum():,} of {len(cloud.y):,}"
        readouts["Trials"] = f"{len(fit.trials):,}"
        sheets = {"flagged": flagged_sheet(cloud, fit), "coefficients": coefficient_sheet(fits)}
        return Frame(shapes, readouts, sheets, message=verdict(source, cloud, fit))

    def frames(at: Sweep) -> Iterator[Frame]:
        return map(frame, runs(at["outliers"].tolist(), at["threshold"].tolist()))

    def tables(values: Values) -> dict[str, pd.DataFrame]:
        (run,) = runs([values["outliers"]], [values["threshold"]])
        return run_tables(source, run.cloud, run.fit, run.rivals)

    def recipes(values: Values) -> list[Recipe]:
        (run,) = runs([values["outliers"]], [values["threshold"]])
        return [source.recipe(run.cloud, run.fit)]

    percents = np.arange(0, 91, 5 if source.costly else 1)
    thresholds = _threshold_stops(threshold, np.ptp(source.plan.y), 20 if source.costly else 50)
    elsewhere = (
        "With no outliers added and the Auto threshold, every row is fitted. Elsewhere it is"
    )
    notes = [*source.sample_note(elsewhere if full else "The fits are to"), *picture.notes]
    for name, rival in (full.rivals if full else before).items():
        if rival.sampling_se is not None:
            spread = f"Its last coefficient has an SE of {number(rival.sampling_se.iloc[-1], 2)}."
            notes.append(f"{name}: {rival.notes[-1]} {spread}")
    return Scene(
        [
            _chart(picture, methods),
            Sheet("flagged", "Flagged rows (×)", FLAGGED_COLUMNS),
            Sheet("coefficients", "Coefficients", ("Term", *methods)),
        ],
        [
            Slider(
                "outliers",
                "outlier fraction",
                percents,
                opening_percent(inputs),
                {"None": 0},
                unit="%",
                play=True,
            ),
            Slider("threshold", "threshold", thresholds, threshold, {"Auto": threshold}),
        ],
        frames,
        layout=["fit flagged"] if source.single else ["fit coefficients", "fit flagged"],
        widths=(3, 1) if source.single else (3, len(methods) * 0.6 + 0.4),
        readouts={f"{name} slope": STYLES[name].color for name in methods} | {"Inliers": RANSAC},
        notes=notes,
        tables=tables,
        recipes=recipes,
    )


def _on_every_row(source: Source, threshold: float, drawn_rows: Ints) -> Run | None:
    """Sampled data's run in full. That is quick once, but not at every stop or move of a point."""
    if not source.sampled or source.inputs.edits or source.inputs[STOP_AT]:
        return None
    cloud = source.untouched()
    fit, rivals = source.run(cloud, threshold, 0), _rivals(source.inputs, cloud)
    return Run(cloud, fit, rivals, cloud.rows.searchsorted(drawn_rows))


def _rivals(inputs: Inputs, cloud: Cloud) -> dict[str, RivalFit]:
    fits = {"Least squares": least_squares(cloud.X, cloud.y)}
    if inputs[RIVALS]:
        fits["Huber"] = huber(cloud.X, cloud.y, inputs[SEED])
        fits["Theil–Sen"] = theil_sen(cloud.X, cloud.y, inputs[SEED], subsets=500)
    return fits


def _threshold_stops(default: float, spread: float, count: int) -> Floats:
    """From too narrow for any consensus to wide enough for every row, to two digits."""
    return log_stops(default / 50, max(20 * default, spread), count, digits=2)


def _points_and_band(picture: Picture, run: Run) -> dict[str, Shape]:
    cloud, fit = run.cloud, run.fit
    winner, inside = fit.trials.best[-1], fit.inliers[run.drawn]
    x, y = picture.places(cloud, fit, winner)
    groups = {"inliers": run.drawn[inside], "flagged": run.drawn[~inside]}
    shapes = {key: xy(x[rows], y[rows], rows=cloud.rows[rows]) for key, rows in groups.items()}
    return shapes | {"band": picture.band(fit.trials.coef[winner], fit.threshold)}


def _labelled_lines(picture: Picture, fits: dict[str, LinearFit]) -> dict[str, Shape]:
    places, wanted = zip(
        *(picture.last_seen(fit.coef.to_numpy()) for fit in fits.values()), strict=True
    )
    heights = apart(wanted, picture.y.limits, 12)
    margin = picture.x.limits[1] - picture.ends[1]  # set flush right, so a phone never clips them
    shapes: dict[str, Shape] = {}
    for (name, fit), place, height in zip(fits.items(), places, heights, strict=True):
        shapes |= {
            name: picture.line(fit.coef.to_numpy()),
            f"{name} label": xy(place + margin, height, text=name),
        }
    return shapes


def _chart(picture: Picture, methods: list[str]) -> Chart:
    single, style = picture.source.single, dot_style(len(picture.drawn), RANSAC)
    drawn: list[Mark] = [
        marks.area("band", RANSAC, opacity=0.18),
        marks.dots(
            "flagged", DATA, size=style["size"], symbol="x-thin", name="Flagged", movable=single
        ),
        marks.dots("inliers", **style, name="Inlier", movable=single),
        *picture.truth_line(),
    ]
    if not single:
        drawn.append(marks.line(picture.x.level(0), RANSAC))
        about = "Each row's residual. Inliers lie inside the band and flagged rows outside it."
        return Chart("fit", "Residuals from the winning sample", picture.x, picture.y, drawn, about)
    for name in reversed(methods):
        drawn.append(marks.line(name, **vars(STYLES[name]), name=name))
    for name in methods:
        drawn.append(marks.label(f"{name} label", STYLES[name].color, side="middle left", size=12))
    about = "RANSAC's line with its band, inliers and flagged rows, and the least-squares line."
    return Chart("fit", "Inliers (●) lie inside the band", picture.x, picture.y, drawn, about)


VIEW = View(
    "fit",
    "Fit",
    "Least squares listens to every point. RANSAC finds the line that most points agree on and "
    "ignores the rest.",
    build,
    MATHS,
    settings=(PREDICTOR, KIND, RIVALS, SAMPLE_SIZE, STOP_AT, MAX_TRIALS, SEED),
    generator=GENERATOR,
)
