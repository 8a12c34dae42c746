"""Text to dates and times of day."""

import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from regviz.arrays import Floats
from regviz.data.reading.grid import Cells, as_mask, blank_out, matches
from regviz.data.reading.spellings import MONTH, MONTHS

Dates = NDArray[np.datetime64]

_CLOCK = (
    "(?P<hour>[0-9]{1,2}):(?P<minute>[0-5][0-9])(?::(?P<second>[0-5][0-9](?:[.][0-9]+)?))?"
    " ?(?P<half>[ap]m)?"
)
_ZONE = " ?(?:z|utc|gmt)?(?:(?P<zone_hour>[+-][0-9]{2}):?(?P<zone_minute>[0-9]{2})?)?"
_TIME = f"(?:[t, ]+{_CLOCK}{_ZONE})?"
_WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_YEAR, _SHORT_YEAR = "(?P<year>[0-9]{4})", "(?P<year>[0-9]{4}|[0-9]{2})"
_DAY, _NAME = "(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?", f"(?P<name>{MONTH})[.]?"
_MONTH = "(?P<month>[0-9]{1,2})"
# The day is written first here; the two parts change places if the month comes first.
_EITHER_ORDER = f"{_DAY}[-/.] ?{_MONTH}[-/.] ?{_SHORT_YEAR}{_TIME}"
_COMPACT = "(?:19|20)[0-9]{2}(?:0[1-9]|1[0-2])[0-3][0-9]"
_SPELLINGS = (
    f"{_YEAR}[-/.]{_MONTH}[-/.]{_DAY}{_TIME}",
    _EITHER_ORDER,
    f"{_DAY}[-/. ]*{_NAME}[-/, ]*{_SHORT_YEAR}{_TIME}",
    f"{_NAME}[-/ ]{_DAY}[-/, ]+{_SHORT_YEAR}{_TIME}",
    f"{_YEAR}[-/ ]{_NAME}(?:[-/ ]{_DAY}{_TIME})?",
    f"{_NAME}[-/, ]+{_YEAR}",
    f"{_NAME}-(?P<year>[0-9]{{2}})",
    f"{_YEAR}[-/m](?P<month>[0-9]{{2}})",
    f"{_MONTH}[-/]{_YEAR}",
    f"{_YEAR}(?P<month>[0-9]{{2}})(?P<day>[0-9]{{2}})",
    f"{_YEAR}[- ]?q(?P<quarter>[1-4])",
    f"q(?P<quarter>[1-4])[- ]{_YEAR}",
)


@dataclass(frozen=True, eq=False)
class Readings:
    """A column's dates with the day first and with the month first. NaT where there is none."""

    day_first: Dates
    month_first: Dates
    zoned: bool = False

    def under(self, day_first: bool | None) -> Dates:
        return self.month_first if day_first is False else self.day_first

    @property
    def order_shown(self) -> bool | None:
        """True if more values are dates with the day first, False if fewer."""
        lead = np.isnat(self.month_first).sum() - np.isnat(self.day_first).sum()
        return bool(lead > 0) if lead else None

    @property
    def first_in_doubt(self) -> int | None:
        differ = (self.day_first != self.month_first) & ~np.isnat(self.day_first)
        return int(differ.argmax()) if differ.any() else None


def are_compact_dates(name: str, cells: Cells) -> bool:
    """Values such as 20240131 are dates if their column's name says so, and otherwise numbers."""
    if not re.search(r"(?i)(^|[\W_])(date|datum|fecha)", name):
        return False
    first = cells[:100].drop_null().cast(pa.string())
    return bool(pc.all(matches(first, _COMPACT)).as_py())


def parse_dates(cells: Cells) -> Readings:
    """Each value by whichever of the usual spellings fits it. Times with a zone become UTC."""
    with suppress(pa.ArrowInvalid):
        cells[:100].cast(pa.timestamp("us"))  # Arrow is slow to fail on a whole column
        iso = np.asarray(cells.cast(pa.timestamp("us")))
        return Readings(iso, iso)
    distinct = pc.unique(cells)
    text = pc.utf8_lower(distinct)
    day_first, month_first = np.full((2, len(text)), np.datetime64("NaT", "us"))
    unread, zoned = np.arange(len(text)), False
    for spelling in _SPELLINGS:
        fits, parts = _extract(text.take(unread), _WEEKDAY + spelling)
        if fits.any():
            day_first[unread[fits]] = month_first[unread[fits]] = _assemble(parts)
            if spelling == _EITHER_ORDER:
                swapped = parts | {"day": parts["month"], "month": parts["day"]}
                month_first[unread[fits]] = _assemble(swapped)
            zoned |= not np.isnan(parts.get("zone_hour", np.nan)).all()
            unread = unread[~fits]
    places = np.asarray(pc.index_in(cells, distinct))
    return Readings(day_first[places], month_first[places], zoned)


def parse_clock(cells: Cells) -> Floats:
    """Times of day as hours since midnight. NaN where there is none."""
    fits, parts = _extract(pc.utf8_lower(cells).combine_chunks(), _CLOCK)
    hours = np.full(len(cells), np.nan)
    hours[fits] = _seconds(parts) / 3600
    return hours


def _extract(text: pa.Array, pattern: str) -> tuple[NDArray[np.bool_], dict[str, Floats]]:
    """Which values fit, and for those each named part as a number, NaN where it is absent."""
    found = pc.extract_regex(text, f"^{pattern}$")
    fits = as_mask(found.is_valid())
    found = found.drop_null()
    parts = {}
    for field in found.type:
        part = found.field(field.name)
        if field.name == "name":
            part = pc.index_in(pc.utf8_slice_codeunits(part, 0, 3), pa.array(("", *MONTHS)))
        elif field.name == "half":
            part = pc.index_in(part, pa.array(["am", "pm"]))
        else:
            part = blank_out(part, pc.equal(part, ""))
        parts[field.name] = part.cast(pa.float64()).to_numpy(zero_copy_only=False)
    return fits, parts


def _seconds(parts: dict[str, Floats]) -> Floats:
    hour, minute, second = (np.nan_to_num(parts[name]) for name in ("hour", "minute", "second"))
    hour = np.where(np.isnan(parts["half"]), hour, hour % 12 + 12 * parts["half"])
    return 3600 * hour + 60 * minute + second


def _assemble(parts: dict[str, Floats]) -> Dates:
    year = parts["year"]
    year = year + np.select([year < 69, year < 100], [2000, 1900])
    month = (
        3 * parts["quarter"] - 2 if "quarter" in parts else parts.get("name", parts.get("month"))
    )
    assert month is not None
    day = np.nan_to_num(parts.get("day", np.ones(len(year))), nan=1)
    months = (12 * (year - 1970) + month - 1).astype(np.int64).astype("datetime64[M]")
    days = months.astype("datetime64[D]") + (day - 1).astype(np.int64)
    real = (month >= 1) & (month <= 12) & (days.astype("datetime64[M]") == months)
    dates = days.astype("datetime64[us]")
    if "hour" in parts:
        hours, minutes = np.nan_to_num(parts["zone_hour"]), np.nan_to_num(parts["zone_minute"])
        offset = 3600 * hours + np.copysign(60 * minutes, hours)
        dates += np.rint(1e6 * (_seconds(parts) - offset)).astype(np.int64)
        real &= ~(parts["hour"] > 24)
    return np.where(real, dates, np.datetime64("NaT", "us"))
