"""Credit and Auto, saved as people save them, must give the table that pandas gets when clean."""

import io
from pathlib import Path

import pandas as pd
import pytest

import regviz.data
from regviz.data.reading import read_table


@pytest.fixture(scope="module", params=["credit", "auto"])
def clean(request):
    path = Path(regviz.data.__file__).parent / "shipped_files" / f"{request.param}.csv"
    return pd.read_csv(path)


def text(frame, **how):
    return frame.to_csv(**{"index": False, "lineterminator": "\n"} | how)


def spelled(frame, spell, **how):
    numeric = frame.select_dtypes("number")
    return text(frame.assign(**{name: numeric[name].map(spell) for name in numeric}), **how)


def european(value, thousands):
    return f"{value:,}".translate({ord(","): thousands, ord("."): ","})


def workbook(frame, **how):
    out = io.BytesIO()
    with pd.ExcelWriter(out, engine="openpyxl") as writer:
        pd.DataFrame({"About": ["Collected in", 2024]}).to_excel(writer, sheet_name="Notes")
        frame.to_excel(writer, sheet_name="Data", index=False, **how)
    return out.getvalue()


def with_totals(frame):
    totals = frame.select_dtypes("number").sum().to_dict()
    totals[frame.select_dtypes("str").columns[0]] = "Total"
    return text(frame) + text(pd.DataFrame([totals], columns=frame.columns), header=False)


def under_header(frame, cell):
    return text(frame).replace("\n", "\n" + ",".join([cell] * frame.shape[1]) + "\n", 1)


WAYS = {
    "clean": text,
    "semicolons": lambda f: text(f, sep=";"),
    "tabs": lambda f: text(f, sep="\t"),
    "bars": lambda f: text(f, sep="|"),
    "spaces": lambda f: text(f, sep=" "),
    "aligned": lambda f: f.to_string(index=False),
    "aligned, with a title": lambda f: f"Table 1: the data\n\n{f.to_string(index=False)}\n\nBy me",
    "decimal commas": lambda f: text(f, sep=";", decimal=","),
    "quoted decimal commas": lambda f: text(f, decimal=","),
    "decimal commas and tabs": lambda f: text(f, sep="\t", decimal=","),
    "decimal commas and spaces": lambda f: text(f, sep=" ", decimal=","),
    "thousands commas": lambda f: spelled(f, "{:,}".format),
    "thousands commas and tabs": lambda f: spelled(f, "{:,}".format, sep="\t"),
    "thousands points": lambda f: spelled(f, lambda v: european(v, "."), sep=";"),
    "thousands spaces": lambda f: spelled(f, lambda v: european(v, "\u202f"), sep=";"),
    "apostrophes": lambda f: spelled(f, lambda v: f"{v:,}".replace(",", "'"), sep=";"),
    "dollars": lambda f: spelled(f, " ${:,} ".format),
    "euros": lambda f: spelled(f, lambda v: european(v, ".") + " €", sep=";").encode("cp1252"),
    "percent": lambda f: spelled(f, "{}%".format),
    "exponents": lambda f: spelled(f, "{:.8E}".format),
    "BOM": lambda f: text(f).encode("utf-8-sig"),
    "UTF-16": lambda f: text(f, sep="\t", lineterminator="\r\n").encode("utf-16"),
    "CR": lambda f: text(f, lineterminator="\r"),
    "CR CR LF": lambda f: text(f, lineterminator="\r\r\n"),
    "all quoted": lambda f: text(f, quoting=1),
    "space after commas": lambda f: text(f, quoting=1).replace(",", ", "),
    "sep line": lambda f: "sep=;\n" + text(f, sep=";"),
    "titles": lambda f: 'Our data, 2024\n# a 5" comment\n\nRows,400\n\n' + text(f),
    "commented header": lambda f: "# made by a script\n# " + text(f),
    "footnotes": lambda f: text(f) + "\nSource: a book, 2013\n* provisional\n",
    "totals": with_totals,
    "units": lambda f: under_header(f, "(kg)"),
    "trailing separators": lambda f: text(f, lineterminator=",\n"),
    "padded names": lambda f: text(f.rename(columns=" {}  ".format)),
    "xlsx": workbook,
    "xlsx, offset": lambda f: workbook(f, startrow=3, startcol=2),
    "parquet": lambda f: f.to_parquet(),
}


def read(saved):
    return read_table(saved.encode() if isinstance(saved, str) else saved).frame


def assert_same(found, expected):
    pd.testing.assert_frame_equal(found, expected, check_exact=True, check_dtype=False)


@pytest.mark.parametrize("way", WAYS)
def test_same_table(clean, way):
    assert_same(read(WAYS[way](clean)), clean)


def test_no_header(clean):
    assert_same(read(text(clean, header=False)).set_axis(clean.columns, axis=1), clean)


@pytest.mark.parametrize("how", [{}, {"index_label": False}, {"index_label": False, "sep": " "}])
def test_row_names(clean, how):
    frame = read(text(clean, index=True, **how))
    assert frame.pop("row names").tolist() == list(clean.index)
    assert_same(frame, clean)


@pytest.mark.parametrize("spelling", ["({:,})", "−{}", "-${:,}", "$({:,})", "{}-"])
def test_negatives(clean, spelling):
    numeric = clean.select_dtypes("number")
    assert_same(read(spelled(numeric, spelling.format)), -numeric)


@pytest.mark.parametrize("code", ["", "NA", "?", ".", "***", "#N/A", "n/a", "NULL"])
def test_missing_values_and_a_mostly_empty_column(clean, code):
    holed = clean.copy()
    holed[holed.columns[1]] = holed.iloc[:, 1].where(holed.index > 380)
    holed[holed.columns[-1]] = holed.iloc[:, -1].where(holed.index % 7 > 0)
    saved = text(holed, na_rep=code)
    assert_same(read(saved), holed)
    assert_same(read(saved.replace(",\n", "\n")), holed)
