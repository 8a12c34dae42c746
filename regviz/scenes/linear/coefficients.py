"""The report's coefficient plot, and its table of what excluding rows changed."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from regviz.arrays import Floats
from regviz.methods.ols import OLSFit, t_quantile
from regviz.methods.scaling import scaling_of
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import MUTED, OLS, YOURS
from regviz.panel.shapes import Shape, segments, xy
from regviz.panel.text import clipped, number
from regviz.panel.tiles import Chart, Sheet

MOST_PLOTTED = 20
SMALLEST_P = 1e-15


@dataclass(frozen=True, eq=False)
class Effects:
    """Coefficients and SEs times each term's ``sd``, so that all are in the target's units."""

    names: list[str]
    sd: Floats
    estimate: Floats
    se: Floats
    terms: int
    df: int

    @classmethod
    def of(cls, fit: OLSFit, table: pd.DataFrame) -> Effects:
        """The terms of a coefficient ``table``; of many, those with the largest effects."""
        scaling = scaling_of(fit.design.x)
        sds = dict(zip(fit.design.names, scaling.sd * ~scaling.constant, strict=True))
        names = table.index[fit.intercept :].tolist()
        sd = np.array([sds[name] for name in names])
        estimate, se = table.to_numpy()[fit.intercept :, :2].T * sd
        kept = np.sort(np.argsort(-abs(estimate))[:MOST_PLOTTED])
        chosen = [names[j] for j in kept]
        return cls(chosen, sd[kept], estimate[kept], se[kept], len(names), fit.df_residual)

    def chart(self, target: str, before: OLSFit | None) -> Chart:
        """The plot, with crosses for the fit ``before`` rows were excluded."""
        places = np.arange(len(self.names))
        y = Axis("", (len(places) - 0.4, -0.6), ticks=dict(enumerate(map(clipped, self.names))))
        drawn = [
            marks.line(y.upright(0), MUTED, width=1.2, dash="dash"),
            marks.line("intervals", OLS, width=3),
            marks.dots(xy(self.estimate, places, text=self.names), OLS, size=9),
        ]
        earlier = np.empty(0)
        if before:
            earlier = self.sd * before.coef.reindex(self.names).to_numpy()
            shape = xy(earlier, places, text=self.names)
            drawn.append(marks.dots(shape, YOURS, size=8, symbol="x-thin", name="With all rows"))
        widest = t_quantile(0.99, self.df) * self.se
        ends = self.estimate, self.estimate - widest, self.estimate + widest
        x = Axis.around(f"Change in {clipped(target)}", *ends, earlier, 0)
        title = "Effect of one SD of each term"
        if len(places) < self.terms:
            title = f"Effect of one SD: the largest {len(places)}"
        about = "Each coefficient times its term's SD, with its confidence interval."
        return Chart("effects", f"{title} (× all rows)" if before else title, x, y, drawn, about)

    def at(self, reach: float) -> dict[str, Shape]:
        """Intervals of ``reach`` standard errors each way."""
        places, half = np.arange(len(self.names)), reach * self.se
        return {"intervals": segments(self.estimate - half, places, self.estimate + half, places)}


def changes_sheet(fit: OLSFit, before: OLSFit, most: int) -> Sheet:
    """Each coefficient with and without the excluded rows."""
    rows = []
    for (name, was), se in zip(before.coef.iloc[:most].items(), before.se, strict=False):
        now = fit.coef.get(name, math.nan)
        rows.append(
            [str(name), number(was), number(now), number((now - was) / (se or math.nan), 2)]
        )
    columns = ["Term", "All rows", "Without", "Change, in SEs"]
    return Sheet("changes", "What excluding the rows changed", columns, rows)


def p_value(p: float, equals: str = "") -> str:
    return f"< {number(SMALLEST_P, 1)}" if p < SMALLEST_P else equals + number(p, 2)
