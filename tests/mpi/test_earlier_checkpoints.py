"""Ranks read a checkpoint of release 0.1, which lacks some of today's columns."""

import json
import shutil

from job import job
from program import ROOT, carom

PILE = ROOT / "tests" / "released" / "jobs" / "pile"


def test_ranks_go_on_from_a_released_pile_as_one_core_does():
    words = [*(PILE / "command.txt").read_text().split()[1:], "--json"]
    shutil.copytree(PILE / "stopped", "serial")
    shutil.copytree(PILE / "stopped", "ranks")
    serial = carom(*words, cwd="serial")
    ranks = job(2, *words, cwd="ranks")
    assert "resuming" in ranks.stderr
    assert json.loads(ranks.stdout)["fingerprint"] == json.loads(serial.stdout)["fingerprint"]
