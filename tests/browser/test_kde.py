"""The KDE page, worked by hand."""

import numpy as np

from regviz.data.densities import known_density
from regviz.methods.kde import kde_cv, silverman

X = known_density("bimodal").sample(30)
ESTIMATE = "[data-tile=fit] [data-mark=estimate]"


def drag_along_axis(tab, start, end):
    tab.page.mouse.move(*tab.pixel("fit", start, 0))
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.pixel("fit", end, 0), steps=6)
    tab.release()


def test_the_slider_the_menu_and_a_moved_point_all_refit(tab):
    tab.open("kde")
    assert tab.readouts()["Kernel SD"] == f"{kde_cv(X).best:.3f}"

    tab.drag("bandwidth h", 0.2, release=False)
    narrow = tab.page.locator(ESTIMATE).get_attribute("d")
    tab.page.mouse.move(1000, 180, steps=4)
    assert tab.page.locator(ESTIMATE).get_attribute("d") != narrow
    tab.release()

    tab.page.get_by_label("Jump bandwidth h to").select_option(label="Silverman")
    tab.settle()
    assert tab.readouts()["Kernel SD"] == f"{silverman(X):.3f}"

    drag_along_axis(tab, X.max(), 4.2)
    moved = kde_cv(np.append(np.sort(X)[:-1], 4.2), criterion="likelihood").best
    assert abs(float(tab.readouts()["h by likelihood CV"]) - moved) < 0.01


def test_dragging_the_outlier_moves_only_likelihood_cv(tab):
    tab.open("kde?view=failures&far=4")
    near = tab.readouts()
    drag_along_axis(tab, 4, 15)
    far = tab.readouts()
    assert float(far["h by likelihood CV"]) > 4 * float(near["h by likelihood CV"])
    assert far["h by least-squares CV"] == near["h by least-squares CV"]
