"""The rows below a table's data: footnotes and totals."""

import math
import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from regviz.data.reading.grid import Grid
from regviz.data.reading.layout import Layout, Row, extent, is_comment, starts_with_word, tally
from regviz.data.reading.spellings import kind_of
from regviz.errors import listed

TAIL_ROWS = 60
_TOTAL_WORDS = "totals?|totale|totaal|totalt|sum|summe|somme|suma|(ins)?gesamt(summe|ergebnis)?"
_ANY_TOTAL = "(?:total|totale|totaal|summe|ergebnis|gesamt)"
_TOTAL = re.compile(f"(?i)(grand |sub)?({_TOTAL_WORDS})( général| general| ?[(].*[)])? ?:?")
_STATISTIC = re.compile(
    r"(?i)(mean|average|avg|median|min(imum)?|max(imum)?|sd|(std?|standard)[. ]*(dev(iation)?)?"
    r"|count|mittelwert|durchschnitt|moyenne|m[eé]dia|promedio|gemiddelde)[.]? ?:?"
)
_FOOTNOTE = re.compile(r"(?i)(sources?|notes?)\b ?:|[*†©]+ ?[^\W\d]|\(\d+ rows?|\[\d+ rows")


def count_footer(rows: Sequence[Row], layout: Layout) -> int:
    """How many of these last rows are blank lines, footnotes or totals."""
    end = len(rows)
    while end:
        start = end
        while start and any(rows[start - 1]):
            start -= 1
        narrow = all(extent(row) <= layout.width / 2 for row in rows[start:end])
        if 0 < start < end and narrow and all(starts_with_word(row) for row in rows[start:end]):
            end = start
        elif _is_footer(rows[end - 1], rows[: end - 1], layout):
            end -= 1
        else:
            break
    return len(rows) - end


def _is_footer(row: Row, before: Sequence[Row], layout: Layout) -> bool:
    cells = [cell for cell in row if cell]
    if not cells:
        return True
    labels = [cell for cell in cells if kind_of(cell) == "word"]
    if labels and _TOTAL.fullmatch(labels[0]) and (len(labels) == 1 or labels[0] == cells[0]):
        # A label that also turns up among the data is a category.
        return bool(before) and not any(labels[0] in other for other in before)
    if before and _is_statistic(row, before, layout):
        return True
    values, words = tally(row, layout.kinds)
    short = extent(row) < layout.width
    if (is_comment(row) or _FOOTNOTE.match(cells[0])) and (short or words or not values):
        return True
    if not layout.kinds or not starts_with_word(row) or values >= max(words, 1):
        return False
    longest = max(
        (len(other[0].split()) for other in before[:20] if all(other[:2]) and other), default=0
    )
    prose = len(cells[0].split()) > max(4, longest) or ": " in cells[0]
    apart = bool(before) and not any(before[-1])
    return prose or apart or words > 1 or (words > 0 and short)


def _is_statistic(row: Row, before: Sequence[Row], layout: Layout) -> bool:
    """“Average” may be a rating, unless it stands apart, below a total or among numbers."""
    label, *above = (next(filter(None, other), "") for other in (row, *before[:-7:-1]))
    among_numbers = row.index(label) in layout.kinds
    if not _STATISTIC.fullmatch(label):
        return among_numbers and starts_with_word(row) and bool(_TOTAL.fullmatch(above[0]))
    top = next((other for other in above if not _STATISTIC.fullmatch(other)), label)
    return among_numbers or not top or bool(_TOTAL.fullmatch(top))


def subtotal_notes(frame: pd.DataFrame) -> list[str]:
    """Point out rows that are labelled as totals and do add up the rows just above them."""
    labelled = np.zeros(len(frame), dtype=bool)
    for _, column in frame.iloc[:, :2].items():
        if column.dtype == "str":
            found = column.str.contains(rf"(?i)\b(?:sub|zwischen)?{_ANY_TOTAL}\b", na=False)
            labelled |= found.to_numpy(dtype=bool)
    if not labelled.any():
        return []
    groups, adds_up = np.cumsum(labelled) - labelled, np.zeros(labelled.sum(), dtype=bool)
    for _, column in frame.items():
        if column.dtype.kind in "if":
            values = np.nan_to_num(column.to_numpy(dtype=float), posinf=0, neginf=0)
            sums = np.bincount(groups, np.where(labelled, 0, values))[: len(adds_up)]
            adds_up |= (sums != 0) & np.isclose(sums, values[labelled], rtol=1e-3, atol=0)
    rows = (np.flatnonzero(labelled)[adds_up] + 1).tolist()
    where = f"row{'s' if len(rows) > 1 else ''} {listed(rows)}"
    return [f"Subtotals are kept in {where}. Exclude them if they are not data."] if rows else []


def summary_row_notes(frame: pd.DataFrame, grid: Grid) -> list[str]:
    """Point out a last row that holds the other rows' totals or means without saying so."""
    numeric = (column.to_numpy() for _, column in frame.items() if column.dtype.kind in "if")
    fits, seen = {"totals": len(frame) > 4, "means": len(frame) > 4}, 0
    for values in numeric:
        last, others = values[-1], values[:-1][np.isfinite(values[:-1])].astype(float)
        if np.isfinite(last) and len(others) and others.min() < others.max():
            seen, mean = seen + 1, (others / len(others)).sum()
            # Each number may have been rounded for display.
            fits["totals"] &= math.isclose(mean, last / len(others), rel_tol=1e-3)
            fits["means"] &= math.isclose(mean, last, rel_tol=1e-3)
        if not any(fits.values()):
            break
    return [
        f"The last row, {grid.place(len(frame) - 1)}, holds the {name} of the rows above it. "
        "Exclude it if it is not data."
        for name, fit in fits.items()
        if fit and seen > (name == "means")
    ]
