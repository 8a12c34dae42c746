"""A live slider and a dragged point on /linear, against independent fits."""

import numpy as np
import pytest

from regviz.data.shipped import ANSCOMBE

X, Y = (np.array(values, dtype=float) for values in ANSCOMBE["I"])


def read(tab, label):
    return float(tab.readouts()[label].replace("−", "-").replace(",", ""))


def typed(tab, name):
    return float(tab.page.get_by_label(f"Type a value for {name}").input_value())


def assert_fits(tab, x, y):
    """Within what a pixel's rounding of the pointer could change."""
    slope, intercept = np.polyfit(x, y, 1)
    assert read(tab, "Slope") == pytest.approx(slope, abs=0.005)
    assert read(tab, "Intercept") == pytest.approx(intercept, abs=0.05)
    assert read(tab, "Points") == len(x)


def with_third_at(x, y):
    return np.r_[X[:2], x, X[3:]], np.r_[Y[:2], y, Y[3:]]


def wait_for_change(tab, before):
    first = "() => document.querySelector('.rv-readouts dd').textContent"
    tab.page.wait_for_function(f"before => ({first})() !== before", arg=before)


def press(tab, name):
    tab.page.get_by_role("button", name=name, exact=True).click()
    tab.settle()


def test_the_slope_slider_and_the_map_move_your_line(tab):
    def assert_rss():
        residuals = Y - typed(tab, "intercept") - typed(tab, "slope") * X
        assert read(tab, "Your RSS") == pytest.approx(residuals @ residuals, rel=1e-3)

    tab.open("linear?view=fit&data=anscombe1&slope=0.3&intercept=4")
    tab.drag("slope", 0.8, release=False)
    assert typed(tab, "slope") > 0.8
    assert_rss()
    square = tab.page.locator("[data-tile=fit] [data-mark=residuals]").get_attribute("d")
    corners = np.array([p.split(",") for p in square.split("M")[1].split("L")], dtype=float)
    assert np.ptp(corners[:, 0]) == pytest.approx(np.ptp(corners[:, 1]), abs=0.3)
    tab.release()

    tab.page.mouse.move(*tab.pixel("map", typed(tab, "slope"), 4))
    tab.page.mouse.down()
    tab.page.mouse.move(*tab.pixel("map", 0.4, 2), steps=5)
    tab.release()
    assert (typed(tab, "slope"), typed(tab, "intercept")) == pytest.approx((0.4, 2), abs=0.11)
    assert_rss()


def test_points_move_by_mouse_and_keyboard(tab):
    tab.open("linear?view=move&data=anscombe1")
    mouse, keyboard, before = tab.page.mouse, tab.page.keyboard, tab.readouts()["Slope"]
    mouse.move(*tab.pixel("points", X[2], Y[2]))
    mouse.down()
    mouse.move(*tab.pixel("points", 15, 4), steps=6)
    wait_for_change(tab, before)  # the fit follows before the button is let go
    tab.release()
    x, y = with_third_at(15, 4)
    assert_fits(tab, x, y)

    mouse.dblclick(*tab.pixel("points", 5, 11))
    tab.settle()
    assert_fits(tab, [*x, 5], [*y, 11])
    mouse.click(*tab.pixel("points", X[0], Y[0]))
    press(tab, "Delete")
    assert_fits(tab, [*x[1:], 5], [*y[1:], 11])
    press(tab, "Undo")
    assert_fits(tab, [*x, 5], [*y, 11])
    press(tab, "Reset")
    assert_fits(tab, X, Y)

    tab.page.get_by_role("application").focus()
    mouse.click(*tab.pixel("points", X[2], Y[2]))
    keyboard.press("PageDown")  # on to the next along x, which is the last
    last = X.max() == X
    per_pixel = 1 / (tab.pixel("points", 0, 0)[1] - tab.pixel("points", 0, 1)[1])
    keyboard.press("Shift+ArrowDown")
    tab.settle()
    assert_fits(tab, X, Y - 30 * per_pixel * last)
    keyboard.press("Delete")
    tab.settle()
    assert_fits(tab, X[~last], Y[~last])
    keyboard.press("Control+z")
    tab.settle()
    assert_fits(tab, X, Y - 30 * per_pixel * last)


def test_points_move_by_touch(new_tab):
    tab = new_tab(viewport={"width": 390, "height": 1200}, has_touch=True, is_mobile=True)
    tab.open("linear?view=move&data=anscombe1")
    screen = tab.page.context.new_cdp_session(tab.page)
    path = np.linspace(tab.pixel("points", X[2], Y[2]), tab.pixel("points", 15, 4), 6)
    for step, (x, y) in enumerate(path.tolist()):
        touch = {"type": "touchMove" if step else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        screen.send("Input.dispatchTouchEvent", touch)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    tab.settle()
    assert_fits(tab, *with_third_at(15, 4))


def test_a_click_excludes_a_row_and_brings_it_back(tab):
    tab.open("linear?view=report&data=anscombe3")
    x, y = ANSCOMBE["III"]
    fitted = np.polyval(np.polyfit(x, y, 1), x[2])
    outlier = "residuals", fitted, y[2] - fitted
    tab.page.mouse.move(*tab.pixel(*outlier))
    tab.page.locator(".hovertext", has_text="Row 3").wait_for()
    for r2 in "0.6663 → 1.000", "0.6663":
        before = tab.readouts()["Residual SE"]
        tab.page.mouse.click(*tab.pixel(*outlier))
        wait_for_change(tab, before)
        tab.settle()
        assert tab.readouts()["R²"] == r2
