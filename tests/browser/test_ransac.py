from urllib.parse import urlsplit

import pytest

from regviz.scenes.ransac import PAGE
from regviz.scenes.state.links import open_link


def test_outliers_are_added_dragged_and_replayed(tab):
    scene, _ = open_link(PAGE, "view=fit")
    tab.open("ransac")
    assert tab.readouts() == scene.frame().readouts

    flagged = scene.frame().marks["flagged"]
    highest = flagged["y"].argmax()
    tab.page.mouse.move(*tab.pixel("fit", flagged["x"][highest], flagged["y"][highest]))
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.pixel("fit", 5, 7), steps=5)
    tab.release()
    inliers = open_link(PAGE, urlsplit(tab.page.url).query)[0].frame().marks["inliers"]
    landed = inliers["rows"].tolist().index(flagged["rows"][highest])
    assert (inliers["x"][landed], inliers["y"][landed]) == pytest.approx((5, 7), abs=0.15)

    tab.page.get_by_role("button", name="Reset", exact=True).click()
    tab.settle()
    tab.drag("outlier fraction", 1)
    assert tab.readouts() == scene.frame({"outliers": 90}).readouts
    tab.drag("threshold", 1)
    assert tab.readouts()["Inliers"] == "100 of 100"
    assert tab.page.locator("[data-tile=flagged] tbody tr").count() == 0

    tab.open_tab("Step through")
    steps = open_link(PAGE, "view=step-through")[0].sweep("trial")
    tab.page.get_by_role("button", name="Step forward").click()
    tab.settle()
    assert tab.readouts() == steps[1].readouts
    tab.drag("trial", 1)
    assert tab.page.locator(".rv-message").text_content() == steps[-1].message

    tab.open_tab("How many trials")
    assert tab.readouts()["Trials needed N"] == "17"
