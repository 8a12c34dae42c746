"""Downloads that several pages offer, under the same column names."""

from collections.abc import Mapping

import pandas as pd

from regviz.arrays import Floats, Ints
from regviz.methods.cross_validation import CVCurve


def fitted_table(rows: Ints, y: Floats, fits: Mapping[str, Floats]) -> pd.DataFrame:
    """Each row's fitted value and residual. Of several ``fits``, each names its own columns."""
    columns = {"row": rows, "observed": y}
    for name, fitted in fits.items():
        prefix = f"{name} " if len(fits) > 1 else ""
        columns |= {f"{prefix}fitted": fitted, f"{prefix}residual": y - fitted}
    return pd.DataFrame(columns)


def cv_table(parameter: str, curve: CVCurve, training: Floats) -> pd.DataFrame:
    errors = {"training MSE": training, "CV MSE": curve.score, "CV standard error": curve.se}
    return pd.DataFrame({parameter: curve.grid} | errors)
