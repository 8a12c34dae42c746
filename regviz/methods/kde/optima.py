"""The interior minima of a loss over bandwidths, placed more finely than the grid."""

from collections.abc import Callable

import numpy as np

from regviz.arrays import Floats, Ints

Loss = Callable[[Floats], Floats]

MOST_ZOOMED = 5
ZOOM_POINTS = 21
FINE_ENOUGH = 0.002


def smooth_minima(h: Floats, loss: Floats) -> tuple[Floats, Floats]:
    """Where a smooth curve dips and how low, from a quartic in log h through five points."""
    places, depths = [], []
    for i in _dips(loss):
        near = slice(max(i - 2, 0), i + 3)
        size = np.abs(loss[near]).max()
        t = np.log(h[near] / h[i])
        quartic = np.linalg.solve(np.vander(t), loss[near] / size)
        between = np.linspace(np.log(h[i - 1] / h[i]), np.log(h[i + 1] / h[i]), 1001)
        curve = np.polyval(quartic, between)
        places.append(h[i] * np.exp(between[curve.argmin()]))
        depths.append(size * curve.min())
    return np.array(places), np.array(depths)


def rough_minima(h: Floats, loss: Floats, loss_at: Loss, above: float) -> tuple[Floats, Floats]:
    """The dips of a curve with corners; the deepest few beyond ``above`` are searched closely."""
    dips = _dips(loss)
    places, depths = h[dips], loss[dips]
    deepest = np.argsort(depths)
    chosen = deepest[places[deepest] > above][:MOST_ZOOMED]
    if len(chosen):
        centre = dips[chosen]
        left = np.geomspace(h[centre - 1], h[centre], ZOOM_POINTS // 2, endpoint=False, axis=1)
        right = np.geomspace(h[centre], h[centre + 1], ZOOM_POINTS // 2 + 1, axis=1)
        close = np.hstack([left, right])
        losses = loss_at(close.ravel()).reshape(close.shape)
        places[chosen] = close[np.arange(len(chosen)), losses.argmin(axis=1)]
        depths[chosen] = losses.min(axis=1)
        winner = depths[chosen].argmin()
        step = np.diff(np.log(close[winner])).max()
        if step > FINE_ENOUGH:
            best = chosen[winner]
            closer = places[best] * np.exp(np.linspace(-step, step, ZOOM_POINTS))
            losses = loss_at(closer)
            places[best], depths[best] = closer[losses.argmin()], losses.min()
    return places, depths


def _dips(loss: Floats) -> Ints:
    return 1 + np.flatnonzero((loss[1:-1] < loss[:-2]) & (loss[1:-1] <= loss[2:]))
