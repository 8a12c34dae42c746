"""Both CV curves at 100 bandwidths against a loop over KDEpy's FFTKDE, and the slider's frames."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from KDEpy import FFTKDE

from benchmarks.datasets import SIZES
from benchmarks.race import Race
from regviz.arrays import Floats
from regviz.methods.kde import bandwidth_grid, drawing_window, kde_cv, pdfs, silverman

TARGETS = {
    "least-squares": {"small": 20, "medium": 15, "large": 2},
    "likelihood": {"small": 10, "medium": 5, "large": 2},
}


def races(size: str, shape: str, seed: int) -> Iterator[Race]:
    if size == "wide":
        return
    for label, x in _columns(SIZES[size][0], shape, seed).items():
        bandwidths = silverman(x) * np.geomspace(0.05, 5, 100)
        for criterion, targets in TARGETS.items():
            yield Race(
                f"KDE {criterion} CV, 100 h, {label}",
                targets[size],
                partial(kde_cv, x, bandwidths, criterion=criterion),
                {"FFTKDE loop": partial(_fft_loop, x, bandwidths, criterion)},
            )
        window = drawing_window(x)
        points = np.linspace(window.low, window.high, 400)
        frames = partial(pdfs, x, bandwidth_grid(x, count=150), points)
        yield Race(f"KDE at 400 points, 150 h, {label}", None, frames, {})


def _columns(rows: int, shape: str, seed: int) -> dict[str, Floats]:
    rng = np.random.default_rng(seed)
    normal = rng.normal(size=rows)
    return {
        "plain": {"normal": normal},
        "ties": {"rounded": normal.round(2)},
        "categories": {"five values": rng.integers(5, size=rows).astype(float)},
        "skewed": {
            "log-normal": np.exp(normal),
            "Cauchy": rng.standard_cauchy(rows),
            "far outlier": np.append(normal[1:], 1e6),
        },
    }[shape]


def _fft_loop(x: Floats, bandwidths: Floats, criterion: str) -> list[float]:
    """KDEpy's default grid of 1,024 points, which is far too coarse for long tails."""
    n, scores = len(x), []
    for h in bandwidths:
        grid, density = FFTKDE(bw=h).fit(x).evaluate()
        left_out = (n * np.interp(x, grid, density) - 1 / (h * np.sqrt(2 * np.pi))) / (n - 1)
        if criterion == "likelihood":
            scores.append(np.log(np.maximum(left_out, np.finfo(float).tiny)).mean())
        else:
            scores.append(np.trapezoid(density**2, grid) - 2 * left_out.mean())
    return scores
