import subprocess
import sys

import carom
import pytest


def test_a_program_written_for_release_0_1_still_runs(root):
    printed = subprocess.check_output([sys.executable, root / "tests" / "released" / "program.py"], text=True)
    assert printed == f"{carom.__version__}\n"


def test_the_past_of_a_run_whose_rules_have_been_corrected_is_not_replayed(root):
    job = root / "tests" / "released" / "1153b4f" / "lasting-contacts" / "rough-pile"
    with pytest.raises(carom.InputError, match="cannot be replayed"):
        carom.Simulation(job / "stopped" / "run.carom").explain(1)
