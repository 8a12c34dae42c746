"""Reference files that live beside the checkout, in ``../shared``."""

import json
from pathlib import Path

import pandas as pd
import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


def shared_path(name):
    path = SHARED / name
    if not path.exists():
        pytest.skip(f"../shared/{name} is absent; its licence keeps it out of the repository")
    return path


def reference_data(name):
    return pd.read_csv(shared_path(f"reference/data/{name}.csv"))


def expected():
    """Values computed in R."""
    return json.loads(shared_path("reference/expected.json").read_text(encoding="utf-8"))
