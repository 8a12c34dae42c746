"""What people do in a spreadsheet around their table."""

import io

import openpyxl
import pytest

from regviz import read_table

FIRST = "run,dose,yield\n" + "".join(f"{i},{i}.5,{2 * i}\n" for i in range(1, 7))


def as_workbook(text, number_format="General"):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for line in text.splitlines():
        book.active.append([float(c) if c[:1].isdigit() else c or None for c in line.split(",")])
    book.active["B2"].number_format = number_format
    book.save(file)
    return file.getvalue()


either_format = pytest.mark.parametrize("saved", [str.encode, as_workbook])


@either_format
@pytest.mark.parametrize("between", ["\n", ",,\nSecond batch,,\n", "Total,24,42\n\n\nMore\n\n"])
@pytest.mark.parametrize("rows", [2, 30])
def test_a_second_table_is_left_out_and_can_be_chosen(saved, between, rows):
    content = saved(FIRST + between + "site,heat,mass\n" + "7,8.5,9\n" * rows)
    line = (FIRST + between).count("\n") + 1
    table = read_table(content)
    assert table.frame.equals(read_table(FIRST.encode()).frame)
    assert f"set the header line to {line}." in table.notes[-1]
    second = read_table(content, header_line=line).frame.to_dict("list")
    assert second == {"site": [7] * rows, "heat": [8.5] * rows, "mass": [9] * rows}


@either_format
@pytest.mark.parametrize("between", ["", "\n"])
def test_a_repeated_header_continues_the_table(saved, between):
    table = read_table(saved(FIRST + between + FIRST))
    assert table.frame["yield"].tolist() == [2, 4, 6, 8, 10, 12] * 2
    assert "with the header again" in table.notes[-1]


@either_format
def test_a_repeated_header_of_years_is_not_taken_for_data(saved):
    table = read_table(saved("land,2020,2021,2022\nA,1.5,2,3\nB,2.5,3,4\nC,1.5,3,4\n" * 2))
    assert table.frame["2022"].tolist() == [3, 4, 4] * 2


def test_an_accountants_dash_is_zero():
    table = read_table("a;b\n $ 1,200.50 ;-   €\n $ -   ;- €\n $ -   ;3 €\n".encode())
    assert table.frame.to_dict("list") == {"a": [1200.5, 0, 0], "b": [0, 0, 3]}


@either_format
def test_eight_digits_are_a_date_only_under_such_a_name(saved):
    frame = read_table(saved("Order date,sales\n20240131,20240131\n20240201,20240201")).frame
    assert frame.astype(str).iloc[1].tolist() == ["2024-02-01", "20240201"]


@pytest.mark.parametrize("rows", ['c,1,2,"two\nlines"\nd,lost,gone,e', "c,1,2,f\n\nd,lost,,e"])
def test_a_row_of_words_is_not_always_a_header(rows):
    sound = "a,1,2,b\n" * 6
    assert len(read_table(f"k,x,y,note\n{sound}{rows}\n{sound}".encode()).frame) == 14


def test_the_first_of_two_tables_with_row_labels_is_the_one_read():
    table = read_table(("town,x,y\n" + "a,1,2\n" * 4 + "\nshop,p,q\n" + "b,3,4\n" * 9).encode())
    assert table.frame.to_dict("list") == {"town": ["a"] * 4, "x": [1] * 4, "y": [2] * 4}


def test_a_stray_word_after_a_blank_line_does_not_end_the_table():
    assert len(read_table(f"{FIRST}\n7,lost,14\n8,8.5,16\n".encode()).frame) == 8


@either_format
@pytest.mark.parametrize(
    ("header", "names"),
    [
        (",Before,,After,\nAge,kg,BP,kg,BP", "Age,Before kg,Before BP,After kg,After BP"),
        ("Age,Before,,After,\n,kg,BP,kg,BP", "Age,Before kg,Before BP,After kg,After BP"),
        ("Age,Size,,Blood,\n,height,mass,iron,salt", "Age,height,mass,iron,salt"),
        (",2023,,2024,\nAge,Q1,Q2,Q1,Q2", "Age,2023 Q1,2023 Q2,2024 Q1,2024 Q2"),
        ("My trial,,,,\nAge,height,mass,iron,iron", "Age,height,mass,iron,iron (2)"),
        ("Q1,Q2,Q3,Q4,Q5\nAge?,Tall?,Mass?,Pay?,Joy?\n" + '{"ImportId":"q"},' * 4 + "z", None),
    ],
)
def test_headers_of_several_rows(saved, header, names):
    frame = read_table(saved(header + "\n31,2.5,3,4,5" * 9)).frame
    assert ",".join(frame.columns) == (names or "Q1,Q2,Q3,Q4,Q5")
    assert frame.shape == (9, 5)


@pytest.mark.parametrize("labels", [("Summe", "Mittelwert"), ("Total", "Average", "Std. dev.")])
def test_statistics_below_a_total_are_skipped(labels):
    text = "k,y\na,1\nb,2\nc,4\n" + "".join(f"{label},7\n" for label in labels)
    assert read_table(text.encode()).frame["y"].tolist() == [1, 2, 4]


def test_subtotals_are_pointed_out_only_if_they_add_up():
    text = "k,y\nN,3\nN,4\nN Total,{}\nS,2\nS,9\nS Total,{}\n"
    assert "rows 3 and 6" in read_table(text.format(7, 11).encode()).notes[0]
    assert not read_table(text.format(8, 12).encode()).notes


def test_one_unit_after_every_number_is_removed():
    table = read_table(b"mass,mixed,age\n70.5 kg,1 kg,20s\n81kg,2 lb,30s\n?,3 kg,40s\n")
    assert table.frame.iloc[1].tolist() == [81, "2 lb", "30s"]
    assert "“mass” as numbers, without the unit “kg”" in table.notes[0]


@pytest.mark.parametrize(
    ("shown", "noted"), [("0%", True), ("0.0%", True), ("0.0", False), ('0"%"', False)]
)
def test_percent_cells_are_read_as_stored_with_a_note(shown, noted):
    table = read_table(as_workbook("x,share\n1,0.45\n2,0.5", shown))
    assert table.frame["share"].tolist() == [0.45, 0.5]
    assert any("45% is 0.45" in note for note in table.notes) == noted
