"""Every page of the app, for the benchmarks and tests that go through them all."""

from importlib import import_module

from regviz.scenes.common.page import Page
from regviz.scenes.pictures import PICTURES
from regviz.ui.navigation import ENTRIES

PAGES: list[Page] = [
    import_module(f"regviz.scenes.{entry.address.replace('-', '_')}").PAGE
    for entry in ENTRIES
    if entry.address
]
METHOD_PAGES = [page for page in PAGES if page.address in PICTURES]
