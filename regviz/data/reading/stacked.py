"""Tables that stand one below another in a file or sheet."""

import numpy as np

from regviz.data.reading.grid import Grid, is_text
from regviz.data.reading.layout import Row, extent
from regviz.data.reading.spellings import kind_of

# With more, blank lines space out the rows and do not part tables.
_MOST_BREAKS = 50
_MOST_TITLES = 2


def next_table(grid: Grid) -> tuple[int, int] | None:
    """The last line of the first table and the header line of the next, if there is another.

    Its header comes after a blank line and any titles, with words where the first has numbers.
    """
    if grid.lines is None or not any(map(is_text, grid.columns)):
        return None
    lines = grid.lines
    breaks = np.flatnonzero(np.diff(lines) > 1) + 1
    if not 0 < len(breaks) <= min(_MOST_BREAKS, len(lines) / 3):
        return None
    for start in breaks.tolist():
        above = [_row(grid, i) for i in range(max(0, start - 5), start)]
        if any("\n" in cell for cell in above[-1]):
            continue  # a cell of several lines, not a blank line
        numeric = [j for j, cells in enumerate(zip(*above, strict=True)) if _are_values(cells)]
        for i in range(start, min(start + _MOST_TITLES + 1, len(lines) - 1)):
            row = _row(grid, i)
            if sum(map(bool, row)) > 1:
                if _is_header(row, numeric) and _has_values(_row(grid, i + 1)):
                    return int(lines[start]) - 1, int(lines[i])
                break
    return None


def _row(grid: Grid, position: int) -> Row:
    cells = (column[position].as_py() for column in grid.columns)
    return ["" if cell is None else str(cell) for cell in cells]


def _are_values(cells: tuple[str, ...]) -> bool:
    return sum(kind_of(cell) in ("number", "date") for cell in cells) > len(cells) / 2


def _has_values(row: Row) -> bool:
    return any(kind_of(cell) in ("number", "date") for cell in row)


def _is_header(row: Row, numeric: list[int]) -> bool:
    names = [cell for cell in row if cell]
    distinct_words = len(set(names)) == len(names) and not _has_values(row)
    kinds = {kind_of(row[j]) for j in numeric if j < extent(row)}
    return distinct_words and kinds == {"word"}
