"""A table, with the account of how it was read."""

from dataclasses import dataclass, field
from typing import Literal

import pandas as pd


@dataclass(frozen=True, eq=False)
class Table:
    """``frame`` has unique text names and a RangeIndex: row number = position + 1.

    ``notes`` says what was skipped, converted or left unread. The other fields mirror
    ``ReadOptions`` and are None where they do not apply; ``header_line`` is 0 for no header.
    """

    frame: pd.DataFrame = field(repr=False)
    notes: tuple[str, ...] = ()
    format: Literal["text", "xlsx", "parquet"] = "text"
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header_line: int | None = None
    day_first: bool | None = None

    def __str__(self) -> str:
        return "\n".join([str(self.frame), *self.notes])
