import os
from itertools import count
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import HealthCheck, settings

from slotsmith import Aligner
from slotsmith.cli.main import main

settings.register_profile("quick", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("quick")

EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["SLOTSMITH_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def e2e(private_cache):
    return Aligner("e2e")


@pytest.fixture(scope="session")
def viggo(private_cache):
    return Aligner("viggo")


@pytest.fixture(scope="session")
def data():
    if not (folder := os.environ.get("SLOTSMITH_DATA")):
        pytest.skip("set SLOTSMITH_DATA to the folder that holds e2e/ and viggo/")
    return Path(folder).resolve()


@pytest.fixture
def write(tmp_path):
    """Writes text, dedented, or bytes to a new file."""
    numbers = count()

    def write(content, name=None):
        path = tmp_path / (name or f"pack{next(numbers)}.yaml")
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())
        return path

    return write


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs the command in this process, and gives its exit code, stdout and stderr."""

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["slotsmith", *map(str, arguments)])
        monkeypatch.setattr("gc.disable", lambda: None)
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code or 0, *capsys.readouterr()

    return run
