"""Regression you can explore by hand, in the app or in a notebook."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from regviz.errors import InputError

if TYPE_CHECKING:
    from regviz.data.reading import read_table
    from regviz.methods.comparison import compare
    from regviz.methods.kde import kde, kde_cv
    from regviz.methods.knn import knn, knn_cv
    from regviz.methods.ols import ols
    from regviz.methods.ransac import ransac
    from regviz.methods.shrinkage import lasso_cv, lasso_path, ridge_cv, ridge_path

__all__ = [
    "InputError",
    "compare",
    "kde",
    "kde_cv",
    "knn",
    "knn_cv",
    "lasso_cv",
    "lasso_path",
    "ols",
    "ransac",
    "read_table",
    "ridge_cv",
    "ridge_path",
]

# Loaded on first use, so that the server can listen before NumPy and pandas are in.
_HOMES = {
    "data.reading": ("read_table",),
    "methods.comparison": ("compare",),
    "methods.kde": ("kde", "kde_cv"),
    "methods.knn": ("knn", "knn_cv"),
    "methods.ols": ("ols",),
    "methods.ransac": ("ransac",),
    "methods.shrinkage": ("lasso_cv", "lasso_path", "ridge_cv", "ridge_path"),
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"regviz.{home}"), name)
    raise AttributeError(f"module 'regviz' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
