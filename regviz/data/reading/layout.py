"""Where the table starts among a file's rows: titles, the header and a row of units."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from regviz.data.reading.headers import DETAIL, joined_names
from regviz.data.reading.spellings import Kind, kind_of, quoted
from regviz.data.reading.units import UNIT
from regviz.errors import InputError, counted

Row = list[str]
"""A row's trimmed cells."""

HEAD_ROWS = 300
_COMMENT = re.compile(r"#(?![A-Z/0]+[!?]?$)|//|```")


@dataclass(frozen=True)
class Layout:
    """Positions among the first rows. ``kinds`` holds the columns of numbers or dates.

    ``joined`` names take in the row above the header too.
    """

    header: int | None
    first: int
    width: int
    names: Row
    kinds: dict[int, Kind]
    joined: bool = False


def find_layout(rows: Sequence[Row], lines: Sequence[int], header_line: int | None) -> Layout:
    """Find the header and the first row of data. ``lines`` holds the line that starts each row."""
    used = [i for i, row in enumerate(rows) if any(row) and not is_comment(row)]
    used = used or [i for i, row in enumerate(rows) if any(row)]
    if not used:
        raise InputError("The file is empty. Choose a file with a header and rows of data.")
    if len(used) < sum(map(any, rows)) / 2 and len({len(row) for row in rows if any(row)}) == 1:
        used = [i for i, row in enumerate(rows) if any(row)]  # labels such as “#1” start the rows
    header: int | None
    if header_line is None:
        body = _typical([rows[i] for i in used])
        header, first = _find_header(rows, used, body)
    else:
        if header_line and header_line not in lines:
            raise InputError(f"No row starts on line {header_line:,}. Choose another header line.")
        header = lines.index(header_line) if header_line else None
        first = used[0] if header is None else header + 1
        body = _typical([rows[i] for i in used if i >= first])
    names = [] if header is None else list(rows[header][: extent(rows[header])])
    if header is not None and names and re.match(r"#(?! of )(\s|$)|#\w+$", names[0]):
        if names[0] != "#":
            names[0] = names[0].lstrip("# \t")
        elif len(names) > _usual_length(body):
            del names[0]
    joined = None
    if header_line is None and header and header - 1 in used and first == header + 1:
        joined = joined_names(rows[header - 1], names)
    names = joined or names
    width = max(len(names), _usual_length(body))
    if header is None:
        width = max([width, *map(extent, body)])
    one_short = 0 < len(names) == width - 1 and any(extent(row) == width for row in body)
    labels = {row[0] for row in body if len(row) == width}
    if one_short and names[0] and len(labels) == len(body):
        names = ["", *names]  # R writes no name above its row names
    return Layout(header, first, width, names, _column_kinds(body), bool(joined))


def layout_notes(
    rows: Sequence[Row], lines: Sequence[int], layout: Layout, footer: Sequence[Row]
) -> list[str]:
    """Say which rows were skipped."""
    notes = []
    top = layout.first if layout.header is None else layout.header
    if above := [row for row in rows[: top - layout.joined] if any(row)]:
        notes.append(f"Skipped {counted(len(above), 'line')} above the table: {_shown(above)}.")
    if layout.header is None:
        notes.append("The table has no header, so its columns are numbered.")
    elif layout.joined:
        notes.append(f"Joined lines {lines[top - 1]:,} and {lines[top]:,} to name the columns.")
    elif layout.names[:1] == [""] and rows[layout.header][0]:
        notes.append(
            "The header is one name short, so the first column is taken for row names. If instead "
            "some values hold the separator, put quotation marks around them."
        )
    notes += [
        f"Skipped line {lines[i]:,}, under the header, which holds no data: {_shown([rows[i]])}."
        for i in range(top + 1, layout.first)
        if any(rows[i])
    ]
    if below := [row for row in footer if any(row)]:
        notes.append(
            f"Skipped {counted(len(below), 'line')} of totals or notes below the table: "
            f"{_shown(below)}."
        )
    return notes


def is_comment(row: Row) -> bool:
    return bool(row and _COMMENT.match(row[0]))


def extent(row: Row) -> int:
    """The row's length without its trailing empty cells."""
    return next((j + 1 for j in reversed(range(len(row))) if row[j]), 0)


def _shown(rows: Sequence[Row]) -> str:
    shown = ", ".join(quoted(" ".join(row)) for row in rows[:3])
    return shown + (" and more" if len(rows) > 3 else "")


def _typical(rows: list[Row]) -> list[Row]:
    """A few rows that lie clear of the titles and the footnotes."""
    if len(rows) > 8:
        rows = rows[len(rows) // 3 :]
    elif len(rows) > 1:
        rows = rows[1:]
    wide = [row for row in rows if extent(row) > 1]
    rows = wide if len(wide) >= len(rows) / 3 else rows
    return rows[:: max(1, len(rows) // 12)]


def _usual_length(rows: Sequence[Row]) -> int:
    counts = Counter(map(len, rows))
    return max(counts, key=lambda length: (counts[length], length), default=0)


def _column_kinds(body: Sequence[Row]) -> dict[int, Kind]:
    kinds: dict[int, Kind] = {}
    for j in range(max(map(len, body), default=0)):
        seen = [kind_of(row[j]) for row in body if j < len(row)]
        numbers, dates = seen.count("number"), seen.count("date")
        if numbers + dates >= max(1, seen.count("word") / 2):
            kinds[j] = "number" if numbers >= dates else "date"
    return kinds


def tally(row: Row, kinds: dict[int, Kind]) -> tuple[int, int]:
    """How many cells fit their column of numbers or dates, and how many do not."""
    seen = [(kind_of(row[j]), kind) for j, kind in kinds.items() if j < len(row)]
    values = sum(found == kind or (found, kind) == ("number", "date") for found, kind in seen)
    return values, sum(found != "missing" for found, _ in seen) - values


def _find_header(rows: Sequence[Row], used: list[int], body: list[Row]) -> tuple[int | None, int]:
    """The header, if there is one, and the first row of data."""
    kinds, width = _column_kinds(body), max(map(extent, body))

    def is_data(row: Row) -> bool:
        values, words = tally(row, kinds)
        return values > 0 and (values > words or (values == words and extent(row) >= width))

    def is_names(row: Row) -> bool:
        filled = sum(map(bool, row))
        wide = filled >= max(min(2, width), width / 2) or (width == 2 and extent(row) == 2)
        return wide and not is_data(row) and (not kinds or tally(row, kinds)[1] > 0)

    first = next((i for i in used if is_data(rows[i])), None)
    if first is None:
        header = next((i for i in used if is_names(rows[i])), used[0])
        return header, header + 1
    # Details of an export, such as “Rows, 392”, can pass for data above the true header.
    for i in used[:20]:
        if i > first and is_names(rows[i]) and not tally(rows[i], kinds)[0]:
            unheaded = not any(is_names(rows[k]) for k in range(first))
            details = all(starts_with_word(rows[k]) for k in used if k < i)
            later = next((k for k in used if k > i and is_data(rows[k])), None)
            # Details come in pairs; several wider rows under names are a table of their own.
            pairs = sum(extent(row) > 2 and is_data(row) for row in rows[first:i]) < 3
            if later and details and (unheaded or (pairs and not any(rows[i - 1]))):
                first = later
    above = [i for i in used if i < first and is_names(rows[i])]
    named = above and extent(rows[above[-1]]) >= width - 1 and all(rows[above[-1]][1:width])
    if not named and _has_numbers_for_names(rows[first], body, kinds):
        # Years in merged cells stand above the names of their parts, such as quarters.
        merged = not all(rows[first][1:width]) and first + 1 in used and is_names(rows[first + 1])
        return first + merged, first + merged + 1
    if not above:
        last = rows[first - 1] if first else []
        if is_names(last) and extent(last) in (width, width + (last[0] == "#")):
            return first - 1, first  # a header written as a comment
        while first and extent(rows[first - 1]) > 1 and len(rows[first - 1]) >= width:
            if tally(rows[first - 1], kinds)[1] or is_comment(rows[first - 1]):
                break
            first -= 1  # data whose numbers are all missing
        return None, first
    header = above[-1]
    if header - 2 in above and rows[header][0].startswith('{"ImportId"'):
        return header - 2, header + 1  # Qualtrics writes names, then questions, then its own codes
    if header - 1 in above and all(rows[header - 1][1 : width - 1]):
        upper, lower = rows[header - 1], rows[header]
        aligned = extent(upper) == width and len(set(upper[:width])) == width
        if aligned and _is_units(lower, kinds):
            return header - 1, header + 1
        if aligned and tally(lower, kinds)[1] == 1 and not DETAIL.fullmatch(upper[0]):
            header -= 1  # the lower row is data with a stray word
    under = rows[header + 1]
    skip = header + 1 < first and tally(under, kinds)[1] > 0 and _is_units(under, kinds)
    rule = all(re.fullmatch(r"[-=:+]*", cell) for cell in under)
    return header, header + 1 + (skip or rule)


def _is_units(row: Row, kinds: dict[int, Kind]) -> bool:
    cells = [cell for j, cell in enumerate(row) if j in kinds and kind_of(cell) != "missing"]
    units = sum(bool(UNIT.fullmatch(cell)) for cell in cells)
    return units >= len(cells) / 2 and not all(len(c) == 1 and c in "abcvwxyz" for c in cells)


def _has_numbers_for_names(row: Row, body: list[Row], kinds: dict[int, Kind]) -> bool:
    """Whether a row that passes for data names its columns by year, or 0, 1, 2 and so on."""
    places = [j for j in kinds if j < len(row) and kind_of(row[j]) == "number"]
    if not places or not all(re.fullmatch("[0-9]{1,4}", row[j]) for j in places):
        return False
    numbers = [int(row[j]) for j in places]
    below = [other[j] for other in body if other is not row for j in places if j < len(other)]
    if numbers == list(range(len(numbers))) and len(numbers) >= len(row) - (not row[0]):
        return len(numbers) > 3 or (len(numbers) > 1 and not any(map(str.isdigit, below)))
    steps = {abs(b - a) for a, b in pairwise(numbers)}
    if not all(1700 <= number <= 2100 for number in numbers):
        # Doses or wavelengths: evenly spaced whole numbers after a word, above fractions.
        even = len(numbers) > 2 and len(steps) == 1 and 0 not in steps
        return even and starts_with_word(row) and sum(map(str.isdigit, below)) < len(below) / 4
    alike = sum(bool(re.fullmatch("[12][0-9]{3}", cell)) for cell in below)
    regular = steps in ({1}, {5}, {10}) and (len(numbers) > 2 or alike < len(below))
    return regular or (not alike and 0 not in steps and any(below))


def starts_with_word(row: Row) -> bool:
    return kind_of(next(filter(None, row), "")) == "word"
