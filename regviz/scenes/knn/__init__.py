"""k-nearest neighbours."""

from regviz.scenes.common.page import Page
from regviz.scenes.knn import against_linear, bias_variance, fit, surface
from regviz.scenes.knn.experiments import EXPERIMENTS

PAGE = Page(
    "knn",
    "kNN",
    (fit.VIEW, surface.VIEW, bias_variance.VIEW, against_linear.VIEW),
    EXPERIMENTS,
)
