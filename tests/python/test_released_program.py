import subprocess
import sys

import carom


def test_a_program_written_for_release_0_1_still_runs(root):
    printed = subprocess.check_output([sys.executable, root / "tests" / "released" / "program.py"], text=True)
    assert printed == f"{carom.__version__}\n"
