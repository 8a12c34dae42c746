"""New rows, typed or uploaded, and their predictions. They live in this tab's session alone."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import pandas as pd
import streamlit as st

from regviz.data.dataset import Dataset
from regviz.data.reading import AmbiguityError
from regviz.errors import InputError, counted
from regviz.export.tables import table_csv
from regviz.scenes.compare.new_rows import read_new_rows, results_table, typical_value
from regviz.scenes.compare.predict import PredictScene
from regviz.ui.messages import say
from regviz.ui.mount import Mount
from regviz.ui.styles import add_style
from regviz.ui.uploads import file_input

T = TypeVar("T")

MOST_SHOWN = 1_000
ROW_HEIGHT = 28


@dataclass(eq=False)
class Typed:
    """``rows`` keeps every column ever typed in.

    The editor records its edits against ``start``; ``others`` has the columns that it leaves out.
    """

    rows: pd.DataFrame = field(default_factory=lambda: pd.DataFrame(index=range(1)))
    start: pd.DataFrame = field(default_factory=pd.DataFrame)
    others: pd.DataFrame = field(default_factory=pd.DataFrame)
    key: str = "typed"


@dataclass(eq=False)
class Uploaded:
    """``answers`` settle what the file leaves ambiguous."""

    name: str
    content: bytes
    answers: dict[str, Any] = field(default_factory=dict)
    _kept: dict[str, tuple[Hashable, Any]] = field(default_factory=dict)

    def latest(self, what: str, key: Hashable, make: Callable[[], T]) -> T:
        """Spares reading or predicting a large file again on every rerun."""
        if what not in self._kept or self._kept[what][0] != key:
            self._kept[what] = key, make()
        return self._kept[what][1]


def show_predictions(mount: Mount) -> None:
    scene = mount.scene()
    if not isinstance(scene, PredictScene):
        return
    add_style("predictions")
    upload: Uploaded | None = st.session_state.get("new rows file")
    with st.container(key="predictions"):
        bar = st.container(horizontal=True, vertical_alignment="center", key="new-rows-bar")
        with bar:
            _show_source(upload)
        try:
            results = _from_file(mount, scene, upload) if upload else _from_typing(mount, scene)
        except InputError as error:
            say(str(error), "problem")
            if upload and isinstance(error, AmbiguityError):
                _ask(upload, error)
            return
        bar.download_button(
            "Download predictions",
            partial(table_csv, results),
            "predictions.csv",
            "text/csv",
            type="primary",
            on_click="ignore",
        )
        # Typed cells are already on show just above.
        _show_results(results if upload else results.loc[:, :"flags"])


def _show_source(upload: Uploaded | None) -> None:
    if upload:
        say(f"New rows from “{upload.name}”", "caption")
        st.button("Type rows instead", on_click=st.session_state.pop, args=("new rows file", None))
    else:
        st.markdown(
            "**New rows**, in original units: type them, or upload a table.", width="content"
        )

    def receive(name: str, content: bytes) -> None:
        st.session_state["new rows file"] = Uploaded(name, content)

    file_input("Upload new rows", "new-rows", receive, label_visibility="collapsed", width=96)


def _from_file(mount: Mount, scene: PredictScene, upload: Uploaded) -> pd.DataFrame:
    data, file, columns = mount.inputs.data, mount.workspace.file_of(mount.view), _columns(scene)
    reading = data.key, columns, *upload.answers.items()
    read = partial(read_new_rows, upload.content, data, columns, file, upload.answers)
    table = upload.latest("table", reading, read)
    results = upload.latest(
        "results", (reading, mount.inputs.key), partial(_results, scene, table.frame)
    )
    if table.notes:
        say(" ".join(table.notes), "caption")
    return results


def _ask(upload: Uploaded, error: AmbiguityError) -> None:
    values = dict(error.choices)
    label = st.selectbox("Read it as", list(values), index=None, key=f"reading-{id(upload)}")
    if label:
        upload.answers[error.option] = values[label]
        st.rerun()


def _from_typing(mount: Mount, scene: PredictScene) -> pd.DataFrame:
    data, columns = mount.inputs.data, _columns(scene)
    table = tuple((name, profile.kind) for name, profile in data.profiles.items())
    typed: Typed = st.session_state.setdefault("typed rows", {}).setdefault(table, Typed())
    # Streamlit forgets an editor that was out of view, so a new one starts from the rows kept.
    if typed.key not in st.session_state or tuple(typed.start.columns) != columns:
        typed.rows = _with_columns(typed.rows, data, columns)
        typed.start, typed.key = typed.rows[list(columns)], f"typed-{secrets.token_hex(4)}"
        typed.others = typed.rows.drop(columns=list(columns))
    edited = st.data_editor(
        **_grid(typed.start, digits=15), key=typed.key, num_rows="dynamic", alt="New rows"
    ).set_axis(list(columns), axis=1)
    typed.rows = edited.join(typed.others).reset_index(drop=True)
    return _results(scene, edited)


def _with_columns(rows: pd.DataFrame, data: Dataset, columns: Sequence[str]) -> pd.DataFrame:
    """A predictor that is new to the rows starts at a typical value."""
    added = {
        name: typical_value(data, name).repeat(len(rows)).reset_index(drop=True)
        for name in columns
        if name not in rows
    }
    return pd.concat([rows, pd.DataFrame(added)], axis=1)


def _columns(scene: PredictScene) -> tuple[str, ...]:
    return tuple(known.column for known in scene.predictor.seen)


def _results(scene: PredictScene, new: pd.DataFrame) -> pd.DataFrame:
    return results_table(new, scene.predictor.predict(new, scene.level))


def _show_results(results: pd.DataFrame) -> None:
    refused = int(results["prediction"].isna().sum())
    flagged = int((results["flags"] != "").sum()) - refused
    summary = f"{counted(len(results) - refused, 'row')} predicted"
    summary += f", {flagged:,} of them flagged." if flagged else "."
    if refused:
        summary += f" {counted(refused, 'row')} could not be: see the flags."
    if len(results) > MOST_SHOWN:
        summary += f" The first {MOST_SHOWN:,} are shown; the download has them all."
    st.dataframe(**_grid(results.head(MOST_SHOWN), digits=6), alt="Predictions")
    say(summary, "caption")


def _grid(table: pd.DataFrame, digits: int) -> dict[str, Any]:
    """The arguments that show ``table``. Streamlit reserves some names, so they go in labels."""
    config = {f"c{j}": _column(column, digits) for j, (_, column) in enumerate(table.items())}
    style = {"hide_index": True, "row_height": ROW_HEIGHT, "placeholder": ""}
    return {"data": table.set_axis(list(config), axis=1), "column_config": config, **style}


def _column(column: pd.Series, digits: int) -> Any:
    name = str(column.name)
    if column.dtype.kind == "f":
        # Large values keep their whole digits, so that a price is not shown as 1.25e+06.
        whole = 10.0 ** (digits - 1) <= column.abs().median() < 1e15
        return st.column_config.NumberColumn(name, format="%.0f" if whole else f"%.{digits}g")
    if column.dtype.kind == "M" and column.dt.normalize().equals(column):
        return st.column_config.DatetimeColumn(name, format="YYYY-MM-DD")
    return st.column_config.Column(name, width="large" if name == "flags" else None)
