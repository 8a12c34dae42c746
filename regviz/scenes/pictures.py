"""A small picture of each method for the start page, drawn from real fits."""

from collections.abc import Callable
from functools import cache

import numpy as np

import regviz
from regviz.arrays import Floats
from regviz.data.generators import TRUTHS
from regviz.panel import colors
from regviz.panel.shapes import Shape, band, segments, strokes, xy

WIDTH, HEIGHT, MARGIN = 300, 130, 10
GRID = np.linspace(-1, 1, 240)

Stroke = tuple[Shape, str, str]
"""A shape, its colour, and how it is drawn: a key of ``STYLES``."""

STYLES = {
    "dots": 'stroke-width="6" opacity=".75"',
    "thin": 'stroke-width="1.5"',
    "bold": 'stroke-width="3"',
    "area": 'stroke-width="0" fill="currentColor" opacity=".18"',
}


@cache
def picture(address: str) -> str:
    """An SVG image of the page at ``address``."""
    drawn = PICTURES[address](np.random.default_rng(3))
    every_x, every_y = (np.concatenate([shape[part] for shape, _, _ in drawn]) for part in "xy")

    def path(shape: Shape, color: str, style: str) -> str:
        x = np.interp(np.asarray(shape["x"]), _range(every_x), (MARGIN, WIDTH - MARGIN))
        y = np.interp(np.asarray(shape["y"]), _range(every_y), (HEIGHT - MARGIN, MARGIN))
        lifted = np.isnan(np.concatenate([[np.nan], x[:-1]])) | (style == "dots")
        steps = [
            f"{'M' if up else 'L'}{a:.1f} {b:.1f}h0"
            for a, b, up in zip(x, y, lifted, strict=True)
            if np.isfinite(a)
        ]
        light, dark = colors.PALETTE[color[1:]]
        # An image cannot see the app's theme, so it takes the colour between the two.
        mixed = f"color:color-mix(in srgb,{light},{dark})"
        return f'<path d="{"".join(steps)}" style="{mixed}" stroke="currentColor" {STYLES[style]}/>'

    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" fill="none" '
        f'stroke-linecap="round" stroke-linejoin="round">{"".join(path(*s) for s in drawn)}</svg>'
    )


def _range(values: Floats) -> tuple[float, float]:
    return np.nanmin(values), np.nanmax(values)


def _sample(rng: np.random.Generator, truth: str, rows: int, noise: float) -> tuple[Floats, Floats]:
    x = np.linspace(-0.95, 0.95, rows) + rng.normal(0, 0.02, rows)
    return x, TRUTHS[truth](x) + rng.normal(0, noise, rows)


def _linear(rng: np.random.Generator) -> list[Stroke]:
    x, y = _sample(rng, "linear", 16, 0.4)
    fit = regviz.ols(x, y)
    return [
        (segments(x, y, x, fit.fitted), colors.YOURS, "thin"),
        (xy(GRID, fit.predict(GRID)), colors.OLS, "bold"),
        (xy(x, y), colors.DATA, "dots"),
    ]


def _ridge_lasso(rng: np.random.Generator) -> list[Stroke]:
    x = rng.normal(size=(60, 6)) + 0.6 * rng.normal(size=(60, 1))
    y = x @ [3, -2, 1.5, -1, 0.6, 0] + rng.normal(size=60)
    along = np.linspace(0, 1, 60)
    ridge = regviz.ridge_path(x, y, 10 ** (4 * along - 0.5)).beta
    lasso = regviz.lasso_path(x, y, 10 ** (2 * along + 0.8)).beta
    return [
        (strokes(along, ridge.T), colors.RIDGE, "bold"),
        (strokes(along + 1.15, lasso.T), colors.LASSO, "bold"),
    ]


def _knn(rng: np.random.Generator) -> list[Stroke]:
    x, y = _sample(rng, "wavy", 30, 0.3)
    return [
        (xy(x, y), colors.DATA, "dots"),
        (xy(GRID, regviz.knn(x, y, 4).predict(GRID)), colors.KNN, "bold"),
    ]


def _ransac(rng: np.random.Generator) -> list[Stroke]:
    x, y = _sample(rng, "linear", 36, 0.1)
    y[1::3] = rng.uniform(0.8, 3.2, 12)
    fit = regviz.ransac(x, y, threshold=0.25)
    line = fit.predict(GRID)
    return [
        (band(GRID, line - 0.25, line + 0.25), colors.RANSAC, "area"),
        (xy(x[fit.inliers], y[fit.inliers]), colors.DATA, "dots"),
        (xy(x[~fit.inliers], y[~fit.inliers]), colors.YOURS, "dots"),
        (xy(GRID, line), colors.RANSAC, "bold"),
    ]


def _kde(rng: np.random.Generator) -> list[Stroke]:
    x = np.concatenate([rng.normal(-0.35, 0.14, 14), rng.normal(0.4, 0.16, 9)])
    density = regviz.kde(x, 0.1).pdf(GRID)
    return [
        (band(GRID, 0, density), colors.KDE, "area"),
        (xy(GRID, density), colors.KDE, "bold"),
        (segments(x, -0.2, x, -0.07), colors.DATA, "thin"),
    ]


PICTURES: dict[str, Callable[[np.random.Generator], list[Stroke]]] = {
    "linear": _linear,
    "ridge-lasso": _ridge_lasso,
    "knn": _knn,
    "ransac": _ransac,
    "kde": _kde,
}
