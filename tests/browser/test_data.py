import csv
import io
import subprocess
import sys

import openpyxl
from playwright.sync_api import expect

TYPED = ["![x](http://127.0.0.1:9/x)", "<a href=x>y</a>", "$a$", ":red[z]", "=1+1"]


def preview(tab):
    cells = "rows => rows.map(row => [...row.cells].slice(1).map(cell => cell.textContent))"
    names, _, *rows = tab.page.locator("[data-tile=preview] tr").evaluate_all(cells)
    return [names, *rows]


def click(tab, text):
    tab.page.get_by_test_id("stMain").get_by_text(text, exact=True).click()
    tab.settle()


def enter(tab, label, text):
    box = tab.page.get_by_label(label, exact=True)
    box.fill(text)
    box.press("Enter")
    tab.settle()


def download(tab, button):
    with tab.page.expect_download() as started:
        tab.page.get_by_role("button", name=button).first.click()
    return started.value


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def test_paste_override_and_go_on(tab):
    tab.open("data")
    box = tab.page.get_by_role("textbox", name="paste cells")
    expect(box).to_be_in_viewport()
    box.fill("x\ty\n1\t3\n2\t5\n3\t7\n4\t-999\n")
    click(tab, "Read it")
    expect(tab.page.get_by_text("4 rows × 2 columns. Read as")).to_contain_text("by tabs")
    click(tab, "Change how it is read")
    enter(tab, "Missing-value codes", "-999")
    assert preview(tab) == [["x", "y"], ["1", "3"], ["2", "5"], ["3", "7"], ["4", ""]]
    enter(tab, "Header line", "2")
    assert preview(tab)[0] == ["1", "3"]
    enter(tab, "Header line", "")
    click(tab, "Fit a line →")
    expect(tab.page.get_by_text("1 row dropped for gaps")).to_be_visible()


def test_bad_files_are_named_and_the_earlier_data_stays(tab):
    sound = workbook(data=[["x", "y"], [1, 2]])
    tab.open("data")
    tab.upload("good.csv", b"x,y\n1,3\n2,5\n")
    for name, content, cause in [
        ("nothing.csv", b"", "empty"),
        ("names.csv", b"x,y\n", "header but no rows"),
        ("photo.csv", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "an image"),
        ("cut.xlsx", sound[: len(sound) // 2], "workbook is broken"),
        ("words.csv", b"name,colour\nAda,red\nBo,blue\n", "no column of numbers"),
    ]:
        tab.upload(name, content)
        expect(tab.page.get_by_role("alert").filter(has_text=name)).to_contain_text(cause)
        assert preview(tab) == [["x", "y"], ["1", "3"], ["2", "5"]]


def test_a_refused_file_can_be_read_another_way(tab):
    tab.open("knn")
    tab.upload("codes.csv", "code,town\n010,Łódź\n020,Płock\n".encode("cp1250"))
    click(tab, "Change how it is read →")
    tab.choose("Read as numbers", "code")
    tab.page.keyboard.press("Escape")
    tab.choose("Encoding", "Central European (1250)")
    assert preview(tab) == [["code", "town"], ["10", "Łódź"], ["20", "Płock"]]

    tab.upload("either.csv", b"x;y\n1,250;2,500\n3,100;4,200\n")
    expect(tab.page.get_by_role("button", name="1,250 is 1250")).to_be_visible()
    tab.page.get_by_role("button", name="1,250 is 1.25").click()
    tab.settle()
    assert preview(tab)[1] == ["1.25", "2.5"]

    tab.upload("colons.txt", b"name:y\nAda:3\nBo:5\n")
    tab.choose("Separator", "Colons")
    assert preview(tab) == [["name", "y"], ["Ada", "3"], ["Bo", "5"]]

    tab.upload("book.xlsx", workbook(one=[["a"], [1]], blank=[], two=[["b"], [2]]))
    tab.choose("Sheet", "“blank”")
    expect(tab.page.get_by_role("alert").filter(has_text="is empty")).to_be_visible()
    tab.choose("Sheet", "“two”")
    assert preview(tab) == [["b"], ["2"]]


def test_text_stays_text_on_the_page_and_in_downloads(tab):
    rows = [
        TYPED,
        *([text, str(i), str(i * i), str(i % 2), str(9 - i)] for i, text in enumerate(TYPED)),
    ]
    tab.open("data")
    tab.upload("$a$.csv", "\n".join(map(",".join, rows)).encode())
    click(tab, "Change how it is read")
    assert preview(tab) == rows
    click(tab, "Download")
    saved = download(tab, "The table as read").path().read_text(encoding="utf-8-sig")
    guarded = [[cell.replace("=1+1", "'=1+1") for cell in row] for row in rows]
    assert list(csv.reader(io.StringIO(saved))) == guarded

    tab.open_tab("Scatter plots")
    assert set(TYPED[1:]) <= set(tab.page.locator(".rv-plot text").all_text_contents())
    tab.page.locator("[data-tile=matrix]").hover()
    assert download(tab, "PNG").path().read_bytes().startswith(b"\x89PNG")
    assert ":red[z]" in download(tab, "SVG").path().read_text(encoding="utf-8")


def test_the_downloaded_script_runs_and_follows_the_slider(tab, tmp_path):
    tab.open("ridge-lasso?view=fit&lambda=1")
    click(tab, "Show the code")
    expect(tab.page.get_by_test_id("stCode")).to_contain_text("lam = 1.0")
    tab.slider("λ").press("ArrowRight")
    expect(tab.page.get_by_test_id("stCode")).not_to_contain_text("lam = 1.0\n")
    tab.settle()
    for button in "Its data", "Script":
        file = download(tab, button)
        file.save_as(tmp_path / file.suggested_filename)
    command = [sys.executable, file.suggested_filename]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    shown = tab.readouts()["Training MSE"]
    assert f"{float(printed.stdout.split()[-1]):.{len(shown.split('.')[1])}f}" == shown
