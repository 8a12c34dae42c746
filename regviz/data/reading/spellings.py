"""How people spell numbers, dates and missing values. Python and Arrow share these patterns."""

import re
import string
from typing import Literal

MISSING_ANYWHERE = frozenset(
    {"", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "NaT", "?", ".", "***", "\\N"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
)
# Lower case. In a column of text these may be real labels.
MISSING_AMONG_VALUES = frozenset(
    {code.lower() for code in MISSING_ANYWHERE}
    | {"-", "--", "---", "–", "—", "−", "..", "...", "…", ":", "*", "**", "****", "*****", "??"}
    | {"none", "nil", "missing", "n.a.", "n.a", "n.d.", "nd", "#na", "#nv", "-nan"}
)

_SYMBOLS = "€£¥₹₩₽₺₪฿"
CURRENCY = f"(?:[A-Z]{{0,2}}[$]|[{_SYMBOLS}]|USD|EUR|GBP|CHF|kr[.]?|zł|Kč)"
SPACES = " \u00a0\u202f\u2009"
MINUSES = "−–-"
BETWEEN_DIGITS = SPACES + "'’"
AROUND_DIGITS = f"{string.ascii_letters}łč{_SYMBOLS}$%()+{MINUSES}{SPACES}"
EXPONENT = "(?:[eE][+-]?[0-9]+)?"
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = f"(?:{'|'.join(MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
CLOCK = "[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?(?: ?[ap]m)?"

Kind = Literal["missing", "number", "date", "word"]


def other_mark(mark: str) -> str:
    return "," if mark == "." else "."


def plain_number(mark: str) -> str:
    """Digits with at most a decimal mark and an exponent, without a sign."""
    return f"(?:[0-9]+[{mark}]?[0-9]*|[{mark}][0-9]+){EXPONENT}"


def formatted_number(mark: str) -> str:
    """A number with any sign, brackets, currency, percent sign and thousands separators."""
    gap, between = f"[{SPACES}]*", f"[{other_mark(mark)}{BETWEEN_DIGITS}]"
    # Groups of two before the last three digits are the Indian way.
    groups = f"[1-9][0-9]{{0,2}}(?:{between}[0-9]{{3}})+|[1-9][0-9]?(?:,[0-9]{{2}})+,[0-9]{{3}}"
    digits = f"(?:(?:{groups})(?:[{mark}][0-9]*)?|{plain_number(mark)})"
    before, after = f"(?:{CURRENCY}{gap})?", f"(?:{gap}(?:{CURRENCY}|%))?"
    sign = f"[+{MINUSES}]"
    return (
        f"(?:(?:{sign}{gap}{before}|{before}{sign}?){digits}{after}|{before}{digits}-{after}"
        f"|{before}[(]{gap}{before}{digits}{after}{gap}[)]{after})"
    )


# Excel's accounting format writes zero as a currency sign and a dash.
NO_MONEY = f"{CURRENCY}[{SPACES}]*-|-[{SPACES}]*{CURRENCY}"
NUMBER = re.compile(
    f"-?[0-9]+(?:[.][0-9]+)?|{formatted_number('.')}|{formatted_number(',')}|[+-]?(?i:inf|infinity)"
    f"|{NO_MONEY}"
)
_PART = f"(?:[0-9]{{1,4}}(?:st|nd|rd|th)?|{MONTH})"
_ZONE = "(?: ?[a-z]{1,4})?(?: ?[+-][0-9]{2}:?(?:[0-9]{2})?)?"
DATE = re.compile(
    f"(?i)(?:[a-z]{{3,9}},? )?{_PART}(?:[-/., ]+{_PART}){{1,2}}(?:[t, ]+{CLOCK}{_ZONE})?|{CLOCK}"
    "|[0-9]{4}[- ]?[qm][0-9]{1,2}|q[1-4][- ][0-9]{4}"
    f"|[0-9]{{1,2}}{MONTH}[0-9]{{2,4}}"
)


def kind_of(cell: str) -> Kind:
    """What one trimmed cell looks like on its own."""
    if NUMBER.fullmatch(cell):
        return "number"
    if cell.lower() in MISSING_AMONG_VALUES:
        return "missing"
    return "date" if DATE.fullmatch(cell) else "word"


def quoted(text: str, most: int = 60) -> str:
    """Some of the file's text, short enough for a note."""
    text = " ".join(text[: 4 * most].split())
    return f"“{text if len(text) <= most else text[: most - 1] + '…'}”"
