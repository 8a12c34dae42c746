"""Ridge vs Lasso."""

from regviz.scenes.common.page import Page
from regviz.scenes.ridge_lasso import bias_variance, fit, geometry, paths, why_ridge
from regviz.scenes.ridge_lasso.experiments import EXPERIMENTS

PAGE = Page(
    "ridge-lasso",
    "Ridge vs Lasso",
    (paths.VIEW, geometry.VIEW, fit.VIEW, bias_variance.VIEW, why_ridge.VIEW),
    EXPERIMENTS,
)
