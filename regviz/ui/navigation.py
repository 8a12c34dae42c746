"""The list of pages, and what every page starts with."""

from dataclasses import dataclass
from pathlib import Path

import streamlit as st

from regviz.ui.upkeep import WARM_UP

STATIC = Path(__file__).with_name("static")
STYLE = f"<style>{(STATIC / 'app.css').read_text(encoding='utf-8')}</style>"
ICON = (STATIC / "icon.svg").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Entry:
    address: str
    title: str

    @property
    def script(self) -> str:
        return f"{self.address.replace('-', '_') or 'start'}.py"


ENTRIES = (
    Entry("", "regviz"),
    Entry("linear", "Linear / OLS"),
    Entry("ridge-lasso", "Ridge vs Lasso"),
    Entry("knn", "kNN"),
    Entry("ransac", "RANSAC"),
    Entry("kde", "KDE"),
    Entry("data", "Your data"),
    Entry("compare", "Compare"),
)


def run(scripts: Path) -> None:
    st.set_page_config(page_icon=ICON, layout="wide", initial_sidebar_state=290)
    st.html(STYLE)
    if WARM_UP.is_alive():  # two threads importing NumPy at once can each see half of it
        WARM_UP.join()
    pages = [
        st.Page(scripts / e.script, title=e.title, url_path=e.address, default=not e.address)
        for e in ENTRIES
        if (scripts / e.script).exists()
    ]
    st.navigation(pages, position="top").run()


def explain_failure(_: Exception) -> bool:
    """Stands in for a traceback, which Streamlit has already written to the server's log."""
    st.error(
        "regviz could not draw this view with these settings. Your data and settings are kept: "
        "change a setting or open another tab. The details are in the server's log."
    )
    return True
