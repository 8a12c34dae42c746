"""A least-squares fit in words: what is undefined and why, and the printed summary."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from regviz.errors import counted, listed

if TYPE_CHECKING:
    from regviz.methods.ols import OLSFit

MOST_NAMED = 5


def notes(fit: OLSFit) -> tuple[str, ...]:
    """Every statement that applies to this fit."""
    return (*_about_columns(fit), *_about_residuals(fit), *_about_r2(fit))


def summary(fit: OLSFit) -> str:
    """The coefficient table, the overall statistics and the notes."""

    def shown(value: float | None) -> str:
        return "undefined" if value is None else f"{value:.6g}"

    table = fit.table().rename(columns={"lower": "2.5%", "upper": "97.5%"})
    r2 = "R²" if fit.intercept else "Uncentred R²"
    lines = [
        f"Least squares on {counted(fit.n, 'row')}",
        table.to_string(float_format=shown, na_rep="undefined", max_rows=60),
        f"Residual SE {shown(fit.sigma)} on {counted(fit.df_residual, 'degree')} of freedom",
        f"{r2} {shown(fit.r2)}, adjusted {shown(fit.adjusted_r2)}",
        f"F({fit.df_model}, {fit.df_residual}) {shown(fit.f)}, p {shown(fit.f_p)}",
        f"AIC {shown(fit.aic)}, BIC {shown(fit.bic)}",
    ]
    return "\n".join([*lines, *fit.notes])


def _about_columns(fit: OLSFit) -> Iterator[str]:
    if fit.aliased and not fit.df_residual:
        yield (
            f"The model has {fit.rank + len(fit.aliased):,} columns but only "
            f"{counted(fit.n, 'row')}, so many sets of coefficients fit equally well. The one "
            f"shown uses the earliest columns and leaves out {listed(fit.aliased)}."
        )
        return
    for name in fit.aliased[:MOST_NAMED]:
        if sources := fit.repeats[name]:
            what = "repeats" if len(sources) == 1 else "is a combination of"
            yield f"“{name}” {what} {listed(sources)}, so it gets no coefficient."
        else:
            value = "has the same value" if fit.intercept else "is zero"
            yield f"“{name}” {value} in every row, so it gets no coefficient."
    if others := fit.aliased[MOST_NAMED:]:
        yield f"Also left out for adding nothing to earlier columns: {listed(others)}."
    if fit.aliased and fit.intercept and not fit.df_model:
        yield (
            "The points form a vertical stack, so no slope is defined: every line through their "
            "mean fits equally well. The fit shown is the mean of the target."
        )


def _about_residuals(fit: OLSFit) -> Iterator[str]:
    if not fit.df_residual:
        yield (
            "There are as many coefficients as rows, so the fit passes through every point "
            "whatever the data. Nothing is left to estimate the noise from: σ̂, standard errors, "
            "tests, intervals, adjusted R², AIC, BIC, standardised residuals, Cook’s distance and "
            "the leave-one-out error are undefined."
        )
        return
    if fit.exact:
        yield (
            "The fit is perfect: every residual is zero, to within rounding. σ̂ and the classical "
            "standard errors are 0, so t, p, F, AIC, BIC, standardised residuals and Cook’s "
            "distance are undefined."
        )
    if forced := int((fit.leverage == 1).sum()):
        yield (
            f"Leverage is 1 in {counted(forced, 'row')}: the fit passes through such a row "
            "whatever its target, so it has no standardised residual or Cook’s distance. The "
            "leave-one-out error and HC3 standard errors are undefined."
        )


def _about_r2(fit: OLSFit) -> Iterator[str]:
    if fit.r2 is None:
        value = "has the same value" if fit.intercept else "is zero"
        yield f"The target {value} in every row. There is nothing to explain, so R² is undefined."
    elif not fit.intercept:
        yield (
            "Without an intercept R² is uncentred: like F and VIF, it measures variation about "
            "zero, not about the mean. Do not rank it against the R² of a model with an intercept."
        )
