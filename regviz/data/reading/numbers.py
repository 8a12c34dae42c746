"""Text to numbers, and the decimal mark that the text shows."""

import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regviz.arrays import Floats
from regviz.data.reading.grid import Cells, as_mask, blank_out, matches
from regviz.data.reading.options import ReadOptions
from regviz.data.reading.spellings import (
    AROUND_DIGITS,
    BETWEEN_DIGITS,
    MINUSES,
    NO_MONEY,
    formatted_number,
    other_mark,
    plain_number,
)

MARKS = (".", ",")
# 1,250 and 1.250 are numbers under either mark. So is $1,250, but dollars take a point.
_TWO_WAYS = r"[^0-9.,$£]*[1-9][0-9]{0,2}[.,][0-9]{3}[^0-9.,]*"
# Leading zeros, and more digits than a float holds, are the signs of a code.
_CODE = re.compile(r"(?m)^(?:0[0-9]{2,}|-?[0-9]{16,})$")
_WHOLE = re.compile(r"[-0-9\n]*")
_PLAIN = {mark: re.compile(f"[-+0-9eE{mark}\n]*") for mark in MARKS}
_SHOWS = {
    mark: re.compile(f"(?m)^-?(?![1-9][0-9]{{0,2}}[{mark}][0-9]{{3}}$)[0-9]*[{mark}][0-9]+$")
    for mark in MARKS
}
_NOT_PLAIN = re.compile(r"(?m)[0-9][-+]|^[^0-9\n]+$|^[eE]|[eE]$|[.,][0-9]*[.,]")


def plain_columns(
    rows: Sequence[Sequence[str]], width: int, separator: str | None, options: ReadOptions
) -> tuple[list[pa.DataType], str | None]:
    """The type in which Arrow can read each column, going by the first rows, and their mark."""
    rows = [row for row in rows if len(row) == width][:40]
    if not rows or options.types or options.missing:
        return [pa.string()] * width, None
    texts = ["\n".join(cells) for cells in zip(*rows, strict=True)]
    shown = [m for m in MARKS if any(_PLAIN[m].fullmatch(t) and _SHOWS[m].search(t) for t in texts)]
    mark = options.decimal or (shown[0] if len(shown) == 1 else None)

    def type_of(text: str) -> pa.DataType:
        if not text.strip() or not _PLAIN[mark or "."].fullmatch(text):
            return pa.string()
        if _CODE.search(text) or _NOT_PLAIN.search(text):
            return pa.string()
        if mark or (separator == "," and not shown):
            return pa.float64()
        return pa.int64() if _WHOLE.fullmatch(text) else pa.string()

    return [type_of(text) for text in texts], mark


def mark_shown(cells: Cells) -> str | None:
    """The decimal mark that most of the telling values in a column show, if any does."""
    for part in (cells[:1000], cells) if len(cells) > 1000 else (cells,):
        marked = part.filter(pc.match_substring_regex(part, "[.,]"))
        telling = marked.filter(pc.invert(matches(marked, _TWO_WAYS)))
        if not len(telling):
            continue
        point, comma = (as_mask(matches(telling, formatted_number(mark))) for mark in MARKS)
        money = as_mask(pc.match_substring_regex(telling, "^[^R]*[$£]"))
        points, commas = (point & (money | ~comma)).sum(), (comma & ~point).sum()
        if points or commas:
            return "." if points >= commas else ","
    return None


def two_way_value(cells: Cells) -> str | None:
    """The first value that reads differently under the two decimal marks."""
    found = cells.filter(matches(cells, _TWO_WAYS))
    found = found.filter(matches(found, formatted_number(".")))
    return found[0].as_py() if len(found) else None


def parse_numbers(cells: Cells, mark: str, *, either_mark: bool = False) -> tuple[Floats, bool]:
    """The values, NaN where there is none, and whether any had signs or separators to remove.

    With ``either_mark``, a value that only the other decimal mark explains is read by that one.
    """
    if mark == "." or not pc.any(pc.match_substring(cells, ".")).as_py():
        with suppress(pa.ArrowInvalid):
            _floats(cells[:100], mark)  # Arrow is slow to fail on a whole column
            return _floats(cells, mark), False
    plain = matches(cells, f"[+-]?(?:{plain_number(mark)}|(?i:inf|infinity))")
    values = _floats(blank_out(cells, pc.invert(plain)), mark).copy()
    rest = np.flatnonzero(as_mask(pc.invert(plain)))
    others = cells.take(rest)
    if not pc.all(pc.string_is_ascii(others), min_count=0).as_py():
        others = _with_ascii_digits(others)
    values[rest] = _formatted(others, mark)
    values[rest[as_mask(matches(others, NO_MONEY))]] = 0
    if either_mark and (unread := np.isnan(values[rest])).any():
        values[rest[unread]] = _formatted(others.filter(unread), other_mark(mark))
    return values, not np.isnan(values[rest]).all()


def _with_ascii_digits(cells: Cells) -> Cells:
    wide = pc.match_substring_regex(cells, "[０-９]")
    return (
        pc.if_else(wide, pc.utf8_normalize(cells, "NFKC"), cells) if as_mask(wide).any() else cells
    )


def _formatted(cells: Cells, mark: str) -> Floats:
    cells = blank_out(cells, pc.invert(matches(cells, formatted_number(mark))))
    negative = as_mask(pc.match_substring_regex(cells, f"^[^0-9]*[({MINUSES}]|[0-9]-"))
    digits = pc.utf8_trim(pc.replace_substring(cells, "kr.", ""), AROUND_DIGITS)
    for between in other_mark(mark) + BETWEEN_DIGITS:
        digits = pc.replace_substring(digits, between, "")
    values = _floats(digits, mark)
    return np.where(negative, -values, values)


def _floats(cells: Cells, mark: str) -> Floats:
    with_point = cells if mark == "." else pc.replace_substring(cells, ",", ".")
    return np.asarray(with_point.cast(pa.float64()))
