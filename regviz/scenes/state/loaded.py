"""A user's file, read and ready to model."""

import os
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from regviz.data.dataset import Dataset
from regviz.data.reading import ReadOptions, Table, read_table


@dataclass(frozen=True, eq=False)
class LoadedFile:
    """The bytes stay, so that the file can be read again with other options."""

    content: bytes = field(repr=False)
    options: ReadOptions
    table: Table
    data: Dataset


def load_file(name: str, content: bytes, options: ReadOptions, private: bool = True) -> LoadedFile:
    """Raises an InputError for a file that is not a table, or has nothing to model."""
    table = read_table(content, options)
    data = Dataset(name, table.frame, private=private)
    _ = data.default_spec
    return LoadedFile(content, options, table, data)


@cache
def served_file() -> LoadedFile | None:
    """The FILE of ``regviz FILE``, which everyone who can reach the server may see."""
    path = Path(os.environ.get("REGVIZ_FILE", ""))
    if not path.name:
        return None
    return load_file(path.name, path.read_bytes(), ReadOptions(), private=False)
