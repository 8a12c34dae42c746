"""The ways to start the app, and what they expose."""

import subprocess
import sys

import psutil
import pytest

from benchmarks.driver import ROOT, serving
from regviz import cli


def test_importing_the_api_leaves_out_streamlit_and_the_slow_libraries():
    script = (
        "import regviz, sys; [getattr(regviz, name) for name in regviz.__all__]; "
        "print(*{'streamlit', 'sklearn', 'scipy.stats'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b""


def test_streamlit_run_listens_on_loopback_alone_from_any_folder(tmp_path):
    with serving(cwd=tmp_path) as server:
        sockets = psutil.Process(server.pid).net_connections()
        assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}


def test_only_a_host_beyond_loopback_widens_the_allowed_names():
    assert cli.flags("127.0.0.1", None, False) == ["--server.address=127.0.0.1"]
    assert "--server.allowedHosts=*" in cli.flags("0.0.0.0", 9000, True)


@pytest.mark.parametrize(("content", "cause"), [(None, "No such file"), (b"", "empty")])
def test_a_bad_file_stops_the_command_with_its_cause(tmp_path, content, cause):
    file = tmp_path / "data.csv"
    if content is not None:
        file.write_bytes(content)
    result = subprocess.run(
        [sys.executable, "-m", "regviz", file], cwd=ROOT, capture_output=True, text=True
    )
    assert result.returncode == 1
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_the_wheel_holds_every_file_and_lists_the_requirements(unpacked_wheel):
    wanted = [p for p in (ROOT / "regviz").rglob("*.*") if "__pycache__" not in p.parts]
    assert [p for p in wanted if not (unpacked_wheel / p.relative_to(ROOT)).exists()] == []
    (metadata,) = unpacked_wheel.glob("*.dist-info/METADATA")
    assert "Requires-Dist: streamlit" in metadata.read_text(encoding="utf-8")
