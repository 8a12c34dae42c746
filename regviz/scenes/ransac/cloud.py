"""The rows that RANSAC sees: a copy of the data, contaminated first and then edited by hand."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from regviz.arrays import Floats, Ints, Mask
from regviz.data.design import Design
from regviz.data.edits import apply_edits
from regviz.data.outliers import Contamination, contamination
from regviz.data.spec import Model, ModelSpec
from regviz.errors import InputError, listed
from regviz.methods.ransac import RansacFit, default_threshold, least_squares, ransac
from regviz.panel.scene import Recipe
from regviz.scenes.common.controls import SEED
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.scatter import drawn_rows, model_recipe, sampled
from regviz.scenes.ransac.controls import (
    KIND,
    KINDS,
    MAX_TRIALS,
    MOST_TERMS,
    PREDICTOR,
    RIVALS,
    SAMPLE_SIZE,
    require_sample_size,
)

# Above this many rows × coefficients, a fit at every stop of a slider takes over a second or so.
MOST_CELLS = 300_000
SAMPLE_ROWS = 20_000
MOST_DRAWN = 400
FEW_TERMS, FEW_ROWS = 4, 1_000


@dataclass(frozen=True, eq=False)
class Cloud:
    """The rows at one outlier fraction. ``planted`` marks those that were turned into outliers."""

    X: Design
    y: Floats
    rows: Ints
    planted: Mask

    def residuals(self, coef: Floats, names: pd.Index) -> Floats:
        """Observed − fitted, for coefficients with these ``names``, the intercept first."""
        slopes = dict(zip(names[1:], coef[1:], strict=True))
        return self.y - coef[0] - self.X.x @ [slopes.get(name, 0.0) for name in self.X.names]

    def from_trial(self, fit: RansacFit, trial: int) -> Floats:
        """Residuals from the plane through one trial's sample."""
        return self.residuals(fit.trials.coef[trial], fit.coef.index)


@dataclass(frozen=True, eq=False)
class Source:
    """A view's data and what may happen to it.

    ``model`` is ``whole``, or a sample of it if that is large. ``terms`` counts the coefficients.
    """

    inputs: Inputs
    whole: Model
    model: Model
    plan: Contamination
    terms: int
    notes: tuple[str, ...]

    @property
    def single(self) -> bool:
        return bool(self.inputs[PREDICTOR])

    @property
    def sampled(self) -> bool:
        return self.model is not self.whole

    @property
    def costly(self) -> bool:
        """Whether a fit takes so long that a slider should have fewer stops."""
        return self.terms > FEW_TERMS or self.inputs[RIVALS] or len(self.model.y) > FEW_ROWS

    def sample_note(self, opening: str) -> list[str]:
        """What follows from fitting only a sample, if that is so."""
        note = (
            f"{opening} a seeded sample of {SAMPLE_ROWS:,} of the {len(self.whole.y):,} rows: the "
            f"inlier share then has a standard error of at most {0.5 / SAMPLE_ROWS**0.5:.1%}, and "
            "downloads judge every row by the same band."
        )
        return [note] if self.sampled else []

    def threshold(self) -> float:
        """The default t, set before any contamination or edit so that it holds still."""
        return float(f"{default_threshold(self.plan.x, self.plan.y, self.inputs[SEED]):.3g}")

    def at(self, percent: float) -> Cloud:
        data = self.plan.at(percent / 100)
        rows, x, y, planted = self.model.rows, data.x, data.y, data.outliers
        if self.single and self.inputs.edits:
            turned = rows[planted]
            rows, column, y = apply_edits(self.inputs.edits, rows, x[:, 0], y)
            x, planted = column[:, None], np.isin(rows, turned)
        return Cloud(replace(self.model.X, x=x), y, rows, planted)

    def untouched(self) -> Cloud:
        """Every row as it is, even of large data."""
        return Cloud(self.whole.X, self.whole.y, self.whole.rows, np.zeros(len(self.whole.y), bool))

    def drawn(self) -> Ints:
        """Positions to draw, which are the same at every fraction."""
        sample = drawn_rows(self.plan.x[:, 0], self.plan.y, most=MOST_DRAWN)
        edited = [int(edit[0]) for edit in self.inputs.edits]
        wanted = [*self.model.rows[sample], *edited]
        return np.flatnonzero(np.isin(self.at(0).rows, wanted))

    def check(self, cloud: Cloud, stop_at: int) -> None:
        """Refuse an s or a T that cannot work, by the names that the sidebar gives them."""
        rows = len(cloud.y)
        if (size := self.inputs[SAMPLE_SIZE]) is not None:
            # An outlier or an edit can bring back a term that was constant or repeated another.
            require_sample_size(size, len(cloud.X.names) + 1, rows)
        if stop_at > rows:
            raise InputError(
                f"A consensus of {stop_at:,} rows cannot be reached with {rows:,}. Lower “Stop at "
                "T”, or set it to 0 to turn it off."
            )

    def run(self, cloud: Cloud, threshold: float, stop_at: int) -> RansacFit:
        """RANSAC with the user's s and N. A ``stop_at`` of 0 turns T off."""
        seed, size, trials = self.inputs[SEED], self.inputs[SAMPLE_SIZE], self.inputs[MAX_TRIALS]
        return ransac(cloud.X, cloud.y, threshold, seed, size, stop_at or None, trials)

    def with_unfitted(self, cloud: Cloud) -> Cloud:
        """The cloud, followed by the rows of large data that the sample left out."""
        model = self.whole
        if cloud.X is model.X:
            return cloud
        rest = np.flatnonzero(~np.isin(model.rows, self.model.rows))
        return Cloud(
            replace(model.X, x=np.concatenate([cloud.X.x, model.X.x[rest]])),
            np.append(cloud.y, model.y[rest]),
            np.append(cloud.rows, model.rows[rest]),
            np.pad(cloud.planted, (0, len(rest))),
        )

    def recipe(self, cloud: Cloud, fit: RansacFit) -> Recipe:
        won = fit.trials.sample[fit.trials.best[-1]].tolist()
        parameters = {"threshold": fit.threshold, "sample": won}
        if not (cloud.planted.any() or self.inputs.edits):
            model = self.whole if cloud.X is self.whole.X else self.model
            return model_recipe(self.inputs, model, "ransac", **parameters)
        target = self.model.spec.target_name
        data = pd.DataFrame(cloud.X.x, columns=list(cloud.X.names))
        data[target] = cloud.y
        return Recipe("ransac", data, ModelSpec(target, cloud.X.names), parameters)


def source_of(inputs: Inputs) -> Source:
    whole = inputs.model(inputs[PREDICTOR]) if inputs[PREDICTOR] else inputs.model()
    if (columns := len(whole.X.names)) > MOST_TERMS:
        raise InputError(
            f"With {columns:,} terms, hardly any random sample would be free of outliers. Keep at "
            f"most {MOST_TERMS}, or pick one predictor under “Fit on”."
        )
    large = len(whole.y) * (columns + 1) > MOST_CELLS
    model = sampled(whole, SAMPLE_ROWS, inputs[SEED]) if large else whole
    plain, notes = least_squares(model.X, model.y), list(whole.notes)
    if plain.aliased:
        notes.append(f"Left out, as constant or repeating earlier terms: {listed(plain.aliased)}.")
    plan = contamination(model.X, model.y, KINDS[inputs[KIND]], inputs[SEED])
    return Source(inputs, whole, model, plan, len(plain.coef), tuple(notes))
