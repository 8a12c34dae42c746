"""The small diagram of which rows each fold trains on and which it predicts."""

import numpy as np

from regviz.arrays import Mask
from regviz.methods.comparison import Comparison
from regviz.panel import marks
from regviz.panel.axes import Axis
from regviz.panel.colors import INK, MUTED
from regviz.panel.shapes import Shape, boxes
from regviz.panel.tiles import Chart

MOST_SHOWN = 30
HALF_HEIGHT = 0.36


def fold_chart(comparison: Comparison, column: str) -> Chart:
    """``column`` is the one that groups or orders the rows, if any. The mark "band" is live."""
    split, kind = comparison.split, comparison.scheme.kind
    order = comparison.scheme.ranks[comparison.used].argsort(stable=True)
    shown = order[:MOST_SHOWN] if kind == "random" else order
    if kind == "grouped":
        # As many whole groups as can be told apart.
        ranks = comparison.scheme.ranks[comparison.used][order]
        shown = order[ranks <= np.unique(ranks)[:MOST_SHOWN][-1]]
    training, held_out = (np.array(masks)[:, shown] for masks in zip(*split, strict=True))
    rows = "Rows" if len(shown) == len(order) else f"First {len(shown):,} rows"
    title = f"{rows} by {column}" if column else f"{rows}, in order"
    ticks = {float(fold): str(fold) for fold in range(1, split.count + 1, 1 + split.count // 7)}
    return Chart(
        "folds",
        "Folds: solid is held out",
        Axis(title, (0, len(shown)), ticks={}),
        Axis("Fold", (split.count + 0.6, 0.4), ticks=ticks),
        [
            marks.area(_runs(training), MUTED, opacity=0.22),
            marks.area(_runs(held_out), INK, opacity=0.85),
            marks.line("band", INK, width=1.5),
        ],
        f"{split.count} {'folds in time order' if split.forward else f'{kind} folds'}. Each is "
        f"predicted from {'earlier rows only' if split.forward else 'all the others'}.",
    )


def fold_band(chart: Chart, fold: int) -> Shape:
    """The outline of one fold's line in the diagram, counting from 1."""
    return boxes(0, fold - 0.5, chart.x.limits[1], fold + 0.5)


def _runs(member: Mask) -> Shape:
    """A box for each unbroken run in a (folds, rows) table."""
    fold, edge = np.nonzero(np.diff(member, axis=1, prepend=False, append=False))
    line = fold[::2] + 1
    return boxes(edge[::2], line - HALF_HEIGHT, edge[1::2], line + HALF_HEIGHT)
