"""The files that the browser needs: the panel's own, and plotly's from its Python package."""

import hashlib
from functools import cache
from importlib import metadata, resources
from pathlib import Path

PLOTLY = "plotly.min.js"


@cache
def assets() -> dict[str, Path]:
    own = {path.name: path for path in sorted(Path(__file__).with_name("static").iterdir())}
    return own | {PLOTLY: Path(str(resources.files("plotly") / "package_data" / PLOTLY))}


@cache
def assets_version() -> str:
    """Changes with the files, so that browsers may keep each version for good."""
    own = b"".join(path.read_bytes() for name, path in assets().items() if name != PLOTLY)
    return hashlib.sha256(own + metadata.version("plotly").encode()).hexdigest()[:12]
