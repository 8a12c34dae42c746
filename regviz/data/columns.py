"""What each column is good for, and the model that a table opens on."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from regviz.data.design import is_text
from regviz.data.spec import ModelSpec, gaps_in
from regviz.errors import InputError

MAX_LEVELS = 30
TARGET_NAMES = ("y", "target", "response", "outcome")
ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|uuid|key)$|^id[\W_]|^(index|row( ?names?)?|no\.?|#|unnamed.*|)$)|[a-z]I[Dd]$"
)
TIME_NAME = re.compile(r"(?i)year|month|week|day|date|time|hour|period|^[tx]$")


@dataclass(frozen=True)
class Profile:
    """``flaw`` says why the column is left out of the default model, if it is."""

    kind: Literal["number", "date", "text"]
    flaw: str = ""
    levels: int | None = None


def profile_columns(frame: pd.DataFrame) -> dict[str, Profile]:
    profiles = {str(name): _profile(column) for name, column in frame.items()}
    if sum(not profile.flaw for profile in profiles.values()) < 2:
        # A counter beside a lone measurement is the x of a series.
        for name, profile in profiles.items():
            if profile == Profile("number", "an identifier"):
                profiles[name] = Profile("number")
    return profiles


def default_spec(profiles: Mapping[str, Profile], target: str | None = None) -> ModelSpec:
    """Every sound column as predictors of the target: one named like it, else the last number."""
    numeric = [name for name, profile in profiles.items() if profile.kind == "number"]
    if not numeric:
        raise InputError(
            "The table has no column of numbers, so there is nothing to model. Check the "
            "separator and the decimal mark, or add a numeric column."
        )
    target = target or min(
        reversed(numeric),
        key=lambda name: (bool(profiles[name].flaw), name.lower() not in TARGET_NAMES),
    )
    others = [name for name in profiles if name != target]
    return ModelSpec(target, tuple(name for name in others if not profiles[name].flaw))


def _profile(column: pd.Series) -> Profile:
    kind: Literal["number", "date", "text"] = (
        "text" if is_text(column) else "date" if column.dtype.kind in "Mm" else "number"
    )
    gaps = gaps_in(column)
    if gaps.mean() > 0.5:
        return Profile(kind, "mostly empty")
    present = column[~gaps] if gaps.any() else column
    if kind == "text":
        levels = present.nunique()
        return Profile(kind, _text_flaw(levels, len(present)), levels)
    values = present.to_numpy()
    if (values[:100] == values[0]).all() and (values == values[0]).all():
        return Profile(kind, "constant")
    return Profile(kind, "an identifier" if kind == "number" and _is_identifier(present) else "")


def _text_flaw(levels: int, rows: int) -> str:
    if levels == 1:
        return "constant"
    if levels == rows:
        return "an identifier"
    return f"{levels:,} levels" if levels > min(MAX_LEVELS, max(rows / 2, 5)) else ""


def _is_identifier(column: pd.Series) -> bool:
    """Whole numbers that are named like an id, or that count the rows and are not years."""
    values, name = column.to_numpy(), str(column.name)
    if (values[:100] % 1).any() or TIME_NAME.search(name):
        return False
    if ID_NAME.search(name):
        return True
    years = values[0] >= 1000 and values[-1] <= 2200
    counts = len(values) >= 20 and float(values[-1]) - float(values[0]) == len(values) - 1
    return bool(counts and not years and (np.diff(values) == 1).all())
