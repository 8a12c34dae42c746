"""Columns of text: one spelling for each category."""

import unicodedata

import pyarrow as pa
import pyarrow.compute as pc

from regviz.data.reading.grid import Cells
from regviz.data.reading.spellings import quoted

# With more, the values are names or codes, in which case may matter.
_MOST_CATEGORIES = 10_000


def merge_spellings(cells: Cells) -> tuple[Cells, list[str]]:
    """Give labels that differ only in case or spacing their commonest spelling, and say how."""
    counts = pc.value_counts(cells.drop_null())
    if len(counts) > _MOST_CATEGORIES:
        return cells, []
    order = pc.array_sort_indices(counts.field("counts"), order="descending")
    spellings = counts.field("values").take(order)
    commonest: dict[str, str] = {}
    labels = spellings.to_pylist()
    merged = [commonest.setdefault(label_key(label), label) for label in labels]
    changes = [f"{quoted(a)} as {quoted(b)}" for a, b in zip(labels, merged, strict=True) if a != b]
    if changes:
        cells = pc.take(pa.array(merged, pa.string()), pc.index_in(cells, spellings))
    return cells, changes


def label_key(label: str) -> str:
    """Equal for labels that differ only in case or spacing."""
    return " ".join(unicodedata.normalize("NFKC", label).casefold().split()).removesuffix(".")
