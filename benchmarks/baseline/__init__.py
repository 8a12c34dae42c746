"""The Paths view as it would usually be written, to measure regviz against."""

from contextlib import AbstractContextManager
from pathlib import Path

from benchmarks.driver import STREAMLIT, Server, serving

FOLDER = Path(__file__).parent
# Streamlit's defaults, except for those that would reach beyond this machine.
FLAGS = ("--server.address=127.0.0.1", "--browser.gatherUsageStats=false")


def serving_baseline() -> AbstractContextManager[Server]:
    return serving((*STREAMLIT, str(FOLDER / "stock_paths.py"), *FLAGS), cwd=FOLDER)
