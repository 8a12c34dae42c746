"""Where points, lines and the band are drawn.

One predictor gives the usual scatter. With more, each row's residual stands against its number.
"""

from dataclasses import dataclass

import numpy as np

from regviz.arrays import Floats, Ints
from regviz.methods.ransac import LinearFit, RansacFit
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import TRUTH
from regviz.panel.marks import Mark
from regviz.panel.shapes import Shape, band, xy
from regviz.scenes.common.scatter import sample_notes, term_axis
from regviz.scenes.ransac.cloud import Cloud, Source


@dataclass(frozen=True, eq=False)
class Picture:
    """Lines run between the ``ends``, which may leave room on the right for their labels."""

    source: Source
    drawn: Ints
    x: Axis
    y: Axis
    ends: tuple[float, float]

    @property
    def notes(self) -> list[str]:
        return [*self.source.notes, *sample_notes(len(self.drawn), len(self.source.at(0).y))]

    def places(self, cloud: Cloud, fit: RansacFit, trial: int) -> tuple[Floats, Floats]:
        """Where every row of the cloud stands while this trial's plane is shown."""
        if self.source.single:
            return cloud.X.x[:, 0], cloud.y
        return cloud.rows.astype(float), cloud.from_trial(fit, trial)

    def heights(self, coef: Floats, x: Floats) -> Floats:
        """A plane's height at ``x``. Among residuals, the plane on show is the zero line."""
        intercept, *slope = coef.tolist() if self.source.single else [0.0]
        return intercept + sum(slope) * x

    def line(self, coef: Floats) -> Shape:
        return xy(self.ends, self.heights(coef, np.array(self.ends)))

    def last_seen(self, coef: Floats) -> tuple[float, float]:
        """Where a line ends, or leaves the chart at the top or the bottom."""
        left, right = self.heights(coef, np.array(self.ends)).tolist()
        height = min(max(right, self.y.limits[0]), self.y.limits[1])
        share = 1.0 if height == right or left == right else (height - left) / (right - left)
        return float(np.interp(share, (0, 1), self.ends)), height

    def band(self, coef: Floats, threshold: float) -> Shape:
        line = self.line(coef)
        return band(line["x"], line["y"] - threshold, line["y"] + threshold)

    def truth_line(self) -> list[Mark]:
        truth, ends = self.source.inputs.data.truth, np.array(self.ends)
        if truth is None or not self.source.single:
            return []
        tag = xy(ends[0], truth(ends[0]), text="Truth")
        return [
            marks.line(xy(ends, truth(ends)), TRUTH, width=1.2, dash="dot", name="Truth"),
            marks.label(tag, TRUTH, side="top right", size=12, clear=6),
        ]


def picture_of(source: Source, percents: tuple[float, ...], reference: LinearFit) -> Picture:
    """Axes that hold the clouds at all these ``percents``, or their residuals from a fit."""
    drawn, clouds = source.drawn(), [source.at(percent) for percent in percents]
    target = source.model.spec.target_name
    if source.single:
        x = term_axis(source.inputs, source.model, 0, *(c.X.x[drawn, 0] for c in clouds))
        y = Axis.around(target, *(c.y[drawn] for c in clouds))
        return Picture(source, drawn, x, y, x.limits)
    residuals = [(c.y - reference.predict(c.X))[drawn] for c in clouds]
    room = 3 * abs(residuals[0]).max()
    y = Axis.around(f"Residual of {target}", *residuals, [-room, room])
    x = Axis.around("Row", clouds[0].rows, pad=0.03)
    return Picture(source, drawn, x, y, x.limits)
