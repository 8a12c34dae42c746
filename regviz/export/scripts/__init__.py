"""Scripts that repeat a fit without regviz, and the CSV file that each one reads."""

from collections.abc import Callable

from regviz.data.spec import build_model
from regviz.export.scripts import least_squares, others, shrinkage
from regviz.export.scripts.design import data_csv, design_code
from regviz.export.scripts.source import joined
from regviz.panel.scene import Recipe

__all__ = ["data_csv", "script", "title"]

METHODS: dict[str, tuple[str, Callable[..., str]]] = {
    "mean": ("The mean", others.mean),
    "ols": ("Least squares", least_squares.ols_code),
    "ridge": ("Ridge", shrinkage.ridge),
    "lasso": ("Lasso", shrinkage.lasso),
    "knn": ("kNN", others.knn),
    "ransac": ("RANSAC", others.ransac),
    "kde": ("KDE", others.kde),
}


def title(recipe: Recipe) -> str:
    """The name of the method or its kernel. It holds none of the user's text."""
    if "kernel" in recipe.parameters:
        return str(recipe.parameters["kernel"]).capitalize()
    degree = recipe.parameters.get("degree", 1)
    return METHODS[recipe.method][0] + (f", degree {degree}" if degree != 1 else "")


def script(recipe: Recipe, file: str = "data.csv") -> str:
    """Python source that reads ``data_csv(recipe)`` from ``file`` and repeats the fit.

    The script leaves its results in ``fitted`` and, for a linear model, ``coef``; those of a
    density estimate are ``grid`` and ``density``.
    """
    model = build_model(recipe.data, recipe.spec)
    write = METHODS[recipe.method][1]
    return joined(design_code(recipe.data, model, file), write(model, **recipe.parameters))
