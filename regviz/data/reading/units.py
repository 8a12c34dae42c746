"""Units of measurement, in a row under the header or after each number."""

import re
from collections import Counter
from collections.abc import Sequence

from regviz.data.reading.spellings import NUMBER

_NAMES = (
    r"\w{1,4}/\w{1,4}|(?i:[kmcdn]?[gmlsjwva]|k?pa|hpa|k?hz|kwh|lbs?|ft|in|mph|mpg|hp|cc|sec|min|h"
    r"|hrs?|hours|days|months|yrs?|years|deg ?[cf]?|pp[mb]|usd|eur|gbp|units?|count)"
)
UNIT = re.compile(rf"[(\[].*[)\]]|.*[%°µ²³$€£].*|in \w+|{_NAMES}")
# A lone letter needs a space before it, since 20s and 3a are labels.
_MEASURED = re.compile(rf"(.*[0-9])(?: |(?![a-zA-Z]$))({_NAMES}|°[CF]?|µ\w|\w{{1,2}}[²³])")


def shared_unit(cells: Sequence[str]) -> str | None:
    """The unit that follows nearly all of these numbers, as in "72 kg", if there is just one."""
    found = filter(None, (_MEASURED.fullmatch(cell) for cell in cells if len(cell) < 40))
    units = Counter(match[2] for match in found if NUMBER.fullmatch(match[1]))
    units = Counter({unit: n for unit, n in units.items() if not NUMBER.fullmatch(f"1 {unit}")})
    return next(iter(units)) if len(units) == 1 and units.total() >= 0.8 * len(cells) else None
