"""From a text file's bytes to UTF-8."""

import codecs

import charset_normalizer

from regviz.errors import InputError

ENCODINGS = ("utf_8", "utf_16", "cp1252")


def as_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text as UTF-8 without a byte-order mark, and the name of the encoding it was in."""
    # With next to no sample, the first encoding that fits every byte wins. A larger one would
    # have tables judged by how much they look like prose.
    match = charset_normalizer.from_bytes(
        data,
        steps=1,
        chunk_size=1,
        cp_isolation=[codecs.lookup(encoding).name] if encoding else list(ENCODINGS),
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise InputError(
            f"The file is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}. "
            "Choose its encoding, or save the table as CSV or xlsx."
        )
    utf8 = data if match.encoding == "utf_8" else str(match).encode(errors="replace")
    return utf8.removeprefix(codecs.BOM_UTF8), codecs.lookup(match.encoding).name
