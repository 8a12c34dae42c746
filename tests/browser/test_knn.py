import pytest

from regviz.scenes.knn import PAGE
from regviz.scenes.state.links import open_link


def test_k_the_query_and_a_point_can_all_be_dragged(tab):
    scene, _ = open_link(PAGE, "view=fit")
    tab.open("knn")
    assert tab.readouts() == scene.frame().readouts

    tab.drag("k", 0, release=False)
    tab.page.wait_for_function("document.querySelector('.rv-readouts dd').textContent === '0'")
    tab.release()
    assert tab.readouts()["Neighbours"] == "1"

    query = scene.frame({"k": 1}).marks["query"]
    tab.page.mouse.move(*tab.pixel("fit", query["x"][0], query["y"][0]))
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.pixel("fit", -0.5, 2), steps=5)
    tab.release()
    moved = scene.frame({"k": 1, "query": -0.5})
    assert tab.readouts() == moved.readouts

    tab.drag("k", 1)
    mean = float(tab.readouts()["Their average"])
    tab.page.mouse.dblclick(*tab.pixel("fit", -0.5, 3.7))
    tab.settle()
    assert float(tab.readouts()["Their average"]) == pytest.approx(mean, abs=0.05)
    assert float(tab.readouts()["Their average"]) > mean

    for view in PAGE.views[1:]:
        tab.open_tab(view.title)
        other, _ = open_link(PAGE, f"view={view.key}")
        slider = other.sliders[0]
        tab.drag(slider.label, 1)
        assert tab.readouts() == other.frame({slider.key: slider.positions[-1]}).readouts
