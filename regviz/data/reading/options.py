"""What the user may decide about a file, and the error that asks them to."""

from __future__ import annotations

import codecs
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

from regviz.errors import InputError, listed

ColumnType = Literal["number", "date", "text"]
WHITESPACE = " "
"""The separator that stands for any run of spaces and tabs."""


@dataclass(frozen=True)
class ReadOptions:
    """Overrides for ``read_table``. Whatever is left as None is worked out from the file.

    ``header_line`` counts the file's lines (or the sheet's rows) from 1; 0 means no header.
    ``missing`` holds extra codes for a missing value, such as ``("-999",)``.
    ``types`` pairs a column's name with "number", "date" or "text".
    """

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header_line: int | None = None
    missing: tuple[str, ...] = ()
    types: tuple[tuple[str, ColumnType], ...] = ()
    day_first: bool | None = None

    def __post_init__(self) -> None:
        # Lists and dictionaries are accepted, and stored in a form that can be hashed.
        codes = [self.missing] if isinstance(self.missing, str | int | float) else self.missing
        pairs = self.types.items() if isinstance(self.types, Mapping) else self.types
        object.__setattr__(self, "missing", tuple(str(code).strip() for code in codes))
        object.__setattr__(self, "types", tuple((name, kind) for name, kind in pairs))
        if self.decimal not in (None, ".", ","):
            raise InputError(f"“{self.decimal}” is not a decimal mark. Choose “.” or “,”.")
        mark = self.separator
        if mark is not None and (len(mark) != 1 or not mark.isascii() or mark in '"\r\n\0'):
            raise InputError(f"“{mark}” cannot be the separator. Give one character, such as “;”.")
        if self.header_line is not None and self.header_line < 0:
            raise InputError("The header line counts from 1. Give 0 if there is no header.")
        if unknown := [kind for _, kind in self.types if kind not in get_args(ColumnType)]:
            raise InputError(
                f"{listed(unknown)} is not a column type. Choose “number”, “date” or “text”."
            )
        try:
            "".encode(codecs.lookup(self.encoding or "utf-8").name)
        except (LookupError, ValueError) as error:
            raise InputError(
                f"“{self.encoding}” is not a known encoding. Give a name such as “cp1250”."
            ) from error


class AmbiguityError(InputError):
    """The file can be read in two ways. Read it again with ``option`` set to a choice's value.

    ``choices`` holds (label, value) pairs, as in ``("1,250 is 1.25", ",")``.
    """

    def __init__(self, message: str, option: str, choices: tuple[tuple[str, Any], ...]) -> None:
        super().__init__(message)
        self.option = option
        self.choices = choices
        # A note shows in a traceback but not in the message, which the app shows too.
        self.add_note(f"Pass {' or '.join(f'{option}={value!r}' for _, value in choices)}.")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.option, self.choices)
