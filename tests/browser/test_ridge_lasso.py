import re

import numpy as np
import pytest

import regviz
from regviz.panel.text import number
from regviz.scenes.ridge_lasso import PAGE
from regviz.scenes.state.links import open_link

PATHS, _ = open_link(PAGE, "view=paths")
STOPS = PATHS.sliders[0].positions


def stop_of(tab, name="λ"):
    return int(tab.slider(name).input_value())


def drawn_dots(tab, chart, mark):
    """The screen positions of a mark's dots on the overlay."""
    overlay = tab.page.locator(f"[data-tile={chart}] .rv-overlay")
    box, path = (
        overlay.bounding_box(),
        overlay.locator(f"path[data-mark='{mark}']").get_attribute("d"),
    )
    return np.array(re.findall(r"M([-\d.]+),([-\d.]+)", path), dtype=float) + np.array(
        [box["x"], box["y"]]
    )


def assert_drawn(tab, chart, mark, frame):
    shape = frame.marks[mark]
    expected = [tab.pixel(chart, x, y) for x, y in zip(shape["x"], shape["y"], strict=True)]
    np.testing.assert_allclose(drawn_dots(tab, chart, mark), expected, atol=0.5)


def test_marks_and_readouts_follow_lambda_with_the_mouse_still_down(tab):
    tab.open("ridge-lasso")
    tab.page.route("**/regviz/panel/**/frames", lambda route: pytest.fail("a round trip"))
    before = stop_of(tab)
    tab.drag("λ", 0.45, release=False)
    lam = STOPS[stop_of(tab)]
    frame = PATHS.frame({"lambda": lam})
    assert stop_of(tab) != before
    assert tab.readouts() == frame.readouts
    for method in "ridge", "lasso":
        assert_drawn(tab, method, method, frame)
        assert_drawn(tab, f"{method}_cv", f"{method} error", frame)
    assert tab.page.locator(".rv-sheet tbody tr").first.inner_text().split() == list(
        frame.sheets["table"][0]
    )
    assert float(tab.slider("λ").get_attribute("aria-valuetext")) == lam

    tab.release()
    plot = tab.page.locator("[data-tile=ridge] .rv-plot")
    np.testing.assert_allclose(
        plot.evaluate("plot => plot.data.at(-2).y"), frame.marks["ridge"]["y"], rtol=1e-6
    )
    assert f"Ridge df: {frame.readouts['Ridge df']}." in plot.get_attribute("aria-label")
    assert tab.page.url.endswith(f"lambda={lam:g}")


def test_keys_typing_jumps_and_play(tab):
    tab.open("ridge-lasso")
    before = stop_of(tab)
    tab.slider("λ").press("ArrowLeft")
    assert tab.readouts() == PATHS.frame({"lambda": STOPS[before - 1]}).readouts

    box = tab.page.get_by_label("Type a value for λ")
    for text in "123.45", "-1":
        box.fill(text)
        box.press("Enter")
        tab.settle()
        assert tab.readouts() == PATHS.frame({"lambda": 123.45}).readouts
    assert "type a number from" in tab.page.locator(".rv-warning").inner_text()

    tab.page.get_by_role("button", name="Ridge 1 SE").click()
    chosen = stop_of(tab)
    assert STOPS[chosen] == PATHS.sliders[0].jumps["Ridge 1 SE"]
    tab.page.get_by_role("button", name="Play λ").click()
    tab.page.wait_for_function(f"document.querySelector('.rv-track input').value > {chosen + 3}")
    tab.page.get_by_role("button", name="Pause λ").click()
    tab.settle()
    assert tab.readouts() == PATHS.frame({"lambda": STOPS[stop_of(tab)]}).readouts


def test_a_finger_moves_the_slider_on_a_phone(new_tab):
    tab = new_tab(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    tab.open("ridge-lasso")
    tab.slider("λ").tap(position={"x": 30, "y": 14})
    tab.settle()
    assert stop_of(tab) < len(STOPS) / 3
    assert tab.readouts() == PATHS.frame({"lambda": STOPS[stop_of(tab)]}).readouts
    assert tab.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= innerWidth")


def test_two_sliders_agree_with_python_even_before_their_frames_arrive(tab):
    link = "view=geometry&data=generated"
    scene, _ = open_link(PAGE, link)
    tab.open(f"ridge-lasso?{link}")
    tab.page.route(
        "**/frames",
        lambda r: (
            r.fulfill(json={"error": "late"}) if "sweep" in r.request.post_data else r.continue_()
        ),
    )
    tab.drag("Correlation", 0.1)
    tab.drag("λ", 0.2, release=False)
    frame = scene.frame({s.key: s.positions[stop_of(tab, s.label)] for s in scene.sliders})
    tab.page.wait_for_selector(".rv-panel:not(.rv-waiting)")
    assert tab.readouts() == frame.readouts
    assert_drawn(tab, "lasso", "lasso", frame)


def test_when_the_server_refuses_the_slider_goes_back_to_what_is_drawn(tab):
    tab.open("ridge-lasso?lambda=50")
    tab.page.route("**/frames", lambda route: route.fulfill(json={"error": "Gone."}))
    box = tab.page.get_by_label("Type a value for λ")
    box.fill("60.5")
    box.press("Enter")
    tab.settle()
    assert (box.input_value(), tab.page.locator(".rv-warning").inner_text()) == ("50", "Gone.")


def test_an_upload_with_a_chosen_target_is_live_and_survives_changes(tab):
    rng = np.random.default_rng(0)
    a, b, c = rng.normal(size=(3, 50)).round(3)
    rows = [f"{i + 1},{a[i]},{a[i] - 2 * c[i]:.3f},{b[i]},{c[i]}" for i in range(50)]
    tab.open("ridge-lasso")
    tab.upload("mine.csv", "\n".join(["id,a,out,b,c", *rows]).encode())
    assert tab.page.get_by_text("Left out: id (an identifier).").is_visible()
    tab.choose("Target", "out")
    tab.open_tab("Fit")
    tab.open_tab("Paths")
    tab.drag("λ", 0.6, release=False)
    lam = float(tab.slider("λ").get_attribute("aria-valuetext"))
    ridge = regviz.ridge_cv(np.column_stack([a, b, c]), a - 2 * c, [lam])
    assert tab.readouts()["Ridge CV MSE"] == number(ridge.score[0])


def test_a_bad_link_gives_a_notice_and_the_default_view(tab):
    tab.open("ridge-lasso?folds=many&lambda=-4")
    assert tab.page.locator(".rv-notice").count() == 2
    assert tab.readouts() == PATHS.frame().readouts
