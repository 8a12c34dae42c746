"""New rows to predict: a typical one to start from, a file of them, and the table of results."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from regviz.data.dataset import RANKING_ROWS, Dataset
from regviz.data.design import numbers
from regviz.data.reading import AmbiguityError, ReadOptions, Table, read_table
from regviz.data.reading.labels import label_key
from regviz.data.reading.outline import Outline
from regviz.data.spec import gaps_in
from regviz.scenes.state.loaded import LoadedFile


def typical_value(data: Dataset, name: str) -> pd.Series:
    """A column of one value, the middle or the commonest one, in a type that can be typed in."""
    column, kind = data.frame[name], data.profiles[name].kind
    present = column[~gaps_in(column)]
    present = present.iloc[:: len(present) // RANKING_ROWS + 1]
    if kind == "text":
        return present.astype("str").mode()[:1]
    middle = present.sort_values().iloc[[len(present) // 2]].reset_index(drop=True)
    return middle if middle.dtype.kind == "M" else pd.Series(numbers(middle))


def read_new_rows(
    content: bytes,
    data: Dataset,
    columns: Sequence[str],
    file: LoadedFile | None,
    answers: Mapping[str, Any],
) -> Table:
    """Read ``columns`` as the types that they have in ``data``, which came from ``file`` if any.

    A few new rows often leave the decimal mark or the order of day and month open. The user's
    ``answers`` then settle it, or else the training file; failing both, the AmbiguityError stands.
    """
    earlier = file.options if file else ReadOptions()
    options = ReadOptions(encoding=earlier.encoding, missing=earlier.missing, **answers)
    written = _as_written(columns, Outline.of_file(content, options).columns)
    types = tuple((own, data.profiles[name].kind) for own, name in written.items())
    options = replace(options, types=types)
    notes: list[str] = []
    while True:
        try:
            table = read_table(content, options)
        except AmbiguityError as error:
            settled = getattr(file.table, error.option) if file else None
            if settled is None or getattr(options, error.option) is not None:
                raise
            options = replace(options, **{error.option: settled})
            label = next(label for label, value in error.choices if value == settled)
            notes.append(f"{label}, as in the data that the model was fitted on.")
        else:
            frame = table.frame.rename(columns=written)
            return replace(table, frame=frame, notes=(*notes, *table.notes))


def _as_written(columns: Sequence[str], header: Sequence[str]) -> dict[str, str]:
    """For each of ``columns``, its name in ``header``, which may differ in case or spacing."""
    spare = {label_key(own): own for own in header if own not in columns}
    return {name if name in header else spare.pop(label_key(name), name): name for name in columns}


def results_table(new: pd.DataFrame, predictions: pd.DataFrame) -> pd.DataFrame:
    """Each row's number and prediction, then its own cells. A name that is taken gains a prime."""
    results = predictions.reset_index(drop=True)
    results.insert(0, "row", results.index + 1)
    names = dict.fromkeys(results.columns)
    for name in new.columns:
        while name in names:
            name += "′"
        names[name] = None
    return pd.concat([results, new.reset_index(drop=True)], axis=1).set_axis(list(names), axis=1)
