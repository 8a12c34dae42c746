import json

import numpy as np
import pytest

from regviz.data.design import numbers
from regviz.data.reading import read_table
from tests.shared_files import SHARED, shared_path

MANIFEST = SHARED / "real-files/manifest.json"
FILES = json.loads(MANIFEST.read_text(encoding="utf-8"))["files"] if MANIFEST.exists() else []


@pytest.mark.parametrize("entry", FILES, ids=lambda entry: entry["file"])
def test_public_files_need_no_option(entry):
    frame = read_table(shared_path(f"real-files/{entry['file']}")).frame
    names = [frame.columns[c] if isinstance(c, int) else c for c in (entry["x"], entry["y"])]
    pairs = frame[names].dropna()
    assert (len(frame), len(pairs)) == (entry["rows"], entry["n"])
    line = np.polyfit(numbers(pairs[names[0]]), numbers(pairs[names[1]]), 1)
    assert line == pytest.approx([entry["slope"], entry["intercept"]], rel=1e-7)
