"""Runs carom-mpi under a real mpirun."""

import json
import subprocess

from program import PATIENCE, PROGRAM, ROOT


def job_command(ranks, *words):
    launcher = (ROOT / "scripts" / "mpirun.sh", "-n", ranks, PROGRAM.with_name("carom-mpi"))
    return [str(word) for word in (*launcher, *words)]


def job(ranks, *words, status=0, **options):
    done = subprocess.run(
        job_command(ranks, *words), capture_output=True, text=True, timeout=PATIENCE, check=False, **options
    )
    assert done.returncode == status, done.stderr
    return done


def job_summary(ranks, *words, status=0):
    return json.loads(job(ranks, "run", *words, "--json", status=status).stdout)
