"""The JavaScript package in Node, beside three physics engines for games."""

import subprocess

from bench.harness import ROOT

FOLDER = ROOT / "bench" / "engines"


def measure(quick: bool) -> None:
    subprocess.run([ROOT / "dev", "javascript"], check=True)
    subprocess.run(
        ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--silent"], cwd=FOLDER, check=True
    )
    subprocess.run(["node", FOLDER / "frames.mjs", "30" if quick else "600"], check=True)
