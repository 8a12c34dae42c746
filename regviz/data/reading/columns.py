"""From cells to columns of numbers, dates or text, with a note on each change."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from regviz.arrays import Floats, Mask
from regviz.data.reading.conventions import agreed, assumed_mark, require_one_order
from regviz.data.reading.dates import Readings, are_compact_dates, parse_clock, parse_dates
from regviz.data.reading.grid import Cells, Grid, as_mask, blank_out, is_text, matches
from regviz.data.reading.labels import merge_spellings
from regviz.data.reading.numbers import mark_shown, parse_numbers
from regviz.data.reading.options import ReadOptions
from regviz.data.reading.spellings import (
    CLOCK,
    MISSING_AMONG_VALUES,
    MISSING_ANYWHERE,
    kind_of,
    quoted,
)
from regviz.data.reading.units import shared_unit
from regviz.errors import InputError, counted, listed

# With a larger share of words, a column is text and none of it is lost.
MOST_STRAYS = 0.2
_SAMPLE = 60
_EXACT_INTEGERS = 2.0**53
_GAP_CODES = pa.array(sorted(MISSING_AMONG_VALUES))


@dataclass(frozen=True, eq=False)
class Converted:
    frame: pd.DataFrame
    decimal: str | None
    day_first: bool | None


def convert(grid: Grid, options: ReadOptions, separator: str | None) -> Converted:
    """Interpret every column. This uses up ``grid``'s cells and adds to its notes."""
    return _Converter(grid, options, separator).run()


class _Converter:
    def __init__(self, grid: Grid, options: ReadOptions, separator: str | None) -> None:
        self.grid, self.options, self.separator = grid, options, separator
        self.cells = dict(zip(grid.names, grid.columns, strict=True))
        grid.columns = []
        self.forced = dict(options.types)
        self.codes: dict[str, None] = {}
        self.with_codes: list[str] = []
        self.formatted: list[str] = []

    def run(self) -> Converted:
        options, notes = self.options, self.grid.notes
        if absent := [name for name in self.forced if name not in self.cells]:
            notes.append(f"A type was chosen for {listed(absent)}, which the table lacks.")
        for name, cells in self.cells.items():
            if are_compact_dates(name, cells):
                self.forced.setdefault(name, "date")
            self.cells[name] = self._without_own_codes(name, cells)
        kinds = {name: self._kind(name) for name, cells in self.cells.items() if is_text(cells)}
        marks = {n: mark_shown(self.cells[n]) for n, kind in kinds.items() if kind == "number"}
        dates = {n: parse_dates(self.cells[n]) for n, kind in kinds.items() if kind == "date"}
        decimal = options.decimal or agreed([self.grid.decimal, *marks.values()])
        day_first = options.day_first
        if day_first is None:
            day_first = agreed([readings.order_shown for readings in dates.values()])
        columns = {}
        for name in self.grid.names:
            kind = kinds.get(name)
            if kind is None:
                columns[name] = _native(self.cells[name])
            elif kind == "number":
                columns[name] = self._numbers(name, options.decimal or marks[name] or decimal)
            elif kind == "date":
                columns[name] = self._dates(name, dates.pop(name), day_first)
            else:
                columns[name] = self._clock(name) if kind == "clock" else self._text(name)
            if self.cells.pop(name).nbytes > 2**20:
                pa.default_memory_pool().release_unused()
        if self.formatted:
            notes.append(
                f"Read {listed(self.formatted)} as numbers, without their thousands separators and "
                "currency or percent signs (45% is 45, and a number in brackets is negative)."
            )
        if self.codes:
            notes.append(
                f"Read {listed(list(self.codes))} as missing in {listed(self.with_codes)}."
            )
        return Converted(pd.DataFrame(columns, copy=False), decimal, day_first)

    def _without_own_codes(self, name: str, cells: Cells) -> Cells:
        """Apply the user's missing-value codes, by value where they are numbers."""
        if name in self.forced and not is_text(cells):
            cells = cells.cast(pa.string())
        if not self.options.missing or pa.types.is_temporal(cells.type):
            return cells
        codes, mark = pa.chunked_array([self.options.missing]), self.options.decimal or "."
        values = parse_numbers(cells, mark, either_mark=True)[0] if is_text(cells) else cells
        gaps = np.isin(np.asarray(values), parse_numbers(codes, mark, either_mark=True)[0])
        if is_text(cells):
            gaps |= as_mask(pc.is_in(cells, codes))
        return self._blanked(name, cells, pa.array(gaps))

    def _blanked(self, name: str, cells: Cells, gaps: Cells) -> Cells:
        if found := pc.unique(cells.filter(gaps)).to_pylist():
            self.codes |= dict.fromkeys(map(str, found))
            self.with_codes += [name] if name not in self.with_codes else []
        return blank_out(cells, gaps)

    def _kind(self, name: str) -> str:
        """What values spread through the column look like."""
        if self.forced.get(name) in ("text", "date"):
            return self.forced[name]
        present = self.cells[name].drop_null()
        sample = _spread(present)
        if sum(cell.lower() in MISSING_AMONG_VALUES for cell in sample) > len(sample) / 2:
            sample = _spread(present.filter(pc.invert(_is_gap(present))))
        kinds = [kind_of(cell) for cell in sample]
        numbers, dates, words = (kinds.count(kind) for kind in ("number", "date", "word"))
        if dates > numbers and dates >= words:
            clocks = matches(pa.array(sample), f"(?i:{CLOCK})").true_count
            if clocks > dates / 2:
                return "clock"
            return self.forced.get(name, "date")
        if name in self.forced or numbers < words:
            unit = shared_unit([cell for cell in sample if kind_of(cell) == "word"])
            if unit:
                self._remove_unit(name, unit)
            return "number" if unit or name in self.forced else "text"
        if all(map(str.isdigit, sample)) and pc.any(matches(present, "0[0-9]{2,}")).as_py():
            self.grid.notes.append(f"Kept “{name}” as text, since its values have leading zeros.")
            return "text"
        return "number"

    def _remove_unit(self, name: str, unit: str) -> None:
        after_digit = f"([0-9]) ?{re.escape(unit)}$"
        self.cells[name] = pc.replace_substring_regex(self.cells[name], after_digit, r"\1")
        self.grid.notes.append(f"Read “{name}” as numbers, without the unit “{unit}”.")

    def _numbers(self, name: str, mark: str | None) -> Any:
        cells = self.cells[name]
        gaps = _is_gap(cells)
        present = blank_out(cells, gaps)
        mark = mark or assumed_mark(name, present, self.grid, self.separator)
        values, formatted = parse_numbers(present, mark, either_mark=not self.options.decimal)
        if not self._accept(name, np.isnan(values), gaps, "number"):
            return self._text(name)
        self.formatted += [name] if formatted else []
        if not present.null_count and np.abs(values).max() >= _EXACT_INTEGERS:
            with suppress(pa.ArrowInvalid):
                return np.array(present.cast(pa.int64()))
        return _whole_if_possible([values])

    def _dates(self, name: str, readings: Readings, day_first: bool | None) -> Any:
        cells = self.cells[name]
        if self.options.day_first is None and readings.order_shown is not None:
            day_first = readings.order_shown
        values = readings.under(day_first)
        if not self._accept(name, np.isnat(values), _is_gap(cells), "date"):
            return self._text(name)
        if day_first is None:
            require_one_order(name, cells, self.grid, readings)
        how = ", with times in UTC" if readings.zoned else ""
        if readings.first_in_doubt is not None:
            how += f", with the {'day' if day_first else 'month'} first"
        self.grid.notes.append(f"Read “{name}” as dates{how}.")
        return values.copy()

    def _clock(self, name: str) -> Any:
        hours = parse_clock(self.cells[name])
        if not self._accept(name, np.isnan(hours), _is_gap(self.cells[name]), "time"):
            return self._text(name)
        self.grid.notes.append(f"Read the times in “{name}” as hours: 9:30 is 9.5.")
        return hours

    def _text(self, name: str) -> Any:
        cells = self.cells[name]
        if self.forced.get(name) != "text":
            gaps = pc.is_in(cells, pa.array(sorted(MISSING_ANYWHERE)))
            if pc.any(gaps).as_py() and pc.all(matches(cells, "[A-Z]{2,4}")).as_py():
                # Among two-letter codes, NA is Namibia or North America.
                two_letters = pc.unique(cells.filter(matches(cells, "[A-Z]{2}")))
                gaps = pc.and_(gaps, len(two_letters) < 3)
            cells, changes = merge_spellings(self._blanked(name, cells, gaps))
            if changes:
                self.grid.notes.append(f"In “{name}”, read {_some(changes, len(changes))}.")
        return pd.array(cells, dtype="str")

    def _accept(self, name: str, unread: Mask, gaps: Cells, noun: str) -> bool:
        """Whether few enough values are unread to call them strays. Notes them either way."""
        cells = self.cells[name]
        present = as_mask(cells.is_valid()) & ~as_mask(gaps)
        rows, total = np.flatnonzero(unread & present), int(present.sum())
        if len(rows):
            places = [
                f"{quoted(cells[i].as_py())} in {self.grid.place(i)}" for i in rows[:5].tolist()
            ]
            strays = _some(places, len(rows))
            if name in self.forced and len(rows) == total:
                raise InputError(f"“{name}” holds no {noun}s, only {strays}. Choose another type.")
            if len(rows) == total:
                return False
            if len(rows) > max(1, MOST_STRAYS * total) and name not in self.forced:
                self.grid.notes.append(
                    f"Kept “{name}” as text, since it holds {counted(len(rows), 'value')} that "
                    f"cannot be read as a {noun}: {strays}. Choose its type to convert the rest."
                )
                return False
            self.grid.notes.append(
                f"In “{name}”, {counted(len(rows), 'value')} could not be read as a {noun} and "
                f"{'is' if len(rows) == 1 else 'are'} left missing: {strays}."
            )
        self._blanked(name, cells, gaps)
        return True


def _some(phrases: list[str], total: int) -> str:
    return ", ".join(phrases[:5]) + (f" and {total - 5:,} more" if total > 5 else "")


def _spread(cells: Cells) -> list[str]:
    if len(cells) <= _SAMPLE:
        return list(cells.to_pylist())
    # The golden ratio's steps cannot fall in with a pattern in the rows.
    return list(
        cells.take((np.arange(_SAMPLE) * 0.618034 % 1 * len(cells)).astype(int)).to_pylist()
    )


def _is_gap(cells: Cells) -> Cells:
    return pc.is_in(pc.ascii_lower(cells), _GAP_CODES)


def _native(cells: Cells) -> Any:
    """A column that already has its type."""
    if pa.types.is_floating(cells.type):
        return _whole_if_possible([np.asarray(chunk) for chunk in cells.chunks])
    return np.array(cells)


def _whole_if_possible(blocks: list[Floats]) -> Any:
    """One array, of integers where every value is one, so that 12 and 12.0 give the same column."""
    whole, start = np.empty(sum(map(len, blocks)), dtype=np.int64), 0
    for block in blocks:  # each is tested while it is in the processor's cache
        part, start = whole[start : start + len(block)], start + len(block)
        if not -_EXACT_INTEGERS < block.min(initial=0) <= block.max(initial=0) < _EXACT_INTEGERS:
            return np.concatenate(blocks)
        part[:] = block
        if not (part == block).all():
            return np.concatenate(blocks)
    return whole
