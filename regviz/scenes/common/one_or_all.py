"""The choice between one predictor, whose points can be moved, and the whole model."""

from regviz.scenes.common.controls import numeric_predictors
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.settings import Column


def one_or_all(*, all_first: bool) -> Column:
    """A setting that names one predictor, or is "" for all of the model's."""

    def candidates(inputs: Inputs) -> list[str]:
        single, chosen = numeric_predictors(inputs), inputs.spec.predictors
        if len(chosen) == 1 and chosen[0] in single:
            return single
        return ["", *single] if all_first or not set(chosen) & set(single) else [*single, ""]

    return Column(
        "x1",
        "Fit on",
        "",
        candidates,
        blank="All the model's predictors",
        help="With one predictor you can drag, add and delete points.",
    )
