import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from regviz.data.reading import limits, read_table
from regviz.errors import InputError

FRAME = pd.DataFrame({"x": [1.5, 2, 3], "k": list("abc"), "d": pd.date_range("2024", periods=3)})
PIECES = [
    *("1", "2.5", "1,250", "007", "-", "(3)", "1e999", "5%", "$", "2020", "x", "é", "NA", "Total"),
    *(
        "03/04/2024",
        "2024-13-45",
        "9:30",
        "Jan",
        "#",
        '"',
        "\0",
        "sep=",
        "１",
        "kr.",
        "\x0c",
        "\x85",
    ),
    *[",", ";", "\t", " ", "  ", "\n", "\n", "\r"] * 3,
]


def workbook(far_cell=None):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in [list(FRAME), *FRAME.to_numpy().tolist()]:
        book.active.append(row)
    if far_cell:
        book.active[far_cell] = 1
    book.save(out)
    return out.getvalue()


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def mangled(data, rng):
    data = np.frombuffer(data, np.uint8).copy()
    data[rng.integers(len(data), size=2)] = rng.integers(256, size=2)
    return data.tobytes()


def check_table_or_refusal(data, **options):
    try:
        frame = read_table(data, **options).frame
    except InputError:
        return
    assert isinstance(frame.index, pd.RangeIndex)
    assert len(frame) and frame.columns.is_unique
    assert all(isinstance(name, str) and name for name in frame)


BAD = {
    "empty": lambda: b"",
    "is empty": lambda: b"\xef\xbb\xbf \r\n\n",
    "header but no rows": lambda: b"x,y\n",
    "an image": lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
    "workbook is broken": lambda: workbook()[:900],
    "no column of numbers": lambda: b"name,town\nAda,London\nAlan,Wilmslow",
    "not an xlsx": lambda: zipped({"a.csv": "x\n1"}),
    "Parquet file is broken": lambda: FRAME.to_parquet()[:200],
    "binary data": lambda: bytes(range(32)) * 9,
    "line 3 is never closed": lambda: b'x,k\n1,a\n2,"b\n3,c\n4,d\n',
    "on line 3 is never": lambda: b'k,x\na,1\n"b,2\nc,3\nd,4\n',
    "limit is 5,000,000": lambda: b"x\n" + b"1\n" * 5_000_001,
    "limit is 5,000. Keep fewer columns": lambda: (b"1," * 5000 + b"1\n") * 2,
    "sheet spans": lambda: workbook("ZZ1000000"),
}


@pytest.mark.parametrize("cause", BAD)
def test_the_message_names_the_cause(cause):
    with pytest.raises(InputError, match=cause):
        read_table(BAD[cause]())


def test_sizes_count_once_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 100_000)
    for data in (
        zipped({"xl/workbook.xml": " " * 200_000}),
        pd.DataFrame({"x": np.zeros(20_000)}).to_parquet(),
        pd.DataFrame({"x": 1, "k": ["long" * 500] * 100}).to_parquet(),
    ):
        assert len(data) < 100_000
        with pytest.raises(InputError, match="Unpacked"):
            read_table(data)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(limits.MAX_BYTES + 1)
    with pytest.raises(InputError, match="250 MB"):
        read_table(tmp_path / "huge.csv")


@pytest.mark.parametrize("seed", range(4))
def test_any_text_gives_a_table_or_an_input_error(seed):
    rng = np.random.default_rng(seed)
    choices = [{}, {}, {}, {"header_line": 0}, {"header_line": 2}, {"separator": " "}]
    choices += [{"decimal": ","}, {"missing": ("1",)}]
    choices += [{"types": {"x": kind}} for kind in ("number", "date", "text")]
    for _ in range(100):
        options = choices[rng.integers(len(choices))]
        soup = "".join(PIECES[i] for i in rng.integers(len(PIECES), size=rng.integers(30)))
        cells = rng.choice(PIECES[:24], size=3)[rng.integers(3, size=(rng.integers(6), 2))]
        for text in (soup, "x;y\n" + "\n".join(map(";".join, cells))):
            check_table_or_refusal(text.encode(), **options)
        check_table_or_refusal(rng.bytes(rng.integers(40)), **options)


@pytest.mark.parametrize("seed", range(2))
def test_any_damaged_file_gives_a_table_or_an_input_error(seed):
    rng = np.random.default_rng(seed)
    book, parquet, sheet = workbook(), FRAME.to_parquet(), "xl/worksheets/sheet1.xml"
    with zipfile.ZipFile(io.BytesIO(book)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for _ in range(60):
        check_table_or_refusal(mangled(book, rng))
        check_table_or_refusal(mangled(parquet, rng))
        check_table_or_refusal(zipped(parts | {sheet: mangled(parts[sheet], rng)}))
