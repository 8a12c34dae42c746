"""Links, presenting, guided experiments, handouts and accessibility, on every method page."""

import sys
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe

from benchmarks.catalogue import METHOD_PAGES, PAGES
from benchmarks.driver import serving
from regviz.scenes.ridge_lasso import PAGE
from regviz.scenes.state.links import open_link

EACH_METHOD = pytest.mark.parametrize("page", METHOD_PAGES, ids=lambda page: page.address)
OUR_MARKUP = ".rv-panel, .rv-say, .rv-copy, .st-key-cards img"


@pytest.fixture(scope="module")
def other_server(browser):
    """A process that has never seen the first server's sessions, as after a restart."""
    with serving() as running:
        yield running


@EACH_METHOD
def test_a_copied_link_gives_the_same_numbers_on_another_server(page, new_tab, other_server):
    tab = new_tab(permissions=["clipboard-read", "clipboard-write"])
    tab.open(f"{page.address}?seed=4")
    opening = tab.readouts()
    for add in tab.page.get_by_role("button", name="Add point").all()[:1]:
        add.click()
        tab.settle()
        tab.page.keyboard.press("Shift+ArrowRight")
        tab.settle()
        assert "point=-1," in tab.page.url
    tab.drag("", 0.3)
    tab.page.get_by_role("button", name="Copy link").click()
    link = urlsplit(tab.page.evaluate("navigator.clipboard.readText()"))

    other = new_tab(other_server.url)
    other.open(f"{link.path[1:]}?{link.query}")
    assert other.readouts() == tab.readouts() != opening
    assert urlsplit(other.page.url).query == link.query


@EACH_METHOD
def test_a_handout_works_from_disk_without_a_network(page, new_tab, tmp_path):
    tab = new_tab()
    tab.open(page.address)
    tab.drag("", 0.3)
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="Offline handout").click()
    download.value.save_as(tmp_path / "handout.html")

    saved = new_tab(tmp_path.as_uri(), offline=True)
    saved.page.goto((tmp_path / "handout.html").as_uri())
    saved.page.wait_for_selector(".rv-panel[data-state=ready]")
    assert saved.readouts() == tab.readouts()
    assert saved.page.get_by_text("Locked in this handout:").is_visible()
    saved.drag("", 0.02, release=False)
    saved.slider("").press("Home")
    scene, position = open_link(page, urlsplit(tab.page.url).query)
    first = scene.sliders[0]
    expected = scene.frame(position.sliders | {first.key: first.positions[0]}).readouts
    assert saved.readouts() == expected != tab.readouts()
    assert saved.page.locator(".rv-overlay path").count() > 0


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_serious_fault_in_our_markup(new_tab, theme):
    tab = new_tab(color_scheme=theme)
    for link in ["", *(f"{page.address}?seed=bad" for page in PAGES)]:
        tab.open(link)
        found = Axe().run(tab.page, context=OUR_MARKUP).response["violations"]
        serious = [v for v in found if v["impact"] in ("serious", "critical")]
        assert [(link, v["id"], v["nodes"][0]["html"]) for v in serious] == []


def test_presenting_an_experiment_by_keys(tab):
    tab.open("ridge-lasso")
    usual = tab.page.locator("[data-tile=ridge]").bounding_box()["width"]
    tab.page.get_by_text("Present", exact=True).click()
    tab.settle()
    assert "present=1" in tab.page.url
    assert not tab.page.get_by_test_id("stSidebar").is_visible()
    assert tab.page.locator("[data-tile=ridge]").bounding_box()["width"] > 1.2 * usual

    tab.page.get_by_role("button", name="Try this").click()
    tab.page.get_by_role("button", name="Set the view").nth(2).click()
    tab.settle()
    experiment = PAGE.experiments[2]
    assert tab.readouts() == open_link(PAGE, experiment.link)[0].frame().readouts
    assert not tab.page.get_by_text(experiment.answer).is_visible()
    tab.page.get_by_text("Explain", exact=True).click()
    tab.page.get_by_text(experiment.answer).wait_for()

    tab.page.keyboard.press("ArrowRight")
    assert tab.slider("λ").get_attribute("aria-valuetext") == "0.34"
    tab.page.keyboard.press("Space")
    tab.page.get_by_role("button", name="Pause").wait_for()
    tab.page.keyboard.press("Escape")
    tab.page.get_by_test_id("stSidebar").wait_for()


def test_with_reduced_motion_play_moves_in_a_few_still_steps(new_tab):
    tab = new_tab(reduced_motion="reduce")
    tab.open("ridge-lasso?view=geometry&shrinkage=1")
    tab.page.get_by_role("button", name="Play").click()
    first_move = tab.page.wait_for_function(
        "Number(document.querySelector('.rv-track input').value)"
    )
    assert first_move.json_value() >= 9


def test_the_installed_command_serves_a_file_to_the_class(new_tab, unpacked_wheel, tmp_path):
    file = tmp_path / "class.csv"
    file.write_text("hours,sleep,mark\n1,8,52\n2,6,55\n4,7,68\n5,5,66\n7,8,85\n")
    command = [sys.executable, "-m", "regviz", str(file), "--no-browser"]
    with serving(command, "--port", cwd=unpacked_wheel) as server:
        lecturer, student = new_tab(server.url), new_tab(server.url)
        lecturer.open("")
        assert lecturer.page.locator(".st-key-cards img").count() == len(METHOD_PAGES)
        assert not lecturer.page.get_by_text("Deploy").is_visible()
        lecturer.page.locator(".st-key-card-ridge-lasso").click()
        lecturer.page.wait_for_selector(".rv-panel[data-state=ready]")
        lecturer.drag("λ", 0.3)
        assert "data=served&file=class.csv" in lecturer.page.url
        student.open(lecturer.page.url.removeprefix(f"{server.url}/"))
        assert student.readouts() == lecturer.readouts()
        student.choose("Data", "Credit")
        assert student.readouts()["Ridge non-zeros"] == "11 of 11"
        for tab in lecturer, student:
            tab.page.close()
