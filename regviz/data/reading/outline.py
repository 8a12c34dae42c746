"""What can be told about a file even if it cannot be read: enough to choose its options."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from regviz.data.reading.decoding import as_utf8
from regviz.data.reading.options import ReadOptions
from regviz.data.reading.read import format_of, read_cells
from regviz.data.reading.table import Table
from regviz.data.reading.workbook import sheet_names
from regviz.errors import InputError

HEAD_BYTES = 100_000


@dataclass(frozen=True)
class Outline:
    """Fields are empty where reading failed before they were known."""

    format: str | None = None
    sheets: tuple[str, ...] = ()
    encoding: str | None = None
    columns: tuple[str, ...] = ()

    @classmethod
    def of_table(cls, table: Table) -> Outline:
        return cls(table.format, table.sheets, table.encoding, tuple(table.frame.columns))

    @classmethod
    def of_file(cls, content: bytes, options: ReadOptions) -> Outline:
        """Read as far as the file allows. Without a ``format``, no option can help."""
        found = cls()
        if not content or content.isspace():
            return found
        with suppress(InputError):
            kind = format_of(content)
            found = cls(kind, sheet_names(content) if kind == "xlsx" else ())
            if kind == "text":
                found = replace(found, encoding=as_utf8(content, options.encoding)[1])
            found = replace(found, columns=tuple(read_cells(content, options)[0].names))
        return found


def first_lines(content: bytes, encoding: str, count: int) -> list[str]:
    """The top of a text file, split as ``header_line`` counts it."""
    text = content[:HEAD_BYTES].decode(encoding, errors="replace").removeprefix("\ufeff")
    return re.split(r"\r\n|\r|\n", text.rstrip("\r\n"), maxsplit=count)[:count]
