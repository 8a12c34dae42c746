"""What each column is good for, and the model that a table opens on."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pandas as pd

from regviz.data.design import is_text
from regviz.data.spec import ModelSpec, gaps_in
from regviz.errors import InputError

MAX_LEVELS = 30
MANY_GAPS = "many gaps"
# The default model may lose this share of the rows to gaps, and always a handful.
MOST_LOST, FEW_ROWS = 0.1, 5
TARGET_NAMES = ("y", "target", "response", "outcome")
OUTCOME_NAME = re.compile(
    r"(?i)(price|preis|prix|precio|sales|umsatz|revenue|profit|salary|wage|yield)(?![a-z])"
)
# These say how well something else was measured.
UNCERTAINTY_NAME = re.compile(
    r"(?i)(^|[\W_])(unc|uncertainty|sd|sdev|std|stdev|se|err|n_?obs|n_?days)($|[\W_])"
)
ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|uuid|key|nr\.?|no\.|zip|plz|(zip|post|postal)[ _]?code)$|^id[\W_]"
    r"|^(index|row( ?names?)?|no|#|unnamed.*|)$)|[a-z]I[Dd]$"
)
TIME_NAME = re.compile(r"(?i)year|month|week|day|date|time|hour|period|^[tx]$")


@dataclass(frozen=True)
class Profile:
    """``flaw`` says why the column is left out of the default model, if it is.

    ``years`` marks numbers that look like calendar years.
    """

    kind: Literal["number", "date", "text"]
    flaw: str = ""
    levels: int | None = None
    gaps: int = 0
    years: bool = False


def profile_columns(frame: pd.DataFrame) -> dict[str, Profile]:
    profiles = {str(name): _profile(column) for name, column in frame.items()}
    if sum(not profile.flaw for profile in profiles.values()) < 2:
        # A counter beside a lone measurement is the x of a series.
        for name, profile in profiles.items():
            if (profile.kind, profile.flaw) == ("number", "an identifier"):
                profiles[name] = replace(profile, flaw="")
    for name in _costly_columns(frame, profiles):
        profiles[name] = replace(profiles[name], flaw=MANY_GAPS)
    return profiles


def _costly_columns(frame: pd.DataFrame, profiles: Mapping[str, Profile]) -> Iterator[str]:
    """Taking the fullest first, those whose gaps would cost too many rows. Two always stay."""
    sound = sorted((n for n, p in profiles.items() if not p.flaw), key=lambda n: profiles[n].gaps)
    lost, allowed = np.zeros(len(frame), dtype=bool), max(MOST_LOST * len(frame), FEW_ROWS)
    for place, name in enumerate(sound):
        if not profiles[name].gaps:
            continue
        with_it = lost | gaps_in(frame[name])
        if place < 2:
            allowed += with_it.sum() - lost.sum()
        if with_it.sum() > allowed:
            yield name
        else:
            lost = with_it


def default_spec(profiles: Mapping[str, Profile], target: str | None = None) -> ModelSpec:
    """Every sound column as predictors of the target: by default the last likely number."""
    numeric = [name for name, profile in profiles.items() if profile.kind == "number"]
    if not numeric:
        raise InputError(
            "The table has no column of numbers, so there is nothing to model. Check the "
            "separator and the decimal mark, or add a numeric column."
        )
    target = target or min(reversed(numeric), key=lambda name: _doubts(name, profiles[name]))
    others = [name for name in profiles if name != target]
    return ModelSpec(target, tuple(name for name in others if not profiles[name].flaw))


def _doubts(name: str, profile: Profile) -> tuple[bool, ...]:
    """What speaks against a column as the target, weightiest first."""
    return (
        profile.flaw not in ("", MANY_GAPS),
        name.lower() not in TARGET_NAMES,
        bool(UNCERTAINTY_NAME.search(name)),
        not OUTCOME_NAME.search(name),
        profile.years,
    )


def _profile(column: pd.Series) -> Profile:
    kind: Literal["number", "date", "text"] = (
        "text" if is_text(column) else "date" if column.dtype.kind in "Mm" else "number"
    )
    gaps = gaps_in(column)
    count = int(gaps.sum())
    if count > len(gaps) / 2:
        return Profile(kind, "mostly empty", gaps=count)
    present = column[~gaps] if gaps.any() else column
    if kind == "text":
        levels = present.nunique()
        return Profile(kind, _text_flaw(levels, len(present)), levels, count)
    values = present.to_numpy()
    if (values[:100] == values[0]).all() and (values == values[0]).all():
        return Profile(kind, "constant", gaps=count)
    if kind == "date":
        return Profile(kind, gaps=count)
    first = values[:100].astype(float)
    years = bool(((first % 1 == 0) & (first >= 1900) & (first <= 2100)).mean() > 0.9)
    return Profile(kind, "an identifier" if _is_identifier(present) else "", None, count, years)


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
