"""The ``regviz`` command."""

import argparse
import os
from pathlib import Path

from regviz.errors import InputError

LOOPBACK = ("127.0.0.1", "localhost", "::1")


def main() -> None:
    parser = argparse.ArgumentParser(prog="regviz", description="Explore regression by hand.")
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="a table for every page to open on"
    )
    parser.add_argument("--port", type=int, metavar="N", help="default: 8501, or the next free one")
    parser.add_argument(
        "--host", metavar="H", default=LOOPBACK[0], help="0.0.0.0 lets in others on your network"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    options = parser.parse_args()
    if options.port is not None and not 0 < options.port < 65_536:
        parser.error("--port must be from 1 to 65535")
    if options.file:
        try:
            _check(options.file)
        except (InputError, OSError) as error:
            parser.exit(1, f"regviz: cannot use {options.file}: {error}\n")

    if options.host not in LOOPBACK:
        print("Anyone on your network can open regviz, at this machine's name or IP address.")

    from streamlit.web.cli import main as streamlit

    streamlit(["run", str(app_script()), *flags(options.host, options.port, options.no_browser)])


def app_script() -> Path:
    """The packaged ``app.py``, or the checkout's."""
    package = Path(__file__).parent
    packaged = package / "_app" / "app.py"
    return packaged if packaged.exists() else package.parent / "app.py"


def flags(host: str, port: int | None, no_browser: bool) -> list[str]:
    chosen = [f"--server.address={host}"]
    if host not in LOOPBACK:
        # Students may know this machine by any of its names, and the WebSocket checks the name.
        chosen.append("--server.allowedHosts=*")
    if host not in ("127.0.0.1", "0.0.0.0", "::"):
        chosen.append(f"--browser.serverAddress={host}")
    if port:
        chosen.append(f"--server.port={port}")
    if no_browser:
        chosen.append("--server.headless=true")
    return chosen


def _check(file: Path) -> None:
    """Read the file now, so that a bad one stops the command and not every page."""
    from regviz.scenes.state.loaded import served_file

    os.environ["REGVIZ_FILE"] = str(file.resolve())
    served_file()
