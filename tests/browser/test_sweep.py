"""Awkward uploads on every tab: a drawn chart or a message, and nothing in the console."""

import os
import re

import pytest

from benchmarks.catalogue import PAGES
from tests.awkward_data import awkward_tables

TABLES = awkward_tables(int(os.environ.get("SWEEP_SEED", 0)))
NAMES = list(TABLES) if int(os.environ.get("SWEEP_ROUNDS", 1)) > 1 else ["2 rows", "huge on tiny"]
UNDRAWN = """() => [...document.querySelectorAll('.rv-plot')]
    .filter(plot => !plot.querySelector('.scatterlayer path, .scatterlayer text, canvas, image'))
    .map(plot => plot.ariaLabel)"""


@pytest.mark.parametrize("name", NAMES)
def test_every_tab(tab, name):
    tab.open("data")
    tab.upload("awkward.csv", TABLES[name])
    main = tab.page.get_by_test_id("stMain")
    for page in PAGES:
        tab.go_to(page.title)
        for view in [view for view in page.views if view.generator]:
            tab.open_tab(view.title)
            for slider in main.locator(".rv-track input:enabled").all():
                slider.press("End")
                slider.press("Home")
            tab.settle()
            where = page.title, view.title
            assert main.locator(".rv-tile, .rv-problem").count(), where
            assert not main.get_by_test_id("stAlert").count(), where
            assert not re.search(r"\b(NaN|Infinity)\b", main.inner_text()), where
            assert (tab.page.evaluate(UNDRAWN), tab.problems) == ([], []), where
