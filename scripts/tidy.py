"""Runs clang-tidy over the sources that the default preset compiles, or over those named.

Most of clang-tidy's time goes into library headers, so the files of a layer or a program are checked in one
batch. One that does not compile, as when two files use one private name, is halved.
"""

import argparse
import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"

Flags = tuple[str, ...]


def flags_of(command: str) -> Flags:
    return tuple(word for word in shlex.split(command) if word.startswith(("-D", "-I", "-std=", "-W")))


def system_includes(command: str) -> Flags:
    words = shlex.split(command)
    return tuple(f"-isystem{folder}" for flag, folder in zip(words, words[1:]) if flag == "-isystem")


def sources_in(file: Path) -> list[Path]:
    """CMake's own batches are lists of includes. What else it generates is not checked."""
    if not file.is_relative_to(BUILD):
        return [file]
    included = re.findall(r'#include "(.*)"', file.read_text()) if file.parent.name == "Unity" else []
    return [Path(name).resolve() for name in included]


def batches(only: list[Path]) -> list[tuple[Flags, list[Path]]]:
    groups: dict[tuple[Flags, tuple[str, ...]], set[Path]] = defaultdict(set)
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        flags = flags_of(entry["command"]) + system_includes(entry["command"])
        for file in sources_in(Path(entry["file"]).resolve()):
            if only and file not in only:
                continue
            parts = file.relative_to(ROOT).parts
            # Highway includes such a file once per instruction set.
            stands_alone = "HWY_TARGET_INCLUDE" in file.read_text()
            groups[flags, parts if stands_alone else parts[:2]].add(file)
    work = [(flags, sorted(files)) for (flags, _), files in groups.items()]
    return sorted(work, key=lambda batch: -len(batch[1]))


def passes(flags: Flags, files: list[Path]) -> bool:
    with tempfile.NamedTemporaryFile("w", suffix=".cpp", dir=BUILD) as batch:
        batch.writelines(f'#include "{file}"  // NOLINT\n' for file in files)
        batch.flush()
        command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", batch.name, "--", *flags]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    if len(files) > 1 and "[clang-diagnostic-error]" in done.stdout:
        half = len(files) // 2
        results = [passes(flags, files[:half]), passes(flags, files[half:])]
        return all(results)
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("files", nargs="*", type=lambda name: Path(name).resolve())
    arguments = parser.parse_args()
    work = batches(arguments.files)
    if not work:
        sys.exit("None of these files is compiled by the default preset.")
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = list(pool.map(lambda batch: passes(*batch), work))
    return all(results)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
