"""read_table against pandas. Run as a module, it prints each one's peak memory."""

import io
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from benchmarks.datasets import SIZES, regression_data
from benchmarks.race import Race
from regviz.data.reading import read_table

# What pandas has to be told about the messy file; read_table is told nothing.
MESSY: dict[str, Any] = {"sep": ";", "decimal": ",", "skiprows": 2, "na_values": ["?"]}


def files(size: str, shape: str, seed: int) -> Iterator[tuple[str, bytes, dict[str, Any]]]:
    """A clean CSV, then the same with a title, decimal commas, a few gaps and a footnote."""
    x, _ = regression_data(*SIZES[size], shape, seed)
    scale = 10.0 ** (5 - np.floor(np.log10(np.abs(x).max(axis=0) + 1)))
    table = pa.table(
        {f"x{j + 1}": column for j, column in enumerate((np.rint(x * scale) / scale).T)}
    )
    out = io.BytesIO()
    pyarrow.csv.write_csv(table, out)
    clean = out.getvalue()
    yield "clean CSV", clean, {}
    lines = clean.replace(b",", b";").replace(b".", b",").splitlines()
    for row in np.random.default_rng(seed).integers(1, len(lines), size=5):
        lines[row] = b"?;" + lines[row].partition(b";")[2]
    yield "messy CSV", b"\n".join([b"Survey", b"", *lines, b""]) + b"\nSource: a survey\n", MESSY


def races(size: str, shape: str, seed: int) -> Iterator[Race]:
    """From a file on disk, which pandas reads on several threads if it is clean."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for name, data, told in files(size, shape, seed):
            path.write_bytes(data)
            target = 0.67 if size == "large" and not told else None
            options = told and told | {"nrows": SIZES[size][0], "low_memory": False}
            pandas = partial(pd.read_csv, path, **options)
            yield Race(f"read_table, {name}", target, partial(read_table, path), {"pandas": pandas})


def peak_megabytes(call: str) -> float:
    """What ``call`` adds to the peak resident memory of a new process. Linux only."""
    script = (
        "import pandas, pathlib, re; from regviz.data.reading import read_table\n"
        "status = pathlib.Path('/proc/self/status')\n"
        "peak = lambda: int(re.search(r'VmHWM:\\s*(\\d+)', status.read_text())[1])\n"
        f"before = peak(); {call}; print(peak() - before)"
    )
    return int(subprocess.check_output([sys.executable, "-c", script])) / 1024


def main() -> None:
    print("| File | Size, MB | regviz, MB | pandas, MB |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.csv"
        for name, data, told in files("large", "plain", seed=0):
            path.write_bytes(data)
            ours = peak_megabytes(f"read_table({str(path)!r})")
            options = told and told | {"nrows": SIZES["large"][0]}
            theirs = peak_megabytes(f"pandas.read_csv({str(path)!r}, **{options})")
            print(f"| {name} | {len(data) / 2**20:.0f} | {ours:.0f} | {theirs:.0f} |")


if __name__ == "__main__":
    main()
