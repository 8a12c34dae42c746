"""The overrides for reading a file. Each change reads it again."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from regviz.data.reading import ReadOptions
from regviz.data.reading.outline import Outline, first_lines
from regviz.panel.text import clipped
from regviz.scenes.data.account import DATE_ORDERS, DECIMALS, ENCODINGS, SEPARATORS
from regviz.scenes.state.workspace import Workspace
from regviz.ui.uploads import take_file
from regviz.ui.widgets import bound

AUTOMATIC = "Automatic"
TYPES = {"number": "Read as numbers", "date": "Read as dates", "text": "Read as text"}
LINES_SHOWN = 40
LONGEST_LINE = 300
CONTROL_WIDTH = 160


def show_reading_options(
    workspace: Workspace, name: str, content: bytes, options: ReadOptions, outline: Outline
) -> None:
    """Only the controls that act on the file's format."""

    def change(**new: Any) -> None:
        if "sheet" in new:  # these described the other sheet
            new |= {"header_line": None, "types": ()}
        st.session_state["rereading"] = True  # the controls stay open when a refusal ends
        take_file(workspace, name, content, replace(options, **new))

    def choose(label: str, field: str, labels: Mapping[Any, str]) -> None:
        chosen = getattr(options, field)
        values = [None, *dict.fromkeys([*labels, *([] if chosen is None else [chosen])])]
        # Options are positions, because Streamlit takes None to mean that nothing is chosen.
        texts = dict(enumerate([AUTOMATIC, *(labels.get(v, str(v)) for v in values[1:])]))
        key = f"read-{field}-{hash(tuple(texts.values()))}"
        tie = bound(key, values.index(chosen), lambda place: change(**{field: values[place]}))
        st.selectbox(label, list(texts), format_func=texts.__getitem__, width=CONTROL_WIDTH, **tie)

    with st.container(horizontal=True, key="reading-options"):
        if len(outline.sheets) > 1:
            choose("Sheet", "sheet", {sheet: f"“{sheet}”" for sheet in outline.sheets})
        if outline.format == "text":
            choose("Separator", "separator", SEPARATORS)
            choose("Encoding", "encoding", ENCODINGS)
        if outline.format != "parquet":
            _show_header_line(options, change)
        choose("Decimal mark", "decimal", DECIMALS)
        choose("Dates", "day_first", DATE_ORDERS)
    with st.container(horizontal=True, key="reading-types"):
        _show_missing_codes(options, change)
        for kind in TYPES if outline.columns or options.types else ():
            _show_type(kind, options, outline, change)
    if outline.encoding:
        lines = first_lines(content, outline.encoding, LINES_SHOWN)
        numbered = (f"{i:>2}  {clipped(line, LONGEST_LINE)}" for i, line in enumerate(lines, 1))
        st.code("\n".join(numbered), language=None, height=130 if len(lines) > 5 else "content")


def _show_header_line(options: ReadOptions, change: Callable[..., None]) -> None:
    st.number_input(
        "Header line",
        min_value=0,
        max_value=max(1_000_000, options.header_line or 0),
        value=None,
        placeholder=AUTOMATIC,
        help="The line that holds the names, counting from 1. Give 0 if there is none.",
        width=CONTROL_WIDTH,
        **bound("read-header", options.header_line, lambda line: change(header_line=line)),
    )


def _show_missing_codes(options: ReadOptions, change: Callable[..., None]) -> None:
    def store(text: str) -> None:
        change(missing=tuple(filter(str.strip, text.split(";"))))

    st.text_input(
        "Missing-value codes",
        placeholder="For example -999; no data",
        help="Separate them with semicolons. NA, ?, #N/A and the like are already missing.",
        **bound("read-missing", "; ".join(options.missing), store),
    )


def _show_type(
    kind: str, options: ReadOptions, outline: Outline, change: Callable[..., None]
) -> None:
    def store(columns: list[str]) -> None:
        others = {column: own for column, own in options.types if own != kind}
        change(types=others | dict.fromkeys(columns, kind))

    chosen = [column for column, own in options.types if own == kind]
    st.multiselect(
        TYPES[kind],
        list(dict.fromkeys([*outline.columns, *chosen])),
        placeholder=AUTOMATIC,
        select_all=False,
        **bound(f"read-{kind}", chosen, store),
    )
