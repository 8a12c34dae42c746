"""Text whose cells are set apart by spaces, rewritten line for line with tabs."""

import io
import re
from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise
from statistics import median

import numpy as np

from regviz.data.reading.spellings import kind_of

_TOKEN = re.compile(r'"(?:[^"]|"")*"(?!\S)|\S+')


def with_tabs(data: bytes, head: Sequence[str]) -> bytes:
    """Where the first lines are in columns, a cell may be empty or hold spaces."""
    rows = [line for line in head if not line.startswith("#") and _count_values(line)]
    # Titles and footnotes hold fewer numbers than the table's rows, and lie at its ends.
    usual = median(map(_count_values, rows[-40:])) if rows else 0
    rows = rows[len(rows) // 5 : len(rows) - len(rows) // 10]
    rows = [line for line in rows if _count_values(line) > usual / 2]
    borders = _borders(rows)
    counts = {len(_TOKEN.findall(line)) for line in rows}
    padded = any("  " in line for line in rows) or len(set(map(len, rows))) == 1
    in_columns = padded and bool(borders) and len(borders) + 1 >= usual
    uniform = counts == {len(borders) + 1}
    out = io.BytesIO()
    for line in io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"):
        cells = _TOKEN.findall(line) if '"' in line else line.split()
        evenly_split = uniform and len(cells) == len(borders) + 1
        if in_columns and not evenly_split and not line.startswith("#"):
            cells = _by_position(line, borders, cells)
        out.write(("\t".join(cells) + "\n").encode())
    return out.getvalue()


def _count_values(line: str) -> int:
    return sum(kind_of(token) in ("number", "date") for token in line.split()[:50])


def _borders(rows: Sequence[str]) -> list[float]:
    """The middle of each gap that runs through all the rows."""
    inked = np.zeros(max(map(len, rows), default=0) + 2, dtype=np.int8)
    for line in rows:
        for token in _TOKEN.finditer(line):
            inked[token.start() + 1 : token.end() + 1] = 1
    spans = np.flatnonzero(np.diff(inked)).reshape(-1, 2).tolist()
    return [(left[1] + right[0]) / 2 for left, right in pairwise(spans)]


def _by_position(line: str, borders: Sequence[float], tokens: list[str]) -> list[str]:
    apart = re.split(r"\s{2,}", line.strip())
    if len(apart) == len(borders) + 1:
        return apart
    cells: list[list[str]] = [[] for _ in range(len(borders) + 1)]
    for token in _TOKEN.finditer(line):
        cells[bisect(borders, (token.start() + token.end()) / 2)].append(token[0])
    # A header is often out of line with its columns, and so is a number that outgrows them.
    crowded = any(len(cell) > 1 and _count_values(" ".join(cell)) == len(cell) for cell in cells)
    if len(tokens) == len(cells) and (crowded or not _count_values(line)):
        return tokens
    return tokens if crowded and not all(cells) else [" ".join(cell) for cell in cells]
