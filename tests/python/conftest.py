import json
import os
import subprocess
from pathlib import Path

import pytest

os.environ["MPLBACKEND"] = "Agg"


@pytest.fixture(autouse=True)
def empty_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def root():
    return Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def command_line(root):
    """Runs build/carom, and gives what it prints with --json."""

    def run(*words):
        return json.loads(subprocess.check_output([root / "build" / "carom", *map(str, words), "--json"]))

    return run
