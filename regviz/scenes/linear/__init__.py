"""Linear / OLS: from a guessed line to a full regression report."""

from regviz.scenes.common.page import Page
from regviz.scenes.linear import features, fit, move, optimisers, plane, report, sampling
from regviz.scenes.linear.experiments import EXPERIMENTS

PAGE = Page(
    "linear",
    "Linear / OLS",
    [fit.VIEW, plane.VIEW, move.VIEW, sampling.VIEW, features.VIEW, report.VIEW, optimisers.VIEW],
    EXPERIMENTS,
)
