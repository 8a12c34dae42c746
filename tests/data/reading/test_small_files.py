import io
import pickle
from math import inf, nan

import numpy as np
import pandas as pd
import pytest

from regviz.data.reading import AmbiguityError, ReadOptions, read_table

XY = {"x": [1, 2, 3], "y": [3, 5, 7]}
CASES = {
    "x;y\n0,125;1,250\n0,250;1,500\n0,500;2,000\n1;3": {
        "x": [0.125, 0.25, 0.5, 1],
        "y": [1.25, 1.5, 2, 3],
    },
    'Ad share,Net sales\n10%," 1,200 "\n20%," 2,200 "\n30%," 3,200 "': {
        "Ad share": [10, 20, 30],
        "Net sales": [1200, 2200, 3200],
    },
    "x,y\n1.250,2.500": {"x": [1.25], "y": [2.5]},
    "x\ty\n1\t$1,250\n2\t$2,500": {"x": [1, 2], "y": [1250, 2500]},
    "x,y\n1,3\n\n2,5\n# paused\n3,7\n,\n": XY,
    "x,y\n1,3\n2,5\n3,7\nTotal,15": XY,
    "x,y\nm,kg\n1,3\n2,5\n3,7": XY,
    "Title\nx,y\n1,3\n2,5\n3,7\nSource: me": XY,
    "A,\nx,y\n1,3\n2,5\n3,7": XY,
    "x, y\n1, 3\n2, 5\n3, 7": XY,
    "x ,y\n1 ,3\n2 ,5\n3 ,7": XY,
    "x ; y\n1 ; 3\n2 ; 5\n3 ; 7": XY,
    "x,\ty\n1,\t3\n2,\t5\n3,\t7": XY,
    "x y\n1 3\n2 5\n3 7": XY,
    "# x y\n1 3\n2 5\n3 7": XY,
    "My results\nx  y\n1  3\n2  5\n3  7": XY,
    "| x | y |\n|---|---|\n| 1 | 3 |\n| 2 | 5 |\n| 3 | 7 |": XY,
    "x,y\n1,3,\n2,5,\n3,7,": XY,
    "x,y,\n1,3\n2,5\n3,7": XY,
    "x,y\n1,3\n9,9,9\n2,5\n3,7": XY,
    "Source,ONS\nk,y\na,1\nb,2": {"k": ["a", "b"], "y": [1, 2]},
    "k,10,20,30\na,0.5,1.5,2.5": {"k": ["a"], "10": [0.5], "20": [1.5], "30": [2.5]},
    "k,y\na b c d e,1\nf g h i j,": {"k": ["a b c d e", "f g h i j"], "y": [1, nan]},
    "1,2": {"column 1": [1], "column 2": [2]},
    "0,5;1,5\n2,5;3,5": {"column 1": [0.5, 2.5], "column 2": [1.5, 3.5]},
    "x\n1\n2": {"x": [1, 2]},
    "1.250\n2.500": {"column 1": [1.25, 2.5]},
    "Body mass\n1,5\n2,25\n3": {"Body mass": [1.5, 2.25, 3]},
    "x,x,x (2)\n1,2,3": {"x": [1], "x (3)": [2], "x (2)": [3]},
    "#,y\n1,3\n2,5": {"#": [1, 2], "y": [3, 5]},
    "# of rooms,y\n1,3\n2,5": {"# of rooms": [1, 2], "y": [3, 5]},
    "k,y\n#1,3\n#2,5\n#3,7": {"k": ["#1", "#2", "#3"], "y": [3, 5, 7]},
    "k,y,z\n#1,3,1\nb,5,1\nc,7,1": {"k": ["#1", "b", "c"], "y": [3, 5, 7], "z": [1, 1, 1]},
    "2019,2020,2021\n5,6,7\n8,9,1": {"2019": [5, 8], "2020": [6, 9], "2021": [7, 1]},
    "land,2015\nA,1.5\nB,2.5": {"land": ["A", "B"], "2015": [1.5, 2.5]},
    "2001,5\n2002,6": {"column 1": [2001, 2002], "column 2": [5, 6]},
    "0,1\n0.5,1.5": {"0": [0.5], "1": [1.5]},
    "zip,y\n02134,1\n90210,2": {"zip": ["02134", "90210"], "y": [1, 2]},
    "id,y\n9007199254740993,1": {"id": [9007199254740993], "y": [1]},
    "t,y\n09:30,1\n1:15 PM,2": {"t": [9.5, 13.25], "y": [1, 2]},
    "x,y\n1,inf\n2,-Inf\n3,1e-300": {"x": [1, 2, 3], "y": [inf, -inf, 1e-300]},
    "k,y\na,absent\nb,2\nc,3\nd,?": {"k": list("abcd"), "y": [nan, 2, 3, nan]},
    "k,y\na,1\nb,2\nc,absent": {"k": list("abc"), "y": [1, 2, nan]},
    "k,y\na,1\nb,2\nc,": {"k": list("abc"), "y": [1, 2, nan]},
    "k,y\n1,1\n2,2\n3+,3\n3+,4": {"k": ["1", "2", "3+", "3+"], "y": [1, 2, 3, 4]},
    "k,y\nMale,1\n male ,2\nMale,3\nNone,4": {"k": ["Male"] * 3 + ["None"], "y": [1, 2, 3, 4]},
    "k,y\nNA,1\nEU,2\nAS,3": {"k": ["NA", "EU", "AS"], "y": [1, 2, 3]},
    'k,y\n=1+1,1\n$a$,2\n5" disk,3': {"k": ["=1+1", "$a$", '5" disk'], "y": [1, 2, 3]},
    '"Net\nsales",k\n1,"a\nb"\n2,c': {"Net sales": [1, 2], "k": ["a\nb", "c"]},
    "k;y\na, b;1\nc, d;2": {"k": ["a, b", "c, d"], "y": [1, 2]},
    "city       a   b\nNew York   1   2\nRome           4\nOslo       5   6": {
        "city": ["New York", "Rome", "Oslo"],
        "a": [1, nan, 5],
        "b": [2, 4, 6],
    },
    "Net sales   Ad share\n       10          1\n       20          2": {
        "Net sales": [10, 20],
        "Ad share": [1, 2],
    },
}


@pytest.mark.parametrize("text", CASES)
def test_reads_without_options(text):
    found = read_table(text.encode()).frame
    pd.testing.assert_frame_equal(found, pd.DataFrame(CASES[text]), check_exact=True)


@pytest.mark.parametrize(
    "spelling",
    [
        *("%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%d-%b-%y", "%d %B %Y"),
        *("%b %d, %Y", "%A, %B %d, %Y", "%Y-%m-%dT%H:%M:%SZ", "%m/%d/%Y %I:%M %p", "%d%b%Y"),
        *("%Y-%m", "%B %Y", "%m/%Y", "%b-%y", "%Y-%m-%d %H:%M:%S+05:30"),
    ],
)
def test_dates(spelling):
    written = pd.date_range("1999-01-03 15:04", periods=30, freq="37D").strftime(spelling)
    saved = pd.DataFrame({"when": written, "y": range(30)}).to_csv(index=False)
    zoned = spelling.replace("+05:30", "%z")
    expected = pd.to_datetime(written, format=zoned, utc=True).tz_localize(None)
    assert read_table(saved.encode()).frame["when"].tolist() == expected.tolist()


@pytest.mark.parametrize(
    ("text", "option", "readings"),
    [
        ("v;y\n1,250;1\n2,500;2", "decimal", [1250, 1.25]),
        ("v;y\n1.250;1\n2.500;2", "decimal", [1.25, 1250]),
        ("v,y\n03/04/2024,1", "day_first", list(pd.to_datetime(["2024-04-03", "2024-03-04"]))),
    ],
)
def test_an_ambiguous_file_offers_its_readings(text, option, readings):
    with pytest.raises(AmbiguityError, match=r"“v”, “[\d,./]+” in row 1 \(line 2\)") as caught:
        read_table(text.encode())
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.option == option
    tables = [read_table(text.encode(), **{option: value}) for _, value in error.choices]
    assert [table.frame["v"][0] for table in tables] == readings


def test_evidence_counts_from_any_column_and_the_last_row():
    rows = "1,250;03/04/2024;1;01/01/2024\n" * 2000
    table = read_table(f"a;b;c;d\n{rows}1,250;03/04/2024;0,5;01/13/2024".encode())
    assert table.frame.loc[0, ["a", "b"]].tolist() == [1.25, pd.Timestamp("2024-03-04")]
    assert (table.decimal, table.day_first) == (",", False)


def test_thousands_points_that_start_far_down_are_not_taken_for_decimals():
    with pytest.raises(AmbiguityError):
        read_table(b"a;b\n" + b"999;1\n" * 1000 + b"1.000;1")


def test_a_stray_word_is_reported_with_its_row_and_line():
    text = 'Title\n\nx,k\n1,"two\nlines"\n\n2\n' + "3,c\n" * 500 + "oops,d\n4,e\n\nSource: me"
    table = read_table(text.encode())
    notes = " ".join(table.notes)
    assert "“oops” in row 503 (line 508)" in notes
    assert text.splitlines()[507] == "oops,d"
    assert np.flatnonzero(table.frame["x"].isna()).tolist() == [502]
    assert all(skipped in notes for skipped in ("“Title”", "“Source: me”", "line 6"))


def test_floats_are_exact():
    rng = np.random.default_rng(0)
    values = rng.normal(size=500) * 10.0 ** rng.integers(-150, 150, size=500)
    for mark, first in ((".", "1"), (",", "1"), (",", "?")):
        text = f"x;y\n{first};1\n" + "".join(f"{v!r};1\n" for v in values.tolist())
        assert (read_table(text.replace(".", mark).encode()).frame["x"][1:] == values).all()


def test_overrides():
    data = "a:b:c\nżółć:x:y\n007:-999,0:1\n008:2,5:2".encode("cp1250")
    options = ReadOptions(encoding="cp1250", separator=":", header_line=2, missing=("-999",))
    table = read_table(data, options, types={"żółć": "number", "y": "text"})
    expected = pd.DataFrame({"żółć": [7, 8], "x": [nan, 2.5], "y": ["1", "2"]})
    pd.testing.assert_frame_equal(table.frame, expected)
    assert (table.encoding, table.separator, table.header_line) == ("cp1250", ":", 2)
    assert len(read_table(b"2019,2020,2021\n1,2,3", header_line=0).frame) == 2
    assert hash(ReadOptions(types={"a": "text"})) == hash(ReadOptions(types=(("a", "text"),)))


def test_an_upload_can_be_read_twice_and_edited():
    upload = io.BytesIO(b"x,y\n1.5,3\n2,5\n3,7")
    first = read_table(upload).frame
    first.loc[0, ["x", "y"]] = 0
    assert read_table(upload).frame["x"].tolist() == [1.5, 2, 3]


def test_sheets_and_typed_cells():
    out = io.BytesIO()
    dates = pd.to_datetime(["2024-03-04", "2024-03-05", "2024-03-06"])
    with pd.ExcelWriter(out, engine="openpyxl") as writer:
        pd.DataFrame({"d": dates, "v": [1.234, "?", 5.678]}).to_excel(writer, index=False)
        pd.DataFrame({"v": ["1.250", "2.500"]}).to_excel(writer, sheet_name="B", index=False)
    table = read_table(out)
    assert (table.format, table.sheet, table.sheets) == ("xlsx", "Sheet1", ("Sheet1", "B"))
    assert table.frame["d"].tolist() == dates.tolist()
    assert table.frame["v"].dropna().tolist() == [1.234, 5.678]
    with pytest.raises(AmbiguityError):
        read_table(out, sheet="B")


def test_parquet_types():
    frame = pd.DataFrame(
        {
            "n": pd.array([1, None], "Int64"),
            "d": pd.to_datetime(["2024-01-01 12:00+02:00", None]),
            "k": pd.Categorical(["a", "b"]),
            "lists": [[1], [2]],
        }
    )
    table = read_table(frame.to_parquet())
    assert table.frame.iloc[0].tolist() == [1, pd.Timestamp("2024-01-01 10:00"), "a"]
    assert "“lists”" in table.notes[0]


@pytest.mark.parametrize(("last", "word"), [("All,15,1.5", "totals"), ("Average,3,0.3", "means")])
def test_a_doubtful_summary_row_is_kept_and_pointed_out(last, word):
    text = "k,x,y\n" + "".join(f"k{i},{i},0.{i}\n" for i in range(1, 6))
    assert read_table(text.encode()).notes == ()
    (note,) = read_table((text + last).encode()).notes
    assert f"row 6 (line 7), holds the {word}" in note
