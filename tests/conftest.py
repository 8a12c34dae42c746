import asyncio
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.driver import ROOT


@pytest.fixture(scope="session")
def unpacked_wheel(tmp_path_factory):
    """The built wheel as an installer would lay it out, away from the checkout."""
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={folder}"]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


@pytest.fixture
def run_async():
    """``asyncio.run`` on a thread of its own, since Playwright keeps a loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        yield lambda coroutine: thread.submit(asyncio.run, coroutine).result()
