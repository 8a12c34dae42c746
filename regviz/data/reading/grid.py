"""The cells of a table, found in a file of any format but not yet interpreted."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regviz.arrays import Ints, Mask
from regviz.data.reading.spellings import kind_of
from regviz.errors import InputError, counted, listed

Cells: TypeAlias = pa.ChunkedArray
"""One column: text, or numbers or dates where the file leaves no doubt."""


@dataclass
class Grid:
    """``lines`` holds each row's line in the file, where the format has lines.

    ``decimal`` is the mark of the columns that are already numbers, if they showed one.
    """

    names: list[str]
    columns: list[Cells]
    lines: Ints | None = None
    header_line: int | None = None
    decimal: str | None = None
    notes: list[str] = field(default_factory=list)

    def place(self, position: int) -> str:
        """``row 3 (line 5)``, for a note."""
        line = "" if self.lines is None else f" (line {self.lines[position]:,})"
        return f"row {position + 1:,}{line}"

    def tidy(self) -> None:
        """Trim the text, drop what is wholly empty, and give each column its own name."""
        for j, cells in enumerate(self.columns):
            if is_text(cells):
                self.columns[j] = _trimmed(cells)
        self._drop_empty_rows()
        self._drop_repeated_headers()
        names = [" ".join(name.replace("\0", "").split()) for name in self.names]
        headed = any(names)
        names += [""] * (len(self.columns) - len(names))
        kept = [j for j, c in enumerate(self.columns) if names[j] or c.null_count < len(c)]
        if not kept or not len(self.columns[0]):
            raise InputError(
                "The file has a header but no rows of data. Add rows, or change the header line."
            )
        if empty := len(names) - len(kept):
            self.notes.append(f"Skipped {counted(empty, 'empty column')} without a name.")
        self.columns = [self.columns[j] for j in kept]
        self.names = [names[j] or f"column {k + 1}" for k, j in enumerate(kept)]
        if headed and not names[kept[0]]:
            self.names[0] = "row names"
        if headed and (unnamed := [self.names[k] for k, j in enumerate(kept) if not names[j]]):
            self.notes.append(f"Columns without a name are now called {listed(unnamed)}.")
        self._rename_repeats()

    def _drop_empty_rows(self) -> None:
        if not self.columns or not all(cells.null_count for cells in self.columns):
            return
        keep = np.zeros(len(self.columns[0]), dtype=bool)
        for cells in self.columns:
            keep |= as_mask(cells.is_valid())
        self._keep_rows(keep, "with no data")

    def _drop_repeated_headers(self) -> None:
        """Files that were joined end to end repeat their header."""
        named = [pair for pair in zip(self.names, self.columns, strict=False) if pair[0]]
        if not named or not all(is_text(cells) or name.isdigit() for name, cells in named):
            return
        repeats = np.full(len(self.columns[0]), any(kind_of(name) == "word" for name, _ in named))
        for name, cells in named:
            if repeats.any():
                repeats &= as_mask(pc.equal(cells.cast(pa.string()), name))
        self._keep_rows(~repeats, "with the header again")

    def _keep_rows(self, keep: Mask, why_not: str) -> None:
        if keep.all() or self.lines is None:
            return
        for j, cells in enumerate(self.columns):
            self.columns[j] = cells.filter(keep)
        self.notes.append(f"Skipped {at_lines(self.lines[~keep].tolist())}, {why_not}.")
        self.lines = self.lines[keep]

    def _rename_repeats(self) -> None:
        taken, seen, renamed = set(self.names), set(), []
        for j, name in enumerate(self.names):
            if name in seen:
                copy = 2
                while f"{name} ({copy})" in taken:
                    copy += 1
                self.names[j] = f"{name} ({copy})"
                taken.add(self.names[j])
                renamed.append(self.names[j])
            seen.add(name)
        if renamed:
            self.notes.append(f"Columns with a repeated name are now called {listed(renamed)}.")


def at_lines(lines: Sequence[int]) -> str:
    """``line 4`` or ``lines 4 and 9``."""
    return f"line{'s' if len(lines) > 1 else ''} {listed(lines)}"


def is_text(cells: Cells) -> bool:
    return bool(pa.types.is_string(cells.type))


def as_mask(flags: Cells) -> Mask:
    """Arrow's true, false and null as NumPy's true, false and false."""
    return np.asarray(flags.fill_null(False))


def matches(cells: Cells, pattern: str) -> Cells:
    return pc.match_substring_regex(cells, f"^(?:{pattern})$")


def blank_out(cells: Cells, gaps: Cells) -> Cells:
    return pc.if_else(gaps, pa.scalar(None, cells.type), cells) if pc.any(gaps).as_py() else cells


def _trimmed(cells: Cells) -> Cells:
    cells = pc.utf8_trim(cells, " \t\r\n\0\u00a0\u202f\u2009\u3000\u200b\ufeff")
    return blank_out(cells, pc.equal(cells, ""))
