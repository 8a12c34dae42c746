"""The choice between one predictor, whose points can be moved, and the whole model."""

from regviz.scenes.common.controls import numeric_predictors
from regviz.scenes.common.inputs import Inputs
from regviz.scenes.common.settings import Column


def one_or_all(*, all_up_to: int) -> Column:
    """A setting that names one predictor, or is "" for all of the model's.

    It opens on all of them if they make at most ``all_up_to`` terms, or none can stand alone.
    """

    def candidates(inputs: Inputs) -> list[str]:
        single, chosen = numeric_predictors(inputs), inputs.spec.predictors
        if len(chosen) == 1 and chosen[0] in single:
            return single
        all_first = _terms(inputs) <= all_up_to
        return ["", *single] if all_first or not set(chosen) & set(single) else [*single, ""]

    return Column(
        "x1",
        "Fit on",
        "",
        candidates,
        blank="All the model's predictors",
        help="With one predictor you can drag, add and delete points.",
    )


def _terms(inputs: Inputs) -> int:
    """The model's terms at most, without the cost of building it."""
    spec, profiles = inputs.spec, inputs.data.profiles
    widths = dict.fromkeys(spec.predictors, 1)
    for name in widths:
        if profiles[name].kind == "text" or name in spec.categorical:
            widths[name] = (profiles[name].levels or inputs.data.frame[name].nunique()) - 1
    crossed = (widths.get(a, 1) * widths.get(b, 1) for a, b in spec.interactions)
    return sum(widths.values()) + sum(crossed)
