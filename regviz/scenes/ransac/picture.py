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
from regviz.scenes.common.lines import truth_line
from regviz.scenes.common.scatter import sample_notes, term_axis
from regviz.scenes.ransac.cloud import Cloud, Source

AT_THE_EDGE = "A residual too large for the chart is drawn at its edge."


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
        source, drawn = self.source, len(self.drawn)
        shown = sample_notes(drawn, len(source.at(0).y))
        notes = [*source.notes, *([f"Drawn: {drawn:,} rows."] if source.sampled else shown)]
        return notes if self.source.single else [*notes, AT_THE_EDGE]

    def places(self, cloud: Cloud, fit: RansacFit, trial: int) -> tuple[Floats, Floats]:
        """Where every row of the cloud stands while this trial's plane is shown."""
        if self.source.single:
            return cloud.X.x[:, 0], cloud.y
        residuals = cloud.from_trial(fit, trial)
        return cloud.rows.astype(float), residuals.clip(self.y.at(0.02), self.y.at(0.98))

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
            truth_line(xy(ends, truth(ends))),
            marks.label(tag, TRUTH, side="bottom right", size=12, clear=4),
        ]


def picture_of(source: Source, percents: tuple[float, ...], reference: LinearFit) -> Picture:
    """Axes that hold the clouds at all these ``percents``, or the first one's residuals."""
    drawn, clouds = source.drawn(), [source.at(percent) for percent in percents]
    target = source.model.spec.target_name
    if source.single:
        x = term_axis(source.inputs, source.model, 0, *(c.X.x[drawn, 0] for c in clouds))
        y = Axis.around(target, *(c.y[drawn] for c in clouds))
        return Picture(source, drawn, x, y, x.limits)
    room = 1.5 * abs(clouds[0].y - reference.predict(clouds[0].X))[drawn].max()
    y = Axis.around(f"Residual of {target}", [-room, room])
    x = Axis.around("Row", clouds[0].rows, pad=0.03)
    return Picture(source, drawn, x, y, x.limits)
