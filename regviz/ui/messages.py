"""Messages that may hold users' text. Streamlit's own would read that as Markdown."""

from html import escape
from typing import Literal

import streamlit as st

Tone = Literal["caption", "notice", "problem"]
ROLES = {"caption": "note", "notice": "status", "problem": "alert"}


def say(text: str, tone: Tone = "notice") -> None:
    st.html(f'<p class="rv-say rv-{tone}" role="{ROLES[tone]}">{escape(text)}</p>')
