import io

import pandas as pd
import pytest

from regviz import InputError, read_table
from regviz.data.reading import AmbiguityError, ReadOptions
from regviz.data.reading.outline import Outline, first_lines


def outline_of_refused(content, **options):
    with pytest.raises(InputError):
        read_table(content, **options)
    return Outline.of_file(content, ReadOptions(**options))


def test_a_refused_text_file_still_names_its_columns():
    found = outline_of_refused(b"zip,town\n02134,Allston\n02135,Brighton\n")
    assert found == Outline("text", (), "utf-8", ("zip", "town"))


def test_a_refused_workbook_still_names_its_sheets():
    file = io.BytesIO()
    with pd.ExcelWriter(file) as book:
        pd.DataFrame().to_excel(book, sheet_name="blank")
        pd.DataFrame({"x": [1]}).to_excel(book, sheet_name="full")
    assert outline_of_refused(file.getvalue(), sheet="blank") == Outline("xlsx", ("blank", "full"))


@pytest.mark.parametrize("content", [b"", b" \n", b"\x89PNG\r\n", b"PK\x03\x04 cut short"])
def test_no_option_helps_what_is_no_table(content):
    assert outline_of_refused(content).format is None


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("top", [["Größe", ""], ["", "", "# note"], ["sep=;"]])
def test_lines_are_numbered_as_the_header_line_is(end, encoding, top):
    content = end.join([*top, "x;y", "1;2", "3;4", ""]).encode(encoding)
    table = read_table(content)
    lines = first_lines(content, table.encoding, len(top) + 2)
    assert lines == [*top, "x;y", "1;2"]
    assert lines[table.header_line - 1] == "x;y"


def test_only_a_traceback_names_the_keyword():
    with pytest.raises(AmbiguityError) as raised:
        read_table(b"x;y\n1,250;2,500\n")
    assert "decimal=" not in str(raised.value)
    assert raised.value.__notes__ == ["Pass decimal='.' or decimal=','."]
