"""The kernel density estimation page."""

from regviz.scenes.common.page import Page
from regviz.scenes.kde import bandwidth, convergence, failures, kernels, scoring
from regviz.scenes.kde.experiments import EXPERIMENTS

PAGE = Page(
    "kde",
    "KDE",
    (bandwidth.VIEW, scoring.VIEW, kernels.VIEW, failures.VIEW, convergence.VIEW),
    EXPERIMENTS,
)
