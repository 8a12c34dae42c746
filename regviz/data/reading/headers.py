"""Headers that take up two rows."""

import re
from collections.abc import Iterator
from itertools import accumulate

# Longer text above a header is a title or a remark.
_LONGEST_PART = 30
DETAIL = re.compile(r"(?i).*:|(data )?source|title|author|(exported|created|generated)( \w+)?")


def joined_names(upper: list[str], lower: list[str]) -> list[str] | None:
    """One name for each column, or None if ``lower`` needs nothing from the row above it.

    >>> joined_names(["Age", "Before", "", "After"], ["", "kg", "BP", "kg", "BP"])
    ['Age', 'Before kg', 'Before BP', 'After kg', 'After BP']
    """
    filled = [cell for cell in upper if cell]
    if len(filled) < 2 or DETAIL.fullmatch(filled[0]) or any(upper[len(lower) + 1 :]):
        return None
    width = max(len(lower), max(j + 1 for j, cell in enumerate(upper) if cell))
    upper, lower = ((row + [""] * width)[:width] for row in (upper, lower))
    named = [cell for cell in lower if cell]
    if len(set(named)) < len(named):
        # A merged cell is saved as its text and then empty cells.
        groups: Iterator[str] = accumulate(upper, lambda group, cell: cell or group)
        names = [f"{group} {name}".strip() for group, name in zip(groups, lower, strict=True)]
    elif width > 2 and all(0 < len(cell) <= _LONGEST_PART for cell in upper):
        names = [f"{top} {name}".strip() for top, name in zip(upper, lower, strict=True)]
    else:
        names = [name or top for top, name in zip(upper, lower, strict=True)]
    return names if names != lower and len(set(names)) >= len(set(lower)) else None
