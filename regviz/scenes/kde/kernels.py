"""Five kernels at equivalent bandwidths: the choice of h matters far more than the kernel's."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from regviz.arrays import Floats
from regviz.methods.kde import KERNELS, bandwidth_grid, equivalent_bandwidth, kde, pdfs
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import AMBER, BLUE, CRIMSON, GREEN, INK, KDE, MUTED
from regviz.panel.marks import Dash
from regviz.panel.scene import Frame, Scene, Sweep, Values
from regviz.panel.shapes import xy
from regviz.panel.text import number, percent
from regviz.panel.tiles import Chart, Sheet
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.lines import marker_line
from regviz.scenes.common.page import View
from regviz.scenes.kde.column import COLUMN, density_generator, observed
from regviz.scenes.kde.curves import (
    bandwidth_axis,
    bandwidth_slider,
    marker,
    rule_bandwidths,
    within,
)

STYLES: dict[str, tuple[str, Dash]] = {
    "gaussian": (KDE, "solid"),
    "epanechnikov": (GREEN, "dash"),
    "triangular": (CRIMSON, "dot"),
    "biweight": (BLUE, "dashdot"),
    "uniform": (AMBER, "solid"),
}
SHEET_COLUMNS = ("Kernel", "h here", "R bw", "SciPy bw_method", "scikit-learn")
SHAPE_SPACING = 6

MATHS = r"""
For large $n$, the mean integrated squared error is about

$$
\frac{R(K)}{nh} + \frac{h^4\sigma_K^4}{4}\int f''^2, \qquad R(K) = \int K^2,
$$

where $\sigma_K$ is the kernel's SD. Every kernel's best $h$ is the same multiple of
$(R(K)/\sigma_K^4)^{1/5}$, so bandwidths in that ratio are **equivalent**.

At its best $h$, a kernel's error is proportional to $(\sigma_K R(K))^{4/5}$. Among kernels that are
never negative, Epanechnikov's $\frac34(1 - u^2)$ makes this least. A kernel's **efficiency** is the
share of its rows that Epanechnikov's needs for the same error. At $r$ times the best $h$, the error
is multiplied by $(4/r + r^4)/5$: by 1.6 at half and by 3.6 at double. The chart takes the
Sheather–Jones choice as the best $h$.

Here $h$ is the Gaussian's SD and the other kernels' half-width. For the same estimate elsewhere:

- **R**: `density(x, bw = h * σ_K, kernel = …)`, as `bw` is always the kernel's SD. The uniform
  kernel is `"rectangular"`.
- **SciPy**: `gaussian_kde(x, bw_method=h / x.std(ddof=1))`. It has only the Gaussian.
- **scikit-learn**: `KernelDensity(bandwidth=h, kernel=…)`. The triangular kernel is `"linear"`, the
  uniform is `"tophat"`, and there is no biweight.
"""


def build(inputs: Inputs) -> Scene:
    column = observed(inputs)
    sample, points = column.sample, column.points
    rules = rule_bandwidths(sample, "gaussian")
    guide, best = list(rules.items())[-1]
    grid = bandwidth_grid(sample, criterion="least-squares")
    low, high = max(min(grid[0], best / 2), best / 10), 5 * best
    slider = bandwidth_slider(low, high, best, {"Half": best / 2, guide: best, "Double": 2 * best})
    factors = {name: equivalent_bandwidth(1, "gaussian", name) for name in KERNELS}
    cost = _cost_chart(slider.positions, best)
    worst = percent(float(KERNELS["uniform"].relative_error(1)) - 1)

    def conversions(h: float) -> list[tuple[str, float, float, float | None, float | None]]:
        rows = []
        for name, factor in factors.items():
            c = kde(sample, h * factor, name).conversions
            rows.append(
                (name.capitalize(), h * factor, c.r_bw, c.scipy_bw_method, c.sklearn_bandwidth)
            )
        return rows

    def frames(at: Sweep) -> Iterator[Frame]:
        estimates = {name: pdfs(sample, at["h"] * f, points, name) for name, f in factors.items()}
        errors = KERNELS["epanechnikov"].relative_error(at["h"] / best)
        for i, h in enumerate(at["h"]):
            shapes = {name: xy(points, estimate[i]) for name, estimate in estimates.items()}
            rows = [
                [name, *("–" if value is None else number(value, 3) for value in values)]
                for name, *values in conversions(h)
            ]
            readouts = {
                f"h ÷ {guide}": number(h / best, 3),
                "Extra error from this h": percent(abs(errors[i] - 1)),
                "From the worst kernel": worst,
            }
            yield Frame(shapes | marker(cost, h, errors[i]), readouts, {"elsewhere": rows})

    def tables(at: Values) -> dict[str, pd.DataFrame]:
        estimates = {
            name: kde(sample, at["h"] * f, name).pdf(points) for name, f in factors.items()
        }
        about = pd.DataFrame(conversions(at["h"]), columns=SHEET_COLUMNS)
        about["efficiency"] = [kernel.efficiency for kernel in KERNELS.values()]
        return {"Kernels": about, "Estimates": pd.DataFrame({"x": points} | estimates)}

    y_axis = column.density_axis(pdfs(sample, [best / 2], points), bars=False)
    lines = [
        marks.line(
            name, color, width=1.2 if name == "uniform" else 2, dash=dash, name=name.capitalize()
        )
        for name, (color, dash) in reversed(STYLES.items())
    ]
    about = "Estimates by five kernels at equivalent bandwidths, which nearly coincide."
    drawn = [column.rug(), *column.truth_line(), *lines, *column.beyond(y_axis)]
    title = "Five kernels, almost one estimate" + (" (dashed: the truth)" if column.truth else "")
    fit = Chart("fit", title, column.axis, y_axis, drawn, about)
    return Scene(
        [
            fit,
            cost,
            _shapes_chart(factors),
            Sheet("elsewhere", "Equivalent bandwidths, here and elsewhere", SHEET_COLUMNS),
        ],
        [slider],
        frames,
        layout=("fit fit cost", "shapes elsewhere elsewhere"),
        widths=(5, 0.8, 3.6),
        readouts={"Extra error from this h": KDE, "From the worst kernel": AMBER},
        notes=column.notes,
        tables=tables,
        recipes=lambda at: [column.recipe(at["h"] * f, name) for name, f in factors.items()],
    )


def _cost_chart(h: Floats, best: float) -> Chart:
    x_axis, y_axis = bandwidth_axis(h), Axis("Error ÷ least", (0, 4))
    drawn = [marker_line("cost-h", KDE)]
    for name, rank, ratio, side in (
        ("uniform", "Worst", 0.25, "middle right"),
        ("epanechnikov", "Best", 1.0, "bottom center"),
    ):
        (color, dash), kernel = STYLES[name], KERNELS[name]
        curve = xy(h, within(kernel.relative_error(h / best), y_axis))
        place = xy(ratio * best, kernel.relative_error(ratio), text=f"{rank}: {name.capitalize()}")
        drawn += [
            marks.line(curve, color, width=2, dash=dash, name=name.capitalize()),
            marks.label(place, color, side=side, size=12, clear=5),
        ]
    drawn.append(marks.dots("cost-now", KDE, size=8))
    about = "Asymptotic error against the bandwidth, for the best kernel and the worst."
    return Chart("cost", "Large-sample error: h is what matters", x_axis, y_axis, drawn, about)


def _shapes_chart(factors: dict[str, float]) -> Chart:
    """The kernels side by side, each at the width that is equivalent to the others'."""
    centres = dict(zip(KERNELS, SHAPE_SPACING * np.arange(len(KERNELS)), strict=True))
    drawn = []
    for name, centre in centres.items():
        (color, dash), kernel = STYLES[name], KERNELS[name]
        u, height = kernel.outline
        outline = xy(centre + u * factors[name], height / factors[name])
        efficiency = xy(centre, 0.43, text=percent(kernel.efficiency, 1))
        drawn += [
            marks.area(outline, color),
            marks.line(outline, color, width=2, dash=dash),
            marks.label(efficiency, INK if kernel.efficiency == 1 else MUTED, side="top center"),
        ]
    ticks = {float(centre): name.capitalize() for name, centre in centres.items()}
    x_axis = Axis("", (-3.3, max(ticks) + 3), ticks=ticks)
    about = "The five kernels' shapes. Efficiencies: " + ", ".join(
        f"{name} {percent(kernel.efficiency, 1)}" for name, kernel in KERNELS.items()
    )
    y_axis = Axis("", (0, 0.55), ticks={})
    return Chart("shapes", "Shapes and efficiencies", x_axis, y_axis, drawn, f"{about}.")


VIEW = View(
    "kernels",
    "Kernels",
    "Epanechnikov's kernel is the best, but only just. At equivalent bandwidths the kernels "
    "agree; it is h that matters.",
    build,
    MATHS,
    settings=(COLUMN,),
    generator=density_generator(200),
    picks="nothing",
)
