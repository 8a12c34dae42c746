"""How a file was read, in words."""

import codecs

from regviz.data.reading import WHITESPACE, Table
from regviz.errors import counted

SEPARATORS = {
    ",": "Commas",
    ";": "Semicolons",
    "\t": "Tabs",
    WHITESPACE: "Spaces",
    "|": "Bars",
    ":": "Colons",
}
DECIMALS = {".": "Point: 1,234.5", ",": "Comma: 1.234,5"}
DATE_ORDERS = {True: "Day first", False: "Month first"}
ENCODINGS = {
    codecs.lookup(name).name: label
    for name, label in {
        "utf-8": "UTF-8",
        "utf-16": "UTF-16",
        "utf-16-le": "UTF-16 LE",
        "utf-16-be": "UTF-16 BE",
        "cp1252": "Windows-1252",
        "cp1250": "Central European (1250)",
        "iso8859-2": "Central European (ISO)",
        "cp1251": "Cyrillic (1251)",
        "koi8-r": "Cyrillic (KOI8-R)",
        "cp1253": "Greek (1253)",
        "cp1254": "Turkish (1254)",
        "cp1255": "Hebrew (1255)",
        "cp1256": "Arabic (1256)",
        "cp1257": "Baltic (1257)",
        "cp1258": "Vietnamese (1258)",
        "cp874": "Thai (874)",
        "cp932": "Japanese (Shift JIS)",
        "gb18030": "Chinese (GB)",
        "big5": "Chinese (Big5)",
        "cp949": "Korean (949)",
        "mac-roman": "Mac Roman",
        "cp850": "DOS (850)",
    }.items()
}


def account(table: Table) -> str:
    """The table's size, and each choice that reading it took."""
    rows, columns = table.frame.shape
    if table.format == "text":
        separator = SEPARATORS.get(table.separator or "", "").lower() or f"“{table.separator}”"
        parts = [f"{ENCODINGS.get(table.encoding or '', table.encoding)} text"]
        parts += [f"separated by {separator}"] if columns > 1 else []
    else:
        parts = [f"the sheet “{table.sheet}”" if table.format == "xlsx" else "Parquet"]
    if table.header_line is not None:
        parts.append(f"header on line {table.header_line}" if table.header_line else "no header")
    if table.decimal:
        parts.append("decimal points" if table.decimal == "." else "decimal commas")
    if table.day_first is not None:
        parts.append(DATE_ORDERS[table.day_first].lower())
    return f"{counted(rows, 'row')} × {counted(columns, 'column')}. Read as {', '.join(parts)}."
