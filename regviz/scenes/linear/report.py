"""Report: multiple regression with what R's ``lm`` gives, and what excluding rows changed."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from regviz.data.spec import Model, build_model
from regviz.errors import InputError, counted
from regviz.methods.ols import OLSFit, ols, t_quantile
from regviz.methods.target_scale import mean_squared_error
from regviz.panel.scene import Frame, Recipe, Scene, Slider, Sweep, Values
from regviz.panel.text import clipped, number
from regviz.panel.tiles import Chart, Sheet
from regviz.scenes.common.controls import linear_generator
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.page import View
from regviz.scenes.common.scatter import model_recipe, sample_notes
from regviz.scenes.common.settings import Choice, Switch
from regviz.scenes.linear.coefficients import Effects, changes_sheet, p_value
from regviz.scenes.linear.diagnostics import Diagnosed, diagnostic_charts
from regviz.scenes.linear.lines import fit_tables, shown

INTERCEPT = Switch("intercept", "Intercept", True)
ERRORS = Choice(
    "errors",
    "Standard errors",
    "classical",
    {"classical": "Classical", "hc3": "Robust (HC3)"},
    help="HC3 errors stay valid when the noise has unequal variance.",
)
LEVEL = Slider("level", "confidence", [*range(50, 100), 99.5, 99.9], 95, unit="%")
MOST_LISTED = 100
# A table this short leaves room for two of the diagnostics in the first screen.
SHORT_TABLE = 4

MATHS = r"""
With $n$ rows and $p$ coefficients, $\hat\sigma^2 = \mathrm{RSS} / (n - p)$. **Classical** standard
errors come from $\hat\sigma^2 (X^\top X)^{-1}$. **HC3** errors let each row have its own variance:

$$
(X^\top X)^{-1} X^\top \operatorname{diag}\!\left[\frac{e_i^2}{(1 - h_i)^2}\right] X\,
(X^\top X)^{-1}
$$

Either way $t$ is the estimate over its SE, and $p$ and the interval use $t_{n-p}$. The plot
multiplies each coefficient by its term's SD, so that terms in different units can share an axis.

$R^2 = 1 - \mathrm{RSS}/\mathrm{TSS}$; without an intercept the TSS is taken about 0, and the two
kinds must not be ranked. $F$ tests all the terms together and assumes equal variance. AIC and BIC
count $\sigma$ as a parameter, as R does, and compare only fits to the same rows of the same target.
$\mathrm{VIF}_j = 1 / (1 - R_j^2)$, where $R_j^2$ is from regressing term $j$ on the others.

The **leverage** $h_i$ is the diagonal of $X (X^\top X)^{-1} X^\top$. The standardised residual is
$r_i = e_i / (\hat\sigma \sqrt{1 - h_i})$, and **Cook's distance** is
$D_i = r_i^2\, h_i / (p\,(1 - h_i))$. The three rows with the largest are numbered. The solid lines
are local linear trends.
"""


def build(inputs: Inputs) -> Scene:
    model, intercept = inputs.model(), inputs[INTERCEPT]
    errors = "HC3" if inputs[ERRORS] == "hc3" else "classical"
    fit = ols(model.X, model.y, intercept=intercept)
    now = Diagnosed(fit, model.rows)
    whole, trouble = _with_every_row(inputs, model)
    before = whole.fit if whole else None
    table = fit.table(errors=errors)
    effects = Effects.of(fit, table)
    estimate, se, t, p = table.to_numpy()[:MOST_LISTED, :4].T
    vif = ["", *(number(value, 3) for value in fit.vif)][not intercept :]
    cells = [
        [name, number(estimate[j]), number(se[j]), number(t[j], 3), p_value(p[j])]
        for j, name in enumerate(table.index[:MOST_LISTED])
    ]
    aliased = [[name, *"–" * 7] for name in fit.aliased[: MOST_LISTED - len(cells)]]
    readouts, message = _readouts(fit, before, model.spec.log_target), _summary(fit, before)

    def frames(at: Sweep) -> Iterator[Frame]:
        for level in at["level"].tolist():
            reach = t_quantile(level / 100, fit.df_residual)
            ends = zip(
                (estimate - reach * se).tolist(), (estimate + reach * se).tolist(), strict=True
            )
            rows = [
                [*cells[j], number(low), number(high), vif[j]] for j, (low, high) in enumerate(ends)
            ]
            reading = {"level": f"± {number(reach, 3)} SE"}
            yield Frame(effects.at(reach), readouts, {"terms": rows + aliased}, reading, message)

    def tables(values: Values) -> dict[str, pd.DataFrame]:
        names = "n", "df_residual", "sigma", "r2", "adjusted_r2", "f", "f_p", "aic", "bic"
        overall = pd.DataFrame([{name: getattr(fit, name) for name in names}], dtype=float)
        return fit_tables(fit, model.rows, values["level"] / 100, errors) | {"Overall fit": overall}

    def recipes(values: Values) -> list[Recipe]:
        options = {"intercept": intercept, "hc3": errors == "HC3", "level": values["level"] / 100}
        return [model_recipe(inputs, model, "ols", **options)]

    se_name = "HC3 SE" if errors == "HC3" else "SE"
    columns = ["Term", "Estimate", se_name, "t", "p", "Lower", "Upper", "VIF"]
    tiles: list[Chart | Sheet] = [
        Sheet("terms", f"Coefficients for {clipped(model.spec.target_name, 40)}", columns),
        effects.chart(model.spec.target_name, before),
        *diagnostic_charts(now, whole),
    ]
    if before:
        tiles.append(changes_sheet(fit, before, MOST_LISTED))
    notes = [
        "Scroll down for the four diagnostics. Point at a dot for its row; click to exclude the "
        "row or bring it back.",
        *model.notes,
        *fit.notes,
        *trouble,
        *_scale_notes(fit, model),
        *sample_notes(len(now.drawn), fit.n),
    ]
    if before:
        notes.append(
            "Crosses mark where the excluded rows stood in the fit to all rows. AIC and BIC cannot "
            "be compared between fits to different rows."
        )
    if errors == "HC3":
        notes.append("t, p and the intervals use HC3 errors. F still assumes equal variance.")
    if fit.rank > MOST_LISTED:
        notes.append(f"The first {MOST_LISTED} coefficients are listed. Download has all of them.")
    short = len(cells) + len(aliased) <= SHORT_TABLE
    return Scene(
        tiles,
        [LEVEL],
        frames,
        layout=["terms terms effects", "residuals leverage leverage"][: 1 + short],
        widths=(5, 1, 4),
        heights=(1, 1.5),
        notes=notes,
        tables=tables,
        recipes=recipes,
    )


def _with_every_row(inputs: Inputs, model: Model) -> tuple[Diagnosed | None, list[str]]:
    """The fit before any row was excluded, or a note on why there is none."""
    if not model.spec.excluded_rows:
        return None, []
    try:
        whole = build_model(inputs.data.frame, replace(model.spec, excluded_rows=()))
        return Diagnosed(ols(whole.X, whole.y, intercept=inputs[INTERCEPT]), whole.rows), []
    except InputError:
        return None, [
            "The model cannot be fitted with the excluded rows, so they are not drawn. They are "
            "listed under “Transforms and rows” in the sidebar."
        ]


def _readouts(fit: OLSFit, before: OLSFit | None, logged: bool) -> dict[str, str]:
    def with_change(name: str, digits: int) -> str:
        now = shown(getattr(fit, name), digits)
        return f"{shown(getattr(before, name), digits)} → {now}" if before else now

    r2, scale = "R²" if fit.intercept else "Uncentred R²", ", log y" if logged else ""
    return {
        f"Residual SE{scale}": with_change("sigma", 4),
        f"{r2}{scale}": with_change("r2", 4),
        f"Adjusted{' R²' * fit.intercept}{scale}": with_change("adjusted_r2", 4),
        f"F({fit.df_model}, {fit.df_residual})": shown(fit.f),
        f"AIC{scale}": shown(fit.aic, 5),
        f"BIC{scale}": shown(fit.bic, 5),
    }


def _summary(fit: OLSFit, before: OLSFit | None) -> str:
    rows = counted(fit.n, "row")
    if before:
        rows += f" ({before.n - fit.n:,} excluded; arrows run from the fit to all rows)"
    test = "" if fit.f_p is None else f" F test of all terms: p {p_value(fit.f_p, '= ')}."
    return f"{rows}, {counted(fit.rank, 'coefficient')}.{test}"


def _scale_notes(fit: OLSFit, model: Model) -> list[str]:
    """The one measure that can be ranked between a plain target and its logarithm."""
    logged = model.spec.log_target
    notes = []
    if logged:
        notes.append(
            "These R², AIC and BIC are for the logarithm: never rank them against a fit to the "
            "plain target."
        )
    if fit.loo_mse is not None:
        error = mean_squared_error(model.y, model.y - fit.loo_residuals, logged) ** 0.5
        notes.append(f"Leave-one-out RMSE, in the target's original units: {number(float(error))}.")
    return notes


VIEW = View(
    "report",
    "Report",
    "Multiple regression in full: what each term adds, how sure that is, and whether the model "
    "can be trusted.",
    build,
    MATHS,
    settings=[INTERCEPT, ERRORS],
    generator=linear_generator(5, 100, 2.0),
    example="credit",
)
