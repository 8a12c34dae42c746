"""Where marks go: coordinates without any style. A NaN lifts the pen."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from regviz.arrays import Floats

Shape = dict[str, Any]


def xy(
    x: ArrayLike,
    y: ArrayLike,
    z: ArrayLike | None = None,
    *,
    text: Sequence[str] | str | None = None,
    rows: ArrayLike | None = None,
) -> Shape:
    """Points, with the ``text`` to write or to show on hover, and their ``rows`` in the data."""
    shape: Shape = {"x": _flat(x), "y": _flat(y)}
    if z is not None:
        shape["z"] = _flat(z)
    if text is not None:
        shape["text"] = [text] if isinstance(text, str) else list(text)
    if rows is not None:
        shape["rows"] = _flat(rows)
    return shape


def grid(x: ArrayLike, y: ArrayLike, z: ArrayLike) -> Shape:
    """Heights ``z[i, j]`` over evenly spaced ``y[i]`` and ``x[j]``, for a field or a surface."""
    return xy(x, y, z)


def strokes(x: ArrayLike, y: ArrayLike, z: ArrayLike | None = None) -> Shape:
    """Separate lines, one for each row of the (lines, points) arrays, which broadcast."""
    given = np.broadcast_arrays(*(np.atleast_2d(v) for v in (x, y, z) if v is not None))
    lines, points = given[0].shape
    padded = np.full((len(given), lines, points + 1), np.nan)
    padded[:, :, :points] = given
    return xy(*padded)


def segments(x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> Shape:
    x0, y0, x1, y1 = np.broadcast_arrays(x0, y0, x1, y1)
    return strokes(np.column_stack([x0, x1]), np.column_stack([y0, y1]))


def boxes(x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> Shape:
    """Rectangles between opposite corners: bars, histograms, squared residuals."""
    x0, y0, x1, y1 = np.broadcast_arrays(x0, y0, x1, y1)
    return strokes(np.column_stack([x0, x1, x1, x0, x0]), np.column_stack([y0, y0, y1, y1, y0]))


def band(x: ArrayLike, low: ArrayLike, high: ArrayLike) -> Shape:
    """The outline of the region between two curves."""
    x, low, high = np.broadcast_arrays(x, low, high)
    return xy(np.concatenate([x, x[::-1]]), np.concatenate([low, high[::-1]]))


def ellipse(centre: ArrayLike, form: Floats, levels: ArrayLike, points: int = 73) -> Shape:
    """Where (b − centre)ᵀ·form·(b − centre) equals each level, for a 2 × 2 ``form``."""
    values, vectors = np.linalg.eigh(form)
    # A singular form gives parallel lines, which a very long ellipse draws just as well.
    values = np.maximum(values, 1e-10 * values[-1] or 1.0)
    angle = np.linspace(0, 2 * np.pi, points)
    ring = vectors / np.sqrt(values) @ np.array([np.cos(angle), np.sin(angle)])
    radii = np.sqrt(np.maximum(_flat(levels), 0))[:, None]
    x, y = _flat(centre)
    return strokes(x + radii * ring[0], y + radii * ring[1])


def apart(heights: ArrayLike, limits: tuple[float, float], room_for: int = 14) -> Floats:
    """Heights for labels, nudged apart on an axis that has ``room_for`` lines of text."""
    wanted = _flat(heights)
    gap = (limits[1] - limits[0]) / room_for
    order = np.argsort(wanted)
    stack = gap * np.arange(len(wanted))
    base = wanted[order] - stack
    level = (np.maximum.accumulate(base) + np.minimum.accumulate(base[::-1])[::-1]) / 2
    placed = np.empty_like(wanted)
    placed[order] = np.clip(level, limits[0] + gap / 2, limits[1] - gap * len(wanted)) + stack
    return placed


def _flat(values: ArrayLike) -> Floats:
    return np.asarray(values, dtype=float).ravel()
