"""What a RANSAC run has to say, in a sentence and in tables."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from regviz.errors import counted
from regviz.methods.ransac import LinearFit, RansacFit, success_chance
from regviz.panel.text import number, percent
from regviz.panel.tiles import Rows
from regviz.scenes.common.tables import fitted_table
from regviz.scenes.ransac.cloud import Cloud, Source

MOST_LISTED = 40
FLAGGED_COLUMNS = ("Row", "Residual", "Source")


def verdict(source: Source, cloud: Cloud, fit: RansacFit) -> str:
    """What was added to the data, and what RANSAC made of it."""
    rows, planted, inliers = len(cloud.y), int(cloud.planted.sum()), int(fit.inliers.sum())
    if not fit.found:
        return fit.notes[0]
    fooled = int((fit.inliers & cloud.planted).sum())
    if source.plan.kind == "second line" and 2 * fooled > inliers and 2 * planted > rows:
        return (
            f"{planted:,} of {rows:,} rows were moved to a second line. Past 50% it has the "
            "larger consensus, so it rightly wins."
        )
    if not planted:
        added = "No outliers added."
    else:
        where = "" if source.inputs.data.generated else " in a copy"
        added = f"{planted:,} of {counted(rows, 'row')} made outliers{where} ({source.plan.kind})."
    chance = success_chance(1 - inliers / rows, fit.trials.sample.shape[1], len(fit.trials))
    if fit.stopped == "limit" and chance < 0.99:
        return f"{added} Too few trials: a {percent(float(chance))} chance of a clean sample."
    if 2 * fooled > inliers:
        return f"{added} They make up most of the largest consensus."
    if planted:
        return f"{added} RANSAC flags {planted - fooled:,} of them."
    return f"{added} RANSAC flags {rows - inliers:,} of the {counted(rows, 'row')}."


def flagged_sheet(cloud: Cloud, fit: RansacFit) -> Rows:
    """The flagged rows, furthest first."""
    flagged = np.flatnonzero(~fit.inliers)
    residuals = cloud.from_trial(fit, fit.trials.best[-1])
    listed = flagged[np.argsort(-abs(residuals[flagged]))[:MOST_LISTED]]
    columns = cloud.rows[listed], residuals[listed], cloud.planted[listed]
    lines = [
        [str(row) if row > 0 else "new", number(residual, 3), "planted" if planted else "data"]
        for row, residual, planted in zip(*(column.tolist() for column in columns), strict=True)
    ]
    left = len(flagged) - len(listed)
    return [*lines, [f"{left:,} more", "", "in download"]] if left else lines


def coefficient_sheet(fits: Mapping[str, LinearFit]) -> Rows:
    columns = [dict(zip(fit.coef.index, fit.coef.tolist(), strict=True)) for fit in fits.values()]
    return [[term, *(number(c.get(term, np.nan), 3) for c in columns)] for term in columns[0]]


def run_tables(
    source: Source, cloud: Cloud, fit: RansacFit, others: Mapping[str, LinearFit]
) -> dict[str, pd.DataFrame]:
    """Rows that a sample of large data left out are judged by the same band."""
    whole = source.with_unfitted(cloud)
    fitted, from_winner = fit.predict(whole.X), whole.from_trial(fit, fit.trials.best[-1])
    flagged = np.append(~fit.inliers, abs(from_winner[len(cloud.y) :]) > fit.threshold)
    judged = {
        "residual from the winning sample": from_winner,
        "flagged": flagged,
        "planted outlier": whole.planted,
    }
    rows = fitted_table(whole.rows, whole.y, {"RANSAC": fitted}).assign(**judged)
    rows = rows.sort_values("row", ignore_index=True)
    coefficients = pd.DataFrame({name: f.coef for name, f in {"RANSAC": fit, **others}.items()})
    return {
        "Flagged rows": rows[rows["flagged"]].drop(columns="flagged"),
        "Fitted rows": rows,
        "Coefficients": coefficients.rename_axis("term").reset_index(),
    }
