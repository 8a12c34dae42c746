"""The columns of a Parquet file."""

import pyarrow as pa
import pyarrow.compute as pc

from regviz.data.reading.grid import Cells, Grid
from regviz.data.reading.limits import check_shape, check_size
from regviz.errors import InputError, listed

_UNPACKED = "Unpacked, the Parquet file"
_BYTES_PER_VALUE = {"BOOLEAN": 1, "INT32": 4, "FLOAT": 4, "BYTE_ARRAY": 4}


def read_parquet(data: bytes) -> Grid:
    """Every column that holds one number, date or piece of text to a row."""
    import pyarrow.parquet as pq

    try:
        metadata = pq.read_metadata(pa.BufferReader(data))
        check_shape(metadata.num_rows, metadata.num_columns)
        schema = [metadata.schema.column(j) for j in range(metadata.num_columns)]
        widths = sum(c.length or _BYTES_PER_VALUE.get(c.physical_type, 8) for c in schema)
        stored = sum(metadata.row_group(i).total_byte_size for i in range(metadata.num_row_groups))
        check_size(max(stored, metadata.num_rows * widths), _UNPACKED)
        # Repeated text is stored once, so it is measured before it is spelled out.
        text = [c.path for c in schema if c.physical_type == "BYTE_ARRAY"]
        file = pq.ParquetFile(pa.BufferReader(data), read_dictionary=text)
        unread = [field.name for field in file.schema_arrow if not _is_readable(field.type)]
        table = file.read([name for name in file.schema_arrow.names if name not in unread])
        check_size(sum(map(_full_size, table.columns)), _UNPACKED)
        table.validate(full=True)
        names = ["" if name == "__index_level_0__" else name for name in table.column_names]
        grid = Grid(names, [_as_cells(column) for column in table.columns])
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError) as error:
        raise InputError(
            "The Parquet file is broken and cannot be opened. Save it again."
        ) from error
    if unread:
        grid.notes.append(f"Left {listed(unread)} unread: they hold lists, records or raw bytes.")
    return grid


def _is_readable(kind: pa.DataType) -> bool:
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    unreadable = pa.types.is_nested(kind) or isinstance(kind, pa.BaseExtensionType)
    return not unreadable and "binary" not in str(kind)


def _full_size(column: Cells) -> int:
    if not pa.types.is_dictionary(column.type) or "string" not in str(column.type):
        return int(column.nbytes)
    lengths = (pc.binary_length(chunk.dictionary).take(chunk.indices) for chunk in column.chunks)
    return sum(pc.sum(part, min_count=0).as_py() for part in lengths)


def _as_cells(column: Cells) -> Cells:
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    kind = column.type
    if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
        return column.cast(pa.timestamp("us"), safe=False)
    if pa.types.is_duration(kind) or pa.types.is_signed_integer(kind):
        return column if pa.types.is_duration(kind) else column.cast(pa.int64())
    if pa.types.is_decimal(kind):
        return column.cast(pa.string()).cast(pa.float64())  # by way of text, to round just once
    if pa.types.is_floating(kind) or pa.types.is_integer(kind):
        return column.cast(pa.float64(), safe=False)
    return column.cast(pa.string())
