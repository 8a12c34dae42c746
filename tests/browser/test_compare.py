import numpy as np
import pandas as pd
import pytest

NAMES = ["![x](http://127.0.0.1:9/x)", "$a$", ":red[z]"]
AREA = ".st-key-predictions"


def training_file():
    a, b = np.random.default_rng(0).integers(10, size=(2, 40))
    kind = np.tile(["=1+1", "<a href=x>y</a>"], 20)
    frame = pd.DataFrame(dict(zip(NAMES, (a, b, kind), strict=True)))
    return frame.assign(y=1 + 2 * a - b + 5 * (kind == "=1+1")).to_csv(index=False).encode()


def downloaded(tab):
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="Download predictions").click()
    return pd.read_csv(download.value.path())


def test_from_an_upload_to_downloaded_predictions(new_tab):
    tab = new_tab()
    tab.open("compare")
    tab.upload("mine.csv", training_file())
    assert "least squares" in tab.page.locator(".rv-message").inner_text()
    tab.open_tab("Predict")
    assert tab.page.locator("[data-tile=seen] tbody th").all_text_contents() == NAMES
    headers = tab.page.locator(f"{AREA} [role=columnheader]")
    headers.first.wait_for(state="attached")
    assert set(NAMES) <= set(headers.all_text_contents())
    new = f"{','.join(NAMES)}\n3,4,=1+1\n77777,4,<a href=x>y</a>\n3,,=1+1\n3,4,other\n"
    file = {"name": "$b$.csv", "mimeType": "text/csv", "buffer": new.encode()}
    with tab.page.expect_response(lambda response: "upload_file" in response.url):
        tab.page.locator(f"{AREA} input[type=file]").set_input_files(file)
    tab.page.get_by_text("New rows from “$b$.csv”").wait_for()
    tab.open_tab("Models")
    tab.open_tab("Predict")
    results = downloaded(tab)
    assert results["prediction"].tolist() == pytest.approx([8, 155_551, np.nan, 3], nan_ok=True)
    assert results["flags"].fillna("").str[:6].tolist() == ["", "Extrap", "No pre", "Unseen"]
    assert results[NAMES[2]][0] == "'=1+1"
    assert "77777" not in tab.page.url
    other = new_tab()
    other.open("compare?view=predict")
    assert "$b$.csv" not in other.page.locator(AREA).inner_text()


def test_typed_rows_are_in_sight_and_outlast_other_changes(tab):
    tab.open("compare?view=predict&data=auto&x=horsepower&x=weight&model=ols")
    editor, results = tab.page.locator(f"{AREA} [data-testid=stDataFrame]").all()
    box = results.bounding_box()
    assert box["y"] + box["height"] <= 720
    editor.dblclick(position={"x": 200, "y": 50})
    tab.page.locator(".gdg-input").fill("123.456789")
    tab.page.keyboard.press("Enter")
    tab.page.locator(f"{AREA} [role=gridcell]", has_text="123.456789").wait_for(state="attached")
    tab.page.wait_for_timeout(400)  # the editor gathers edits before it sends them
    tab.settle()
    tab.choose("Model to show and predict with", "kNN")
    tab.open_tab("Models")
    tab.open_tab("Predict")
    tab.choose("Predictors", "year")
    tab.page.keyboard.press("Escape")
    row = downloaded(tab).iloc[0]
    assert (row["horsepower"], row["year"]) == (123.456789, 76)
    assert row["interval"] == "95%, from out-of-fold residuals"
    assert "123.4" not in tab.page.url
