"""Timings taken inside the browser, from real mouse and key events."""

from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Browser, Locator

from benchmarks.driver import Tab

DRAG_SECONDS = 2.0
QUIET = """() => {
    const running = document.querySelector('[data-test-script-state=running]');
    return !running && probe.paints.length && performance.now() - probe.paints.at(-1) > 700;
}"""


class TimedTab(Tab):
    def __init__(self, browser: Browser, url: str) -> None:
        super().__init__(browser, url)
        self.page.add_init_script(path=Path(__file__).with_name("probe.js"))

    def time(self, act: Callable[[], object]) -> float:
        """Milliseconds from the last input of ``act`` until the charts have finished changing."""
        self.page.evaluate("probe.paints = []")
        act()
        self.page.wait_for_function(QUIET, polling=100)
        return self.page.evaluate("probe.paints.at(-1) - probe.input")

    def time_option(self, label: str, option: str) -> float:
        self.page.get_by_role("combobox", name=label, exact=True).click()
        return self.time(self.page.get_by_role("option", name=option, exact=True).click)

    def time_number(self, label: str, value: float) -> float:
        box = self.page.get_by_role("spinbutton", name=label, exact=True)
        box.fill(str(value))
        return self.time(lambda: box.press("Enter"))

    def updates_a_second(
        self, there: tuple[float, float], back: tuple[float, float], steps: int
    ) -> float:
        """Painted chart updates while the held mouse goes to and fro between two pixels."""
        mouse, evaluate = self.page.mouse, self.page.evaluate
        mouse.down()
        start = evaluate("probe.paints = []; performance.now()")
        while (now := evaluate("performance.now()")) < start + 1e3 * DRAG_SECONDS:
            for _ in range(max(20 // steps, 1)):
                mouse.move(*there, steps=steps)
                mouse.move(*back, steps=steps)
        updates = evaluate("probe.paints.length")
        mouse.up()
        return 1e3 * updates / (now - start)

    def slider_rate(self, slider: Locator) -> float:
        """Every move of the mouse crosses at least one stop."""
        steps = min(max(int(slider.get_attribute("max") or 0) * 3 // 4, 1), 30)
        left, right = along(slider, 0.08), along(slider, 0.92)
        self.page.mouse.move(*left)
        return self.updates_a_second(right, left, steps)


def along(track: Locator, fraction: float) -> tuple[float, float]:
    track.scroll_into_view_if_needed()
    box = track.bounding_box()
    assert box is not None
    return box["x"] + fraction * box["width"], box["y"] + box["height"] / 2
