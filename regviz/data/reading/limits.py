"""How large a file may be."""

from regviz.errors import InputError

MAX_BYTES = 250 * 2**20
MAX_ROWS = 5_000_000
MAX_COLUMNS = 5_000
# Empty cells take no room in a file, but they do in memory.
MAX_CELLS = 125_000_000


def check_size(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{what} is larger than the limit of {MAX_BYTES // 2**20} MB. "
            "Keep fewer rows or columns."
        )


def check_shape(rows: int, columns: int) -> None:
    for count, limit, noun in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(
                f"The table has {count:,} {noun}; the limit is {limit:,}. Keep fewer {noun}."
            )
