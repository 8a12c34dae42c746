"""The app's own style sheets, scripts and icon."""

from functools import cache
from pathlib import Path

import streamlit as st


@cache
def static_text(name: str) -> str:
    return (Path(__file__).with_name("static") / name).read_text(encoding="utf-8")


def add_style(name: str) -> None:
    """Applies a style sheet for as long as each run asks for it."""
    st.html(f"<style>{static_text(f'{name}.css')}</style>")
