"""The list of pages, and what every page starts with."""

from dataclasses import dataclass
from pathlib import Path

import streamlit as st

from regviz.ui.styles import add_style, static_text
from regviz.ui.upkeep import WARM_UP


@dataclass(frozen=True)
class Entry:
    address: str
    title: str
    blurb: str = ""

    @property
    def script(self) -> str:
        return f"{self.address.replace('-', '_') or 'start'}.py"


ENTRIES = (
    Entry("", "regviz"),
    Entry("linear", "Linear / OLS", "From a guessed line to a full regression report."),
    Entry("ridge-lasso", "Ridge vs Lasso", "How a penalty shrinks, and why a diamond selects."),
    Entry("knn", "kNN", "Average the neighbours, from jagged to flat."),
    Entry("ransac", "RANSAC", "Find the line that outliers try to hide."),
    Entry("kde", "KDE", "Choose a bandwidth, and see cross-validation fail."),
    Entry("data", "Your data", "Upload or paste a table, and every page will use it."),
    Entry(
        "compare",
        "Compare",
        "Test the methods on the same folds, then predict new rows with the best.",
    ),
)


def run(scripts: Path) -> None:
    st.set_page_config(page_icon=static_text("icon.svg"), layout="wide", initial_sidebar_state=290)
    add_style("app")
    if WARM_UP.is_alive():  # two threads importing NumPy at once can each see half of it
        WARM_UP.join()
    pages = st.session_state["pages"] = {
        e.address: st.Page(
            scripts / e.script, title=e.title, url_path=e.address, default=not e.address
        )
        for e in ENTRIES
    }
    st.navigation(list(pages.values()), position="top").run()


def explain_failure(_: Exception) -> bool:
    """Stands in for a traceback, which Streamlit has already written to the server's log."""
    st.error(
        "regviz could not draw this view with these settings. Your data and settings are kept: "
        "change a setting or open another tab. The details are in the server's log."
    )
    return True
