"""Uploads are private to their tab, and their text stays text."""

import numpy as np

from benchmarks.catalogue import PAGES
from tests.awkward_data import HOSTILE, hostile_table

LINE = b"x,y\n1,3\n2,5\n3,7\n"


def plotted(tab):
    points = "plot => plot.data.find(trace => trace.customdata).y"
    return tab.page.locator(".rv-plot").first.evaluate(points)


def test_markup_in_names_and_cells_appears_as_typed_on_every_page(tab):
    tab.open("data")
    tab.upload(
        "![f](http:x).csv", hostile_table(np.random.default_rng(0)).to_csv(index=False).encode()
    )
    main, seen = tab.page.get_by_test_id("stMain"), set()
    for page in PAGES:
        tab.go_to(page.title)
        text = ""
        for view in page.views:
            if view.generator:
                if len(page.views) > 1:
                    tab.open_tab(view.title)
                text += main.text_content()
                assert main.locator("img, a[href=x], svg a, .katex").count() == 0, view.title
        assert any(name in text for name in HOSTILE), page.title
        seen |= {name for name in HOSTILE if name in text}
    assert seen == set(HOSTILE)


def test_two_tabs_with_files_of_one_name_never_see_each_others(new_tab):
    first, second = new_tab(), new_tab()
    for tab, content in (first, LINE), (second, b"x,y\n1,30\n2,50\n3,70\n"):
        tab.open("linear")
        tab.upload("same.csv", content)
    first.drag("slope", 0.3)
    for page in PAGES[2], PAGES[0]:
        first.go_to(page.title)
    assert (plotted(first), plotted(second)) == ([3, 5, 7], [30, 50, 70])


def test_a_link_to_an_upload_asks_for_the_file_and_then_applies(tab):
    tab.open("linear")
    tab.upload("line.csv", LINE)
    tab.drag("slope", 0.3)
    readouts = tab.readouts()
    tab.page.reload()
    tab.settle()
    assert "needs the file “line.csv”" in tab.page.locator(".rv-notice").inner_text()
    tab.upload("line.csv", LINE)
    assert tab.readouts() == readouts


def test_fast_clicking_ends_on_the_last_view_asked_for(new_tab):
    tab, calm = new_tab(), new_tab()
    tab.open("kde")
    for page in (*PAGES[:5], PAGES[1]):
        tab.page_link(page.title).click()
    for view in (*reversed(PAGES[1].views), PAGES[1].views[3], PAGES[1].views[1]):
        tab.page.get_by_role("tab", name=view.title, exact=True).click()
    tab.page.wait_for_url("**/ridge-lasso?view=geometry*")
    tab.settle()
    calm.open("ridge-lasso?view=geometry")
    assert tab.readouts() == calm.readouts()
