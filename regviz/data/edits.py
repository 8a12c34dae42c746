"""Points moved, added and deleted by hand. They are applied to copies, never to the data."""

from collections.abc import Sequence

import numpy as np

from regviz.arrays import Floats, Ints
from regviz.data.design import MAX_MAGNITUDE
from regviz.errors import InputError

Edits = tuple[tuple[float, ...], ...]
"""``(row, dx, dy)`` moves a row, ``(row,)`` deletes it, and a row below 0 adds ``(row, x, y)``.

Moves are offsets, so a link that carries them holds nothing of the data itself.
"""

MAX_EDITS = 200


def as_edits(items: Sequence[Sequence[float | str]]) -> Edits:
    """Edits from a link or a browser. Raises ValueError for anything malformed."""
    edits = tuple(tuple(map(float, item)) for item in items)
    if len(edits) > MAX_EDITS:
        raise InputError(f"At most {MAX_EDITS} points can be edited. Undo or reset some.")
    for edit in edits:
        sound = len(edit) in (1, 3) and all(abs(value) < MAX_MAGNITUDE for value in edit)
        if not sound or not edit[0].is_integer() or abs(edit[0]) > 1e9:
            raise ValueError(f"not a point: {edit}")
    return edits


def apply_edits(edits: Edits, rows: Ints, x: Floats, y: Floats) -> tuple[Ints, Floats, Floats]:
    """The edited rows, x and y, with added points last. ``rows`` must be in ascending order."""
    if not edits:
        return rows, x, y
    x, y, keep = x.copy(), y.copy(), np.ones(len(rows), dtype=bool)
    for row, *offset in edits:
        at = np.searchsorted(rows, row)
        if at < len(rows) and rows[at] == row:
            keep[at] = bool(offset)
            if offset:
                x[at], y[at] = x[at] + offset[0], y[at] + offset[1]
    added = np.array([edit for edit in edits if edit[0] < 0 and len(edit) == 3]).reshape(-1, 3)
    if not keep.any() and not len(added):
        raise InputError("That is the last point. Add another before you delete it.")
    return (
        np.concatenate([rows[keep], added[:, 0].astype(np.intp)]),
        np.concatenate([x[keep], added[:, 1]]),
        np.concatenate([y[keep], added[:, 2]]),
    )
